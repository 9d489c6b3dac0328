//! Which places of a report a unified diff touches.
//!
//! A diff has two sets of line numbers, and a report has one of them. The reason to choose tests
//! for a change is to run no others, so the report is taken to be from before the change, unless
//! it shows otherwise.

mod parse;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use hardnut_budget::{Budget, Lease, Stop, steps};
use hardnut_input::{Decoding, Error, Message, Source, message, printable, quoted};

use super::paths::{Likeness, PathIndex};
use crate::staffing::names::{some_of, up_to};
use crate::staffing::whole;
use parse::Changes;

/// The text, and the numbers and marks of its lines if they are as short as can be.
const MEMORY_PER_BYTE_OF_TEXT: u64 = 8;
const MOST_UNTESTED_NAMED: usize = 20;

pub(super) struct Diff {
    file: String,
    changes: Changes,
    notes_on_decoding: Vec<Message>,
    _lease: Lease,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Side {
    Old,
    New,
}

struct FileChange {
    /// By [`Side`]. A new file has no old version, and a deleted one no new.
    versions: [Option<Version>; 2],
    /// Whether git says so. Other paths may differ for one file, as `a.c.orig` and `a.c` do.
    is_moved: bool,
}

/// A file on one side of the diff. Its lists of lines are sorted.
struct Version {
    path: String,
    touched: Vec<u32>,
    /// Of the lines that the hunks show.
    blank: Vec<u32>,
}

/// What a diff needs to know of a report.
pub(super) struct Report<'a> {
    pub(super) paths: Vec<&'a str>,
    pub(super) places: Vec<Place>,
    /// Whether no place begins on a blank line. Some writers of LCOV count every line.
    pub(super) skips_blank_lines: bool,
    /// How a sentence about untested lines begins.
    pub(super) no_test: &'static str,
}

/// Where a line, an arc or a mutant lies.
pub(super) struct Place {
    /// An index into [`Report::paths`].
    pub(super) file: usize,
    /// The two ends of an arc, or else one span twice.
    pub(super) spans: [RangeInclusive<u32>; 2],
    /// False for what runs only on import, and for a mutant that nothing kills.
    pub(super) has_test: bool,
}

/// A changed file as one side has it, and the files of the report that it is taken for.
struct Match<'a> {
    version: &'a Version,
    likeness: Likeness,
    files: Vec<usize>,
    /// Whether the other side has no file of this name.
    is_on_this_side_only: bool,
}

/// The diff laid over a report, with the line numbers of one side.
struct Overlay<'a> {
    side: Side,
    /// By the numbers of [`Changes::files`].
    matches: BTreeMap<usize, Match<'a>>,
    /// For each file of the report, its keys in `matches`.
    changes_of: Vec<Vec<usize>>,
}

impl Side {
    const BOTH: [Self; 2] = [Self::Old, Self::New];

    fn other(self) -> Self {
        if self == Self::Old { Self::New } else { Self::Old }
    }
}

impl FileChange {
    fn on(&self, side: Side) -> Option<&Version> {
        self.versions[side as usize].as_ref()
    }
}

impl Place {
    pub(super) fn span(file: usize, first: u32, last: u32) -> Self {
        Self { file, spans: [first..=last, first..=last], has_test: true }
    }

    #[cfg(feature = "sqlite")]
    pub(super) fn arc(file: usize, from: u32, to: u32) -> Self {
        Self { file, spans: [from..=from, to..=to], has_test: true }
    }
}

impl Diff {
    pub(super) fn read(
        source: Source,
        encoding: Option<&str>,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let file = source.name().to_owned();
        let text = source.text(encoding)?;
        let decoding = Decoding::of(&text);
        let text = whole::of_text(text, MEMORY_PER_BYTE_OF_TEXT, budget)?;
        let lease = Lease::new(budget, text.len() as u64);
        let lease = lease.map_err(|stop| Error::stopped(&file, stop))?;
        let changes = parse::parse(&String::from_utf8_lossy(&text), &file, budget)?;
        if changes.files.is_empty() && changes.without_lines.is_empty() {
            let cause = if text.trim_ascii().is_empty() {
                "the diff is empty, so there are no tests to choose"
            } else {
                "this is not a unified diff, as git diff or diff -u writes one without colours"
            };
            return Err(Error::invalid(&file, cause));
        }
        let name_file = |note| message!(printable(&file), ": ", note);
        let notes_on_decoding = decoding.notes().into_iter().map(name_file).collect();
        Ok(Self { file, changes, notes_on_decoding, _lease: lease })
    }

