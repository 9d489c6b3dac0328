//! Why there is no team: demands that cannot hold together, by QuickXplain (Junker, 2004).

use super::{Aim, Demand, FollowUps, Variant};
use crate::{Role, Terms};

/// Part of a question can be far harder than the whole. It gets this many times the steps of the
/// whole, and at least the second number, which is a few seconds.
const STEPS_PER_STEP_OF_THE_WHOLE: u64 = 10;
const LEAST_STEPS: u64 = 2_000_000_000;

/// Demands that no team meets together, even without all the others.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clash {
    /// The needs, then the required, then the rules and limits.
    pub demands: Vec<Demand>,
    /// Whether it is known that a team exists as soon as any one of them is dropped.
    pub is_irreducible: bool,
}

impl FollowUps<'_> {
    /// There is none if there is a team. For a clash of k among n demands, it solves about
    /// 2·k·log(n/k) questions.
    pub fn clash(&mut self) -> Option<Clash> {
        if self.plan.is_some() {
            return None;
        }
        let question = self.question;
        let shortfalls = question.terms.shortfalls(question.instance);
        if let Some(short) = shortfalls.first().filter(|_| !question.terms.has_goals()) {
            return Some(Clash { demands: vec![Demand::Need(short.skill)], is_irreducible: true });
        }
        let mut clash = Clash { demands: Vec::new(), is_irreducible: true };
        clash.demands = self.narrow(&mut Vec::new(), &self.demands(), &mut clash.is_irreducible);
        Some(clash)
    }

    /// All that can rule a team out. A need that is a goal cannot.
    fn demands(&self) -> Vec<Demand> {
        let instance = self.question.instance;
        let terms = self.question.terms;
        let is_needed = |&skill: &u32| instance.need(skill) > 0 && !terms.has_goals();
        let needs = (0..instance.skill_count() as u32).filter(is_needed).map(Demand::Need);
        let is_required = |&candidate: &usize| instance.role(candidate) == Role::Required;
        let required = (0..instance.candidate_count()).filter(is_required).map(Demand::Required);
        let rules = (0..terms.rules.len()).map(Demand::Rule);
        let limits = [
            terms.budget.map(|_| Demand::Budget),
            terms.max_members.map(|_| Demand::MaxMembers),
            terms.max_skills.map(|_| Demand::MaxSkills),
        ];
        needs.chain(required).chain(rules).chain(limits.into_iter().flatten()).collect()
    }

    /// The fewest of `suspects` that clash with `kept`. All of them do, and none do not.
    fn narrow(
        &mut self,
        kept: &mut Vec<Demand>,
        suspects: &[Demand],
        is_sure: &mut bool,
    ) -> Vec<Demand> {
        if suspects.len() <= 1 {
            return suspects.to_vec();
        }
        let (first, second) = suspects.split_at(suspects.len() / 2);
        let of_second = self.narrow_beside(kept, first, second, is_sure);
        let of_first = self.narrow_beside(kept, &of_second, first, is_sure);
        [of_first, of_second].concat()
    }

    /// The same, with `more` kept as well, which may leave no suspect needed.
    fn narrow_beside(
        &mut self,
        kept: &mut Vec<Demand>,
        more: &[Demand],
        suspects: &[Demand],
        is_sure: &mut bool,
    ) -> Vec<Demand> {
        kept.extend(more);
        let has_team = if more.is_empty() { Some(true) } else { self.has_team(kept) };
        // Where that is not known, the suspects stay. The result is then still a clash.
        *is_sure &= has_team.is_some();
        let needed = match has_team {
            Some(false) => Vec::new(),
            _ if self.stop.is_some() => suspects.to_vec(),
            _ => self.narrow(kept, suspects, is_sure),
        };
        kept.truncate(kept.len() - more.len());
        needed
    }

    fn has_team(&mut self, demands: &[Demand]) -> Option<bool> {
        let variant = self.with_only(demands);
        if variant.terms.is_plain() {
            return Some(variant.instance.shortfalls().is_empty());
        }
        self.budget.report("narrowing down why there is no team", None);
        let step_limit =
            LEAST_STEPS.max(STEPS_PER_STEP_OF_THE_WHOLE.saturating_mul(self.first_steps));
        let plan = self.solve(&variant, Aim { step_limit, takes_any: true, ..Aim::default() })?;
        Some(plan.is_some())
    }

    fn with_only(&self, demands: &[Demand]) -> Variant {
        let whole = self.question;
        let mut instance = whole.instance.clone();
        let mut terms = Terms { copies: whole.terms.copies.clone(), ..Terms::default() };
        (0..instance.skill_count() as u32).for_each(|skill| instance.set_need(skill, 0));
        for candidate in 0..instance.candidate_count() {
            if instance.role(candidate) == Role::Required {
                instance.set_role(candidate, Role::Optional);
            }
        }
        for &demand in demands {
            match demand {
                Demand::Need(skill) => instance.set_need(skill, whole.instance.need(skill)),
                Demand::Required(candidate) => instance.set_role(candidate, Role::Required),
                Demand::Rule(rule) => terms.rules.push(whole.terms.rules[rule].clone()),
                Demand::Budget => terms.budget = whole.terms.budget,
                Demand::MaxMembers => terms.max_members = whole.terms.max_members,
                Demand::MaxSkills => terms.max_skills = whole.terms.max_skills,
            }
        }
        Variant { instance, terms }
    }
}
