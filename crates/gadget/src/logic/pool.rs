//! A good cover and an honest bound, where the primes are too many to list.
//!
//! The cover solver chooses among a *pool* of primes. The witnesses that one cube of its choice
//! alone holds are all that this cube must keep. So new primes grow from just those, towards the
//! witnesses of other cubes, and join the pool for the next round. That is the reduce and expand of
//! Espresso, except that no prime is forgotten and the choice is made by the solver.

use fastrand::Rng;
use hardnut_budget::{Budget, Meter, Stop};
use hardnut_cover::Options;

use super::best::{Best, Bound, Reason, sparse};
use super::chart::{Chart, Witness};
use super::cube::Implicant;
use super::outputs::Outputs;

/// The search of one pool, which can prove nothing, gets this many steps.
const STEPS_PER_ROUND: u64 = 100_000_000;
/// It ends after so many rounds in a row without a smaller cover.
const PATIENCE: usize = 8;
/// A cube tries to take in at most this many others, so that a round is linear in a large cover.
const MOST_PARTNERS: usize = 200;
/// Only so many of the hardest witnesses are tried for the bound, since each pair is tested.
const MOST_WITNESSES_TRIED: usize = 5000;
/// The work of asking whether an implicant is allowed.
const STEPS_PER_TEST: u64 = 200;

/// Improves `best`, beginning with its cover and the `given` implicants, which need not be allowed.
///
/// A gap that is left at its end is no failure.
pub(super) fn improve(
    best: &mut Best,
    given: impl Iterator<Item = Implicant>,
    outputs: &mut Outputs,
    budget: &Budget,
) -> Result<(), Stop> {
    let mut pool = Pool { outputs, rng: Rng::with_seed(0), meter: budget.meter() };
    let mut primes = Vec::new();
    for seed in best.cover.iter().copied().chain(given) {
        if pool.allow(seed)? {
            primes.push(pool.prime_over(seed)?);
        }
    }
    let mut idle_rounds = 0;
    while idle_rounds < PATIENCE && !best.is_minimal() {
        primes.sort_unstable();
        primes.dedup();
        let chart = Chart::of(&primes, pool.outputs, budget)?;
        let options = Options::new().with_effort(STEPS_PER_ROUND);
        let solution = hardnut_cover::solve(&chart.instance, &options, budget);
        let Some(team) = solution.team else { return solution.stop.map_or(Ok(()), Err) };
        idle_rounds = if team.members.len() < best.cover.len() { 0 } else { idle_rounds + 1 };
        best.offer(sparse(&team.members, &primes, &chart, pool.outputs));
        let witnesses = pool.apart(&chart)?;
        best.raise(Bound { cubes: witnesses.len(), witnesses, reason: Reason::Apart });
        budget.report(format!("best {}, lower bound {}", best.cover.len(), best.bound.cubes), None);
        let cores = cores(&team.members, &chart);
        for &core in &cores {
            primes.push(pool.grown(core, &cores)?);
        }
    }
    Ok(())
}

/// For each member, the smallest implicant with the witnesses that no other member holds.
fn cores(members: &[usize], chart: &Chart) -> Vec<Implicant> {
    let mut holders = vec![0u32; chart.witnesses.len()];
    let held_by = |&member: &usize| chart.instance.skills(member).iter().map(|&at| at as usize);
    members.iter().flat_map(held_by).for_each(|witness| holders[witness] += 1);
    let core = |member| {
        let own = held_by(member).filter(|&witness| holders[witness] == 1);
        own.map(|witness| chart.witnesses[witness].as_implicant()).reduce(span)
    };
    members.iter().filter_map(core).collect()
}

fn span(one: Implicant, other: Implicant) -> Implicant {
    Implicant { cube: one.cube.span(other.cube), outputs: one.outputs | other.outputs }
}

struct Pool<'a> {
    outputs: &'a mut Outputs,
    rng: Rng,
    meter: Meter,
}

impl Pool<'_> {
    fn allow(&mut self, implicant: Implicant) -> Result<bool, Stop> {
        self.meter.spend(STEPS_PER_TEST)?;
        Ok(self.outputs.allow(implicant))
    }

    /// A prime that contains an allowed implicant.
    fn prime_over(&mut self, seed: Implicant) -> Result<Implicant, Stop> {
        self.meter
            .spend(STEPS_PER_TEST * (seed.cube.width() + self.outputs.bounds.len()) as u64)?;
        let larger = self.outputs.with_fewer_literals(seed);
        Ok(self.outputs.with_all_outputs(larger.cube))
    }

    /// A prime that contains `core`, and as many of the `others` as chance allows.
    fn grown(&mut self, mut core: Implicant, others: &[Implicant]) -> Result<Implicant, Stop> {
        for &other in self.rng.choose_multiple(others, MOST_PARTNERS) {
            if self.allow(span(core, other))? {
                core = span(core, other);
            }
        }
        self.prime_over(core)
    }

    /// Witnesses of which no two lie in one implicant. Those with few holders are the likeliest.
    fn apart(&mut self, chart: &Chart) -> Result<Vec<Witness>, Stop> {
        let holders = chart.instance.available();
        let mut hardest_first = Vec::from_iter(0..chart.witnesses.len());
        hardest_first.sort_by_key(|&witness| holders[witness]);
        hardest_first.truncate(MOST_WITNESSES_TRIED);
        let mut apart: Vec<Witness> = Vec::new();
        for witness in hardest_first.into_iter().map(|at| chart.witnesses[at]) {
            self.meter.spend(STEPS_PER_TEST * apart.len() as u64)?;
            let is_near = |other: &Witness| {
                self.outputs.allow(span(witness.as_implicant(), other.as_implicant()))
            };
            if !apart.iter().any(is_near) {
                apart.push(witness);
            }
        }
        Ok(apart)
    }
}
