//! The `hardnut` command: arguments in, answers out. It holds no algorithm.
#![deny(unsafe_code)]

mod arguments;
mod exit;
mod interrupt;
mod limits;
mod manual;
mod play;
mod process;
mod progress;
mod respond;
mod serve;
mod terminal;
mod watchdog;

use std::ffi::OsString;

use arguments::{Arguments, Command, ContestCommand, GadgetCommand, GameCommand};
use exit::Exit;
use hardnut::{Budget, Error};

/// Runs the command with these arguments, the program's name first, and returns its exit code.
///
/// It takes over Ctrl-C, so call it once in a process.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let arguments = match Arguments::of(arguments) {
        Ok(arguments) => arguments,
        Err(message) => {
            // A closed pipe ends quietly.
            let _ = message.print();
            return if message.use_stderr() { Exit::BadInput } else { Exit::Answered } as u8;
        }
    };
    let budget = arguments.limits.budget();
    interrupt::cancel_on_ctrl_c(&budget);
    let exit = dispatch(&arguments, &budget).unwrap_or_else(|error| {
        terminal::explain(&error);
        Exit::of_error(&error)
    });
    (if budget.is_cancelled() { Exit::Interrupted } else { exit }) as u8
}

fn dispatch(arguments: &Arguments, budget: &Budget) -> Result<Exit, Error> {
    arguments.refuse_idle_flags()?;
    let request: &dyn hardnut::AnyRequest = match &arguments.command {
        Command::Game(GameCommand::Solve(solve)) => match solve.batch() {
            Some(batch) => return respond::respond(&batch, &arguments.output, budget),
            None => &solve.one,
        },
        Command::Game(GameCommand::Position(request)) => request,
        Command::Game(GameCommand::Values(request)) => request,
        Command::Game(GameCommand::Guess(request)) => request,
        Command::Game(GameCommand::Period(request)) => request,
        Command::Game(GameCommand::Quotient(request)) => request,
        Command::Game(GameCommand::Survey(request)) => request,
        Command::Game(GameCommand::List(request)) => request,
        Command::Game(GameCommand::Play(play)) => {
            return until_interrupted(budget, || play.run(&arguments.limits, budget));
        }
        Command::Cover(request) => &**request,
        Command::Gaps(request) => &**request,
        Command::Gadget(GadgetCommand::Find(request)) => request,
        Command::Gadget(GadgetCommand::Eval(eval)) => match eval.table(&arguments.output) {
            Some(table) => return respond::respond(&table, &arguments.output, budget),
            None => &eval.first,
        },
        Command::Gadget(GadgetCommand::Classify(request)) => request,
        Command::Gadget(GadgetCommand::Encode(request)) => request,
        Command::Gadget(GadgetCommand::Reduce(request)) => request,
        Command::Check(request) => request,
        Command::Contest(ContestCommand::NutChocolate(request)) => request,
        Command::Contest(ContestCommand::SpringCleaning(request)) => request,
        Command::Contest(ContestCommand::Headmaster(request)) => request,
        Command::Serve(serve) => {
            return until_interrupted(budget, || serve.run(&arguments.limits, budget));
        }
        Command::Completions { shell } => {
            return manual::write_completions(*shell, &arguments.output, budget);
        }
        Command::Man => return manual::write_man_page(&arguments.output, budget),
    };
    respond::respond(request, &arguments.output, budget)
}

/// For a command whose time limit is of each question that it answers, and not of itself.
fn until_interrupted<T>(budget: &Budget, work: impl FnOnce() -> T) -> T {
    watchdog::guarding(&budget.clone().without_time_limit(), || (), work)
}
