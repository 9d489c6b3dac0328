//! LCOV tracefiles, with a `TN:` for each test or a file for each.

use std::path::Path;

use hardnut_budget::{Budget, steps};
use hardnut_input::{Error, Files, Line, Lines, Source, message, printable, quoted};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Scope;
use super::diff::{Place, Report};
use crate::staffing::NamedInstance;
use crate::staffing::names::{Matching, Names};
use crate::staffing::roster::Roster;

/// What gcovr writes after `TN:` when it was given no name.
const GCOVR_PLACEHOLDER: &str = "GCOVR_report";
/// A [`Run`] in a list that may be half empty. Its name and its lines are counted apart.
const BYTES_PER_RUN: u64 = 128;
/// An [`Item`] or a [`SourceFile`], with its slot in a hash table and beside its text.
const BYTES_PER_ITEM: u64 = 96;

/// Reads `inputs`, of which `first` is open already.
pub(in crate::staffing) fn read_lcov(
    first: Source,
    inputs: &[String],
    files: &dyn Files,
    encoding: Option<&str>,
    scope: &Scope,
    budget: &Budget,
) -> Result<NamedInstance, Error> {
    let file = first.name().to_owned();
    let roster = Roster::new(&file, Matching::Exact, budget);
    let mut traces = Traces::new(roster, inputs.len() > 1, scope.branches);
    let sources = [Ok(first)].into_iter().chain(inputs.iter().skip(1).map(|name| files.open(name)));
    budget.report("reading the tracefiles", None);
    for (input, source) in sources.enumerate() {
        traces.read(Lines::new(source?, encoding)?, input, budget)?;
    }
    if !traces.runs.iter().any(|run| traces.has_several_files || !run.name.is_empty()) {
        let cause = "the tracefile does not say which test ran each line";
        let advice = "give each a TN: or a file of its own";
        return Err(Error::invalid(&file, format!("{cause}; {advice}")));
    }
    if scope.branches && !traces.has_branch_data {
        let cause = "there is no BRDA: line, so the tests were measured without branch coverage";
        return Err(Error::invalid(&file, format!("{cause}; for lcov, set branch_coverage=1")));
    }
    let skills = traces.name_skills(scope, budget)?;
    let mut roster = traces.into_roster(&skills, &tests_named_after(inputs))?;
    let what = if scope.branches { "lines and branches" } else { "lines" };
    scope.note_how_it_was_read(&mut roster, "LCOV", what);
    let mut problem = roster.finish()?;
    problem.vocabulary = scope.vocabulary();
    Ok(problem)
}

/// For each of several files, the test that it stands for: its stem, if no two have the same.
fn tests_named_after(inputs: &[String]) -> Vec<&str> {
    let stems: Vec<&str> =
        inputs.iter().filter_map(|input| Path::new(input).file_stem()?.to_str()).collect();
    match inputs.len() {
        ..2 => Vec::new(),
        count if stems.iter().collect::<FxHashSet<_>>().len() == count => stems,
        _ => inputs.iter().map(String::as_str).collect(),
    }
}

struct Traces {
    roster: Roster,
    has_several_files: bool,
    wants_branches: bool,
    has_branch_data: bool,
    /// One file's note stands for all, as there may be thousands.
    has_noted_encoding: bool,
    paths: Names,
    /// One for each of `paths`, by its number.
    sources: Vec<SourceFile>,
    /// All that some test has reached.
    items: Vec<Item>,
    record: Option<Record>,
    /// Only all the names together tell whether they are those of tests, so the runs wait.
    runs: Vec<Run>,
}

/// The numbers in [`Traces::items`] of a file's lines and branches.
#[derive(Default)]
struct SourceFile {
    lines: FxHashMap<u32, u32>,
    branches: FxHashMap<(u32, Box<str>), u32>,
}

/// A line or a branch. Code without a condition has no branch, so lines count beside branches.
struct Item {
    source: usize,
    line: u32,
    /// `BLOCK,BRANCH`
    branch: Option<Box<str>>,
}

/// The records in a row that have one file and one `TN:`.
struct Run {
    input: usize,
    name: String,
    items: Vec<u32>,
}

/// What lies between `SF:` and `end_of_record`. It belongs to the last run.
#[derive(Clone, Copy)]
struct Record {
    source: usize,
    /// False if its run can be no test, so that its lines need no cover.
    counts: bool,
}

