//! What coverage.py has measured, whether it comes as a JSON report or as a data file.

use std::collections::BTreeSet;
use std::fmt;

use hardnut_budget::Budget;
use hardnut_input::{Error, message};

use super::contexts::Tests;
use super::diff::{Place, Report};
use super::paths::{Likeness, PathIndex, file_name};
use super::{Scope, recipe, recipe_for_branches};
use crate::staffing::NamedInstance;
use crate::staffing::names::{Matching, Names, some_of};
use crate::staffing::roster::Roster;

/// A context is held twice, with a slot in a hash table.
const BYTES_PER_CONTEXT: u64 = 128;
/// A [`Reached`] in a list that may be half empty. Its contexts are counted as holdings.
pub(super) const BYTES_PER_STEP: u64 = 64;

/// Only all the contexts together tell which of them are tests, so the steps wait until the end.
pub(super) struct Measurement {
    /// It has no candidates or skills until the end, but counts the memory.
    pub(super) roster: Roster,
    /// Each source file with its steps, in order.
    pub(super) sources: Vec<(String, Vec<Reached>)>,
    file: String,
    contexts: Names,
}

/// Something to cover in a source file.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Step {
    Line(u32),
    /// From a line to the next that ran. `-N` is the way into or out of the code that begins on
    /// line N.
    #[cfg(feature = "sqlite")]
    Arc(i32, i32),
}

pub(super) struct Reached {
    pub(super) step: Step,
    /// Numbers from [`Measurement::context`]. One may be repeated.
    pub(super) contexts: Vec<u32>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    /// Its user could choose the files in it.
    JsonReport,
    #[cfg(feature = "sqlite")]
    DataFile,
}

impl Measurement {
    pub(super) fn new(file: &str, budget: &Budget) -> Self {
        Self {
            roster: Roster::new(file, Matching::Exact, budget),
            sources: Vec::new(),
            file: file.to_owned(),
            contexts: Names::new(Matching::Exact),
        }
    }

    /// The number of the context `name`, which has run some code.
    pub(super) fn context(&mut self, name: &str) -> Result<u32, Error> {
        let (number, is_new) = self.contexts.add(name);
        if is_new {
            self.roster.grow(BYTES_PER_CONTEXT + 2 * name.len() as u64)?;
        }
        Ok(number)
    }

    pub(super) fn into_problem(
        self,
        origin: Origin,
        scope: &Scope,
        budget: &Budget,
    ) -> Result<NamedInstance, Error> {
        let Self { mut roster, mut sources, file, contexts } = self;
        let tests = Tests::new(contexts.spellings());
        let mut candidates = Vec::new();
        for test in &tests.of_context {
            candidates.push(test.map(|test| roster.candidate(test)).transpose()?.map(|it| it.0));
        }
        if roster.candidate_names().is_empty() {
            let cause = "the report does not say which test ran each line. To make one that does:";
            let recipe = if scope.branches { recipe_for_branches() } else { recipe() };
            return Err(Error::invalid(&file, message!("{cause}\n", recipe)));
        }
        if !tests.static_contexts.is_empty() {
            let names = some_of(tests.static_contexts);
            let note = message!("took {names} for a static context, and no part of a test's id");
            roster.notes.push(note);
        }
        let runners = Runners { candidates };
        let has_shared_step =
            sources.iter().flat_map(|(_, steps)| steps).any(|step| runners.are_several(step));
        let skills = format!("{}s", scope.vocabulary().skill);
        if let Some(diff) = &scope.diff {
            let report = runners.report(&sources);
            let mut is_wanted = diff.select(&report, &mut roster.notes, budget)?.into_iter();
            for (_, steps) in &mut sources {
                steps.retain(|_| is_wanted.next() == Some(true));
            }
        } else {
            set_test_files_aside(&mut sources, origin, &mut roster);
            let outside_tests = runners.drop_what_runs_anyway(&mut sources);
            if outside_tests > 0 {
                let what = "that ran outside any test, on import or in a subprocess";
                roster.notes.push(message!("{skills} {what}, and need no cover: {outside_tests}"));
            }
        }
        for (path, steps) in sources {
            for reached in steps {
                let (skill, _) = roster.skill(&format!("{path}:{}", reached.step))?;
                runners.tests(&reached).for_each(|test| roster.hold_reserved(test, [skill]));
            }
        }
        if roster.candidate_names().len() > 1 && !has_shared_step {
            let cause = "no line was run by two tests, so each may be credited to its first only";
            roster.notes.push(message!("warning: {cause}; measure with COVERAGE_CORE=ctrace"));
        }
        let is_report = origin == Origin::JsonReport;
        let format = if is_report { "a coverage.py report" } else { "coverage.py's data file" };
        scope.note_how_it_was_read(&mut roster, format, &skills);
        let mut problem = roster.finish_sorted()?;
        problem.vocabulary = scope.vocabulary();
        Ok(problem)
    }
}

