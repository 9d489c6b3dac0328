//! A team that is being put together, with what each further member would add.

use std::cmp::Reverse;

use hardnut_budget::Effort;

use super::assignment::Assignment;
use super::model::Choice;
use super::pool::Pool;
use crate::RuleKind;

/// How good a draft is. Less is better, field by field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Score {
    /// The limits and rules that it breaks, and the needs that it must meet and does not.
    pub(super) faults: usize,
    pub(super) weight: Reverse<u64>,
    pub(super) cost: u64,
}

pub(super) struct Draft<'a> {
    pool: &'a Pool<'a>,
    /// For each kind, as are `gains` and `open_counts`.
    counts: Vec<u32>,
    /// The worth of its open goals, and their number.
    gains: Vec<f64>,
    open_counts: Vec<u32>,
    /// The kinds with a member.
    members: Vec<u32>,
    /// For each goal, as are the next three: whether it is sought at all.
    is_wanted: Vec<bool>,
    /// The members who hold it, whether or not they count towards it.
    holders: Vec<u64>,
    is_met: Vec<bool>,
    /// Whether one more holder would bring a wanted goal nearer.
    is_open: Vec<bool>,
    /// Only under a limit on skills.
    assignment: Option<Assignment>,
    /// For each rule, the members among its kinds, or for a rule by name, the kinds with any.
    tallies: Vec<u64>,
    broken_rules: usize,
    unmet_goals: usize,
    weight: u64,
    cost: u64,
    size: u64,
    /// The most that the members can give to goals in all, and the needs of those that are met.
    capacity: u64,
    load: u64,
}

impl<'a> Draft<'a> {
    /// A team of nobody, which seeks the goals that are wanted.
    pub(super) fn new(pool: &'a Pool<'a>, is_wanted: Vec<bool>, effort: &mut Effort) -> Self {
        let goal_count = pool.goals.len();
        let assignment = pool.terms.max_skills.map(|max_skills| {
            let mut assignment = Assignment::new(pool.holds.clone(), goal_count, max_skills);
            for goal in (0..goal_count).filter(|&goal| is_wanted[goal]) {
                assignment.set_demand(goal, pool.goals[goal].need.into());
            }
            assignment
        });
        let mut draft = Self {
            pool,
            counts: vec![0; pool.kinds.len()],
            gains: vec![0.0; pool.kinds.len()],
            open_counts: vec![0; pool.kinds.len()],
            members: Vec::new(),
            unmet_goals: is_wanted.iter().filter(|&&is_wanted| is_wanted).count(),
            is_wanted,
            holders: vec![0; goal_count],
            is_met: vec![false; goal_count],
            is_open: vec![false; goal_count],
            assignment,
            tallies: vec![0; pool.scopes.len()],
            broken_rules: 0,
            weight: 0,
            cost: 0,
            size: 0,
            capacity: 0,
            load: 0,
        };
        draft.broken_rules = (0..pool.scopes.len() as u32).filter(|&it| !draft.keeps(it)).count();
        (0..goal_count).for_each(|goal| draft.review(goal, false, true, effort));
        draft
    }

    pub(super) fn count(&self, kind: u32) -> u32 {
        self.counts[kind as usize]
    }

    pub(super) fn counts(&self) -> &[u32] {
        &self.counts
    }

    pub(super) fn members(&self) -> &[u32] {
        &self.members
    }

    pub(super) fn choice(&self) -> Choice {
        Choice { counts: self.counts.clone(), is_met: self.is_met.clone() }
    }

    pub(super) fn score(&self) -> Score {
        let terms = self.pool.terms;
        let is_too_dear = terms.budget.is_some_and(|budget| self.cost > budget);
        let is_too_large = terms.max_members.is_some_and(|most| self.size > most.into());
        let unmet = if terms.has_goals() { 0 } else { self.unmet_goals };
        let faults =
            self.broken_rules + unmet + usize::from(is_too_dear) + usize::from(is_too_large);
        Score { faults, weight: Reverse(self.weight), cost: self.cost }
    }

    /// About what one more member of `kind` would add to the goals.
    pub(super) fn gain(&self, kind: u32) -> f64 {
        let open = self.open_counts[kind as usize];
        let usable = open.min(self.pool.terms.max_skills.unwrap_or(u32::MAX));
        if open == 0 {
            0.0
        } else {
            self.gains[kind as usize] * f64::from(usable) / f64::from(open)
        }
    }

    /// How many members each of the unmet quotas of `kind` still lacks.
    pub(super) fn lacking_in_quotas(&self, kind: u32) -> impl Iterator<Item = u64> {
        self.pool.rules_of[kind as usize]
            .iter()
            .filter_map(|&rule| match self.pool.rule(rule) {
                RuleKind::AtLeast(count) => {
                    u64::from(count).checked_sub(self.tallies[rule as usize])
                }
                _ => None,
            })
            .filter(|&lacking| lacking > 0)
    }

    /// How many holders each of the open goals of `kind` still lacks, as far as that is known.
    pub(super) fn lacking_in_goals(&self, kind: u32) -> impl Iterator<Item = u64> {
        let open = self.pool.holds[kind as usize].iter().map(|&goal| goal as usize);
        open.filter(|&goal| self.is_open[goal]).map(|goal| {
            let held = self.assignment.as_ref().map_or(self.holders[goal], |it| it.held(goal));
            u64::from(self.pool.goals[goal].need) - held
        })
    }

