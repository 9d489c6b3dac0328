//! coverage.py's JSON report, streamed: it repeats each test's name for each line that it ran.

use std::fmt;

use hardnut_budget::Budget;
use hardnut_input::{Decoding, Error, Source, message};
use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::measurement::{BYTES_PER_STEP, Measurement, Origin, Reached, Step};
use super::{Scope, recipe_for_branches};
use crate::staffing::{NamedInstance, json};

pub(in crate::staffing) fn read_coverage(
    source: Source,
    encoding: Option<&str>,
    scope: &Scope,
    budget: &Budget,
) -> Result<NamedInstance, Error> {
    if scope.branches {
        let cause =
            "a JSON report does not say which test took each branch, but the data file does:";
        return Err(source.invalid(message!("{cause}\n", recipe_for_branches())));
    }
    let measurement = Measurement::new(source.name(), budget);
    let mut report = CoverageReport { measurement, open: SourceFile::default(), failure: None };
    budget.report("reading the coverage report", None);
    let text = source.text(encoding)?;
    let decoding = Decoding::of(&text);
    let outcome = json::parse(text, Part(Place::Top, &mut report), budget);
    report.failure.take().map_or(outcome, Err)?;
    report.measurement.roster.notes.extend(decoding.notes());
    report.measurement.into_problem(Origin::JsonReport, scope, budget)
}

struct CoverageReport {
    measurement: Measurement,
    /// The source file that is being read. Its keys come in any order.
    open: SourceFile,
    /// An error of our own, which cannot pass through the parser.
    failure: Option<Error>,
}

#[derive(Default)]
struct SourceFile {
    lines: Vec<SourceLine>,
    executed: Vec<u32>,
    excluded: Vec<u32>,
}

struct SourceLine {
    number: u32,
    contexts: Vec<u32>,
}

impl CoverageReport {
    fn add_context(&mut self, context: &str) -> Result<(), Error> {
        let Some(line) = self.open.lines.last_mut() else { return Ok(()) };
        line.contexts.push(self.measurement.context(context)?);
        self.measurement.roster.reserve_holdings(1)
    }

    /// Every line with a context counts, unless it is excluded, as by `# pragma: no cover`.
    /// `executed_lines` would not do: it has the first line of each statement, and of one over
    /// several lines, a later line may be the only one that ran.
    fn end_file(&mut self, path: &str) -> Result<(), Error> {
        let SourceFile { mut lines, mut executed, mut excluded } = std::mem::take(&mut self.open);
        executed.sort_unstable();
        excluded.sort_unstable();
        let is_in =
            |numbers: &[u32], line: &SourceLine| numbers.binary_search(&line.number).is_ok();
        lines.retain(|line| is_in(&executed, line) || !is_in(&excluded, line));
        lines.retain(|line| !line.contexts.is_empty());
        lines.sort_by_key(|line| line.number);
        let bytes = BYTES_PER_STEP * (1 + lines.len() as u64) + path.len() as u64;
        self.measurement.roster.grow(bytes)?;
        let reached =
            |SourceLine { number, contexts }| Reached { step: Step::Line(number), contexts };
        self.measurement.sources.push((path.to_owned(), lines.into_iter().map(reached).collect()));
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
struct Part<'a>(Place, &'a mut CoverageReport);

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
                (Place::File, "executed_lines") => report.open.executed = object.next_value()?,
                (Place::File, "excluded_lines") => report.open.excluded = object.next_value()?,
                (Place::File, "contexts") => object.next_value_seed(Part(Place::Lines, report))?,
                (Place::Lines, line) => {
                    let number = line.parse().map_err(|_| de::Error::custom("expected a line"))?;
                    report.open.lines.push(SourceLine { number, contexts: Vec::new() });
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
