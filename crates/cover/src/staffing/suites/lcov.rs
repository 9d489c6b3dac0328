//! LCOV tracefiles, with a `TN:` for each test or a file for each.

use std::path::Path;

use hardnut_budget::Budget;
use hardnut_input::{Error, Files, Line, Lines, Source, quoted};
use rustc_hash::{FxHashMap, FxHashSet};

use super::note_how_it_was_read;
use crate::staffing::Problem;
use crate::staffing::names::Matching;
use crate::staffing::roster::Roster;

/// Reads `inputs`, of which `first` is open already.
pub(in crate::staffing) fn read_lcov(
    first: Source,
    inputs: &[String],
    files: &dyn Files,
    encoding: Option<&str>,
    budget: &Budget,
) -> Result<Problem, Error> {
    let file = first.name().to_owned();
    let mut traces = Traces::new(Roster::new(&file, Matching::Exact, budget));
    let sources = [Ok(first)].into_iter().chain(inputs.iter().skip(1).map(|name| files.open(name)));
    let mut tests = tests_named_after(inputs).into_iter();
    budget.report("reading the tracefiles", None);
    for source in sources {
        traces.read(Lines::new(source?, encoding)?, tests.next(), budget)?;
    }
    let mut roster = traces.roster;
    if roster.candidate_names().is_empty() {
        let cause = "the tracefile does not say which test ran each line";
        return Err(Error::invalid(
            &file,
            format!("{cause}; give each a TN: or a file of its own"),
        ));
    }
    if traces.has_unnamed_record {
        roster.notes.push("left out the records whose TN: names no test".to_owned());
    }
    note_how_it_was_read(&mut roster, "LCOV");
    roster.finish()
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
    /// For each source file, the skill of each of its lines, but for the one in `record`.
    skills: FxHashMap<String, FxHashMap<u32, u32>>,
    record: Option<Record>,
    has_unnamed_record: bool,
}

/// What lies between `SF:` and `end_of_record`.
struct Record {
    test: Option<usize>,
    path: String,
    skills: FxHashMap<u32, u32>,
}

impl Traces {
    fn new(roster: Roster) -> Self {
        Self { roster, skills: FxHashMap::default(), record: None, has_unnamed_record: false }
    }

    fn read(
        &mut self,
        mut lines: Lines,
        unnamed: Option<&str>,
        budget: &Budget,
    ) -> Result<(), Error> {
        let (file, mut meter) = (lines.name().to_owned(), budget.meter());
        let stopped = |stop| Error::stopped(&file, stop);
        budget.check().map_err(stopped)?;
        let mut test = String::new();
        while let Some(line) = lines.next_line()? {
            meter.spend(1).map_err(stopped)?;
            let text = line.text.trim();
            match text.split_once(':') {
                Some(("DA", data)) => self.add_line(data, &line)?,
                Some(("TN" | "SF", _)) if self.record.is_some() => {
                    return Err(line.invalid("the record above lacks its end_of_record"));
                }
                Some(("TN", name)) => name.trim().clone_into(&mut test),
                Some(("SF", path)) if test.is_empty() => self.begin_record(unnamed, path)?,
                Some(("SF", path)) => self.begin_record(Some(&test), path)?,
                Some((tag, _)) if tag.bytes().all(|byte| byte.is_ascii_uppercase()) => {}
                None if text == "end_of_record" => self.end_record(),
                _ if text.is_empty() || text.starts_with('#') => {}
                _ => return Err(line.invalid(format!("{} is not a line of LCOV", quoted(text)))),
            }
        }
        match self.record {
            Some(_) => Err(lines.invalid("the file is cut short: end_of_record should follow")),
            None => Ok(()),
        }
    }

    fn begin_record(&mut self, test: Option<&str>, path: &str) -> Result<(), Error> {
        let test = test.map(|test| self.roster.candidate(test)).transpose()?.map(|(test, _)| test);
        self.has_unnamed_record |= test.is_none();
        let (path, skills) =
            self.skills.remove_entry(path).unwrap_or_else(|| (path.to_owned(), Default::default()));
        self.record = Some(Record { test, path, skills });
        Ok(())
    }

    fn end_record(&mut self) {
        self.skills.extend(self.record.take().map(|record| (record.path, record.skills)));
    }

    fn add_line(&mut self, data: &str, line: &Line<'_>) -> Result<(), Error> {
        let Some(record) = &mut self.record else {
            return Err(line.invalid("DA: comes before the SF: that names its source file"));
        };
        let Some((number, has_run)) = parse_line_data(data) else {
            return Err(line.invalid(format!("expected DA:LINE,COUNT, not {}", quoted(line.text))));
        };
        let Some(test) = record.test.filter(|_| has_run) else { return Ok(()) };
        let skill = match record.skills.get(&number) {
            Some(&skill) => skill,
            None => {
                let (skill, _) = self.roster.skill(&format!("{}:{number}", record.path))?;
                *record.skills.entry(number).or_insert(skill)
            }
        };
        self.roster.hold(test, skill)
    }
}

/// The line and whether it ran, from `LINE,COUNT` or `LINE,COUNT,CHECKSUM`.
fn parse_line_data(data: &str) -> Option<(u32, bool)> {
    let mut fields = data.split(',').map(str::trim_ascii);
    let number = fields.next()?.parse().ok()?;
    let count: f64 = fields.next()?.parse().ok()?;
    count.is_finite().then_some((number, count > 0.0))
}
