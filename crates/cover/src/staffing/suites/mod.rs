//! Test suites: tests are the candidates, and the lines, arcs or mutants that they reach are the
//! skills.

mod contexts;
mod coverage;
#[cfg(feature = "sqlite")]
mod data_file;
mod diff;
mod junit;
mod lcov;
mod measurement;
mod mutation;
mod paths;

pub(super) use coverage::read_coverage;
#[cfg(feature = "sqlite")]
pub(super) use data_file::read_data_file;
pub(super) use junit::Reports;
pub(super) use lcov::read_lcov;
pub(super) use mutation::{is_mutation_report, read_mutation};

use hardnut_budget::Budget;
use hardnut_input::{Error, Files, Message, Setting, message};

use super::roster::Roster;
use super::{Settings, Vocabulary};
use diff::Diff;

/// What the user wants covered, of all that a report holds.
pub(super) struct Scope {
    branches: bool,
    diff: Option<Diff>,
}

impl Scope {
    pub(super) fn read(
        settings: &Settings,
        files: &dyn Files,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let read = |name| Diff::read(files.open(name)?, settings.encoding.as_deref(), budget);
        let diff = settings.diff.as_deref().map(read).transpose()?;
        Ok(Self { branches: settings.branches, diff })
    }

    fn vocabulary(&self) -> Vocabulary {
        Vocabulary::selection("test", if self.branches { "arc" } else { "line" })
    }

    /// `skills` is what the report has to cover, in the plural.
    fn note_how_it_was_read(&self, roster: &mut Roster, format: &str, skills: &str) {
        let tests = roster.candidate_names().len();
        let count = roster.skill_names().len();
        let summary = message!("read {format}; tests: {tests}, {skills} to cover: {count}");
        roster.notes.insert(0, summary);
        let lines_only = if self.branches { "" } else { "only lines count, not branches, and " };
        let caution = format!("{lines_only}a shared fixture is credited to one test");
        roster.notes.push(message!("{caution}: rerun the chosen tests to confirm their coverage"));
    }
}

#[cfg(not(feature = "sqlite"))]
pub(super) fn read_data_file(
    source: hardnut_input::Source,
    _: &dyn Files,
    _: &Scope,
    _: &Budget,
) -> Result<super::NamedInstance, Error> {
    let cause = "this is an SQLite database, which needs a build with the feature sqlite";
    let advice = "export its table as CSV, or if it is coverage.py's, run:";
    Err(source.invalid(message!("{cause}; {advice}\n", recipe())))
}

/// How to make a report that says which test ran each line, and how to use it.
pub(super) fn recipe() -> Message {
    message!(
        "  COVERAGE_CORE=ctrace pytest --cov=PACKAGE --cov-context=test --junitxml=junit.xml\n",
        "  coverage json --show-contexts\n",
        "Then cover coverage.json with ",
        Message::together(settings_of_a_recipe()),
    )
}

/// The same for each arc.
fn recipe_for_branches() -> Message {
    message!(
        "  COVERAGE_CORE=ctrace pytest --cov=PACKAGE --cov-branch --cov-context=test ",
        "--junitxml=junit.xml\n",
        "Then cover the data file .coverage with ",
        Message::together([Setting::on("branches")].into_iter().chain(settings_of_a_recipe())),
    )
}

fn settings_of_a_recipe() -> [Setting; 3] {
    [
        Setting::text("costs", "junit.xml"),
        Setting::text("format", "names"),
        Setting::text("output", "keep.txt"),
    ]
}
