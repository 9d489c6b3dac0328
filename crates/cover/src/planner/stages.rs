//! The best team by the general model: first the most weight, and then the least cost for it.
//!
//! One objective could say both, with weight counting for more than any cost. But its numbers would
//! be too far apart for floating point, and its bound could not be rounded to a whole weight.

use std::time::Duration;

use hardnut_budget::{Budget, Effort, Lease, Overtime, Stop};
use hardnut_proof::cover::Decimal;
use hardnut_proof::plan::{Proof, Record, Refutation};

use super::draft::Draft;
use super::guide::TeamGuide;
use super::model::{self, COST, Choice, WEIGHT};
use super::moves::trim;
use super::outcome::Evidence;
use super::pool::Pool;
use super::{Aim, Outcome, Plan, Question};
use crate::integer::{Found, INFINITE, Program, Task, search};
use crate::lists::NONE;
use crate::{InstanceError, Role, Status};

/// The pool both ways and its copies while it is made, the rows, and under a limit on skills the
/// flows: for each skill of each candidate, and for each skill or candidate.
const BYTES_PER_ENTRY: usize = 24;
const BYTES_PER_ENTRY_OF_FLOWS: usize = 60;
const BYTES_PER_LINE: usize = 400;
/// How long it takes from a stop to a written answer, for each skill of each candidate.
const NANOSECONDS_PER_ENTRY: u64 = 20;
const NANOSECONDS_WITH_A_PROOF: u64 = 50;

pub(super) fn solve(
    question: Question,
    aim: &Aim,
    budget: &Budget,
) -> Result<Outcome, InstanceError> {
    let Question { instance, terms } = question;
    let Ok(_lease) = Lease::new(budget, bytes(question)) else {
        return Ok(unsearched(question, aim, Stop::Memory));
    };
    let pool = Pool::new(instance, terms)?;
    let mut effort = Effort::new(&with_time_to_hand_over(question, aim, budget));
    let mut program = model::program(&pool, budget);
    effort.spend(40 * program.size());
    let reporter = |program: &Program, bound, cutoff| {
        if let Some(decimals) = aim.progress_decimals {
            budget.report(progress(program, bound, cutoff, decimals), None);
        }
    };
    let mut stages = Stages {
        question,
        pool: &pool,
        aim,
        guide: TeamGuide::new(&pool, &reporter, &mut effort),
        effort,
        plan: aim.claimed.map(|claimed| &claimed.plan).or(aim.start).cloned(),
    };
    let mut outcome = unsearched(question, aim, Stop::Time);
    let mut proof = Proof::default();
    if terms.has_goals() {
        let found = stages.most_weight(&mut program);
        if found.bound == INFINITE {
            proof.cost = found.refutation.unwrap_or_default();
            return Ok(stages.finish(outcome, None, proof));
        }
        outcome.upper_bound = program.target().original_terms(-found.bound) as u64;
        proof.weight = found.refutation;
    }
    let found = stages.least_cost(&mut program);
    let cost = (found.bound != INFINITE).then(|| -program.target().original_terms(-found.bound));
    proof.cost = found.refutation.unwrap_or_default();
    Ok(stages.finish(outcome, cost.map(|cost| cost as u64), proof))
}

struct Stages<'a> {
    question: Question<'a>,
    pool: &'a Pool<'a>,
    aim: &'a Aim<'a>,
    guide: TeamGuide<'a>,
    effort: Effort,
    /// The best so far, or the claimed one, which is kept whatever else is found.
    plan: Option<Plan>,
}

impl Stages<'_> {
    fn most_weight(&mut self, program: &mut Program) -> Found {
        program.target = WEIGHT;
        // The objective is minus the weight, and only a weight above the bound is sought.
        let beyond = |bound: u64| 1 - program.target().lowest_terms(i128::from(bound) + 1);
        let claimed = self.aim.claimed.map(|claimed| claimed.upper_bound);
        let weight = claimed.or(self.plan.as_ref().map(|plan| plan.weight));
        self.search(program, weight.map_or(INFINITE, beyond), self.aim.step_limit)
    }

    fn least_cost(&mut self, program: &mut Program) -> Found {
        program.target = COST;
        let mut step_limit = self.aim.step_limit;
        match &self.plan {
            Some(plan) => program.rows[WEIGHT as usize].ask_for(plan.weight.into()),
            // The search for weight has given up without a team, and this one ignores the budget.
            None if self.question.terms.has_goals() => step_limit = 0,
            None => {}
        }
        if self.plan.is_some() && self.aim.takes_any {
            step_limit = 0;
        }
        let claimed = self.aim.claimed.map(|claimed| claimed.lower_bound);
        let cost = claimed.or(self.plan.as_ref().map(|plan| plan.cost));
        let below = |cost: u64| 1 - program.target().lowest_terms(1 - i128::from(cost));
        self.search(program, cost.map_or(INFINITE, below), step_limit)
    }

    fn search(&mut self, program: &mut Program, cutoff: i128, step_limit: u64) -> Found {
        let Aim { takes_any, wants_proof, always_cuts, .. } = *self.aim;
        let task = Task { cutoff, step_limit, takes_any, wants_proof, always_cuts };
        self.guide.prepare(program);
        let mut found = search(program, &mut self.guide, task, &mut self.effort);
        if let Some(refutation) = &mut found.refutation {
            refutation.counters = model::counters(self.pool);
        }
        if let (Some(point), None) = (&found.point, self.aim.claimed) {
            let choice = Choice::from_point(self.pool, point);
            self.plan = Some(minimal_plan(self.question, self.pool, choice, &mut self.effort));
        }
        found
    }

    /// There is no `lower_bound` if there is no team.
    fn finish(self, mut outcome: Outcome, lower_bound: Option<u64>, mut proof: Proof) -> Outcome {
        let Question { instance, terms } = self.question;
        outcome.status = match (&self.plan, lower_bound) {
            (_, None) => Status::Infeasible,
            (None, _) => Status::Unknown,
            (Some(plan), Some(bound)) => {
                debug_assert!(bound <= plan.cost && plan.weight <= outcome.upper_bound);
                let is_best = plan.cost == bound && plan.weight == outcome.upper_bound;
                if is_best { Status::Optimal } else { Status::Feasible }
            }
        };
        if outcome.status == Status::Infeasible {
            proof.weight = None;
            outcome.shortfalls =
                if terms.has_goals() { vec![] } else { terms.shortfalls(instance) };
        }
        outcome.lower_bound = lower_bound.unwrap_or(0);
        // Reaching the claimed bounds is all that was asked, so that is no stop.
        let is_borne_out = self.aim.claimed.is_some_and(|claimed| {
            outcome.lower_bound >= claimed.lower_bound && outcome.upper_bound <= claimed.upper_bound
        });
        outcome.stop = self.effort.stop().filter(|_| !outcome.is_settled() && !is_borne_out);
        outcome.plan = self.plan;
        outcome.steps = self.effort.spent();
        outcome.evidence = self.aim.wants_proof.then_some(Evidence::General(proof));
        outcome
    }
}

