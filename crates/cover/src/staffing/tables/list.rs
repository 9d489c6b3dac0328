//! Tables whose cells name skills: several in a list, or one in each pair.

use hardnut_input::{Error, Message, Setting, message, quoted};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Reader;
use super::items::{LIST_SEPARATORS, PAIR_SEPARATORS, items};
use super::marks::Mark;
use super::reading::{Content, Cue, is_number};
use super::skill_names::{BYTES_TO_DOUBT_A_SKILL, doubts, means_nothing};
use super::words::{Meaning, identifies_people, meaning};
use crate::staffing::names::Matching;

impl Reader<'_> {
    /// Reads the table, and says what it was.
    pub(super) fn read_list(&mut self, has_pairs: bool) -> Result<&'static str, Error> {
        let overflow = self.take_overflow()?;
        self.refuse_unread_numbers()?;
        self.refuse_column_of_level_words()?;
        let separators = if has_pairs { PAIR_SEPARATORS } else { LIST_SEPARATORS };
        let lists = [&self.fields.skills[..], &overflow].concat();
        let rated = self.find_levels(&lists, separators)?;
        let records: Vec<usize> = self.grid.records().collect();
        let candidates = self.read_people(&records, has_pairs)?;
        if has_pairs {
            self.refuse_namesakes(&candidates)?;
            self.refuse_details_of_pairs(&candidates)?;
        }
        let others = std::mem::take(&mut self.fields.others);
        self.note_left_out(&others);
        let is_typed = self.matching == Matching::Loose;
        let mut placeholder = None;
        for (&record, &candidate) in records.iter().zip(&candidates) {
            self.grid.check_budget()?;
            for &field in &lists {
                for item in items(self.grid.checked(record, field)?, separators) {
                    if is_typed && means_nothing(&item) && self.named_skills.find(&item).is_none() {
                        placeholder.get_or_insert(item);
                        continue;
                    }
                    let (name, is_held) = self.rate(&item, &rated, record, field)?;
                    let (skill, _) = self.roster.skill(name)?;
                    if is_held {
                        self.roster.hold(candidate, skill)?;
                    }
                }
            }
        }
        self.roster.notes.extend(placeholder.map(|name| {
            let needs = Setting::named("needs");
            message!("took ", quoted(&name), " for no skill; if it is one, name it in ", needs)
        }));
        if is_typed {
            self.refuse_skills_with_level_words()?;
            self.roster.grow(BYTES_TO_DOUBT_A_SKILL * self.roster.skill_names().len() as u64)?;
            let doubts: Vec<Message> = doubts(self.roster.skill_names()).collect();
            self.roster.notes.extend(doubts);
        }
        self.keep_columns(&others, &records, &candidates)?;
        Ok(if has_pairs { "pairs" } else { "a list" })
    }

    /// The fields past the last heading, into which unquoted skills have run on.
    fn take_overflow(&mut self) -> Result<Vec<usize>, Error> {
        let grid = &self.grid;
        let last_headed =
            grid.fields().rfind(|&field| !grid.heading(field).is_empty()).unwrap_or(0);
        let overflow: Vec<usize> =
            self.fields.others.extract_if(.., |f| *f > last_headed).collect();
        let ends_with_skills = self.fields.skills.contains(&last_headed);
        for record in grid.records() {
            let Some(&field) = overflow.iter().find(|&&f| !grid.text(record, f).is_empty()) else {
                continue;
            };
            // A mark or a number there has been pushed to the right by some other cell.
            if !ends_with_skills || Mark::of(grid.text(record, last_headed)) != Mark::Meaningless {
                let cause = "the row has more cells than the header";
                let advice = "put quotes around a cell that holds the delimiter, or add a heading";
                return Err(grid.invalid(record, field, format!("{cause}; {advice}")));
            }
        }
        if !overflow.is_empty() {
            let note = "read the cells past the last heading as more skills";
            self.roster.notes.push(note.into());
        }
        Ok(overflow)
    }

    pub(super) fn refuse_unread_numbers(&self) -> Result<(), Error> {
        let grid = &self.grid;
        let others = &self.fields.others;
        let may_be_costs = |&&field: &&usize| {
            let (cue, _) = self.fields.looks(field);
            meaning(grid.heading(field)) == Meaning::Unknown
                && !(cue.is_id() || cue == Cue::Time || self.fields.only_numbers_rows(grid, field))
                && grid.values(field).next().is_some()
                && grid.values(field).all(is_number)
        };
        if self.fields.cost.is_none()
            && self.settings.costs.is_empty()
            && let Some(&field) = others.iter().find(may_be_costs)
        {
            let heading = quoted(grid.heading(field));
            let ignore = grid.setting_to_ignore(field);
            let as_costs = grid.setting_to_pick("cost_column", field);
            let mut advice = message!("if they are costs, add ", as_costs, "; if not, ", ignore);
            if Cue::of(grid.heading(self.fields.name)) != Cue::Name {
                advice.push(", or for the candidates, ");
                advice.push(grid.setting_to_pick("name_column", field));
            }
            return Err(grid.invalid(0, field, message!("{heading} holds numbers; ", advice)));
        }
        Ok(())
    }

    /// An unknown field that says no, or that varies within a candidate, may qualify the skill:
    /// as in `name,skill,has` or `test,file,line`. A date, a row's number or an assessor does not.
    fn refuse_details_of_pairs(&self, candidates: &[usize]) -> Result<(), Error> {
        let grid = &self.grid;
        let is_unknown = |field| {
            let is_aside = match self.fields.looks(field) {
                (_, Content::Dates) | (Cue::Counter, _) => true,
                (Cue::Time, Content::Numbers) | (Cue::Topic, Content::Codes) => true,
                (Cue::Attribute, content) => !content.may_rate(),
                _ => self.fields.only_numbers_rows(grid, field),
            };
            meaning(grid.heading(field)) == Meaning::Unknown && !is_aside
        };
        let says_no =
            |field| grid.values(field).any(|text| Mark::of(text).as_answer() == Some(false));
        let varies = |field| self.first_change(field, candidates).is_some();
        let mut others = self.fields.others.iter().copied();
        let Some(field) =
            others.find(|&field| is_unknown(field) && (says_no(field) || varies(field)))
        else {
            return Ok(());
        };
        let heading = quoted(grid.heading(field));
        let ignore = grid.setting_to_ignore(field);
        let advice = message!("head it \"level\", make it part of the skill, or add ", ignore);
        Err(grid.invalid(0, field, message!("{heading} says something about each pair; ", advice)))
    }

    /// Pairs merge by name, which two people may share: their e-mails or ids then differ.
    fn refuse_namesakes(&self, candidates: &[usize]) -> Result<(), Error> {
        let grid = &self.grid;
        for &field in &self.fields.others {
            let heading = grid.heading(field);
            // A bare id that never repeats may only number the rows.
            let repeats = || {
                let mut seen = FxHashSet::default();
                grid.values(field).any(|text| !seen.insert(text))
            };
            let is_id = match self.fields.looks(field) {
                (Cue::Name, Content::Numbers) => true,
                _ => {
                    identifies_people(heading) || (heading.eq_ignore_ascii_case("id") && repeats())
                }
            };
            if is_id && let Some(record) = self.first_change(field, candidates) {
                let name = quoted(&self.fields.name_of(grid, record)?);
                let ignore = grid.setting_to_ignore(field);
                let heading = quoted(heading);
                let as_names = grid.setting_to_pick("name_column", field);
                let advice = message!("if they are two, add ", as_names, "; if not, ", ignore);
                let cause = message!("{name} has another {heading} above; ", advice);
                return Err(grid.invalid(record, field, cause));
            }
        }
        Ok(())
    }

    /// The first record whose text in `field` differs from an earlier one of the same candidate.
    fn first_change(&self, field: usize, candidates: &[usize]) -> Option<usize> {
        let mut firsts = FxHashMap::default();
        let changed = self.grid.records().zip(candidates).find(|&(record, candidate)| {
            let text = self.grid.text(record, field);
            !text.is_empty() && *firsts.entry(candidate).or_insert(text) != text
        });
        changed.map(|(record, _)| record)
    }
}
