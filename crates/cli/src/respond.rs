//! The path that every request takes: answer, write, report.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use hardnut::{Answer, AnyRequest, Budget, Disk, Error, Format};
use serde_json::json;

use crate::arguments::Output;
use crate::exit::{Exit, is_closed_pipe};
use crate::{process, progress, terminal, watchdog};

pub(crate) fn respond(
    request: &dyn AnyRequest,
    output: &Output,
    budget: &Budget,
) -> Result<Exit, Error> {
    let wanted = output.format().map(|name| request.format_named(name)).transpose()?;
    let format = request.choose_format(wanted.or(request.format_of_file(output.file())))?;
    if format == Format::Xlsx && output.file() == "-" && io::stdout().is_terminal() {
        return Err(Error::Invalid("a workbook is no text; write it with -o NAME.xlsx".into()));
    }
    process::hold_to(budget);
    // A program that waits for JSON gets some, even if a limit leaves no answer.
    let owes_json = AtomicBool::new(format == Format::Json && output.file() == "-");
    let say_incomplete = || {
        if owes_json.swap(false, Ordering::Relaxed) {
            let _ = writeln!(io::stdout(), "{}", json!({"complete": false}));
        }
    };
    watchdog::guarding(budget, say_incomplete, || {
        let disk = Disk::for_one_request(budget);
        let out = disk.output(output.file())?;
        let answer = progress::watching(budget, || request.answer_any_for(format, &disk, budget));
        if let Err(Error::Stopped(_)) = answer {
            say_incomplete();
        }
        owes_json.store(false, Ordering::Relaxed);
        // The process is about to end, which frees a large answer faster than dropping it would.
        deliver(Box::leak(answer?), format, out, output.file(), budget)
    })
}

fn deliver(
    answer: &mut dyn Answer,
    format: Format,
    out: hardnut::Output,
    file: &str,
    budget: &Budget,
) -> Result<Exit, Error> {
    let style = terminal::style_for(file);
    let delivery = match style.screen_width {
        // A progress line would garble the text that is appearing beside it.
        Some(_) => out.deliver(answer, format, style),
        None => progress::watching(budget, || out.deliver(answer, format, style)),
    };
    let verdict = match delivery {
        // The reader has seen enough, but a failed check must still fail.
        Err(error) if is_closed_pipe(&error) => answer.verdict(),
        Err(error) => return Err(error),
        Ok(delivery) => {
            answer.notes().iter().chain(&delivery.note).for_each(|note| terminal::note(note));
            delivery.verdict
        }
    };
    if let Some(stop) = verdict.stop() {
        terminal::stopped(stop);
    }
    Ok(Exit::of_verdict(verdict))
}