/// Who ran each step.
struct Runners {
    /// The candidate of each context, or `None` for one that is no test.
    candidates: Vec<Option<usize>>,
}

impl Runners {
    fn tests(&self, reached: &Reached) -> impl Iterator<Item = usize> {
        reached.contexts.iter().filter_map(|&context| self.candidates[context as usize])
    }

    fn are_several(&self, reached: &Reached) -> bool {
        self.tests(reached).min() != self.tests(reached).max()
    }

    /// Drops the steps that ran outside any test, and counts them.
    fn drop_what_runs_anyway(&self, sources: &mut [(String, Vec<Reached>)]) -> usize {
        let mut dropped = 0;
        for (_, steps) in sources {
            let before = steps.len();
            steps.retain(|reached| self.tests(reached).count() == reached.contexts.len());
            dropped += before - steps.len();
        }
        dropped
    }

    fn report<'a>(&self, sources: &'a [(String, Vec<Reached>)]) -> Report<'a> {
        let mut places = Vec::new();
        for (file, (_, steps)) in sources.iter().enumerate() {
            for reached in steps {
                let place = match reached.step {
                    Step::Line(line) => Place::span(file, line, line),
                    #[cfg(feature = "sqlite")]
                    Step::Arc(from, to) => Place::arc(file, from.unsigned_abs(), to.unsigned_abs()),
                };
                places.push(Place { has_test: self.tests(reached).next().is_some(), ..place });
            }
        }
        let paths = sources.iter().map(|(path, _)| path.as_str()).collect();
        Report { paths, places, skips_blank_lines: true, no_test: "no test runs" }
    }
}

/// Each test is the only one to run its own lines, so none could be dropped if those counted.
fn set_test_files_aside(
    sources: &mut [(String, Vec<Reached>)],
    origin: Origin,
    roster: &mut Roster,
) {
    // The id of a doctest begins with the module under test, so the name must be a test's too.
    let has_a_tests_name = |path: &&str| {
        let name = file_name(path);
        name.starts_with("test_") || name.ends_with("_test.py") || name == "tests.py"
    };
    let homes = roster.candidate_names().iter().filter_map(|id| Some(id.split_once("::")?.0));
    let homes = PathIndex::new(homes.filter(has_a_tests_name).collect::<BTreeSet<_>>());
    let mut names = Vec::new();
    for (path, steps) in sources {
        if homes.most_like(path).is_some_and(|(likeness, _)| likeness >= Likeness::Within(1)) {
            names.push(path.as_str());
            if origin != Origin::JsonReport {
                steps.clear();
            }
        }
    }
    if names.is_empty() {
        return;
    }
    let names = some_of(names);
    roster.notes.push(if origin == Origin::JsonReport {
        message!("warning: each test is kept for its own lines, unless the report omits {names}")
    } else {
        message!("the tests' own files need no cover: {names}")
    });
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Line(line) => write!(f, "{line}"),
            #[cfg(feature = "sqlite")]
            Self::Arc(from, to) => {
                // A line may leave both a lambda and its function, so an exit says which.
                let end = |line: i32, word: &str| match line {
                    ..0 => format!("{word}({})", line.unsigned_abs()),
                    _ => line.to_string(),
                };
                write!(f, "{}->{}", end(from, "entry"), end(to, "exit"))
            }
        }
    }
}
