//! Walks the branch tree of one part.
//!
//! A branch splits the teams into those with a candidate and those without, so the bound holds at
//! the root if it holds at every leaf. All arithmetic is in integers, with costs times the scale.

use super::groups::Graph;
use super::remainder::Remainder;
use super::{Flaw, Multipliers, Part, Record};
use crate::{Rejection, Watch, require};

/// What some multipliers show, times the scale.
struct Relaxation {
    bound: i128,
    /// Each free member and its reduced cost.
    reduced: Vec<(usize, i128)>,
}

impl Remainder {
    /// Verifies that every team of the part costs at least its bound.
    pub(super) fn check_tree(
        mut self,
        part: &Part,
        scale: u32,
        watch: &mut Watch<'_>,
    ) -> Result<(), Rejection> {
        // Costs are whole numbers, so to exceed this is to reach `cost`.
        let just_below = |cost: u64| i128::from(scale) * (i128::from(cost) - 1);
        // The branches whose second side is still to come, each with how many were settled before.
        let mut pending = Vec::new();
        let has_groups = part.tree.iter().any(|record| matches!(record, Record::Groups(_)));
        let graph = if has_groups { Graph::of(&self, watch)? } else { Graph::default() };
        for (index, record) in part.tree.iter().enumerate() {
            match record {
                Record::Branch(candidate) => {
                    let member = self.free_member(*candidate)?;
                    pending.push((member, self.settled_count()));
                    self.settle(member, true);
                    continue;
                }
                Record::Fix { cutoff, multipliers } => {
                    require(*cutoff >= part.bound, || Flaw::LowCutoff(*cutoff))?;
                    let relaxation = self.relax(multipliers, scale, watch)?;
                    self.fix(&relaxation, just_below(*cutoff));
                    continue;
                }
                Record::Close(multipliers) => {
                    let bound = self.relax(multipliers, scale, watch)?.bound;
                    require(bound > just_below(part.bound), || Flaw::WeakBound(index))?;
                }
                Record::Short(skill) => {
                    let row = self.row(*skill)?;
                    let holders = self.free_holders(row, watch)?.len() as i64;
                    require(holders < self.unmet[row], || Flaw::NotShort(*skill))?;
                }
                Record::Divide { reductions, parts } => {
                    // The copy starts with nothing paid, so what has been paid here is added.
                    let rest = self.restricted_to(&part.skills, watch)?;
                    let bound = rest.divide(reductions, parts, scale, watch)?;
                    let reaches = bound.saturating_add(self.paid) >= part.bound;
                    require(reaches, || Flaw::WeakBound(index))?;
                }
                Record::Cores(steps) => {
                    let rest = self.restricted_to(&part.skills, watch)?;
                    let bound = rest.bound_by_cores(steps, watch)?;
                    let reaches = bound.saturating_add(self.paid) >= part.bound;
                    require(reaches, || Flaw::WeakBound(index))?;
                }
                Record::Groups(labels) => {
                    let bound = graph.bound(&self, labels, watch)?;
                    require(bound >= part.bound, || Flaw::WeakBound(index))?;
                }
                Record::Exhaust => {
                    let rest = self.restricted_to(&part.skills, watch)?;
                    let is_beaten =
                        rest.has_team_below(part.bound.saturating_sub(self.paid), watch)?;
                    require(!is_beaten, || Flaw::WeakBound(index))?;
                }
            }
            // A leaf is done. The next record belongs to the second side of the latest branch.
            let Some((member, settled)) = pending.pop() else {
                return Ok(require(index + 1 == part.tree.len(), || Flaw::SurplusRecord)?);
            };
            self.undo_to(settled);
            self.settle(member, false);
        }
        Err(Flaw::OpenNode.into())
    }

    /// The Lagrangian bound of these multipliers, by weak duality.
    ///
    /// Let x be 1 for the free members that a team takes, and b the unmet needs, or 0 where they
    /// are met. The team has at least b holders of each skill, and no multiplier y is negative. So
    /// besides what has been paid, it costs
    ///
    /// ```text
    /// Σ cost·x  ≥  Σ cost·x − Σ y·(holders − b)  =  Σ y·b + Σ r·x  ≥  Σ y·b + Σ min(r, 0)
    /// ```
    ///
    /// where the reduced cost r of a member is its cost less the y of its skills. That holds for
    /// any y, so it does not matter how the solver found them.
    ///
    /// Each product has one factor below 2^32 and one below 2^64, so it is below 2^96, and so is
    /// the size of each r. The sum for the bound is checked.
    fn relax(
        &self,
        multipliers: &Multipliers,
        scale: u32,
        watch: &mut Watch<'_>,
    ) -> Result<Relaxation, Rejection> {
        watch.spend((self.members.len() + self.unmet.len()) as u64)?;
        let scale = i128::from(scale);
        let mut bound = scale * i128::from(self.paid);
        let mut duals = vec![0; self.unmet.len()];
        for &(skill, dual) in multipliers {
            let row = self.row(skill)?;
            require(duals[row] == 0, || Flaw::MisplacedSkill(skill))?;
            duals[row] = dual;
            let worth = i128::from(dual) * i128::from(self.unmet[row].max(0));
            bound = bound.checked_add(worth).ok_or(Flaw::TooLarge)?;
        }
        let mut reduced = Vec::new();
        for (index, member) in self.members.iter().enumerate().filter(|(_, member)| member.free) {
            watch.spend(member.rows.len() as u64)?;
            // Fewer than 2^32 terms below 2^64 cannot overflow.
            let worth: i128 = member.rows.iter().map(|&row| i128::from(duals[row as usize])).sum();
            let cost = scale * i128::from(member.cost) - worth;
            bound = bound.checked_add(cost.min(0)).ok_or(Flaw::TooLarge)?;
            reduced.push((index, cost));
        }
        Ok(Relaxation { bound, reduced })
    }

    /// To go against the sign of a reduced cost raises the bound by its size.
    ///
    /// That is reduced-cost fixing: where it takes the bound above `ceiling`, the teams that choose
    /// so cost enough already, and only the other choice is left to check. Each member is judged
    /// against the same bound, so all can be settled at once.
    fn fix(&mut self, relaxation: &Relaxation, ceiling: i128) {
        for &(member, cost) in &relaxation.reduced {
            if relaxation.bound > ceiling - cost.abs() {
                self.settle(member, cost < 0);
            }
        }
    }
}
