//! Holds a claimed team to the problem, in the user's terms and without the model.

use super::{Candidate, Flaw, Member, Problem, Rule};
use crate::require;

/// What a valid team costs, and the weight of the needs that it meets.
pub(super) struct Worth {
    pub(super) cost: u64,
    pub(super) weight: u64,
}

/// `scopes` are those of the rules. The time is linear.
pub(super) fn worth(
    members: &[Member],
    problem: &Problem,
    scopes: &[Vec<usize>],
) -> Result<Worth, Flaw> {
    let places = problem.places()?;
    let mut counts = vec![0u64; problem.candidates.len()];
    let mut holders = vec![0u64; problem.skills.len()];
    let mut cost = 0u64;
    for member in members {
        let place = places.get(member.name.as_str()).filter(|&&place| counts[place] == 0);
        let place = *place.ok_or_else(|| Flaw::BadName(member.name.clone()))?;
        require(member.count > 0, || Flaw::WrongCount(member.name.clone()))?;
        let candidate = &problem.candidates[place];
        counts[place] = member.count.into();
        let own_cost = candidate.cost.checked_mul(counts[place]);
        cost = own_cost.and_then(|own| cost.checked_add(own)).ok_or(Flaw::TooLarge)?;
        for (skill, copies) in contributions(member, candidate, problem.max_skills)? {
            holders[skill as usize] += u64::from(copies);
        }
    }
    for (candidate, count) in problem.candidates.iter().zip(&counts) {
        let (fewest, most) = candidate.range();
        require((fewest..=most).contains(count), || Flaw::WrongCount(candidate.name.clone()))?;
    }
    let is_within = |limit: Option<u64>, amount| limit.is_none_or(|limit| amount <= limit);
    require(is_within(problem.budget, cost), || Flaw::Broken("the budget".to_owned()))?;
    let is_small = is_within(problem.max_members.map(u64::from), counts.iter().sum());
    require(is_small, || Flaw::Broken("the limit on members".to_owned()))?;
    for (number, (rule, scope)) in problem.rules.iter().zip(scopes).enumerate() {
        require(keeps(rule, scope, &counts), || Flaw::Broken(format!("rule {number}")))?;
    }
    let mut weight = 0;
    for (skill, holders) in problem.skills.iter().zip(holders) {
        let is_met = holders >= u64::from(skill.need);
        require(is_met || problem.has_goals(), || Flaw::NotCovered(skill.name.clone()))?;
        if is_met && skill.need > 0 {
            weight += skill.weight;
        }
    }
    Ok(Worth { cost, weight })
}

/// Each skill towards which a member counts, with how many of their copies do.
///
/// Under a limit, it is enough that no skill has more than all n copies and that the total is
/// within n times the limit: dealing the skills out to the copies in turn then gives no copy one
/// skill twice, nor too many.
fn contributions(
    member: &Member,
    candidate: &Candidate,
    max_skills: Option<u32>,
) -> Result<Vec<(u32, u32)>, Flaw> {
    let bad_assignment = || Flaw::BadAssignment(member.name.clone());
    let Some(max_skills) = max_skills else {
        require(member.assigned.is_empty(), bad_assignment)?;
        return Ok(candidate.skills.iter().map(|&skill| (skill, member.count)).collect());
    };
    require(member.assigned.is_sorted_by(|a, b| a.0 < b.0), bad_assignment)?;
    let mut total = 0;
    for &(skill, copies) in &member.assigned {
        let is_held = candidate.skills.binary_search(&skill).is_ok();
        require(is_held && copies <= member.count, bad_assignment)?;
        total += u64::from(copies);
    }
    require(total <= u64::from(max_skills) * u64::from(member.count), bad_assignment)?;
    Ok(member.assigned.clone())
}

fn keeps(rule: &Rule, scope: &[usize], counts: &[u64]) -> bool {
    let members: u64 = scope.iter().map(|&place| counts[place]).sum();
    let names = scope.iter().filter(|&&place| counts[place] > 0).count();
    match rule {
        Rule::AtMost(quota) => members <= quota.count.into(),
        Rule::AtLeast(quota) => members >= quota.count.into(),
        Rule::Apart(_) => names <= 1,
        Rule::Together(_) => names == 0 || names == scope.len(),
    }
}
