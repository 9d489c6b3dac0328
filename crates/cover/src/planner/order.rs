//! The members of a team, in the order in which coverage comes soonest for the cost.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Placement, Plan, Question};

impl Question<'_> {
    /// The places of the members of `plan`, each with the share of the total weight that it and
    /// those before it hold. A need that is half met counts by half.
    ///
    /// Next always comes the member who adds most for their cost. The best order is NP-hard to
    /// find, and with needs of 1 the mean wait in this one is at most four times as long (Feige,
    /// Lovász and Tetali, 2004). A member is looked at again only when they come to the top.
    pub fn order(self, plan: &Plan) -> Vec<(usize, f64)> {
        let Self { instance, terms } = self;
        let mut lacking = instance.needs().to_vec();
        let gain = |member: &Placement, lacking: &[u32]| -> f64 {
            let useful =
                member.contributions(instance, terms).filter(|&(it, _)| lacking[it as usize] > 0);
            let worth = useful.map(|(skill, copies)| {
                let share = f64::from(copies.min(lacking[skill as usize]))
                    / f64::from(instance.need(skill));
                share * terms.weight(skill) as f64
            });
            worth.fold(0.0, |sum, worth| sum + worth)
        };
        // The bits of positive numbers are in their order. One who costs nothing comes first.
        let merit = |member: &Placement, gain: f64| {
            let cost = instance.cost(member.candidate) as f64 * f64::from(member.count);
            (gain / cost.max(f64::EPSILON.powi(4))).to_bits()
        };
        let offers = plan.members.iter().enumerate();
        let mut offers: BinaryHeap<_> = offers
            .map(|(place, member)| (merit(member, gain(member, &lacking)), Reverse(place)))
            .collect();
        let total = terms.total_weight(instance).max(1) as f64;
        let mut covered = 0.0;
        let mut order = Vec::new();
        while let Some((promised, Reverse(place))) = offers.pop() {
            let member = &plan.members[place];
            let gain = gain(member, &lacking);
            if merit(member, gain) < promised {
                offers.push((merit(member, gain), Reverse(place)));
                continue;
            }
            for (skill, copies) in member.contributions(instance, terms) {
                lacking[skill as usize] = lacking[skill as usize].saturating_sub(copies);
            }
            covered += gain;
            order.push((place, (covered / total).min(1.0)));
        }
        order
    }
}
