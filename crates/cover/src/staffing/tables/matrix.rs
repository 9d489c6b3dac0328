//! Tables of candidates against skills, with marks or levels.

use hardnut_input::{Error, Message, Setting, message, quoted};

use super::levels::{LARGEST_LEVEL, ask_for_words};
use super::marks::Mark;
use super::reading::{Content, Cue};
use super::words::{Meaning, meaning, summary};
use super::{Reader, amounts};
use crate::staffing::names::some_of;
use crate::staffing::spelling::Nearest;

/// The top of the usual scales of levels.
const USUAL_TOP_LEVEL: u64 = 5;

impl Reader<'_> {
    /// Reads the table, and says what it was.
    pub(super) fn read_matrix(&mut self) -> Result<&'static str, Error> {
        let (need_records, records): (Vec<usize>, Vec<usize>) =
            (self.grid.records()).partition(|&record| {
                meaning(self.grid.text(record, self.fields.name)) == Meaning::Need
            });
        let (fields, left_out): (Vec<usize>, Vec<usize>) =
            self.fields.others.iter().partition(|&&field| self.is_skill(field, &records));
        if fields.is_empty()
            && let Some(skill) = self.settings.skills.first()
            && !left_out.is_empty()
        {
            return Err(self.no_skill(skill, &left_out));
        }
        if fields.is_empty() || self.lacks_header(&fields) {
            let cause = "no column holds skills; the header should be like \"name,cost,skills\"";
            return Err(self.grid.invalid_header(cause));
        }
        self.refuse_doubtful(&left_out)?;
        let candidates = self.read_people(&records, false)?;
        self.refuse_outlier(&fields, &records)?;
        let mut has_any_levels = false;
        for &field in &fields {
            let skill = self.add_skill(field, &need_records)?;
            let is_level = |&record: &usize| self.levels.level_of(self.grid.text(record, field));
            let has_levels = records.iter().any(|record| is_level(record).is_some());
            let least = self.levels.least(self.grid.heading(field));
            has_any_levels |= has_levels;
            for (&record, &candidate) in records.iter().zip(&candidates) {
                if self.holds(record, field, least, has_levels)? {
                    self.roster.hold(candidate, skill)?;
                }
            }
        }
        if let Some(asker) = self.levels.asked_by().filter(|_| !has_any_levels) {
            let note =
                message!("the table has marks and no levels, so ", asker, " changes nothing");
            self.roster.notes.push(note);
        }
        self.note_left_out(&left_out);
        // Beside the skills that the user chose, the rest are still no columns of their own.
        let is_own = |&field: &usize| {
            self.settings.skills.is_empty()
                || !self.fields.looks(field).1.may_rate()
                || !self.looks_like_skill(field, &records)
        };
        let own: Vec<usize> = left_out.iter().copied().filter(is_own).collect();
        self.keep_columns(&own, &records, &candidates)?;
        self.fields.others = left_out;
        self.note_orientation();
        Ok(if self.grid.is_turned() {
            "a matrix with people in columns"
        } else {
            "a matrix with people in rows"
        })
    }

    /// For a skill that the user asks for, and that is none of `fields`.
    fn no_skill(&self, skill: &str, fields: &[usize]) -> Error {
        let grid = &self.grid;
        let headings = fields.iter().map(|&field| grid.heading(field));
        let hint = match Nearest::find(skill, headings.clone()).question() {
            Some(question) => question,
            // The matrix may lie the other way.
            None => (Nearest::find(skill, grid.values(self.fields.name)).question())
                .unwrap_or_else(|| format!("there are {}", some_of(headings))),
        };
        Error::invalid(grid.file(), format!("there is no skill {}; {hint}", quoted(skill)))
    }

    /// Whether the first row is a candidate too: with marks, or with a cost and a list of skills.
    fn lacks_header(&self, fields: &[usize]) -> bool {
        let grid = &self.grid;
        let is_mark = |&field: &usize| Mark::of(grid.heading(field)).as_answer().is_some();
        let is_number = |&field: &usize| Mark::of(grid.heading(field)).level().is_some();
        let has_words =
            |&field: &usize| grid.values(field).any(|it| Mark::of(it) == Mark::Meaningless);
        meaning(grid.heading(self.fields.name)) == Meaning::Unknown
            && (fields.iter().all(is_mark)
                || (fields.first().is_some_and(is_number) && fields.iter().skip(1).any(has_words)))
    }

    fn is_skill(&self, field: usize, records: &[usize]) -> bool {
        self.named_skills.find(self.grid.heading(field)).is_some()
            || (self.settings.skills.is_empty() && self.looks_like_skill(field, records))
    }

    fn looks_like_skill(&self, field: usize, records: &[usize]) -> bool {
        let heading = self.grid.heading(field);
        let marks = || records.iter().map(|&record| Mark::of(self.grid.text(record, field)));
        let is_plausible =
            |mark: Mark| mark != Mark::Meaningless && mark.level() <= Some(LARGEST_LEVEL);
        let is_word = |text| self.levels.are_words() && self.levels.level_of(text).is_some();
        let has_marks =
            || marks().any(|mark| mark == Mark::Yes) || self.grid.values(field).any(is_word);
        let is_addresses = || {
            self.grid.values(field).next().is_some()
                && self.grid.values(field).all(|text| text.contains('@'))
        };
        // Dates under "First aid" say who has passed it, so only their heading can excuse them.
        let describes_people = match self.fields.looks(field) {
            (Cue::Nothing | Cue::Topic, _) => false,
            (cue, Content::Dates) => cue == Cue::Time,
            (cue, Content::Numbers) => cue.is_id() && field < self.fields.name,
            (_, content) => !content.may_rate() && !has_marks(),
        };
        !describes_people
            && !self.fields.only_numbers_rows(&self.grid, field)
            && match meaning(heading) {
                Meaning::Fact | Meaning::Total | Meaning::Cost | Meaning::Hired => false,
                Meaning::Blank => field > self.fields.name,
                Meaning::Remark => {
                    has_marks() || (marks().all(is_plausible) && marks().any(|m| m != Mark::Blank))
                }
                _ => !is_addresses(),
            }
    }

    /// Some fields that are no skills may have been meant to count, so a note is not enough.
    fn refuse_doubtful(&self, left_out: &[usize]) -> Result<(), Error> {
        let grid = &self.grid;
        for &field in left_out.iter().filter(|_| self.settings.skills.is_empty()) {
            let heading = grid.heading(field);
            let ignore = grid.setting_to_ignore(field);
            let marks = || grid.values(field).map(Mark::of);
            let cause = match meaning(heading) {
                Meaning::Total if grid.is_turned() => summary(heading, ignore),
                Meaning::Fact | Meaning::Blank
                    if marks().any(|mark| mark == Mark::Yes)
                        && marks().all(|mark| mark.as_answer().is_some()) =>
                {
                    let needs = Setting::named("needs");
                    let advice =
                        message!("add ", ignore, ", or if it is a skill, name it in ", needs);
                    message!(quoted(heading), " holds marks, but seems to be no skill; ", advice)
                }
                _ => continue,
            };
            return Err(grid.invalid(0, field, cause));
        }
        Ok(())
    }

    pub(super) fn add_skill(&mut self, field: usize, need_records: &[usize]) -> Result<u32, Error> {
        let grid = &self.grid;
        grid.check_budget()?;
        let heading = grid.checked(0, field)?;
        if heading.is_empty() {
            let cause = message!(
                "a heading is missing; fill it in, or add ",
                grid.setting_to_ignore(field)
            );
            return Err(grid.invalid(0, field, cause));
        }
        let (skill, true) = self.roster.skill(heading)? else {
            let cause = format!("the skill {} is there twice; merge the two", quoted(heading));
            return Err(grid.invalid(0, field, cause));
        };
        match *need_records {
            [record] if !grid.text(record, field).is_empty() => {
                self.roster.set_need(skill, amounts::need(grid, record, field)?);
            }
            [_, second, ..] => {
                return Err(grid.invalid(second, field, "the needs are there twice"));
            }
            _ => {}
        }
        Ok(skill)
    }

    fn top_level(&self, field: usize, records: &[usize]) -> Option<u64> {
        records.iter().filter_map(|&record| Mark::of(self.grid.text(record, field)).level()).max()
    }

    /// Years of service look like levels, but seldom keep to their scale.
    ///
    /// The scale is the median of the fields' highest levels, which one stray field hardly moves.
    /// A stray must be beyond the usual scales and more than twice as high, since a field in which
    /// someone is merely better than the rest is no stray. On a larger scale nothing is questioned.
    fn refuse_outlier(&self, fields: &[usize], records: &[usize]) -> Result<(), Error> {
        let mut tops = Vec::new();
        for &field in fields {
            self.grid.check_budget()?;
            tops.extend(self.top_level(field, records).map(|top| (top, field)));
        }
        tops.sort_unstable();
        let Some(&(top, field)) = tops.last() else { return Ok(()) };
        let usual = tops[(tops.len() - 1) / 2].0;
        let heading = self.grid.heading(field);
        let is_outlier = usual <= USUAL_TOP_LEVEL && top > USUAL_TOP_LEVEL.max(2 * usual);
        if !is_outlier || self.named_skills.find(heading).is_some() {
            return Ok(());
        }
        let heading = quoted(heading);
        let ignore = self.grid.setting_to_ignore(field);
        let as_costs = self.grid.setting_to_pick("cost_column", field);
        let cause = format!("{heading} goes up to {top}, unlike the skills beside it");
        let advice = message!(
            "add ",
            ignore,
            ", or ",
            as_costs,
            ", or name it in ",
            Setting::named("needs")
        );
        Err(self.grid.invalid(0, field, message!("{cause}; ", advice)))
    }

    /// `least` is the level that counts for the skill, and `has_levels` whether anyone has one.
    fn holds(
        &self,
        record: usize,
        field: usize,
        least: Option<u64>,
        has_levels: bool,
    ) -> Result<bool, Error> {
        let grid = &self.grid;
        let levels = self.levels;
        let text = grid.checked(record, field)?;
        let level = levels.level_of(text);
        // Without a least level, 1 and 0 say yes and no. A level in words never does.
        let answer =
            || Mark::of(text).as_answer().filter(|_| level.is_none() || !levels.are_words());
        if let Some((level, least)) = level.zip(least) {
            return Ok(level >= least);
        }
        let cause = match answer() {
            Some(true) if has_levels && least > Some(1) => {
                message!(quoted(text), " is a mark among levels; write a level")
            }
            Some(answer) => return Ok(answer),
            None if level.is_some() => {
                message!(quoted(text), " is a level; ", levels.ask_for_least(grid.heading(field)))
            }
            None => self.why_meaningless(text, field),
        };
        let heading = quoted(grid.heading(field));
        let otherwise =
            message!("or if {heading} is no skill, add ", grid.setting_to_ignore(field));
        Err(grid.invalid(record, field, message!(cause, ", ", otherwise)))
    }

    /// What `text` in `field` may have been meant for, if it is neither a mark nor a level.
    fn why_meaningless(&self, text: &str, field: usize) -> Message {
        let grid = &self.grid;
        let cells = self.fields.others.iter().flat_map(|&field| grid.values(field));
        if self.levels.are_words() || self.levels.suggests_level(text) {
            let words = cells.filter(|text| self.levels.suggests_level(text));
            return self.levels.unknown(words, quoted(text));
        }
        if self.fields.looks(field).1 == Content::Dates {
            return message!(quoted(text), " is a date; write x where the skill is held");
        }
        let is_all_words = grid.values(field).all(|text| Mark::of(text) == Mark::Meaningless);
        let advice = match (is_all_words, grid.is_turned()) {
            (true, false) => {
                let as_skills = Setting::named("skills_column");
                message!("if it names skills, use ", as_skills, "; ", ask_for_words([]))
            }
            (true, true) => ask_for_words([]),
            (false, _) => "write x, yes, no, a number or nothing".into(),
        };
        message!(quoted(text), " is neither a mark nor a level; ", advice)
    }

    /// Nothing in a matrix with a blank corner need say which way it lies.
    fn note_orientation(&mut self) {
        let is_clear =
            matches!(Cue::of(self.grid.heading(self.fields.name)), Cue::Name | Cue::IdOfPerson)
                || self.fields.cost.is_some();
        if !is_clear && !self.grid.is_turned() && self.settings.people_in.is_none() {
            let people = some_of(self.roster.candidate_names().iter().map(String::as_str));
            let advice =
                message!("if those are the skills, add ", Setting::text("people_in", "columns"));
            self.roster.notes.push(message!("took {people} for the people; ", advice));
        }
    }
}
