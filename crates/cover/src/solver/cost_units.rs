//! The change of scale between an instance's costs and the solver's.

use hardnut_proof::cover::Decimal;

use super::problem::Selection;
use crate::arithmetic::common_divisor;
use crate::{Instance, Role, Team};

/// Turns the solver's covers back into the instance's teams.
///
/// The solver leaves out the required candidates, and counts in the largest unit that divides the
/// other costs, since it can then round every bound up to a whole unit.
pub(super) struct CostUnits<'a> {
    instance: &'a Instance,
    /// The candidates who are in every team, and what they cost together.
    required: Vec<usize>,
    required_cost: u64,
    /// The greatest common divisor of the optional candidates' costs, or 1 if all are zero.
    unit: u64,
}

impl<'a> CostUnits<'a> {
    pub(super) fn new(instance: &'a Instance) -> Self {
        let with_role =
            |role| (0..instance.candidate_count()).filter(move |&one| instance.role(one) == role);
        let cost = |candidate| instance.cost(candidate);
        Self {
            instance,
            required: with_role(Role::Required).collect(),
            required_cost: with_role(Role::Required).map(cost).sum(),
            unit: with_role(Role::Optional).map(cost).fold(0, common_divisor).max(1),
        }
    }

    pub(super) fn unit(&self) -> u64 {
        self.unit
    }

    /// What a team costs whose optional members cost this many units.
    pub(super) fn cost(&self, units: u64) -> u64 {
        self.required_cost + units * self.unit
    }

    /// The fewest units with which a team costs `cost` or more.
    pub(super) fn units(&self, cost: u64) -> u64 {
        cost.saturating_sub(self.required_cost).div_ceil(self.unit)
    }

    /// The optional members of a team.
    pub(super) fn cover(&self, team: &Team) -> Selection {
        let optional =
            team.members.iter().filter(|&&one| self.instance.role(one) == Role::Optional);
        Selection {
            cost: self.units(team.cost),
            candidates: optional.map(|&one| one as u32).collect(),
        }
    }

    /// A cover, with the required candidates.
    pub(super) fn team(&self, cover: &Selection) -> Team {
        let mut members = self.required.clone();
        members.extend(cover.candidates.iter().map(|&candidate| candidate as usize));
        members.sort_unstable();
        Team { cost: self.cost(cover.cost), members }
    }

    /// The cover in ascending order, without the members that it can spare.
    ///
    /// It panics if a need is not met, so that no fault of the solver can become a wrong answer.
    pub(super) fn minimal(&self, mut cover: Selection) -> Selection {
        let instance = self.instance;
        let mut spare: Vec<i64> = instance.needs().iter().map(|&need| -i64::from(need)).collect();
        for member in self.team(&cover).members {
            instance.skills(member).iter().for_each(|&skill| spare[skill as usize] += 1);
        }
        assert!(spare.iter().all(|&spare| spare >= 0), "the solver's team leaves a need unmet");
        // The dearest are the first to go.
        cover.candidates.sort_by_key(|&one| std::cmp::Reverse((instance.cost(one as usize), one)));
        cover.candidates.retain(|&member| {
            let skills = instance.skills(member as usize);
            let is_spare = skills.iter().all(|&skill| spare[skill as usize] > 0);
            if is_spare {
                skills.iter().for_each(|&skill| spare[skill as usize] -= 1);
                cover.cost -= instance.cost(member as usize) / self.unit;
            }
            !is_spare
        });
        cover.candidates.sort_unstable();
        cover
    }

    /// The line that tells a watcher how far apart the bound and the best cover are.
    pub(super) fn progress(&self, bound: u64, best: u64, decimals: u32) -> String {
        let bound = self.cost(bound);
        let best = self.cost(best);
        let gap = 100.0 * (best - bound) as f64 / best.max(1) as f64;
        let [bound, best] = [bound, best].map(|cost| Decimal::new(cost, decimals));
        format!("best {best}, lower bound {bound}, gap {gap:.2}%")
    }
}
