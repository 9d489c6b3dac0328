//! Hands the files of a problem to the reader of their format.

use hardnut_budget::Budget;
use hardnut_input::{Error, Files, Message, Setting, Source, message};

use super::format::{self, Guess};
use super::suites::Scope;
use super::tables::Hints;
use super::{InputFormat, NamedInstance, json, numbered, sets, suites, tables};

/// Reads the problem in `inputs`, or on standard input if there are none.
pub(super) fn read_inputs(
    inputs: &[String],
    files: &dyn Files,
    hints: &Hints<'_>,
    budget: &Budget,
) -> Result<NamedInstance, Error> {
    let settings = hints.settings;
    let encoding = settings.encoding.as_deref();
    let first = inputs.first().map_or("-", String::as_str);
    if settings.format == Some(InputFormat::Sets) {
        if let Some(cause) = misplaced_setting(Guess::Exactly(InputFormat::Sets), hints) {
            return Err(Error::invalid(first, cause));
        }
        return sets::read(inputs, files, encoding, budget);
    }
    let mut source = open_file(first, files)?.unpacked()?;
    let guess = match settings.format {
        Some(format) => Guess::Exactly(format),
        // A table of distances may hold nothing but numbers, as the numbered formats do.
        None if setting_of_sites(hints).is_some() => Guess::AnyTable,
        None => format::guess(&mut source, encoding)?,
    };
    if inputs.len() > 1 && guess != Guess::Exactly(InputFormat::Lcov) {
        return Err(source.invalid(message!(
            "only LCOV comes in several files; name the others with ",
            Message::join(["needs", "costs"].map(Setting::named), " or "),
            ". If each file lists what one candidate covers, add ",
            Setting::text("input_format", "sets"),
        )));
    }
    if let Some(cause) = misplaced_setting(guess, hints) {
        return Err(source.invalid(cause));
    }
    let scope = || Scope::read(settings, files, budget);
    let format = match guess {
        Guess::AnyTable => return tables::read(source, hints, budget),
        Guess::EitherOrLibrary => return numbered::read_either_layout(source, encoding, budget),
        Guess::Exactly(format) => format,
    };
    match format {
        InputFormat::List | InputFormat::Matrix | InputFormat::Pairs => {
            tables::read(source, hints, budget)
        }
        InputFormat::Json => json::read(source, encoding, budget),
        InputFormat::Coverage if format::is_sqlite(&mut source)? => {
            suites::read_data_file(source, files, &scope()?, budget)
        }
        InputFormat::Coverage => suites::read_coverage(source, encoding, &scope()?, budget),
        InputFormat::Lcov => suites::read_lcov(source, inputs, files, encoding, &scope()?, budget),
        InputFormat::Mutation => suites::read_mutation(source, encoding, &scope()?, budget),
        InputFormat::Orlib => numbered::read_by_rows(source, encoding, budget),
        InputFormat::Rail => numbered::read_by_columns(source, encoding, budget),
        InputFormat::Hgr => numbered::read_hgr(source, encoding, budget),
        InputFormat::Gr => numbered::read_gr(source, encoding, budget),
        InputFormat::Headmaster => numbered::read_case(source, encoding, budget),
        InputFormat::Sets => unreachable!("sets are never guessed, and were read above"),
    }
}

fn open_file(name: &str, files: &dyn Files) -> Result<Source, Error> {
    files.open(name).map_err(|error| match files.list(name) {
        Ok(Some(_)) => {
            let cause = message!(
                "this is a directory, not a file; name a file in the folder. ",
                "If each of its files lists what one candidate covers, add ",
                Setting::text("input_format", "sets"),
            );
            Error::invalid(name, cause)
        }
        _ => error,
    })
}

/// Why the settings do not fit the format, if they do not.
fn misplaced_setting(guess: Guess, hints: &Hints<'_>) -> Option<Message> {
    use InputFormat::{Coverage, Lcov, List, Matrix, Mutation, Pairs};

    let Hints { settings, levels, .. } = *hints;
    let only =
        |rule: &str, setting: Message| message!("only {rule}, so ", setting, " does not apply");
    if settings.branches && !matches!(guess, Guess::Exactly(Coverage | Lcov)) {
        let rule = "coverage.py's data file and LCOV have branches";
        return Some(only(rule, Setting::named("branches").into()));
    }
    if settings.diff.is_some() && !matches!(guess, Guess::Exactly(Coverage | Lcov | Mutation)) {
        let rule = "a report of coverage or of mutation testing has source lines";
        return Some(only(rule, Setting::named("diff").into()));
    }
    if matches!(guess, Guess::AnyTable | Guess::Exactly(List | Matrix | Pairs)) {
        None
    } else if let Some(setting) = setting_of_sites(hints) {
        Some(only("a table has sites and distances", setting.into()))
    } else if let Some(asker) = levels.asked_by() {
        Some(only("a table has levels", asker))
    } else {
        let cause = "this is not a table, so it has no sheets, columns or rows";
        settings.speaks_of_a_table().then(|| cause.into())
    }
}

fn setting_of_sites(hints: &Hints<'_>) -> Option<Setting> {
    let points = hints.settings.points.as_ref().map(|_| "points");
    let within = hints.settings.within.as_ref().map(|_| "within");
    points.or(within).map(Setting::named)
}
