//! From the engine's outcome to an answer in the user's names.

use hardnut_cover::staffing::NamedInstance;
use hardnut_cover::{Demand, Outcome, Plan};

use super::parts::Lack;
use super::{
    Alternative, Condition, Goals, LeftOut, Member, Role, Shortfall, Staffing, Status, Supply,
};

impl Staffing {
    /// `lowered` are the needs that [`Cover::partial`](super::Cover::partial) gave up on, and
    /// `explained` the candidates whose absence is to be explained.
    pub(super) fn new(
        problem: &NamedInstance,
        outcome: &Outcome,
        lowered: &[Shortfall],
        explained: &[usize],
    ) -> Self {
        let supply = |short: &Shortfall| Supply {
            skill: problem.labels().skills[short.skill as usize].clone(),
            need: short.need,
            available: short.available,
        };
        let terms = problem.terms();
        let has_bound = outcome.status != Status::Infeasible;
        let has_copies = terms.copies.iter().any(|&copies| copies > 1);
        let alternative = |plan: &Plan| Alternative {
            cost: problem.decimal(plan.cost),
            chosen: names_in(plan, problem),
            counts: plan.members.iter().filter(|_| has_copies).map(|it| it.count).collect(),
            covered_weight: terms.has_goals().then(|| problem.weight(plan.weight)),
        };
        let mut answer = Self {
            status: outcome.status,
            lower_bound: has_bound.then(|| problem.decimal(outcome.lower_bound)),
            goals: terms.has_goals().then(|| goals(problem, outcome)),
            shortfalls: lowered.iter().chain(&outcome.shortfalls).map(supply).collect(),
            alternatives: outcome.alternatives.iter().map(alternative).collect(),
            complete: outcome.stop.is_none(),
            candidates: problem.instance().candidate_count(),
            has_costs: problem.has_costs(),
            has_copies,
            has_assignments: terms.max_skills.is_some(),
            headings: problem.columns().iter().map(|column| column.heading.clone()).collect(),
            words: problem.vocabulary(),
            stop: outcome.stop,
            notes: problem.notes().to_vec(),
            ..Self::unknown()
        };
        if let Some(plan) = &outcome.plan {
            answer.gap = Some(match outcome.upper_bound - plan.weight {
                0 => plan.cost.saturating_sub(outcome.lower_bound) as f64 / plan.cost.max(1) as f64,
                missed => missed as f64 / outcome.upper_bound as f64,
            });
            answer.describe(plan, problem, explained);
        }
        answer
    }

    fn describe(&mut self, plan: &Plan, problem: &NamedInstance, explained: &[usize]) {
        let instance = problem.instance();
        let labels = problem.labels();
        let name = |&candidate: &usize| labels.candidates[candidate].clone();
        let skill_name = |&skill: &u32| labels.skills[skill as usize].clone();
        let rule_text = |&rule: &usize| Condition::new(Demand::Rule(rule), problem).text;
        let cost_of = |candidate| problem.decimal(instance.cost(candidate));
        let explanation = problem.explain(plan, explained);
        let available = problem.terms().available(instance);
        let is_plain = problem.terms().is_plain();
        self.cost = Some(problem.decimal(plan.cost));
        self.chosen = names_in(plan, problem);
        for (member, reasons) in plan.members.iter().zip(&explanation.members) {
            let assigned = || member.assigned.iter().map(|(skill, _)| skill_name(skill)).collect();
            let copies = member.assigned.iter().map(|&(_, copies)| copies);
            let cells =
                problem.columns().iter().map(|column| column.cells[member.candidate].clone());
            self.members.push(Member {
                name: name(&member.candidate),
                cost: cost_of(member.candidate),
                hired: instance.role(member.candidate) == Role::Required,
                needed_for: reasons.needed_for.iter().map(skill_name).collect(),
                count: member.count,
                stated_count: Some(member.count).filter(|_| !is_plain),
                assigned: self.has_assignments.then(assigned),
                assigned_counts: copies.filter(|_| self.has_copies).collect(),
                needed_by: reasons.needed_by.iter().map(rule_text).collect(),
                covered_so_far: None,
                columns: self.headings.iter().cloned().zip(cells).collect(),
            });
        }
        self.thin_skills.extend(explanation.thin_skills.iter().map(|skill| Supply {
            skill: skill_name(skill),
            need: instance.need(*skill),
            available: available[*skill as usize],
        }));
        self.left_out.extend(explanation.left_out.iter().map(|other| LeftOut {
            name: name(&other.candidate),
            cost: cost_of(other.candidate),
            excluded: instance.role(other.candidate) == Role::Excluded,
            covered_by: other.covered_by.iter().map(name).collect(),
        }));
    }

    /// Lists the members by `order`, which gives the place of each and its share so far.
    pub(super) fn arrange(&mut self, order: &[(usize, f64)]) {
        let mut members: Vec<Option<Member>> = self.members.drain(..).map(Some).collect();
        for &(place, share) in order {
            let member = members[place].take().expect("an order has each member once");
            self.members.push(Member { covered_so_far: Some(share), ..member });
        }
        self.chosen = self.members.iter().map(|member| member.name.clone()).collect();
    }
}

fn goals(problem: &NamedInstance, outcome: &Outcome) -> Goals {
    let instance = problem.instance();
    let terms = problem.terms();
    let plan = outcome.plan.as_ref();
    let unmet = || plan.into_iter().flat_map(|plan| &plan.unmet);
    let held = plan.map(|plan| plan.held(instance, terms)).unwrap_or_default();
    let lack = |&skill: &u32| Lack {
        need: instance.need(skill),
        held: held[skill as usize],
        weight: problem.weight(terms.weight(skill)),
    };
    let limits =
        [terms.budget.map(|_| Demand::Budget), terms.max_members.map(|_| Demand::MaxMembers)];
    let limits = limits.into_iter().flatten().map(|limit| Condition::new(limit, problem).text);
    Goals {
        covered_weight: plan.map(|plan| problem.weight(plan.weight)),
        total_weight: problem.weight(terms.total_weight(instance)),
        upper_bound: (outcome.status != Status::Infeasible)
            .then(|| problem.weight(outcome.upper_bound)),
        unmet: unmet().map(|&skill| problem.labels().skills[skill as usize].clone()).collect(),
        lacks: unmet().map(lack).collect(),
        skill_count: instance.needs().iter().filter(|&&need| need > 0).count(),
        has_weights: !terms.weights.is_empty(),
        limits: limits.collect::<Vec<_>>().join(" and "),
    }
}

fn names_in(plan: &Plan, problem: &NamedInstance) -> Vec<String> {
    plan.members.iter().map(|it| problem.labels().candidates[it.candidate].clone()).collect()
}
