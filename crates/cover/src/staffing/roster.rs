//! A problem with names, while its file is being read.

use hardnut_budget::{Budget, Lease, Meter, steps};
use hardnut_input::table::Number;
use hardnut_input::{Error, Message};

use super::NamedInstance;
use super::names::{Matching, Names};
use crate::{Instance, Role};

/// A name is held twice, and has a slot in a hash table and an entry.
const BYTES_PER_NAME: u64 = 192;
/// A growing list may be half empty, and is copied into the instance.
const BYTES_PER_HOLDING: u64 = 12;

pub(super) struct Roster {
    file: String,
    matching: Matching,
    candidates: Names,
    /// One for each of `candidates`, by its number.
    entries: Vec<Entry>,
    skills: Names,
    /// One for each of `skills`, by its number.
    needs: Vec<u32>,
    lease: Lease,
    meter: Meter,
    pub(super) notes: Vec<Message>,
}

#[derive(Default)]
pub(super) struct Entry {
    pub(super) cost: Option<Number>,
    pub(super) role: Role,
    skills: Vec<u32>,
}

impl Roster {
    pub(super) fn new(file: &str, matching: Matching, budget: &Budget) -> Self {
        Self {
            file: file.to_owned(),
            matching,
            candidates: Names::new(matching),
            entries: Vec::new(),
            skills: Names::new(matching),
            needs: Vec::new(),
            lease: Lease::empty(budget),
            meter: budget.meter(),
            notes: Vec::new(),
        }
    }

    /// The number of the candidate `name`, and whether it is new.
    pub(super) fn candidate(&mut self, name: &str) -> Result<(usize, bool), Error> {
        let (candidate, is_new) = self.candidates.add(name);
        if is_new {
            self.entries.push(Entry::default());
            self.grow(BYTES_PER_NAME + 2 * name.len() as u64)?;
        }
        Ok((candidate as usize, is_new))
    }

    /// The number of the skill `name`, and whether it is new. A new one needs one holder.
    pub(super) fn skill(&mut self, name: &str) -> Result<(u32, bool), Error> {
        let (skill, is_new) = self.skills.add(name);
        if is_new {
            self.needs.push(1);
            self.grow(BYTES_PER_NAME + 2 * name.len() as u64)?;
        }
        Ok((skill, is_new))
    }

    pub(super) fn hold(&mut self, candidate: usize, skill: u32) -> Result<(), Error> {
        self.entries[candidate].skills.push(skill);
        self.grow(BYTES_PER_HOLDING)
    }

    /// Counts holdings against the memory, for a reader that learns only later whose they are.
    pub(super) fn reserve_holdings(&mut self, count: usize) -> Result<(), Error> {
        self.grow(BYTES_PER_HOLDING * count as u64)
    }

    /// Like [`hold`](Self::hold), for holdings that were reserved.
    pub(super) fn hold_reserved(
        &mut self,
        candidate: usize,
        skills: impl IntoIterator<Item = u32>,
    ) {
        self.entries[candidate].skills.extend(skills);
    }

    pub(super) fn set_need(&mut self, skill: u32, need: u32) {
        self.needs[skill as usize] = need;
    }

    pub(super) fn entry(&mut self, candidate: usize) -> &mut Entry {
        &mut self.entries[candidate]
    }

    pub(super) fn candidate_names(&self) -> &[String] {
        self.candidates.spellings()
    }

    pub(super) fn skill_names(&self) -> &[String] {
        self.skills.spellings()
    }

    /// The problem, with its candidates in the order of the file.
    pub(super) fn finish(self) -> Result<NamedInstance, Error> {
        self.finish_with(|_| {})
    }

    /// The problem, with its candidates in the order of their names.
    pub(super) fn finish_sorted(self) -> Result<NamedInstance, Error> {
        self.finish_with(|candidates| candidates.sort_by(|(one, _), (other, _)| one.cmp(other)))
    }

    fn finish_with(mut self, arrange: fn(&mut [(String, Entry)])) -> Result<NamedInstance, Error> {
        let names = self.candidates.into_spellings();
        debug_assert_eq!(names.len(), self.entries.len());
        debug_assert_eq!(self.skills.spellings().len(), self.needs.len());
        let mut candidates: Vec<_> = names.into_iter().zip(self.entries).collect();
        arrange(&mut candidates);
        let mut instance = Instance::with_needs(self.needs);
        let mut names = Vec::new();
        let mut costs = Vec::new();
        for (name, Entry { cost, role, skills }) in candidates {
            let work = steps::RECORD + skills.len() as u64;
            self.meter.spend(work).map_err(|stop| Error::stopped(&self.file, stop))?;
            let added = instance.add_candidate(1, skills);
            instance.set_role(added.map_err(|error| Error::invalid(&self.file, error))?, role);
            names.push(name);
            costs.push(cost);
        }
        let skills = self.skills.into_spellings();
        let mut problem = NamedInstance::named(&self.file, instance, names, skills, self.matching);
        problem.notes = self.notes;
        if costs.iter().any(Option::is_some) {
            problem.set_costs(&costs, &self.file)?;
        }
        Ok(problem)
    }

    /// Counts work that takes no memory.
    pub(super) fn spend(&mut self, steps: u64) -> Result<(), Error> {
        self.meter.spend(steps).map_err(|stop| Error::stopped(&self.file, stop))
    }

    /// Counts `bytes` against the memory, and a step for each.
    pub(super) fn grow(&mut self, bytes: u64) -> Result<(), Error> {
        let within = self.lease.grow(bytes).and_then(|()| self.meter.spend(bytes));
        within.map_err(|stop| Error::stopped(&self.file, stop))
    }
}
