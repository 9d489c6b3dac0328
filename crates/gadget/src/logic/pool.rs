//! A good cover and an honest bound, without listing the primes.
//!
//! The cover solver chooses among a *pool* of primes. The witnesses that one cube of its choice
//! alone holds are all that this cube must keep. So new primes grow from just those, towards the
//! witnesses of other cubes, and join the pool for the next round. That is the reduce and expand of
//! Espresso, except that no prime is forgotten and the choice is made by the solver.

use fastrand::Rng;
use hardnut_budget::{Budget, Meter, Stop};
use hardnut_cover::Options;

use super::best::{Best, Bound, Reason};
use super::chart::{Chart, Witness};
use super::cube::{Implicant, positions};
use super::hunt::Hunt;
use super::outputs::Outputs;

/// The search of one pool, which can prove nothing, gets this many steps.
const STEPS_PER_ROUND: u64 = 30_000_000;
/// A cube tries to take in this many others, the nearest first. Farther ones hardly ever fit.
const MOST_PARTNERS: usize = 50;
/// They are sought among at most this many, so that a round is linear in a large cover.
const MOST_COMPARED: usize = 2000;
/// Chance adds up to this much to a distance, so that the same cover can grow in other ways.
const NOISE: u32 = 4;
/// Only so many of the hardest witnesses are tried for the bound, since each pair is tested.
const MOST_WITNESSES_TRIED: usize = 5000;
/// The work of asking whether an implicant is allowed.
const STEPS_PER_TEST: u64 = 200;
/// The work of measuring the distance to a partner, and of sorting it.
const STEPS_PER_PARTNER: u64 = 30;

pub(super) struct Pool {
    primes: Vec<Implicant>,
    /// The rows that have mattered so far.
    pub witnesses: Vec<Witness>,
    rounds: usize,
    rng: Rng,
    meter: Meter,
}

impl Pool {
    /// With a prime over each of the `seeds` that is allowed. Those must have a cover among them.
    pub fn new(
        seeds: impl Iterator<Item = Implicant>,
        outputs: &mut Outputs,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let mut pool = Self {
            primes: Vec::new(),
            witnesses: Vec::new(),
            rounds: 0,
            rng: Rng::with_seed(0),
            meter: budget.meter(),
        };
        for seed in seeds {
            if outputs.allow(seed) {
                pool.add_prime_over(seed, outputs)?;
            }
        }
        Ok(pool)
    }

    /// Improves `best`, until it is minimal or `patience` rounds in a row have taught nothing.
    pub fn improve(
        &mut self,
        best: &mut Best,
        patience: usize,
        outputs: &mut Outputs,
    ) -> Result<(), Stop> {
        let budget = &self.meter.budget().clone();
        let mut idle_rounds = 0;
        while idle_rounds < patience && !best.is_minimal() {
            self.rounds += 1;
            let size = best.cover.len();
            let (chosen, chart) = self.choose(outputs, budget)?;
            best.offer(chosen.iter().map(|&at| self.primes[at]).collect());
            best.report(budget);
            let has_learnt =
                best.cover.len() < size || chart.witnesses.len() > self.witnesses.len();
            idle_rounds = if has_learnt { 0 } else { idle_rounds + 1 };
            // The bound is dear, so it is renewed ever more seldom.
            if self.rounds.is_power_of_two() || idle_rounds.is_power_of_two() {
                let witnesses = self.apart(&chart, outputs)?;
                best.raise(Bound { cubes: witnesses.len(), witnesses, reason: Reason::Apart });
            }
            let cores = cores(&chosen, &chart);
            cores.iter().try_for_each(|&core| self.grow(core, &cores, outputs))?;
            self.witnesses = chart.witnesses;
        }
        Ok(())
    }

