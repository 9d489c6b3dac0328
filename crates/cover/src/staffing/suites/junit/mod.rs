//! JUnit XML, for how long each test took and whether it passed.

mod ids;
mod times;
mod xml;

use hardnut_budget::Budget;
use hardnut_input::table::Number;
use hardnut_input::{Decoding, Error, Message, Source, message, printable};
use rustc_hash::FxHashSet;

use crate::Role;
use crate::staffing::names::{some_of, up_to};
use crate::staffing::{NamedInstance, Settings, whole};

/// An estimate. The cases are counted only once the report is parsed, so its text stands in for
/// them.
const MEMORY_PER_BYTE_OF_TEXT: u64 = 8;
/// A case beside its names, with its place in the lists that match it to a test.
const BYTES_PER_CASE: u64 = 256;
const MOST_UNMEASURED_NAMED: usize = 30;

/// The cases of any number of reports. Surefire writes one for each class.
#[derive(Default)]
pub(in crate::staffing) struct Reports {
    files: Vec<String>,
    cases: Vec<Case>,
    clock: times::Clock,
    bytes: u64,
}

struct Case {
    /// An index into [`Reports::files`].
    file: usize,
    line: u64,
    class: String,
    name: String,
    /// As it was written, since other times may have to settle its decimal mark.
    time: Option<String>,
    has_failed: bool,
    was_skipped: bool,
}

impl Reports {
    pub(in crate::staffing) fn read(
        &mut self,
        source: Source,
        settings: &Settings,
        budget: &Budget,
        notes: &mut Vec<Message>,
    ) -> Result<(), Error> {
        let file = source.name().to_owned();
        let text = source.text(None)?;
        let decoding = Decoding::of(&text);
        let text = whole::of_text(text, MEMORY_PER_BYTE_OF_TEXT, budget)?;
        // Its own notes would advise a setting that XML does not heed.
        if !decoding.notes().is_empty() {
            let remark = "the text is not plain UTF-8, so some letters were guessed";
            notes.push(message!(
                printable(&file),
                ": {remark}; if a name is wrong, save it as UTF-8"
            ));
        }
        let report = xml::read(&String::from_utf8_lossy(&text), &file, self.files.len(), budget)?;
        if report.cases.is_empty() {
            notes.push(message!(printable(&file), ": there is no <testcase>, so it was left out"));
        }
        let bytes = |case: &Case| BYTES_PER_CASE + (case.class.len() + case.name.len()) as u64;
        self.bytes += report.cases.iter().map(bytes).sum::<u64>();
        budget.check_memory(self.bytes).map_err(|stop| Error::stopped(&file, stop))?;
        self.clock.add_file(&report, settings.decimal_mark);
        self.cases.extend(report.cases);
        self.files.push(file);
        Ok(())
    }

    pub(in crate::staffing) fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    /// The time of each test of `problem` that has one. Those that failed are excluded.
    pub(in crate::staffing) fn into_costs(
        self,
        problem: &mut NamedInstance,
        budget: &Budget,
    ) -> Result<Vec<Option<Number>>, Error> {
        if self.cases.is_empty() {
            let cause = "there is no <testcase>, so this is not a JUnit report";
            return Err(Error::invalid(&self.files[0], cause));
        }
        let time_of = |case: &Case| {
            let invalid = |cause| Error::invalid(&self.files[case.file], cause).at_line(case.line);
            let time = case.time.as_deref().map(|time| self.clock.nanoseconds(time, case.file));
            time.transpose().map_err(invalid)
        };
        let times = self.cases.iter().map(time_of).collect::<Result<Vec<_>, _>>()?;
        let runs_by_test = ids::runs_of(&problem.labels.candidates, &self.cases, budget)
            .map_err(|stop| Error::stopped(&self.files[0], stop))?;
        let mut costs = Vec::new();
        let mut failed = Vec::new();
        let mut rerun = Vec::new();
        for (test, runs) in runs_by_test.iter().enumerate() {
            let id = problem.labels.candidates[test].as_str();
            // A test may have several cases: pytest adds one for an error in teardown.
            let total: Option<u128> = runs.iter().map(|&run| times[run]).sum();
            let total = total.filter(|_| !runs.is_empty());
            costs.push(total.map(|total| Number::new(total, times::KEPT_DECIMALS)));
            if runs.iter().any(|&run| self.cases[run].file != self.cases[runs[0]].file) {
                rerun.push(id);
            }
            if runs.iter().any(|&run| self.cases[run].has_failed) {
                failed.push(id);
                if problem.instance.role(test) == Role::Optional {
                    problem.instance.set_role(test, Role::Excluded);
                }
            }
        }
        for (remark, tests) in [
            ("these tests failed, and are excluded unless you require them", failed),
            ("these tests are in several reports, and their times were added", rerun),
        ] {
            if !tests.is_empty() {
                problem.notes.push(message!("{remark}: ", some_of(tests)));
            }
        }
        problem.notes.extend(self.note_on_unmeasured(&runs_by_test));
        Ok(costs)
    }

    /// The lines of a subprocess belong to no test, so a test that works in one looks idle.
    fn note_on_unmeasured(&self, runs_by_test: &[Vec<usize>]) -> Option<Message> {
        let measured: FxHashSet<usize> = runs_by_test.iter().flatten().copied().collect();
        let cases = self.cases.iter().enumerate();
        let unmeasured = cases.filter(|(run, case)| !case.was_skipped && !measured.contains(run));
        let mut names: Vec<String> = unmeasured.map(|(_, case)| case.full_name(".")).collect();
        names.dedup();
        (!names.is_empty()).then(|| {
            let names = up_to(MOST_UNMEASURED_NAMED, names.iter().map(String::as_str));
            let remark = "these tests have a time but no lines, so they are never chosen";
            message!("warning: {remark}; keep any that run your code in a subprocess: {names}")
        })
    }
}

impl Case {
    fn full_name(&self, joint: &str) -> String {
        if self.class.is_empty() {
            self.name.clone()
        } else {
            [&*self.class, &self.name].join(joint)
        }
    }
}
