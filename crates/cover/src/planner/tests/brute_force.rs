//! Every team of a small question, by trying every count and every assignment.

use std::collections::BTreeSet;

use super::Case;
use crate::{Role, RuleKind};

/// No small question can use more copies of one candidate than this.
const MOST_COPIES: u32 = 12;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Team {
    pub(super) unmet_weight: u64,
    pub(super) cost: u64,
    pub(super) counts: Vec<u32>,
}

impl Team {
    pub(super) fn rank(&self) -> (u64, u64) {
        (self.unmet_weight, self.cost)
    }
}

/// The unmet weight and the cost of the best team.
pub(super) fn best(case: &Case) -> Option<(u64, u64)> {
    teams(case).first().map(Team::rank)
}

/// Best first.
pub(super) fn teams(case: &Case) -> Vec<Team> {
    let Case { instance, terms } = case;
    let all_needs: u32 = instance.needs().iter().sum();
    let mut choices = vec![Vec::new()];
    for candidate in 0..instance.candidate_count() {
        let copies = terms.copies.get(candidate).copied().unwrap_or(1);
        let useful = if terms.max_skills.is_some() { all_needs.clamp(4, MOST_COPIES) } else { 5 };
        let counts = match instance.role(candidate) {
            Role::Optional => 0..=copies.min(useful),
            Role::Required => 1..=copies.min(useful),
            Role::Excluded => 0..=0,
        };
        let extended = |choice: &Vec<u32>| {
            counts.clone().map(|count| [&choice[..], &[count]].concat()).collect::<Vec<_>>()
        };
        choices = choices.iter().flat_map(extended).collect();
    }
    let mut teams: Vec<Team> = choices.into_iter().filter_map(|it| team(case, it)).collect();
    teams.sort();
    teams
}

/// The team with these counts, if they are one.
pub(super) fn team(case: &Case, counts: Vec<u32>) -> Option<Team> {
    let Case { instance, terms } = case;
    let cost =
        counts.iter().enumerate().map(|(it, &count)| instance.cost(it) * u64::from(count)).sum();
    let is_allowed = |(candidate, &count): (usize, &u32)| match instance.role(candidate) {
        Role::Excluded => count == 0,
        role => {
            count <= terms.copies.get(candidate).copied().unwrap_or(1)
                && (count > 0 || role == Role::Optional)
        }
    };
    if !counts.iter().enumerate().all(is_allowed) {
        return None;
    }
    let size: u32 = counts.iter().sum();
    let keeps_rules = terms.rules.iter().all(|rule| {
        let own: Vec<u32> = rule.candidates.iter().map(|&it| counts[it as usize]).collect();
        match rule.kind {
            RuleKind::AtMost(most) => own.iter().sum::<u32>() <= most,
            RuleKind::AtLeast(least) => own.iter().sum::<u32>() >= least,
            RuleKind::Apart => own.iter().filter(|&&count| count > 0).count() < 2,
            RuleKind::Together => own.iter().all(|&it| it > 0) || own.iter().all(|&it| it == 0),
        }
    });
    if !keeps_rules
        || cost > terms.budget.unwrap_or(cost)
        || size > terms.max_members.unwrap_or(size)
    {
        return None;
    }
    let has_goals = terms.budget.is_some() || terms.max_members.is_some();
    let unmet_weight = |lacking: &Vec<u32>| -> u64 {
        let short = lacking.iter().enumerate().filter(|&(_, &lacking)| lacking > 0);
        short.map(|(skill, _)| terms.weights.get(skill).copied().unwrap_or(1)).sum()
    };
    let is_allowed = |lacking: &&Vec<u32>| has_goals || lacking.iter().all(|&it| it == 0);
    let unmet_weight = lacks(case, &counts).iter().filter(is_allowed).map(unmet_weight).min()?;
    Some(Team { unmet_weight, cost, counts })
}

/// What each skill may still lack, when each copy has chosen its skills in every way.
fn lacks(case: &Case, counts: &[u32]) -> BTreeSet<Vec<u32>> {
    let Case { instance, terms } = case;
    let nothing = vec![0; instance.skill_count()];
    let mut lacks = BTreeSet::from([instance.needs().to_vec()]);
    for (candidate, &count) in counts.iter().enumerate() {
        let skills = instance.skills(candidate);
        let taken = terms.max_skills.unwrap_or(u32::MAX).min(skills.len() as u32);
        let subsets: Vec<u32> =
            (0..1 << skills.len()).filter(|it: &u32| it.count_ones() == taken).collect();
        for _ in 0..count {
            if lacks.contains(&nothing) {
                return lacks;
            }
            let mut next = BTreeSet::new();
            for (lack, subset) in
                lacks.iter().flat_map(|lack| subsets.iter().map(move |it| (lack, it)))
            {
                let mut lack = lack.clone();
                for (_, &skill) in
                    skills.iter().enumerate().filter(|(bit, _)| subset >> bit & 1 == 1)
                {
                    lack[skill as usize] = lack[skill as usize].saturating_sub(1);
                }
                next.insert(lack);
            }
            lacks = next;
        }
    }
    lacks
}
