//! Tries every subset of the candidates.

use crate::{Instance, Role, Team};

pub(super) fn is_team(instance: &Instance, members: &[usize]) -> bool {
    let obeys_roles = (0..instance.candidate_count()).all(|one| match instance.role(one) {
        Role::Optional => true,
        Role::Required => members.contains(&one),
        Role::Excluded => !members.contains(&one),
    });
    let holders = |skill| {
        members.iter().filter(|&&one| instance.skills(one).binary_search(&skill).is_ok()).count()
    };
    obeys_roles && (0..).zip(instance.needs()).all(|(skill, &need)| holders(skill) >= need as usize)
}

pub(super) fn is_minimal_team(instance: &Instance, members: &[usize]) -> bool {
    let without = |place| [&members[..place], &members[place + 1..]].concat();
    is_team(instance, members)
        && !(0..members.len()).any(|place| is_team(instance, &without(place)))
}

/// Every team from which no optional member can be dropped, cheapest first.
pub(super) fn minimal_teams(instance: &Instance) -> Vec<Team> {
    let count = instance.candidate_count();
    let mut teams: Vec<Team> = (0..1u32 << count)
        .map(|subset| Vec::from_iter((0..count).filter(|one| subset >> one & 1 == 1)))
        .filter(|members| is_minimal_team(instance, members))
        .map(|members| Team { cost: members.iter().map(|&one| instance.cost(one)).sum(), members })
        .collect();
    teams.sort();
    teams
}

/// The least cost of an instance with no roles and a score of candidates at most, as sets of bits.
pub(in crate::solver) fn least_cost_by_subsets(instance: &Instance) -> Option<u64> {
    let count = instance.candidate_count();
    let mut holders = vec![0u32; instance.skill_count()];
    for one in 0..count {
        instance.skills(one).iter().for_each(|&skill| holders[skill as usize] |= 1 << one);
    }
    let is_team = |subset: &u32| {
        holders.iter().zip(instance.needs()).all(|(own, &need)| (own & subset).count_ones() >= need)
    };
    let cost = |subset: u32| {
        (0..count).filter(|one| subset >> one & 1 == 1).map(|one| instance.cost(one)).sum()
    };
    (0..1 << count).filter(is_team).map(cost).min()
}

/// The least cost of an instance with few skills and no roles, by a table of the unmet needs.
pub(super) fn least_cost_by_states(instance: &Instance) -> Option<u64> {
    let mut least = std::collections::BTreeMap::from([(instance.needs().to_vec(), 0)]);
    for candidate in 0..instance.candidate_count() {
        for (mut unmet, cost) in least.clone() {
            for &skill in instance.skills(candidate) {
                unmet[skill as usize] = unmet[skill as usize].saturating_sub(1);
            }
            let known = least.entry(unmet).or_insert(u64::MAX);
            *known = (cost + instance.cost(candidate)).min(*known);
        }
    }
    least.get(&vec![0; instance.skill_count()]).copied()
}
