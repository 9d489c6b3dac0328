//! The commands and the flags that they share. A command's own flags are its request's fields.

use std::ffi::{OsStr, OsString};

use clap::builder::{ArgPredicate, PossibleValue, StringValueParser, TypedValueParser};
use clap::{ArgAction, Args, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum};
use hardnut::{Error, Format, check, contest, cover, gadget, game, gaps};

use crate::limits::Limits;
use crate::manual;
use crate::play::Play;
use crate::serve::Serve;

const EXAMPLES_AND_EXIT_CODES: &str = "\
Examples:
  hardnut game solve nim 2 8 13
  hardnut cover staff.csv --need 2
  hardnut gaps invoices.csv
  hardnut gadget find CH --using ONE

Exit codes:
  0    answered (\"you lose\" and \"no team exists\" are answers)
  1    a check failed
  2    bad usage, bad input or an I/O error
  3    a limit ran out before the proof was complete
  130  interrupted";

/// Exact answers to four hard combinatorial questions, with proofs that can be checked
#[derive(Parser)]
#[command(name = "hardnut", bin_name = "hardnut", version, max_term_width = 100)]
#[command(after_help = EXAMPLES_AND_EXIT_CODES, disable_help_flag = true)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    pub(crate) command: Command,
    /// Print help
    // The long form has a paragraph for each flag, and so would run to several screens.
    #[arg(short, long, global = true, action = ArgAction::HelpShort, display_order = 1000)]
    help: Option<bool>,
    #[command(flatten)]
    pub(crate) output: Output,
    #[command(flatten)]
    pub(crate) limits: Limits,
}

impl Arguments {
    /// From the words of a command line, the program's name first.
    pub(crate) fn of(words: impl IntoIterator<Item = OsString>) -> Result<Self, clap::Error> {
        let command = Self::command().mut_subcommands(manual::in_short_form);
        Self::from_arg_matches_mut(&mut command.try_get_matches_from(words)?)
    }

    /// The flags of output are global, but a few commands would have to ignore them.
    pub(crate) fn refuse_idle_flags(&self) -> Result<(), Error> {
        let has_format = self.output.format().is_some_and(|format| format != "text");
        let has_either = has_format || self.output.output.is_some();
        let cause = match self.command {
            Command::Game(GameCommand::Play(_)) if has_either => {
                "game play takes no --json, --format or -o; game position is one turn for a program"
            }
            Command::Serve(_) if has_either => "serve takes no --json, --format or -o",
            Command::Completions { .. } | Command::Man if has_format => {
                "this command takes no --json or --format"
            }
            _ => return Ok(()),
        };
        Err(Error::Invalid(cause.into()))
    }
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Find who wins an impartial game, and how
    #[command(subcommand)]
    Game(GameCommand),
    Cover(Box<cover::Cover>),
    Gaps(Box<gaps::Gaps>),
    /// Find whether some Boolean constraints can express another
    #[command(subcommand)]
    Gadget(GadgetCommand),
    Check(check::Check),
    /// Solve a classic task in its contest format
    #[command(subcommand)]
    Contest(ContestCommand),
    Serve(Serve),
    /// Print a script that completes these commands in a shell
    Completions {
        /// The shell that will load it
        shell: clap_complete::Shell,
    },
    /// Print the manual page, in roff
    Man,
}

#[derive(Subcommand)]
pub(crate) enum GameCommand {
    Solve(Solve),
    Play(Play),
    Position(game::Show),
    Values(game::Values),
    Guess(game::Guess),
    Period(game::Period),
    Quotient(game::Quotient),
    Survey(game::Survey),
    List(game::List),
}

/// Who wins a position, and by which moves
#[derive(Args)]
#[group(id = "solve-or-batch")]
#[command(mut_arg("position", |it| it.required(false).required_unless_present("batch")))]
#[command(mut_arg("moves", |moves| moves.default_value_if("batch", ArgPredicate::IsPresent, "0")))]
pub(crate) struct Solve {
    #[command(flatten)]
    pub(crate) one: game::Solve,
    /// Solve the position on each line of this file (- is stdin), after any words given here.
    /// Moves are then listed only with --moves
    #[arg(long, value_name = "FILE", conflicts_with = "certificate")]
    batch: Option<String>,
}

impl Solve {
    /// A batch has another kind of answer, so it is a request of its own.
    pub(crate) fn batch(&self) -> Option<game::Batch> {
        let mut batch = game::Batch::default();
        batch.batch = self.batch.clone()?;
        batch.position = self.one.position.clone();
        batch.misere = self.one.misere;
        batch.moves = self.one.moves;
        Some(batch)
    }
}

#[derive(Subcommand)]
pub(crate) enum GadgetCommand {
    Find(gadget::Find),
    Eval(Eval),
    Classify(gadget::Classify),
    Encode(gadget::Encode),
    Reduce(gadget::Reduce),
}

/// Find which relation a network simulates, or mark answers against a target
///
/// A network is constraints such as 'ONE(x,y,p), ONE(p,p,q)'. It may use built-in relations, and
/// lines such as 'R = 001,010' define others. The text that `gadget find` prints is a network.
///
/// Formats: text, json, csv.
#[derive(Args)]
#[group(id = "one-or-many")]
pub(crate) struct Eval {
    #[command(flatten)]
    pub(crate) first: gadget::Eval,
    /// More answers, to be marked in one table
    #[arg(value_name = "MORE")]
    more: Vec<String>,
}

impl Eval {
    /// A table is another kind of answer, so it is a request of its own. CSV is always a table.
    pub(crate) fn table(&self, output: &Output) -> Option<gadget::Mark> {
        let first = &self.first;
        let mut table = gadget::Mark::default();
        table.networks = [&first.network].into_iter().chain(&self.more).cloned().collect();
        table.inputs = first.inputs.clone();
        table.target = first.target.clone();
        table.using = first.using.clone();
        table.equality = first.equality;
        table.constants = first.constants;
        table.negation = first.negation;
        (!self.more.is_empty() || output.format() == Some("csv")).then_some(table)
    }
}

#[derive(Subcommand)]
pub(crate) enum ContestCommand {
    NutChocolate(contest::NutChocolate),
    SpringCleaning(contest::SpringCleaning),
    Headmaster(contest::Headmaster),
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub(crate) struct Output {
    /// Print one JSON object; short for --format json
    #[arg(long, global = true, conflicts_with = "format")]
    json: bool,
    /// The form of the output: text, json, or one that the command adds
    #[arg(long, global = true, hide_possible_values = true, value_parser = FormatName)]
    format: Option<String>,
    /// Write the output to this file, whole or not at all
    #[arg(short, long, global = true, value_name = "FILE")]
    output: Option<String>,
}

impl Output {
    /// The name of the format that was asked for.
    pub(crate) fn format(&self) -> Option<&str> {
        self.json.then_some("json").or(self.format.as_deref())
    }

    /// The name of the file to write; `-` for standard output.
    pub(crate) fn file(&self) -> &str {
        self.output.as_deref().unwrap_or("-")
    }
}

/// Takes any name, since only the command knows its formats, and offers all of them to shells.
#[derive(Clone)]
struct FormatName;

impl TypedValueParser for FormatName {
    type Value = String;

    fn parse_ref(
        &self,
        command: &clap::Command,
        flag: Option<&clap::Arg>,
        name: &OsStr,
    ) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, flag, name)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Format::value_variants().iter().filter_map(Format::to_possible_value)))
    }
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn no_two_flags_clash() {
        super::Arguments::command().debug_assert();
    }
}