    /// How many more members of `kind` the limits and the caps allow.
    pub(super) fn room_for(&self, kind: u32) -> u32 {
        let terms = self.pool.terms;
        let own = self.pool.kinds[kind as usize];
        let count = self.count(kind);
        let affordable =
            terms.budget.and_then(|it| it.saturating_sub(self.cost).checked_div(own.cost));
        let places = terms.max_members.map(|most| u64::from(most).saturating_sub(self.size));
        let caps = self.pool.rules_of[kind as usize].iter().filter_map(|&rule| {
            let tally = self.tallies[rule as usize];
            match self.pool.rule(rule) {
                RuleKind::AtMost(most) => Some(u64::from(most).saturating_sub(tally)),
                RuleKind::Apart if count == 0 && tally > 0 => Some(0),
                _ => None,
            }
        });
        let unused = u64::from(own.range.upper - count);
        caps.chain(affordable).chain(places).fold(unused, u64::min) as u32
    }

    /// How many members of `kind` could leave without a goal or a quota lacking holders, or
    /// all the goals together capacity.
    pub(super) fn spare_of(&self, kind: u32) -> u32 {
        let met = self.pool.holds[kind as usize].iter().filter(|&&goal| self.is_met[goal as usize]);
        let in_goals = met.map(|&goal| {
            self.holders[goal as usize] - u64::from(self.pool.goals[goal as usize].need)
        });
        let rules = self.pool.rules_of[kind as usize].iter();
        let in_quotas = rules.filter_map(|&rule| match self.pool.rule(rule) {
            RuleKind::AtLeast(count) => {
                Some(self.tallies[rule as usize].saturating_sub(count.into()))
            }
            _ => None,
        });
        let mut spare = u64::from(self.count(kind) - self.pool.kinds[kind as usize].range.lower);
        let in_capacity = (self.capacity - self.load).checked_div(self.capacity_of(kind));
        for surplus in in_capacity.into_iter().chain(in_quotas).chain(in_goals) {
            spare = spare.min(surplus);
            if spare == 0 {
                break;
            }
        }
        spare as u32
    }

    fn capacity_of(&self, kind: u32) -> u64 {
        let goals = self.pool.holds[kind as usize].len() as u64;
        self.pool.terms.max_skills.map_or(goals, |most| goals.min(most.into()))
    }

    /// Gives each kind of `changes` its count.
    pub(super) fn change(&mut self, changes: &[(u32, u32)], effort: &mut Effort) {
        changes.iter().for_each(|&(kind, count)| self.set_count(kind, count, effort));
        if let Some(mut assignment) = self.assignment.take() {
            assignment.fill(effort);
            for goal in 0..self.is_met.len() {
                self.review(goal, !assignment.is_short(goal), assignment.is_tight(goal), effort);
            }
            self.assignment = Some(assignment);
        }
    }

    fn set_count(&mut self, kind: u32, count: u32, effort: &mut Effort) {
        let pool = self.pool;
        let index = kind as usize;
        let before = std::mem::replace(&mut self.counts[index], count);
        let shifted =
            |total: u64, each: u64| total + each * u64::from(count) - each * u64::from(before);
        self.size = shifted(self.size, 1);
        self.capacity = shifted(self.capacity, self.capacity_of(kind));
        self.cost = shifted(self.cost, pool.kinds[index].cost);
        match (before > 0, count > 0) {
            (false, true) => self.members.push(kind),
            (true, false) => self.members.retain(|&member| member != kind),
            _ => {}
        }
        for &rule in &pool.rules_of[index] {
            self.broken_rules -= usize::from(!self.keeps(rule));
            let tally = &mut self.tallies[rule as usize];
            *tally = match pool.rule(rule).is_by_name() {
                true => *tally + u64::from(count > 0) - u64::from(before > 0),
                false => shifted(*tally, 1),
            };
            self.broken_rules += usize::from(!self.keeps(rule));
        }
        effort.spend(30 + 5 * pool.holds[index].len());
        for &goal in &pool.holds[index] {
            let goal = goal as usize;
            self.holders[goal] = shifted(self.holders[goal], 1);
            if self.assignment.is_none() {
                let is_met = self.holders[goal] >= pool.goals[goal].need.into();
                self.review(goal, is_met, !is_met, effort);
            }
        }
        if let Some(assignment) = &mut self.assignment {
            assignment.set_copies(index, count.into());
        }
    }

    fn keeps(&self, rule: u32) -> bool {
        self.pool
            .rule(rule)
            .allows(self.tallies[rule as usize], self.pool.scopes[rule as usize].len())
    }

    /// Brings the totals and the gains in line with how `goal` stands.
    fn review(&mut self, goal: usize, is_met: bool, is_open: bool, effort: &mut Effort) {
        if !self.is_wanted[goal] {
            return;
        }
        let own = self.pool.goals[goal];
        match (std::mem::replace(&mut self.is_met[goal], is_met), is_met) {
            (false, true) => {
                self.weight += own.weight;
                self.load += u64::from(own.need);
                self.unmet_goals -= 1;
            }
            (true, false) => {
                self.weight -= own.weight;
                self.load -= u64::from(own.need);
                self.unmet_goals += 1;
            }
            _ => {}
        }
        if std::mem::replace(&mut self.is_open[goal], is_open) != is_open {
            let worth = if self.pool.terms.has_goals() {
                own.weight as f64 / f64::from(own.need)
            } else {
                1.0
            };
            let sign: i32 = if is_open { 1 } else { -1 };
            effort.spend(2 * self.pool.holders[goal].len());
            for &kind in &self.pool.holders[goal] {
                self.gains[kind as usize] += f64::from(sign) * worth;
                let count = &mut self.open_counts[kind as usize];
                *count = count.wrapping_add_signed(sign);
            }
        }
    }
}
