//! The path that every request takes: answer, write, report.

use hardnut::{AnyRequest, Budget, Disk, Error, Files, Format};

use crate::arguments::Output;
use crate::exit::{Exit, is_closed_pipe};
use crate::{progress, terminal};

pub(crate) fn respond(
    request: &dyn AnyRequest,
    output: &Output,
    budget: &Budget,
) -> Result<Exit, Error> {
    let wanted = output.format().map(|name| request.format_named(name)).transpose()?;
    let format = request.choose_format(wanted)?;
    let disk = Disk::for_one_request(budget);
    let mut out = disk.create(output.file())?;
    let mut answer = match progress::watching(budget, || request.answer_any(&disk, budget)) {
        Err(Error::Stopped(stop)) if format == Format::Json && output.file() == "-" => {
            writeln!(out, "{{\"complete\":false}}")?;
            out.commit()?;
            return Err(stop.into());
        }
        outcome => outcome?,
    };
    let style = terminal::style_for(output.file());
    let written = match style.screen_width {
        // A progress line would garble the text that is appearing beside it.
        Some(_) => answer.write(format, style, &mut out),
        None => progress::watching(budget, || answer.write(format, style, &mut out)),
    };
    match written.and_then(|()| Ok(out.commit()?)) {
        // The reader has seen enough, but a failed check must still fail.
        Err(error) if is_closed_pipe(&error) => {}
        Err(error) => return Err(error),
        Ok(()) => answer.notes().iter().for_each(|note| terminal::note(note)),
    }
    Ok(Exit::of(answer.verdict()))
}
