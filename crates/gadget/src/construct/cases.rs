//! Shannon's expansion: a target without structure, as cases that are narrow enough to shrink.

use hardnut_budget::Stop;

use super::Builder;
use crate::model::{Literal, Network, Relation};

/// The columns that are left in each case.
const CASE_ARITY: usize = 5;

impl Builder<'_> {
    /// How many cases [`by_cases`](Self::by_cases) would shrink, if it can take this target.
    pub fn cases(&self, target: &Relation) -> Option<usize> {
        (self.polymorphisms.is_trivial() && target.arity() > CASE_ARITY)
            .then(|| 1 << (target.arity() - CASE_ARITY))
    }

    /// Each case gets `steps` of shrinking.
    pub fn by_cases(&mut self, target: &Relation, steps: u64, seed: u64) -> Result<Network, Stop> {
        let mut network = Network::new(target.arity());
        let variable = target.arity() as u32 - 1;
        let mut waiting = Vec::from(
            [false, true]
                .map(|value| (target.with_last(value), Literal { variable, positive: !value })),
        );
        // Each relation must hold on the first columns, unless its excuse is true.
        while let Some((rest, excuse)) = waiting.pop() {
            let arity = rest.arity() as u32;
            let excusing = |relation: &Relation| {
                Relation::from_fn(relation.arity() + 1, |tuple| {
                    (tuple > relation.all_ones()) == excuse.positive
                        || relation.contains(tuple & relation.all_ones())
                })
            };
            if rest.arity() == CASE_ARITY {
                let case = excusing(&rest);
                let rough = self.network(&case)?;
                let inputs: Vec<_> = (0..arity).chain([excuse.variable]).collect();
                network.embed(&self.shrunk(rough, &case, steps, seed)?, &inputs);
                continue;
            }
            // The last column picks the half that has no excuse.
            let fork = excusing(&Relation::from_fn(3, |tuple| tuple >> (tuple >> 2) & 1 == 0));
            let block = self.block(&fork, |builder| builder.by_prime_clauses(&fork))?;
            let excuses = [network.fresh(), network.fresh()];
            network.embed(&block, &[excuses[0], excuses[1], arity - 1, excuse.variable]);
            for (value, variable) in [false, true].into_iter().zip(excuses) {
                waiting.push((rest.with_last(value), Literal { variable, positive: true }));
            }
        }
        Ok(network)
    }
}
