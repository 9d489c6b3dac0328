//! coverage.py's JSON report, streamed: it repeats each test's name for each line that it ran.

use std::fmt;

use hardnut_budget::Budget;
use hardnut_input::{Error, Source};
use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::{RECIPE, note_how_it_was_read};
use crate::staffing::names::Matching;
use crate::staffing::roster::Roster;
use crate::staffing::{Problem, json};

const PHASES: [&str; 3] = ["|run", "|setup", "|teardown"];

pub(in crate::staffing) fn read_coverage(
    source: Source,
    encoding: Option<&str>,
    budget: &Budget,
) -> Result<Problem, Error> {
    let file = source.name().to_owned();
    let mut report = Report::new(Roster::new(&file, Matching::Exact, budget));
    budget.report("reading the coverage report", None);
    let outcome = json::parse(source.text(encoding)?, Part(Place::Top, &mut report), budget);
    report.failure.map_or(outcome, Err)?;
    let mut roster = report.roster;
    let tests = roster.candidate_names().len();
    if tests == 0 {
        let cause = "the report does not say which test ran each line. To make one that does:";
        return Err(Error::invalid(&file, format!("{cause}\n{RECIPE}")));
    }
    if tests > 1 && !report.has_shared_line {
        let cause = "no line was run by two tests, so each may be credited to its first only";
        roster.notes.push(format!("warning: {cause}; measure with COVERAGE_CORE=ctrace"));
    }
    note_how_it_was_read(&mut roster, "a coverage.py report");
    roster.finish_sorted()
}

struct Report {
    roster: Roster,
    /// The lines of the present source file, kept until its end since keys come in any order.
    lines: Vec<SourceLine>,
    executed: Vec<u32>,
    has_shared_line: bool,
    /// An error of our own, which cannot pass through the parser.
    failure: Option<Error>,
}

struct SourceLine {
    number: u32,
    tests: Vec<u32>,
    /// Whether it ran outside any test, as on import. It then runs whichever tests are chosen.
    runs_anyway: bool,
}

impl Report {
    fn new(roster: Roster) -> Self {
        Self { roster, lines: vec![], executed: vec![], has_shared_line: false, failure: None }
    }

    fn add_context(&mut self, context: &str) -> Result<(), Error> {
        let test = PHASES.iter().find_map(|phase| context.strip_suffix(phase)).unwrap_or(context);
        match self.lines.last_mut() {
            Some(line) if test.is_empty() => line.runs_anyway = true,
            Some(line) => line.tests.push(self.roster.candidate(test)?.0 as u32),
            None => {}
        }
        Ok(())
    }

    fn end_file(&mut self, path: &str) -> Result<(), Error> {
        self.executed.sort_unstable();
        self.lines.sort_by_key(|line| line.number);
        for SourceLine { number, tests, runs_anyway } in self.lines.drain(..) {
            self.has_shared_line |= tests.windows(2).any(|pair| pair[0] != pair[1]);
            if !runs_anyway && !tests.is_empty() && self.executed.binary_search(&number).is_ok() {
                let (skill, _) = self.roster.skill(&format!("{path}:{number}"))?;
                tests.into_iter().try_for_each(|test| self.roster.hold(test as usize, skill))?;
            }
        }
        self.executed.clear();
        Ok(())
    }

    fn keep<E: de::Error>(&mut self, outcome: Result<(), Error>) -> Result<(), E> {
        outcome.map_err(|error| E::custom(self.failure.insert(error)))
    }
}

/// A place in `{"files": {PATH: {"executed_lines": […], "contexts": {LINE: [CONTEXT]}}}}`.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Top,
    Files,
    File,
    Lines,
    Contexts,
    Context,
}

/// Reads the value at a place into the report.
struct Part<'a>(Place, &'a mut Report);

impl<'de> DeserializeSeed<'de> for Part<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<(), D::Error> {
        match self.0 {
            Place::Top | Place::Files | Place::File | Place::Lines => parser.deserialize_map(self),
            Place::Contexts => parser.deserialize_seq(self),
            Place::Context => parser.deserialize_str(self),
        }
    }
}

impl<'de> Visitor<'de> for Part<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.0 {
            Place::Contexts => "a list of contexts",
            Place::Context => "the name of a test",
            _ => "an object of a coverage.py report",
        })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<(), A::Error> {
        let Self(place, report) = self;
        while let Some(key) = object.next_key::<String>()? {
            match (place, key.as_str()) {
                (Place::Top, "files") => object.next_value_seed(Part(Place::Files, report))?,
                (Place::Files, path) => {
                    object.next_value_seed(Part(Place::File, report))?;
                    let outcome = report.end_file(path);
                    report.keep(outcome)?;
                }
                (Place::File, "executed_lines") => report.executed = object.next_value()?,
                (Place::File, "contexts") => object.next_value_seed(Part(Place::Lines, report))?,
                (Place::Lines, line) => {
                    let number = line.parse().map_err(|_| de::Error::custom("expected a line"))?;
                    report.lines.push(SourceLine { number, tests: vec![], runs_anyway: false });
                    object.next_value_seed(Part(Place::Contexts, report))?;
                }
                _ => _ = object.next_value::<IgnoredAny>()?,
            }
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        while list.next_element_seed(Part(Place::Context, self.1))?.is_some() {}
        Ok(())
    }

    fn visit_str<E: de::Error>(self, context: &str) -> Result<(), E> {
        let outcome = self.1.add_context(context);
        self.1.keep(outcome)
    }
}