    /// For each place of `report`, whether it is touched and has a test. If none is, that is an
    /// error: to pytest, an empty list of tests means all of them.
    ///
    /// Each place takes a binary search, and each changed file a look at its namesakes.
    pub(super) fn select(
        &self,
        report: &Report<'_>,
        notes: &mut Vec<Message>,
        budget: &Budget,
    ) -> Result<Vec<bool>, Error> {
        let stopped = |stop| Error::stopped(&self.file, stop);
        let index = PathIndex::new(report.paths.iter().copied());
        let lay = |side| Overlay::new(&self.changes, side, report, &index, budget).map_err(stopped);
        let old = lay(Side::Old)?;
        let new = lay(Side::New)?;
        let (overlay, note_on_side) = choose_side(old, new, report);
        let mut remarks = vec![note_on_side];
        remarks.extend(overlay.notes_on_paths(report));
        let (is_wanted, untested) = overlay.select(report, budget).map_err(stopped)?;
        if !untested.is_empty() {
            let untested = up_to(MOST_UNTESTED_NAMED, untested.iter().map(String::as_str));
            remarks.push(message!("warning: ", report.no_test, " these touched lines: {untested}"));
        }
        remarks.extend(self.note_on_absent_files(&overlay));
        remarks.extend(self.notes_on_decoding.iter().cloned());
        if !is_wanted.contains(&true) {
            let cause = "anything that the diff touches, so there are no tests to choose";
            let remarks = Message::join(remarks, "\n  ");
            return Err(Error::invalid(
                &self.file,
                message!(report.no_test, " {cause}\n  ", remarks),
            ));
        }
        notes.append(&mut remarks);
        Ok(is_wanted)
    }

    fn note_on_absent_files(&self, overlay: &Overlay<'_>) -> Option<Message> {
        let mut absent = Vec::new();
        for (number, change) in self.changes.files.iter().enumerate() {
            if !overlay.matches.contains_key(&number) {
                let version = change.on(overlay.side).or(change.on(overlay.side.other()));
                absent.extend(version.map(|version| version.path.as_str()));
            }
        }
        absent.extend(self.changes.without_lines.iter().map(String::as_str));
        (!absent.is_empty()).then(|| {
            let remark = "no test is chosen for these changed files";
            let absent = up_to(MOST_UNTESTED_NAMED, absent);
            message!("warning: {remark}, as the report or the diff has no lines of them: {absent}")
        })
    }
}

/// The side whose line numbers the report has, and a note that says so.
fn choose_side<'a>(
    old: Overlay<'a>,
    new: Overlay<'a>,
    report: &Report<'_>,
) -> (Overlay<'a>, Message) {
    let against_old = old.blank_line_in(report).or_else(|| new.own_file_in(report, &old));
    let against_new = new.blank_line_in(report).or_else(|| old.own_file_in(report, &new));
    let before = "took the report to be from before the change, with the diff's old line numbers";
    match (against_old, against_new) {
        (None, Some(_)) => (old, before.into()),
        (None, None) => (old, message!("{before}; if it is from after, reverse the diff")),
        (Some(evidence), None) => {
            let after = "from after the change, with the diff's new line numbers";
            (new, message!("took the report to be {after}, since it has {evidence}"))
        }
        (Some(evidence), Some(_)) => {
            let doubt = format!("it fits neither side, since it has {evidence}");
            (old, message!("warning: {before}, but {doubt}; measure again"))
        }
    }
}

impl<'a> Overlay<'a> {
    fn new(
        changes: &'a Changes,
        side: Side,
        report: &Report<'_>,
        index: &PathIndex<'_>,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let mut matches = BTreeMap::new();
        let mut best = vec![None; report.paths.len()];
        for (number, change) in changes.files.iter().enumerate() {
            budget.check()?;
            let Some(version) = change.on(side) else { continue };
            let alias = change.on(side.other()).filter(|_| !change.is_moved);
            let names = [Some(version), alias].into_iter().flatten();
            let found = names.filter_map(|named| index.most_like(&named.path)).max();
            if let Some((likeness, files)) = found {
                files.iter().for_each(|&file| best[file] = best[file].max(Some(likeness)));
                let is_on_this_side_only = alias.is_none();
                matches.insert(number, Match { version, likeness, files, is_on_this_side_only });
            }
        }
        // Where two changed files are like one of the report, it is the one that is more so.
        let mut changes_of = vec![Vec::new(); report.paths.len()];
        matches.retain(|&number, found| {
            found.files.retain(|&file| best[file] == Some(found.likeness));
            found.files.iter().for_each(|&file| changes_of[file].push(number));
            !found.files.is_empty()
        });
        Ok(Self { side, matches, changes_of })
    }

