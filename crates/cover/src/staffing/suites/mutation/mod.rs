//! The report schema of mutation-testing-elements, as Stryker writes it. A test covers the mutants
//! that it kills.

mod probe;

use std::collections::BTreeMap;
use std::fmt;

use hardnut_budget::Budget;
use hardnut_input::{Decoding, Error, Source, message, quoted};
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, Visitor};

pub(in crate::staffing) use probe::is_mutation_report;

use super::Scope;
use super::diff::{Place, Report};
use crate::staffing::names::{Matching, Names};
use crate::staffing::roster::Roster;
use crate::staffing::{NamedInstance, Vocabulary, json};

/// A mutant or a test in a list that may be half empty, beside its texts.
const BYTES_PER_RECORD: u64 = 256;
const BAIL_ADVICE: &str = "in Stryker, set disableBail, and coverageAnalysis to perTest";

#[derive(Deserialize)]
struct SourceFile {
    mutants: Vec<Mutant>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Mutant {
    id: String,
    mutator_name: String,
    location: Location,
    status: Status,
    killed_by: Option<Vec<String>>,
    /// `killed_by` as numbers of [`MutationReport::test_ids`], which take far less memory.
    #[serde(skip)]
    killers: Vec<u32>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
enum Status {
    Killed,
    Timeout,
    Survived,
    NoCoverage,
    CompileError,
    RuntimeError,
    Ignored,
    Pending,
}

/// `end` is just past the mutant.
#[derive(Deserialize)]
struct Location {
    start: Position,
    end: Position,
}

#[derive(Deserialize)]
struct Position {
    line: u32,
    column: u32,
}

#[derive(Deserialize)]
struct TestFile {
    tests: Vec<Test>,
}

#[derive(Deserialize)]
struct Test {
    id: String,
    name: String,
}

struct MutationReport {
    roster: Roster,
    version: Option<String>,
    sources: Vec<(String, Vec<Mutant>)>,
    test_files: BTreeMap<String, TestFile>,
    test_ids: Names,
    /// An error of our own, which cannot pass through the parser.
    failure: Option<Error>,
}

pub(in crate::staffing) fn read_mutation(
    source: Source,
    encoding: Option<&str>,
    scope: &Scope,
    budget: &Budget,
) -> Result<NamedInstance, Error> {
    let file = source.name().to_owned();
    let mut report = MutationReport {
        roster: Roster::new(&file, Matching::Exact, budget),
        version: None,
        sources: Vec::new(),
        test_files: BTreeMap::new(),
        test_ids: Names::new(Matching::Exact),
        failure: None,
    };
    budget.report("reading the mutation report", None);
    let text = source.text(encoding)?;
    let decoding = Decoding::of(&text);
    let outcome = json::parse(text, Part { is_top: true, report: &mut report }, budget);
    report.failure.take().map_or(outcome, Err)?;
    report.roster.notes.extend(decoding.notes());
    if let Some(version) = &report.version
        && !matches!(version.split('.').next(), Some("1" | "2"))
    {
        let cause =
            format!("the schema has version {}, and only 1 and 2 are read", quoted(version));
        return Err(Error::invalid(&file, cause));
    }
    report.into_problem(&file, scope, budget)
}

impl MutationReport {
    fn add_source(&mut self, path: String, mut mutants: Vec<Mutant>) -> Result<(), Error> {
        self.roster.grow(BYTES_PER_RECORD + path.len() as u64)?;
        for mutant in &mut mutants {
            let ids = mutant.killed_by.take().filter(|_| mutant.was_detected()).unwrap_or_default();
            for id in ids {
                let (number, is_new) = self.test_ids.add(&id);
                mutant.killers.push(number);
                if is_new {
                    self.roster.grow(BYTES_PER_RECORD + 2 * id.len() as u64)?;
                }
            }
            let texts = mutant.id.len() + mutant.mutator_name.len();
            self.roster.grow(BYTES_PER_RECORD + texts as u64)?;
            self.roster.reserve_holdings(mutant.killers.len())?;
        }
        self.sources.push((path, mutants));
        Ok(())
    }

    fn mutants(&self) -> impl Iterator<Item = &Mutant> {
        self.sources.iter().flat_map(|(_, mutants)| mutants)
    }

    fn into_problem(
        mut self,
        file: &str,
        scope: &Scope,
        budget: &Budget,
    ) -> Result<NamedInstance, Error> {
        if self.mutants().all(|mutant| mutant.killers.is_empty()) {
            let cause = "the report names no test that killed a mutant";
            return Err(Error::invalid(file, format!("{cause}; {BAIL_ADVICE}")));
        }
        self.enrol_tests(file)?;
        self.note_on_mutants();
        let is_wanted = match &scope.diff {
            Some(diff) => diff.select(&report_of(&self.sources), &mut self.roster.notes, budget)?,
            None => self.mutants().map(|mutant| !mutant.killers.is_empty()).collect(),
        };
        let mut is_wanted = is_wanted.into_iter();
        let mut roster = self.roster;
        for (path, mutants) in self.sources {
            for mutant in mutants.into_iter().filter(|_| is_wanted.next() == Some(true)) {
                let Position { line, column } = mutant.location.start;
                let name = format!("{path}:{line}:{column} {} #{}", mutant.mutator_name, mutant.id);
                let (skill, true) = roster.skill(&name)? else {
                    let cause = format!("the mutant {} is listed twice", quoted(&mutant.id));
                    return Err(Error::invalid(file, cause));
                };
                for test in mutant.killers {
                    roster.hold_reserved(test as usize, [skill]);
                }
            }
        }
        let tests = roster.candidate_names().len();
        let mutants = roster.skill_names().len();
        let summary =
            message!("read a mutation report; tests: {tests}, mutants to kill: {mutants}");
        roster.notes.insert(0, summary);
        let mut problem = roster.finish_sorted()?;
        problem.vocabulary = Vocabulary::selection("test", "mutant");
        Ok(problem)
    }

    /// Makes a candidate of each test, whose number is that of its id. It goes by its name, with
    /// its file if the name is repeated, and with its id too if that is still not enough.
    fn enrol_tests(&mut self, file: &str) -> Result<(), Error> {
        let mut definitions: FxHashMap<u32, (&str, &str)> = FxHashMap::default();
        for (path, TestFile { tests }) in &self.test_files {
            for Test { id, name } in tests {
                self.roster.grow(BYTES_PER_RECORD + (2 * id.len() + name.len()) as u64)?;
                let (number, _) = self.test_ids.add(id);
                if definitions.entry(number).or_insert((path, name)).1 != name {
                    return Err(Error::invalid(
                        file,
                        format!("two tests have the id {}", quoted(id)),
                    ));
                }
            }
        }
        let ids = self.test_ids.spellings();
        let definition = |test: usize| definitions.get(&(test as u32)).copied();
        let plain_name = |test: usize| definition(test).map_or(&*ids[test], |(_, name)| name);
        let mut names: Vec<String> = (0..ids.len()).map(plain_name).map(String::from).collect();
        for test in repeated(&names) {
            if let Some((path, name)) = definition(test).filter(|(path, _)| !path.is_empty()) {
                self.roster.grow(path.len() as u64)?;
                names[test] = format!("{path}::{name}");
            }
        }
        for test in repeated(&names) {
            names[test] += &format!(" #{}", ids[test]);
        }
        for name in names {
            if !self.roster.candidate(&name)?.1 {
                return Err(Error::invalid(file, format!("two tests are named {}", quoted(&name))));
            }
        }
        Ok(())
    }

    fn note_on_mutants(&mut self) {
        let count = |statuses: &[Status]| {
            let unclaimed = self.mutants().filter(|mutant| mutant.killers.is_empty());
            unclaimed.filter(|mutant| statuses.contains(&mutant.status)).count()
        };
        let unnamed = "with no test named, which the chosen tests may miss";
        let remarks = [
            (count(&[Status::Killed]), format!("warning: mutants that were killed {unnamed}")),
            (count(&[Status::Timeout]), format!("mutants that timed out {unnamed}")),
            (count(&[Status::Pending]), "warning: mutants that are yet to be tested".to_owned()),
            (
                count(&[Status::Survived, Status::NoCoverage]),
                "mutants that no test kills, and that need no cover".to_owned(),
            ),
        ];
        let has_two_killers =
            self.mutants().any(|mutant| mutant.killers.iter().min() != mutant.killers.iter().max());
        for (count, remark) in remarks.into_iter().filter(|&(count, _)| count > 0) {
            self.roster.notes.push(message!("{remark}: {count}"));
        }
        if self.roster.candidate_names().len() > 1 && !has_two_killers {
            let cause = "no mutant has two killers, so each may be credited to its first only";
            self.roster.notes.push(message!("warning: {cause}; {BAIL_ADVICE}"));
        }
    }
}

impl Mutant {
    fn was_detected(&self) -> bool {
        matches!(self.status, Status::Killed | Status::Timeout)
    }
}

/// The numbers of the names that occur more than once.
fn repeated(names: &[String]) -> Vec<usize> {
    let mut counts: FxHashMap<&str, usize> = FxHashMap::default();
    names.iter().for_each(|name| *counts.entry(name).or_default() += 1);
    (0..names.len()).filter(|&number| counts[&*names[number]] > 1).collect()
}

fn report_of(sources: &[(String, Vec<Mutant>)]) -> Report<'_> {
    let mut places = Vec::new();
    for (file, (_, mutants)) in sources.iter().enumerate() {
        for Mutant { location: Location { start, end }, killers, .. } in mutants {
            let last = if end.column <= 1 { end.line.saturating_sub(1) } else { end.line };
            let place = Place::span(file, start.line, last.max(start.line));
            places.push(Place { has_test: !killers.is_empty(), ..place });
        }
    }
    let paths = sources.iter().map(|(path, _)| path.as_str()).collect();
    Report { paths, places, skips_blank_lines: true, no_test: "no test kills a mutant in" }
}

/// Reads the report, or its object of `files`, with one source file in memory at a time.
struct Part<'a> {
    is_top: bool,
    report: &'a mut MutationReport,
}

impl<'de> DeserializeSeed<'de> for Part<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<(), D::Error> {
        parser.deserialize_map(self)
    }
}

impl<'de> Visitor<'de> for Part<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object of a mutation report")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<(), A::Error> {
        let Self { is_top, report } = self;
        while let Some(key) = object.next_key::<String>()? {
            match key.as_str() {
                _ if !is_top => {
                    let SourceFile { mutants } = object.next_value()?;
                    let outcome = report.add_source(key, mutants);
                    outcome.map_err(|error| de::Error::custom(report.failure.insert(error)))?;
                }
                "files" => object.next_value_seed(Part { is_top: false, report })?,
                "schemaVersion" => report.version = object.next_value()?,
                "testFiles" => {
                    report.test_files = object.next_value::<Option<_>>()?.unwrap_or_default();
                }
                _ => _ = object.next_value::<IgnoredAny>()?,
            }
        }
        Ok(())
    }
}
