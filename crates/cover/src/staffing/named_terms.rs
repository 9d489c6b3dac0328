//! From what a file, the settings or a program says beyond costs and needs, to [`Terms`].

use hardnut_budget::Budget;
use hardnut_input::table::Number;
use hardnut_input::{Error, Setting, message, quoted};

use super::groups::Directory;
use super::named_instance::in_smallest_unit;
use super::rules::{NamedRule, parse_copies};
use super::{Column, NamedInstance, Settings};
use crate::{Instance, Role, Terms};

/// [`Terms`] in the user's names and units.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NamedTerms {
    /// The most that the team may cost.
    pub budget: Option<Number>,
    /// The most members that it may have.
    pub max_members: Option<u32>,
    /// The most skills towards which one member counts.
    pub max_skills: Option<u32>,
    /// By the number of the skill. Any other is worth 1, and a later entry overrides an earlier.
    pub weights: Vec<(u32, Number)>,
    /// By the number of the candidate, in the same way.
    pub copies: Vec<(usize, u32)>,
    /// Whether a candidate who is not in `copies` may be chosen any number of times, and not once.
    pub reuse: bool,
    /// In the order in which an answer lists them.
    pub rules: Vec<NamedRule>,
}

impl NamedTerms {
    pub(super) fn has_goals(&self) -> bool {
        self.budget.is_some() || self.max_members.is_some()
    }
}

impl NamedInstance {
    /// The same problem under `terms`, whose rules may speak of `columns`. An unknown name, column
    /// or value is an error. Time and memory are linear in the columns and the resulting rules.
    pub fn with_terms(
        mut self,
        terms: NamedTerms,
        columns: Vec<Column>,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let count = self.instance.candidate_count();
        debug_assert!(columns.iter().all(|column| column.cells.len() == count));
        self.columns = columns;
        self.set_terms(terms, &vec![true; count], budget)?;
        Ok(self)
    }

    /// What the file said, with the limits of `settings` in place of its own.
    pub(super) fn take_terms(&mut self, settings: &Settings) -> Result<NamedTerms, Error> {
        let mut terms = std::mem::take(&mut self.pending.terms);
        if let Some(text) = &settings.budget {
            terms.budget = Some(self.parse_budget(text, settings.decimal_mark)?);
        }
        if terms.budget.is_some() && !self.has_costs {
            self.notes.push("there are no costs, so the budget is a number of members".into());
        }
        terms.max_members = settings.max_members.or(terms.max_members);
        terms.max_skills = settings.max_skills.or(terms.max_skills);
        terms.reuse = settings.reuse;
        if let Some(column) = &settings.copies_column {
            terms.copies = self.copies_in(column, settings.reuse)?;
        }
        Ok(terms)
    }

    /// Call it when the costs and the roles are final. `passes` says who meets the conditions.
    pub(super) fn set_terms(
        &mut self,
        terms: NamedTerms,
        passes: &[bool],
        budget: &Budget,
    ) -> Result<(), Error> {
        for (name, limit) in [("max_members", terms.max_members), ("max_skills", terms.max_skills)]
        {
            if limit == Some(0) {
                let cause = message!(Setting::named(name), " must be at least 1");
                return Err(Error::invalid(&self.file, cause));
            }
        }
        let directory = Directory::new(self);
        let rules = directory.resolve(&terms.rules, passes, budget)?;
        let notes = directory.notes_on_blanks();
        let (weights, weight_decimals) = self.whole_weights(&terms.weights)?;
        self.terms = Terms {
            budget: terms.budget.map(|amount| self.in_cost_units(amount)).transpose()?,
            max_members: terms.max_members,
            max_skills: terms.max_skills,
            weights,
            weight_decimals,
            copies: self.all_copies(&terms)?,
            rules,
        };
        self.notes.extend(notes);
        Ok(())
    }

    fn copies_in(&self, column: &str, reuse: bool) -> Result<Vec<(usize, u32)>, Error> {
        let column = &self.columns[self.find_column(column)?];
        let mut copies = Vec::new();
        for (candidate, cell) in column.cells.iter().enumerate() {
            let invalid = |cause| {
                let name = quoted(&self.labels.candidates[candidate]);
                let place = format!("{} of {name}", quoted(&column.heading));
                Error::invalid(&self.file, message!("{place}: ", cause))
            };
            match cell.trim() {
                "" if reuse || self.instance.role(candidate) == Role::Excluded => {}
                "" => {
                    let advice =
                        message!("if a blank means any number, add ", Setting::on("reuse"));
                    return Err(invalid(message!("the number of copies is blank; ", advice)));
                }
                text => {
                    let count = parse_copies(text).map_err(|cause| invalid(cause.into()))?;
                    copies.push((candidate, count));
                }
            }
        }
        Ok(copies)
    }

    /// As [`Terms::copies`] holds them.
    fn all_copies(&self, terms: &NamedTerms) -> Result<Vec<u32>, Error> {
        let usual = if terms.reuse { Terms::ANY_NUMBER } else { 1 };
        let mut copies = vec![usual; self.instance.candidate_count()];
        for &(candidate, count) in &terms.copies {
            copies[candidate] = count;
        }
        let is_torn = |&one: &usize| copies[one] == 0 && self.instance.role(one) == Role::Required;
        if let Some(candidate) = (0..copies.len()).find(is_torn) {
            let name = quoted(&self.labels.candidates[candidate]);
            let cause = format!("{name} must be chosen, but has 0 copies; change one or the other");
            return Err(Error::invalid(&self.file, cause));
        }
        Ok(if copies.iter().all(|&count| count == 1) { Vec::new() } else { copies })
    }

    /// As [`Terms::weights`] holds them, with the number of their decimals.
    fn whole_weights(&self, given: &[(u32, Number)]) -> Result<(Vec<u64>, u32), Error> {
        if given.is_empty() {
            return Ok((Vec::new(), 0));
        }
        let mut weights = vec![(1, 0); self.instance.skill_count()];
        for &(skill, weight) in given {
            weights[skill as usize] = (weight.digits, weight.scale);
        }
        if weights.iter().all(|&weight| weight == (1, 0)) {
            return Ok((Vec::new(), 0));
        }
        let fits = |(weights, _): &(Vec<u64>, u32)| {
            let total: u128 = weights.iter().copied().map(u128::from).sum();
            total <= Instance::MAX_TOTAL_COST.into()
        };
        in_smallest_unit(&weights).filter(fits).ok_or_else(|| {
            let cause = "the weights add up to more than 18 digits, decimals included; round them";
            Error::invalid(&self.file, cause)
        })
    }
}
