//! Looks up the columns, the values and the candidates that rules name.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use hardnut_budget::{Budget, Lease};
use hardnut_input::{Error, Message, message, quoted};

use super::NamedInstance;
use super::footprint::bytes_of_rule;
use super::names::{Matching, Names, folded, some_of};
use super::rules::{Condition, NamedRule, Quota};
use super::spelling::suggest;
use crate::{Group, Rule, RuleKind};

/// The candidates, by their value in one column. Those with a blank are in no group.
struct Groups {
    values: Names,
    /// One for each of `values`, ascending.
    candidates: Vec<Vec<u32>>,
}

/// Indexes the names and each column at most once, however many rules there are.
pub(super) struct Directory<'a> {
    problem: &'a NamedInstance,
    names: OnceCell<Names>,
    /// One for each of the problem's columns.
    groups: Vec<OnceCell<Groups>>,
}

impl<'a> Directory<'a> {
    pub(super) fn new(problem: &'a NamedInstance) -> Self {
        let groups = problem.columns.iter().map(|_| OnceCell::new()).collect();
        Self { problem, names: OnceCell::new(), groups }
    }

    /// For each candidate, whether they have one of the wanted values in every column named.
    pub(super) fn passing(&self, conditions: &[Condition]) -> Result<Vec<bool>, Error> {
        let count = self.problem.instance.candidate_count();
        let mut by_column = BTreeMap::new();
        for Condition { column, value } in conditions {
            let column = self.problem.find_column(column)?;
            let has_value = by_column.entry(column).or_insert_with(|| vec![false; count]);
            for &candidate in &self.groups(column).candidates[self.find_value(column, value)?] {
                has_value[candidate as usize] = true;
            }
        }
        Ok((0..count).map(|one| by_column.values().all(|has_value| has_value[one])).collect())
    }

    /// `rules` in numbers. A quota for each value asks nothing of a group in which none `passes`.
    pub(super) fn resolve(
        &self,
        rules: &[NamedRule],
        passes: &[bool],
        budget: &Budget,
    ) -> Result<Vec<Rule>, Error> {
        let mut lease = Lease::empty(budget);
        let mut resolved = Vec::new();
        for rule in rules {
            let is_candidate = |one: u32| passes[one as usize];
            let by_name = |kind, names| self.by_name(kind, names).map(|rule| vec![rule]);
            let (setting, more) = match rule {
                NamedRule::AtMost(it) => ("at_most", self.by_group(RuleKind::AtMost, it, |_| true)),
                NamedRule::AtLeast(it) => {
                    ("at_least", self.by_group(RuleKind::AtLeast, it, is_candidate))
                }
                NamedRule::Apart(names) => ("apart", by_name(RuleKind::Apart, names)),
                NamedRule::Together(names) => ("together", by_name(RuleKind::Together, names)),
            };
            let more = more.map_err(|error| error.blaming(setting))?;
            let bytes: usize = more.iter().map(bytes_of_rule).sum();
            let within = budget.check().and_then(|()| lease.grow(bytes as u64));
            within.map_err(|stop| Error::stopped(&self.problem.file, stop))?;
            resolved.extend(more);
        }
        Ok(resolved)
    }

    /// A note for each column whose groups were looked up, and in which someone has a blank.
    pub(super) fn notes_on_blanks(&self) -> Vec<Message> {
        let columns = self.problem.columns.iter().zip(&self.groups);
        let grouped = columns.filter(|(_, groups)| groups.get().is_some());
        let notes = grouped.filter_map(|(column, _)| {
            let cells = column.cells.iter().zip(&self.problem.labels.candidates);
            let blanks = cells.filter(|(cell, _)| is_blank(cell));
            let names = some_of(blanks.map(|(_, name)| name.as_str()));
            let heading = quoted(&column.heading);
            (!names.is_empty()).then(|| message!("in no group, as {heading} is blank: {names}"))
        });
        notes.collect()
    }

