//! A file for each candidate, with an item on each line, as afl-showmap writes its traces.
//!
//! The whole line is the item. To afl-cmin too, `000007:1` and `000007:4` differ: they are one
//! edge, taken once and taken several times.

use hardnut_budget::{Budget, steps};
use hardnut_input::{Error, Files, Folder, Lines, message, printable};

use super::names::{Matching, some_of};
use super::roster::Roster;
use super::{NamedInstance, Vocabulary};

/// Each of `inputs` is a file or a folder. A candidate is named as the file was, but the files of a
/// lone folder go by their paths within it: a trace has the name of the input that it describes.
pub(super) fn read(
    inputs: &[String],
    files: &dyn Files,
    encoding: Option<&str>,
    budget: &Budget,
) -> Result<NamedInstance, Error> {
    let first = inputs.first().map_or("-", String::as_str);
    let roster = Roster::new(first, Matching::Exact, budget);
    let mut sets = Sets { roster, files, encoding, budget, has_noted_encoding: false };
    let mut hidden = Vec::new();
    budget.report("reading the sets", None);
    for input in inputs {
        let Some(folder) = Folder::walk(input, files, budget)? else {
            sets.add(input, input)?;
            continue;
        };
        for path in folder.paths() {
            let file = folder.full_name(path);
            if Folder::is_hidden(path) {
                hidden.push(file);
            } else {
                sets.add(if inputs.len() == 1 { path } else { &file }, &file)?;
            }
        }
    }
    let mut roster = sets.roster;
    let count = roster.candidate_names().len();
    let items = roster.skill_names().len();
    roster.notes.insert(0, message!("read sets; files: {count}, items to cover: {items}"));
    if !hidden.is_empty() {
        let hidden = some_of(hidden.iter().map(String::as_str));
        roster.notes.push(message!("left out the hidden files {hidden}"));
    }
    let mut problem = roster.finish()?;
    problem.vocabulary = Vocabulary::selection("file", "item");
    Ok(problem)
}

struct Sets<'a> {
    roster: Roster,
    files: &'a dyn Files,
    encoding: Option<&'a str>,
    budget: &'a Budget,
    /// One file's note stands for all, as there may be thousands.
    has_noted_encoding: bool,
}

impl Sets<'_> {
    fn add(&mut self, name: &str, file: &str) -> Result<(), Error> {
        let stopped = |stop| Error::stopped(file, stop);
        self.budget.check().map_err(stopped)?;
        let mut meter = self.budget.meter();
        let (candidate, _) = self.roster.candidate(name)?;
        let mut lines = Lines::new(self.files.open(file)?, self.encoding)?;
        while let Some(line) = lines.next_line()? {
            meter.spend(steps::RECORD).map_err(stopped)?;
            let item = line.text.trim();
            if item.contains('\0') {
                let cause = "there is a NUL character, so this is no list of items";
                return Err(line.invalid(format!("{cause}; for a corpus, name its traces")));
            }
            if !item.is_empty() {
                let (skill, _) = self.roster.skill(item)?;
                self.roster.hold(candidate, skill)?;
            }
        }
        if !self.has_noted_encoding {
            for note in lines.notes() {
                self.roster.notes.push(message!(printable(file), ": ", note));
                self.has_noted_encoding = true;
            }
        }
        Ok(())
    }
}