/// The team of `choice`, without the members whom it can spare.
///
/// It panics if that is no team, so that no fault of the solver can become a wrong answer.
fn minimal_plan(question: Question, pool: &Pool, choice: Choice, effort: &mut Effort) -> Plan {
    let Question { instance, terms } = question;
    let goals = pool.goals.iter().zip(&choice.is_met);
    // Without a limit on skills, a goal may be met and not marked, and none is in another's way.
    let is_wanted = goals.map(|(goal, &is_met)| {
        !terms.has_goals() || (goal.weight > 0 && (is_met || terms.max_skills.is_none()))
    });
    let mut draft = Draft::new(pool, is_wanted.collect(), effort);
    let members: Vec<(u32, u32)> = (0..).zip(choice.counts).filter(|&(_, it)| it > 0).collect();
    draft.change(&members, effort);
    trim(pool, &mut draft, effort);
    let Choice { counts, is_met } = draft.choice();
    let is_due = |skill: u32| {
        let goal = pool.goal_of[skill as usize];
        goal != NONE && is_met[goal as usize]
    };
    let plan = Plan::new(instance, terms, &pool.share_out(instance, &counts), is_due);
    plan.unwrap_or_else(|breach| panic!("the solver's team breaks the terms: {breach:?}"))
}

/// The bounds that need no search: all the weight, and the cost of those who are required.
fn unsearched(question: Question, aim: &Aim, stop: Stop) -> Outcome {
    let Question { instance, terms } = question;
    let required =
        (0..instance.candidate_count()).filter(|&it| instance.role(it) == Role::Required);
    let by_itself =
        |row| Refutation { tree: vec![Record::Close(vec![(row, 1)])], ..Refutation::default() };
    let proof =
        Proof { weight: terms.has_goals().then(|| by_itself(WEIGHT)), cost: by_itself(COST) };
    Outcome {
        status: Status::Unknown,
        plan: None,
        upper_bound: terms.total_weight(instance),
        lower_bound: required.map(|candidate| instance.cost(candidate)).sum(),
        shortfalls: Vec::new(),
        alternatives: Vec::new(),
        stop: Some(stop),
        steps: 0,
        evidence: aim.wants_proof.then_some(Evidence::General(proof)),
    }
}

/// The budget of the search, which on a large question ends early enough to write a certificate.
fn with_time_to_hand_over(question: Question, aim: &Aim, budget: &Budget) -> Budget {
    let entries = question.instance.skill_lists().entries().len() as u64;
    let per_entry = if aim.wants_proof { NANOSECONDS_WITH_A_PROOF } else { NANOSECONDS_PER_ENTRY };
    let reserve = Duration::from_nanos(per_entry * entries).saturating_sub(Overtime::FOR_A_LIST);
    let limit = budget.time_left().map(|left| left.saturating_sub(reserve));
    budget.clone().with_time_limit(limit.unwrap_or(Duration::MAX))
}

fn bytes(question: Question) -> u64 {
    let Question { instance, terms } = question;
    let in_rules: usize = terms.rules.iter().map(|rule| rule.candidates.len()).sum();
    let entries = instance.skill_lists().entries().len() + in_rules;
    let per_entry = BYTES_PER_ENTRY + terms.max_skills.map_or(0, |_| BYTES_PER_ENTRY_OF_FLOWS);
    let lines = instance.skill_count() + instance.candidate_count();
    (per_entry * entries + BYTES_PER_LINE * lines) as u64
}

/// The line that tells a watcher how far apart the bound and the best team are. `decimals` are
/// those of the weights and of the costs.
fn progress(program: &Program, bound: i128, cutoff: i128, decimals: (u32, u32)) -> String {
    let (name, side, places) = match program.target {
        WEIGHT => ("weight", "upper", decimals.0),
        _ => ("cost", "lower", decimals.1),
    };
    let shown = |objective: i128| match objective {
        INFINITE => "unknown".to_owned(),
        _ => {
            let amount = program.target().original_terms(-objective).unsigned_abs();
            Decimal::new(amount as u64, places).to_string()
        }
    };
    format!("best {name} {}, {side} bound {}", shown(cutoff), shown(bound))
}