    /// A cover from the pool, and the chart of the earlier witnesses and of those that it took.
    fn choose(
        &mut self,
        outputs: &mut Outputs,
        budget: &Budget,
    ) -> Result<(Vec<usize>, Chart), Stop> {
        self.primes.sort_unstable();
        self.primes.dedup();
        // The solver then picks another of the equally good covers, from which other primes grow.
        self.rng.shuffle(&mut self.primes);
        let hunt = Hunt::of(&self.primes, outputs, budget)?;
        let mut draft = hunt.chart_from(&self.witnesses, outputs, budget)?;
        let options = Options::new().with_effort(STEPS_PER_ROUND);
        let solution = hardnut_cover::solve(&draft.chart()?.instance, &options, budget);
        solution.stop.map_or(Ok(()), Err)?;
        let mut chosen = solution.team.map(|team| team.members).unwrap_or_default();
        hunt.complete(&mut chosen, &mut draft, outputs, budget)?;
        Ok((chosen, draft.chart()?))
    }

    /// Adds a prime that contains `core`, and as many of the `others` as fit.
    fn grow(
        &mut self,
        mut core: Implicant,
        others: &[Implicant],
        outputs: &mut Outputs,
    ) -> Result<(), Stop> {
        let mut partners = self.rng.choose_multiple(others, MOST_COMPARED);
        self.meter.spend(
            STEPS_PER_TEST * MOST_PARTNERS as u64 + STEPS_PER_PARTNER * partners.len() as u64,
        )?;
        partners.sort_by_cached_key(|&&other| distance(core, other) + self.rng.u32(..=NOISE));
        for &other in partners.into_iter().take(MOST_PARTNERS) {
            if outputs.allow(core.span(other)) {
                core = core.span(other);
            }
        }
        self.add_prime_over(core, outputs)
    }

    /// Chance decides whether outputs or rows come first, and which literals go.
    fn add_prime_over(&mut self, mut seed: Implicant, outputs: &mut Outputs) -> Result<(), Stop> {
        self.meter.spend(STEPS_PER_TEST * (seed.cube.width() + 2 * outputs.bounds.len()) as u64)?;
        if self.rng.bool() {
            seed = outputs.with_all_outputs(seed.cube);
        }
        let mut inputs = Vec::from_iter(positions(seed.cube.fixed));
        self.rng.shuffle(&mut inputs);
        let larger = outputs.with_fewer_literals(seed, inputs);
        self.primes.push(outputs.with_all_outputs(larger.cube));
        Ok(())
    }

    /// Witnesses of which no two lie in one implicant. Those with few holders are the likeliest.
    fn apart(&mut self, chart: &Chart, outputs: &mut Outputs) -> Result<Vec<Witness>, Stop> {
        let holders = chart.instance.available();
        let mut hardest_first = Vec::from_iter(0..chart.witnesses.len());
        hardest_first.sort_by_key(|&witness| holders[witness]);
        hardest_first.truncate(MOST_WITNESSES_TRIED);
        let mut apart: Vec<Witness> = Vec::new();
        for witness in hardest_first.into_iter().map(|at| chart.witnesses[at]) {
            self.meter.spend(STEPS_PER_TEST * apart.len() as u64)?;
            let is_near =
                |other: &Witness| outputs.allow(witness.as_implicant().span(other.as_implicant()));
            if !apart.iter().any(is_near) {
                apart.push(witness);
            }
        }
        Ok(apart)
    }
}

/// For each member, the smallest implicant with the witnesses that no other member holds.
fn cores(members: &[usize], chart: &Chart) -> Vec<Implicant> {
    let mut holders = vec![0u32; chart.witnesses.len()];
    let held_by = |&member: &usize| chart.instance.skills(member).iter().map(|&at| at as usize);
    members.iter().flat_map(held_by).for_each(|witness| holders[witness] += 1);
    let core = |member| {
        let own = held_by(member).filter(|&witness| holders[witness] == 1);
        own.map(|witness| chart.witnesses[witness].as_implicant()).reduce(Implicant::span)
    };
    members.iter().filter_map(core).collect()
}

/// How many literals `core` must lose and how many outputs it must gain, to contain the `other`.
fn distance(core: Implicant, other: Implicant) -> u32 {
    let both = core.span(other);
    (core.cube.fixed ^ both.cube.fixed).count_ones() + (core.outputs ^ both.outputs).count_ones()
}
