//! The memory that a problem's names take, and what is made of them.

use super::{Column, NamedInstance};
use crate::{Role, Rule};

/// What an allocator adds to a short string or list, on average.
const OVERHEAD: usize = 16;
/// Besides their names: a member's cost and list of skills, in numbers and then in words.
const BYTES_PER_MEMBER: usize = 320;
/// Besides their names: the fields of a candidate or a skill in a document or a certificate.
const BYTES_PER_RECORD: usize = 64;

impl NamedInstance {
    /// About the most memory that any team takes, once it is explained in the user's names.
    pub fn bytes_of_an_answer(&self) -> u64 {
        let instance = &self.instance;
        let all = instance.candidate_count();
        let required = (0..all).filter(|&one| instance.role(one) == Role::Required).count();
        // An optional member is the last holder that some need can do with.
        let needs: usize = instance.needs().iter().map(|&need| all.min(need as usize)).sum();
        let holdings = needs.min(instance.skill_lists().entries().len());
        let members = all.min(required + holdings);
        let cell = |column: &Column| bytes_of_name(&column.heading) + mean_bytes(&column.cells);
        let cells: usize = self.columns.iter().map(cell).sum();
        // A member is named twice in an answer: among the chosen, and with their reasons.
        let member = BYTES_PER_MEMBER + 2 * mean_bytes(&self.labels.candidates) + cells;
        // A skill is named for each member who is needed for it, and once if it is thin or short.
        let skills = holdings + instance.skill_count();
        (members * member + skills * mean_bytes(&self.labels.skills)) as u64
    }

    /// About the memory that its [`document`](Self::document) takes.
    pub fn bytes_of_its_document(&self) -> u64 {
        let holdings = self.instance.skill_lists().entries().len();
        let skills = holdings * mean_bytes(&self.labels.skills);
        // Version 2 repeats each heading for each candidate, and names the candidates of a rule.
        let heading = |column: &Column| bytes_of_name(&column.heading) * column.cells.len();
        let headings: usize = self.columns.iter().map(heading).sum();
        let by_name = self.terms.rules.iter().filter(|rule| rule.group.is_none());
        let named: usize = by_name.map(|rule| rule.candidates.len()).sum();
        let terms = headings + named * mean_bytes(&self.labels.candidates);
        let terms = if self.terms.is_plain() { 0 } else { terms };
        self.bytes_of_names() + self.bytes_of_records(skills + terms)
    }

    /// About the memory that it takes in a certificate, which inherits its names.
    pub fn bytes_in_a_certificate(&self) -> u64 {
        self.bytes_of_records(size_of_val(self.instance.skill_lists().entries()))
    }

    /// With the user's columns, and the rules.
    pub(super) fn bytes_of_names(&self) -> u64 {
        let columns: usize = self.columns.iter().map(|column| bytes(&column.cells)).sum();
        let rules: usize = self.terms.rules.iter().map(bytes_of_rule).sum();
        (bytes(&self.labels.candidates) + bytes(&self.labels.skills) + columns + rules) as u64
    }

    fn bytes_of_records(&self, holdings: usize) -> u64 {
        let records = self.instance.candidate_count() + self.instance.skill_count();
        (BYTES_PER_RECORD * records + holdings) as u64
    }
}

pub(super) fn bytes_of_rule(rule: &Rule) -> usize {
    let group = rule.group.iter().map(|it| bytes_of_name(&it.column) + bytes_of_name(&it.value));
    size_of::<Rule>() + size_of_val(&*rule.candidates) + OVERHEAD + group.sum::<usize>()
}

fn bytes_of_name(name: &str) -> usize {
    size_of::<String>() + name.len().max(OVERHEAD) + OVERHEAD
}

fn bytes(names: &[String]) -> usize {
    names.iter().map(|name| bytes_of_name(name)).sum()
}

fn mean_bytes(names: &[String]) -> usize {
    bytes(names) / names.len().max(1)
}
