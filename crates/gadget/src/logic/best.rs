//! The best cover and the best bound so far, which outlive any limit that ends the work.

use hardnut_budget::{Budget, Stop};
use hardnut_cover::{Instance, Options, Solution};
use hardnut_proof::cover::Proof;

use super::chart::{Chart, Witness};
use super::cube::{Implicant, positions};
use super::outputs::Outputs;

/// Among covers of equal size, fewer literals are sought for this many steps. That settles what
/// anyone would work out by hand, and hardly delays a larger answer.
const STEPS_FOR_LITERALS: u64 = 10_000_000;
/// In a chart with more entries, those steps would not even get through presolving.
const MOST_ENTRIES_FOR_LITERALS: usize = 100_000;

/// Why no cover has fewer than `cubes` cubes.
#[derive(Clone, Debug)]
pub(super) struct Bound {
    pub cubes: usize,
    pub witnesses: Vec<Witness>,
    pub reason: Reason,
}

#[derive(Clone, Debug)]
pub(super) enum Reason {
    /// No implicant holds two of the witnesses.
    Apart,
    /// No fewer primes hold all of them. It has the cover solver's proof, if one was wanted.
    Chart(Option<Proof>),
}

pub(super) struct Best {
    pub cover: Vec<Implicant>,
    pub bound: Bound,
    /// Whether it is known that no cover with as few cubes has fewer literals.
    pub has_fewest_literals: bool,
}

impl Best {
    /// With the bound of one witness, if there is any.
    pub fn new(cover: Vec<Implicant>, witness: Option<Witness>) -> Self {
        let witnesses = Vec::from_iter(witness);
        let bound = Bound { cubes: witnesses.len(), witnesses, reason: Reason::Apart };
        Self { cover, bound, has_fewest_literals: false }
    }

    pub fn is_minimal(&self) -> bool {
        debug_assert!(self.bound.cubes <= self.cover.len());
        self.bound.cubes == self.cover.len()
    }

    pub fn offer(&mut self, cover: Vec<Implicant>) {
        if cover.len() <= self.cover.len() {
            self.cover = cover;
        }
    }

    pub fn raise(&mut self, bound: Bound) {
        if bound.cubes > self.bound.cubes {
            self.bound = bound;
        }
    }

    /// Takes the bound of a solution of a chart of all primes.
    pub fn raise_by(&mut self, solution: Solution, witnesses: Vec<Witness>) {
        let cubes = solution.lower_bound as usize;
        self.raise(Bound { cubes, witnesses, reason: Reason::Chart(solution.into_proof()) });
    }

    /// Searches the chart of all `primes` for the fewest. It fails only if a gap is left.
    pub fn search(
        &mut self,
        primes: &[Implicant],
        outputs: &mut Outputs,
        options: &Options,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let chart = Chart::of(primes, outputs, budget)?;
        let solution = hardnut_cover::solve(&chart.instance, options, budget);
        let stop = solution.stop;
        if let Some(team) = &solution.team {
            let mut members = team.members.clone();
            if team.cost == solution.lower_bound {
                self.has_fewest_literals = shorten(&mut members, primes, &chart.instance, budget);
            }
            self.offer(sparse(&members, primes, &chart, outputs));
        }
        self.raise_by(solution, chart.witnesses);
        stop.filter(|_| !self.is_minimal()).map_or(Ok(()), Err)
    }
}

/// Looks for as few `members` with fewer literals, and returns whether it has proved the fewest.
fn shorten(
    members: &mut Vec<usize>,
    primes: &[Implicant],
    chart: &Instance,
    budget: &Budget,
) -> bool {
    let width = |prime: usize| primes[prime].cube.width() as u64;
    let literals = |members: &[usize]| members.iter().copied().map(width).sum::<u64>();
    let shortest = (0..primes.len()).map(width).min();
    if members.iter().all(|&member| Some(width(member)) == shortest) {
        return true;
    }
    let entries: usize = (0..primes.len()).map(|prime| chart.skills(prime).len()).sum();
    if entries > MOST_ENTRIES_FOR_LITERALS {
        return false;
    }
    // One more cube then costs more than all the literals that it could save.
    let price = literals(members);
    let mut priced = chart.clone();
    if (0..primes.len()).any(|prime| priced.set_cost(prime, price + width(prime)).is_err()) {
        return false;
    }
    let options = Options::new().with_effort(STEPS_FOR_LITERALS);
    let solution = hardnut_cover::solve(&priced, &options, budget);
    if let Some(team) = solution.team
        && team.members.len() == members.len()
        && literals(&team.members) < literals(members)
    {
        *members = team.members;
    }
    price * members.len() as u64 + literals(members) == solution.lower_bound
}

/// The `members` of a cover of the chart of `cubes`, each serving only outputs that need it.
pub(super) fn sparse(
    members: &[usize],
    cubes: &[Implicant],
    chart: &Chart,
    outputs: &mut Outputs,
) -> Vec<Implicant> {
    let held_by = |member: usize| chart.instance.skills(member).iter().map(|&at| at as usize);
    let mut holders = vec![0u32; chart.witnesses.len()];
    members.iter().flat_map(|&member| held_by(member)).for_each(|witness| holders[witness] += 1);
    // The longest give up their outputs first, which leaves the shortest expressions.
    let mut members = members.to_vec();
    members.sort_by_key(|&member| std::cmp::Reverse(cubes[member].cube.width()));
    let mut cover = Vec::new();
    for member in members {
        let bit_of = |witness: usize| 1 << chart.witnesses[witness].output;
        let alone = held_by(member).filter(|&witness| holders[witness] == 1);
        let needing = alone.fold(0, |all, witness| all | bit_of(witness));
        let spared = held_by(member).filter(|&witness| bit_of(witness) & needing == 0);
        spared.for_each(|witness| holders[witness] -= 1);
        debug_assert!(positions(needing).all(|output| cubes[member].serves(output)));
        let implicant = Implicant { outputs: needing, ..cubes[member] };
        if needing == cubes[member].outputs {
            cover.push(implicant);
        } else if needing != 0 {
            cover.push(outputs.with_fewer_literals(implicant));
        }
    }
    cover
}
