//! Applies the reductions, and adds up the bounds of the parts that they leave.

use std::collections::HashSet;

use super::remainder::Remainder;
use super::{Flaw, Part, Problem, Proof, Reduction, Role};
use crate::{Rejection, Report, Watch, require};

/// The matrix is held by rows and by columns, for the whole and for one part.
const BYTES_PER_ENTRY: usize = 20;
/// Each row and each column is a vector of its own.
const BYTES_PER_LINE: usize = 96;

/// Verifies the proof, and returns the cost below which it shows that there is no team.
pub(crate) fn proved_bound(
    problem: &Problem,
    proof: &Proof,
    watch: &mut Watch<'_>,
) -> Result<u64, Rejection> {
    let entries: usize = problem.candidates.iter().map(|one| one.skills.len()).sum();
    let extent = problem.candidates.len() + problem.skills.len();
    watch.report(Report::Memory((BYTES_PER_ENTRY * entries + BYTES_PER_LINE * extent) as u64))?;
    require(proof.scale > 0 || proof.parts.is_empty(), || Flaw::ZeroScale)?;
    // Every team pays for the required candidates, and a whole number of units for the others.
    let unit = problem.with_role(Role::Optional).map(|one| one.cost).fold(0, gcd).max(1);
    let required: u64 = problem.with_role(Role::Required).map(|one| one.cost).sum();
    let whole = Remainder::whole(problem, unit, watch)?;
    let units = whole.divide(&proof.reductions, &proof.parts, proof.scale, watch)?;
    Ok(units.checked_mul(unit).and_then(|cost| cost.checked_add(required)).ok_or(Flaw::TooLarge)?)
}

fn gcd(mut a: u64, mut b: u64) -> u64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

impl Remainder {
    /// The units that every team costs at least.
    ///
    /// No candidate is in two parts, so a team pays for each part separately, and their bounds add.
    /// To leave a skill out of all parts only drops a need, which cannot raise the least cost.
    pub(super) fn divide(
        mut self,
        reductions: &[Reduction],
        parts: &[Part],
        scale: u32,
        watch: &mut Watch<'_>,
    ) -> Result<u64, Rejection> {
        for reduction in reductions {
            self.reduce(reduction, watch)?;
        }
        let mut bound = self.paid;
        let mut in_a_part = HashSet::new();
        for part in parts {
            let root = self.restricted_to(&part.skills, watch)?;
            for candidate in root.members.iter().map(|member| member.candidate) {
                require(in_a_part.insert(candidate), || Flaw::SharedCandidate(candidate))?;
            }
            root.check_tree(part, scale, watch)?;
            bound = bound.checked_add(part.bound).ok_or(Flaw::TooLarge)?;
        }
        Ok(bound)
    }

    fn reduce(&mut self, reduction: &Reduction, watch: &mut Watch<'_>) -> Result<(), Rejection> {
        match reduction {
            Reduction::Take(candidate) => {
                let member = self.free_member(*candidate)?;
                require(self.members[member].cost == 0, || Flaw::NotGratis(*candidate))?;
                self.settle(member, true);
            }
            Reduction::Force(skill) => {
                let row = self.row(*skill)?;
                let holders = self.free_holders(row, watch)?;
                // With fewer holders than that there is no team, and then every bound is true.
                let forced = holders.len() as i64 <= self.unmet[row].max(0);
                require(forced, || Flaw::NotForced(*skill))?;
                holders.into_iter().for_each(|holder| self.settle(holder, true));
            }
            Reduction::Ignore(skills) => {
                for &skill in skills {
                    let row = self.row(skill)?;
                    self.unmet[row] = 0;
                }
            }
            Reduction::Drop { candidate, substitutes } => {
                self.check_dominated(*candidate, substitutes, watch)?;
                self.settle(self.free_member(*candidate)?, false);
            }
        }
        Ok(())
    }

    /// A team that has all of the substitutes does not need the candidate, and any other team can
    /// take a missing substitute instead.
    fn check_dominated(
        &self,
        candidate: u32,
        substitutes: &[u32],
        watch: &mut Watch<'_>,
    ) -> Result<(), Rejection> {
        let dropped = &self.members[self.free_member(candidate)?];
        let unmet = || dropped.rows.iter().filter(|&&row| self.unmet[row as usize] > 0);
        watch.spend(dropped.rows.len() as u64)?;
        let enough = unmet().all(|&row| self.unmet[row as usize] <= substitutes.len() as i64);
        let distinct = substitutes.is_sorted_by(|a, b| a < b) && !substitutes.contains(&candidate);
        require(enough && distinct, || Flaw::NotDominated(candidate))?;
        for &substitute in substitutes {
            watch.spend(dropped.rows.len() as u64)?;
            let substitute = &self.members[self.free_member(substitute)?];
            let able = unmet().all(|row| substitute.rows.binary_search(row).is_ok());
            require(able && substitute.cost <= dropped.cost, || Flaw::NotDominated(candidate))?;
        }
        Ok(())
    }
}