impl Traces {
    fn new(roster: Roster, has_several_files: bool, wants_branches: bool) -> Self {
        Self {
            roster,
            has_several_files,
            wants_branches,
            has_branch_data: false,
            has_noted_encoding: false,
            paths: Names::new(Matching::Exact),
            sources: Vec::new(),
            items: Vec::new(),
            record: None,
            runs: Vec::new(),
        }
    }

    /// The skill of each item, or `None` if it is out of `scope`.
    fn name_skills(&mut self, scope: &Scope, budget: &Budget) -> Result<Vec<Option<u32>>, Error> {
        let paths = self.paths.spellings();
        let is_wanted = match &scope.diff {
            Some(diff) => {
                let place = |item: &Item| Place::span(item.source, item.line, item.line);
                let report = Report {
                    paths: paths.iter().map(String::as_str).collect(),
                    places: self.items.iter().map(place).collect(),
                    skips_blank_lines: false,
                    no_test: "no test runs",
                };
                diff.select(&report, &mut self.roster.notes, budget)?
            }
            None => vec![true; self.items.len()],
        };
        let mut skills = Vec::new();
        for (Item { source, line, branch }, is_wanted) in self.items.iter().zip(is_wanted) {
            let name = is_wanted.then(|| match branch {
                Some(branch) => format!("{}:{line} branch {branch}", paths[*source]),
                None => format!("{}:{line}", paths[*source]),
            });
            skills.push(name.map(|name| self.roster.skill(&name)).transpose()?.map(|it| it.0));
        }
        Ok(skills)
    }

    /// `stems` are the tests that the files stand for, where their `TN:` names none.
    fn into_roster(self, skills: &[Option<u32>], stems: &[&str]) -> Result<Roster, Error> {
        let mut roster = self.roster;
        // A name that several files all have, such as the project's, tells no tests apart.
        let common = match &self.runs[..] {
            [first, .., last] if first.input != last.input && !first.name.is_empty() => {
                self.runs.iter().all(|run| run.name == first.name).then(|| quoted(&first.name))
            }
            _ => None,
        };
        let mut has_unnamed_record = false;
        for Run { input, name, items } in self.runs {
            let is_named = !name.is_empty() && common.is_none();
            let Some(test) = (if is_named { Some(&*name) } else { stems.get(input).copied() })
            else {
                has_unnamed_record = true;
                continue;
            };
            let (test, _) = roster.candidate(test)?;
            roster.hold_reserved(test, items.into_iter().filter_map(|item| skills[item as usize]));
        }
        if let Some(name) = common {
            roster.notes.push(message!("every TN: is {name}, so each file was taken for a test"));
        }
        if has_unnamed_record {
            roster.notes.push("left out the records whose TN: names no test".into());
        }
        Ok(roster)
    }

    fn read(&mut self, mut lines: Lines, input: usize, budget: &Budget) -> Result<(), Error> {
        let file = lines.name().to_owned();
        let mut meter = budget.meter();
        let stopped = |stop| Error::stopped(&file, stop);
        budget.check().map_err(stopped)?;
        let mut test = String::new();
        while let Some(line) = lines.next_line()? {
            meter.spend(steps::RECORD).map_err(stopped)?;
            let text = line.text.trim();
            match text.split_once(':') {
                Some(("DA", data)) => self.add_line(data, &line)?,
                Some(("BRDA", data)) if self.wants_branches => self.add_branch(data, &line)?,
                Some(("TN" | "SF" | "KF", _)) if self.record.is_some() => {
                    return Err(line.invalid("the record above lacks its end_of_record"));
                }
                Some(("TN", name)) => name.trim().clone_into(&mut test),
                // LCOV reads KF:, once a file of the kernel, just as SF:.
                Some(("SF" | "KF", path)) => self.begin_record(input, &test, path)?,
                Some((tag, _)) if tag.bytes().all(|byte| byte.is_ascii_uppercase()) => {}
                None if text == "end_of_record" => self.record = None,
                _ if text.is_empty() || text.starts_with('#') => {}
                _ => return Err(line.invalid(format!("{} is not a line of LCOV", quoted(text)))),
            }
        }
        if !self.has_noted_encoding {
            for note in lines.notes() {
                self.roster.notes.push(message!(printable(&file), ": ", note));
                self.has_noted_encoding = true;
            }
        }
        match self.record {
            Some(_) => Err(lines.invalid("the file is cut short: end_of_record should follow")),
            None => Ok(()),
        }
    }

