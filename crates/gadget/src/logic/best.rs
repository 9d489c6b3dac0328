//! The best cover and the best bound so far, which outlive any limit that ends the work.

use hardnut_budget::{Budget, Stop};
use hardnut_cover::{Instance, Options, Solution};
use hardnut_proof::cover::Proof;

use super::chart::{Chart, Draft, Witness};
use super::cube::Implicant;

/// While witnesses are still missing, a search gets this many steps; it is not worth finishing.
const FIRST_EFFORT: u64 = 5_000_000;
/// When its cover lacks only a proof, the next search gets this many times as many.
const GROWTH_OF_EFFORT: u64 = 4;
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

    pub fn report(&self, budget: &Budget) {
        budget.report(format!("best {}, lower bound {}", self.cover.len(), self.bound.cubes), None);
    }

    /// Takes the bound of a solution of a chart of all primes, and fails if that was cut short.
    fn raise_by(&mut self, solution: Solution, witnesses: Vec<Witness>) -> Result<(), Stop> {
        let stop = solution.stop;
        let cubes = solution.lower_bound as usize;
        self.raise(Bound { cubes, witnesses, reason: Reason::Chart(solution.into_proof()) });
        stop.map_or(Ok(()), Err)
    }

    /// Searches a whole chart of all `primes` for the fewest.
    pub fn search(
        &mut self,
        primes: &[Implicant],
        chart: Chart,
        options: &Options,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let solution = hardnut_cover::solve(&chart.instance, options, budget);
        if let Some(team) = &solution.team {
            let mut members = team.members.clone();
            if team.cost == solution.lower_bound {
                self.has_fewest_literals = shorten(&mut members, primes, &chart.instance, budget);
            }
            self.offer(members.iter().map(|&member| primes[member]).collect());
        }
        self.raise_by(solution, chart.witnesses)
    }

    /// Searches a chart of all primes that gets its witnesses as they are found to be missed.
    ///
    /// Given some primes, `complete` returns a cover, and adds to the chart witnesses that those
    /// primes miss, unless they are a cover themselves. Any chart gives a bound.
    pub fn search_lazily(
        &mut self,
        mut draft: Draft,
        options: &Options,
        budget: &Budget,
        mut complete: impl FnMut(Vec<usize>, &mut Draft) -> Result<Vec<Implicant>, Stop>,
    ) -> Result<(), Stop> {
        let mut effort = FIRST_EFFORT;
        while !self.is_minimal() {
            let Chart { witnesses, instance } = draft.chart()?;
            let solution =
                hardnut_cover::solve(&instance, &options.clone().with_effort(effort), budget);
            let chosen = solution.team.clone().map(|team| team.members).unwrap_or_default();
            self.raise_by(solution, witnesses)?;
            self.report(budget);
            if self.is_minimal() {
                break;
            }
            self.offer(complete(chosen, &mut draft)?);
            if draft.witness_count() == instance.skill_count() {
                effort = effort.saturating_mul(GROWTH_OF_EFFORT);
            }
        }
        Ok(())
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