    fn by_group(
        &self,
        kind: fn(u32) -> RuleKind,
        quota: &Quota,
        counts: impl Fn(u32) -> bool,
    ) -> Result<Vec<Rule>, Error> {
        let column = self.problem.find_column(&quota.column)?;
        let heading = &self.problem.columns[column].heading;
        let Groups { values, candidates } = self.groups(column);
        let rule = |value: usize| Rule {
            kind: kind(quota.members),
            candidates: candidates[value].clone(),
            group: Some(Group {
                column: heading.clone(),
                value: values.spellings()[value].clone(),
            }),
        };
        match &quota.value {
            Some(value) => Ok(vec![rule(self.find_value(column, value)?)]),
            None if candidates.is_empty() => Err(self.blank_column(column)),
            None => {
                let has_any = |&value: &usize| candidates[value].iter().any(|&one| counts(one));
                Ok((0..candidates.len()).filter(has_any).map(rule).collect())
            }
        }
    }

    fn by_name(&self, kind: RuleKind, wanted: &[String]) -> Result<Rule, Error> {
        let problem = self.problem;
        let names = self.names.get_or_init(|| problem.candidate_names());
        let find = |name: &String| names.find(name).ok_or_else(|| problem.no_candidate(name));
        let mut candidates = wanted.iter().map(find).collect::<Result<Vec<u32>, _>>()?;
        candidates.sort_unstable();
        candidates.dedup();
        if candidates.len() < 2 {
            let how = if kind == RuleKind::Apart { "apart" } else { "together" };
            let found = match some_of(wanted.iter().map(String::as_str)) {
                names if names.is_empty() => "none".to_owned(),
                names => names,
            };
            let cause = format!("it takes two different candidates to be {how}; found {found}");
            return Err(Error::invalid(&problem.file, cause));
        }
        Ok(Rule { kind, candidates, group: None })
    }

    fn groups(&self, column: usize) -> &Groups {
        self.groups[column].get_or_init(|| {
            let mut values = Names::new(Matching::Loose);
            let mut candidates = Vec::new();
            let cells = (0..).zip(&self.problem.columns[column].cells);
            for (candidate, cell) in cells.filter(|(_, cell)| !is_blank(cell)) {
                let (value, is_new) = values.add(cell);
                if is_new {
                    candidates.push(Vec::new());
                }
                candidates[value as usize].push(candidate);
            }
            Groups { values, candidates }
        })
    }

    fn find_value(&self, column: usize, value: &str) -> Result<usize, Error> {
        let values = &self.groups(column).values;
        match values.find(value) {
            Some(found) => Ok(found as usize),
            None if values.spellings().is_empty() => Err(self.blank_column(column)),
            None => {
                let hint = suggest(value, values.spellings().iter().map(String::as_str));
                let heading = quoted(&self.problem.columns[column].heading);
                let cause = format!("there is no {} under {heading}; {hint}", quoted(value));
                Err(Error::invalid(&self.problem.file, cause))
            }
        }
    }

    fn blank_column(&self, column: usize) -> Error {
        let heading = quoted(&self.problem.columns[column].heading);
        Error::invalid(&self.problem.file, format!("there is nothing under {heading}"))
    }
}

impl NamedInstance {
    /// The index of the column that the user calls `name`: by its heading, or else by its number.
    pub(super) fn find_column(&self, name: &str) -> Result<usize, Error> {
        let headings = || self.columns.iter().map(|column| column.heading.as_str());
        let key = folded(name);
        let is_at = |number: &usize| number.to_string() == key;
        let found = (headings().position(|heading| heading == name))
            .or_else(|| headings().position(|heading| folded(heading) == key))
            .or_else(|| self.pending.column_numbers.iter().position(is_at));
        found.ok_or_else(|| {
            let hint = if self.columns.is_empty() {
                "these candidates have no columns, as those of a table do".to_owned()
            } else {
                suggest(name, headings())
            };
            Error::invalid(&self.file, format!("there is no column {}; {hint}", quoted(name)))
        })
    }
}

fn is_blank(cell: &str) -> bool {
    cell.trim().is_empty()
}