    /// A place that begins on a line which this side has blank, in words.
    fn blank_line_in(&self, report: &Report<'_>) -> Option<String> {
        let mut places = report.places.iter().filter(|_| report.skips_blank_lines);
        places.find_map(|place| {
            let line = *place.spans[1].start();
            let mut found = self.changes_of[place.file].iter().map(|number| &self.matches[number]);
            let is_blank =
                found.any(|it| it.is_sure() && it.version.blank.binary_search(&line).is_ok());
            // Python enters a module at line 1, whatever stands there.
            (is_blank && line > 1).then(|| {
                let place = quoted(&format!("{}:{line}", report.paths[place.file]));
                format!("code at {place}, a blank line before the change")
            })
        })
    }

    /// A file of the report that this side has and `other` has not, in words.
    fn own_file_in(&self, report: &Report<'_>, other: &Self) -> Option<String> {
        // A bare name such as `util.py` may be that of another file, in any folder.
        let is_own = |found: &&Match<'_>| {
            found.is_on_this_side_only
                && found.is_sure()
                && found.likeness != Likeness::Within(1)
                && other.changes_of[found.files[0]].is_empty()
        };
        let found = self.matches.values().find(is_own)?;
        Some(format!("the new file {}", quoted(report.paths[found.files[0]])))
    }

    fn notes_on_paths(&self, report: &Report<'_>) -> Vec<Message> {
        let mut notes = Vec::new();
        let describe = |found: &Match<'_>| {
            let files = some_of(found.files.iter().map(|&file| report.paths[file]));
            (quoted(&found.version.path), files)
        };
        let ambiguous = self.matches.values().filter(|found| found.files.len() > 1);
        for (path, files) in ambiguous.take(MOST_UNTESTED_NAMED).map(describe) {
            notes.push(message!("warning: {path} may be any of {files}, so it was taken for each"));
        }
        let mut distant = self.matches.values().filter(|it| it.files.len() == 1 && !it.is_sure());
        if let Some((path, file)) = distant.next().map(describe) {
            let more = match distant.count() {
                0 => String::new(),
                count => format!(", and likewise {count} more"),
            };
            notes.push(message!("took {path} for {file}, which ends alike{more}"));
        }
        notes
    }

    /// Whether each place is touched and has a test, and the touched lines at no such place.
    fn select(
        &self,
        report: &Report<'_>,
        budget: &Budget,
    ) -> Result<(Vec<bool>, Vec<String>), Stop> {
        let mut meter = budget.meter();
        let untested_of = |found: &Match<'_>| vec![false; found.version.touched.len()];
        let mut is_tested: BTreeMap<usize, Vec<bool>> =
            self.matches.iter().map(|(&number, found)| (number, untested_of(found))).collect();
        let mut is_wanted = vec![false; report.places.len()];
        for (place, is_wanted) in report.places.iter().zip(&mut is_wanted) {
            for number in self.changes_of[place.file].iter().filter(|_| place.has_test) {
                let touched = &self.matches[number].version.touched;
                let is_tested = is_tested.get_mut(number).expect("it has the keys of `matches`");
                for span in &place.spans {
                    let start = touched.partition_point(|line| line < span.start());
                    let end = touched.partition_point(|line| line <= span.end());
                    is_tested[start..end].fill(true);
                    *is_wanted |= start < end;
                    meter.spend(steps::LOOKUP + (end - start) as u64)?;
                }
            }
        }
        let mut untested = Vec::new();
        for (found, is_tested) in self.matches.values().zip(is_tested.values()) {
            let lines = found.version.touched.iter().zip(is_tested);
            let lines: Vec<u32> = lines.filter(|&(_, &is)| !is).map(|(&line, _)| line).collect();
            let path = &found.version.path;
            untested.extend(lines.chunk_by(|line, next| line + 1 == *next).map(|run| match run {
                [first, .., last] => format!("{path}:{first}-{last}"),
                _ => format!("{path}:{}", run[0]),
            }));
        }
        Ok((is_wanted, untested))
    }
}

impl Match<'_> {
    fn is_sure(&self) -> bool {
        self.files.len() == 1 && self.likeness >= Likeness::Within(1)
    }
}