    fn begin_record(&mut self, input: usize, name: &str, path: &str) -> Result<(), Error> {
        let name = if name == GCOVR_PLACEHOLDER { "" } else { name };
        if !self.runs.last().is_some_and(|run| run.input == input && run.name == name) {
            self.roster.grow(BYTES_PER_RUN + name.len() as u64)?;
            self.runs.push(Run { input, name: name.to_owned(), items: Vec::new() });
        }
        let (source, is_new) = self.paths.add(path);
        if is_new {
            self.roster.grow(2 * (BYTES_PER_ITEM + path.len() as u64))?;
            self.sources.push(SourceFile::default());
        }
        let counts = self.has_several_files || !name.is_empty();
        self.record = Some(Record { source: source as usize, counts });
        Ok(())
    }

    fn add_line(&mut self, data: &str, line: &Line<'_>) -> Result<(), Error> {
        let Record { source, counts } = self.open_record("DA", line)?;
        let Some((number, has_run)) = parse_line_data(data) else {
            return Err(line.invalid(format!("expected DA:LINE,COUNT, not {}", quoted(line.text))));
        };
        if !(has_run && counts) {
            return Ok(());
        }
        let item = *self.sources[source].lines.entry(number).or_insert(self.items.len() as u32);
        self.reach(item, || Item { source, line: number, branch: None })
    }

    fn add_branch(&mut self, data: &str, line: &Line<'_>) -> Result<(), Error> {
        let Record { source, counts } = self.open_record("BRDA", line)?;
        let Some((number, branch, was_taken)) = parse_branch_data(data) else {
            let found = quoted(line.text);
            return Err(line.invalid(format!("expected BRDA:LINE,BLOCK,BRANCH,COUNT, not {found}")));
        };
        self.has_branch_data = true;
        if !(was_taken && counts) {
            return Ok(());
        }
        let entry = self.sources[source].branches.entry((number, branch.into()));
        let item = *entry.or_insert(self.items.len() as u32);
        self.reach(item, || Item { source, line: number, branch: Some(branch.into()) })
    }

    fn open_record(&self, tag: &str, line: &Line<'_>) -> Result<Record, Error> {
        let cause = "comes before the SF: that names its source file";
        self.record.ok_or_else(|| line.invalid(format!("{tag}: {cause}")))
    }

    /// Credits the last run with `item`. If that is the next unused number, `describe` makes it.
    fn reach(&mut self, item: u32, describe: impl FnOnce() -> Item) -> Result<(), Error> {
        if item as usize == self.items.len() {
            let item = describe();
            let text = item.branch.as_deref().map_or(0, str::len) as u64;
            self.roster.grow(BYTES_PER_ITEM + 2 * text)?;
            self.items.push(item);
        }
        self.runs.last_mut().expect("an open record has a run").items.push(item);
        self.roster.reserve_holdings(1)
    }
}

/// The line and whether it ran, from `LINE,COUNT` or `LINE,COUNT,CHECKSUM`.
fn parse_line_data(data: &str) -> Option<(u32, bool)> {
    let mut fields = data.split(',').map(str::trim_ascii);
    let number = fields.next()?.parse().ok()?;
    Some((number, is_positive(fields.next()?)?))
}

/// The line, `BLOCK,BRANCH` and whether it was taken, from `LINE,BLOCK,BRANCH,COUNT`. The branch
/// may be an expression with commas, and the count is `-` if its condition never ran.
fn parse_branch_data(data: &str) -> Option<(u32, &str, bool)> {
    let (number, rest) = data.split_once(',')?;
    let (branch, count) = rest.rsplit_once(',').filter(|(branch, _)| branch.contains(','))?;
    let count = count.trim_ascii();
    Some((number.trim_ascii().parse().ok()?, branch, count != "-" && is_positive(count)?))
}

fn is_positive(count: &str) -> Option<bool> {
    let count: f64 = count.parse().ok()?;
    count.is_finite().then_some(count > 0.0)
}
