//! Hands the files of a problem to the reader of their format.

use hardnut_budget::Budget;
use hardnut_input::{Error, Files, Message, Setting, Source, message};

use super::format::{self, Guess};
use super::tables::Hints;
use super::{InputFormat, NamedInstance, json, numbered, suites, tables};

/// Reads the problem in `inputs`, or on standard input if there are none.
pub(super) fn read_inputs(
    inputs: &[String],
    files: &dyn Files,
    hints: &Hints<'_>,
    budget: &Budget,
) -> Result<NamedInstance, Error> {
    let Hints { settings, levels, .. } = *hints;
    let mut source: Source = files.open(inputs.first().map_or("-", String::as_str))?.unpacked()?;
    let encoding = settings.encoding.as_deref();
    let guess = match settings.format {
        Some(format) => Guess::Exactly(format),
        None => format::guess(&mut source, encoding)?,
    };
    if inputs.len() > 1 && guess != Guess::Exactly(InputFormat::Lcov) {
        let settings = Message::join(["needs", "costs"].map(Setting::named), " or ");
        let cause = message!("only LCOV comes in several files; name the others with ", settings);
        return Err(source.invalid(cause));
    }
    match guess {
        Guess::AnyTable
        | Guess::Exactly(InputFormat::List | InputFormat::Matrix | InputFormat::Pairs) => {
            tables::read(source, hints, budget)
        }
        _ if let Some(asker) = levels.asked_by() => {
            Err(source.invalid(message!("only a table has levels, so ", asker, " does not apply")))
        }
        _ if settings.speaks_of_a_table() => {
            Err(source.invalid("this is not a table, so it has no sheets, columns or rows"))
        }
        Guess::Exactly(InputFormat::Lcov) => {
            suites::read_lcov(source, inputs, files, encoding, budget)
        }
        Guess::EitherOrLibrary => numbered::read_either_layout(source, encoding, budget),
        Guess::Exactly(InputFormat::Orlib) => numbered::read_by_rows(source, encoding, budget),
        Guess::Exactly(InputFormat::Rail) => numbered::read_by_columns(source, encoding, budget),
        Guess::Exactly(InputFormat::Hgr) => numbered::read_hgr(source, encoding, budget),
        Guess::Exactly(InputFormat::Headmaster) => numbered::read_case(source, encoding, budget),
        Guess::Exactly(InputFormat::Json) => json::read(source, encoding, budget),
        Guess::Exactly(InputFormat::Coverage) => suites::read_coverage(source, encoding, budget),
    }
}
