//! The formats of benchmarks and contests, whose candidates and skills are numbered from 1.

mod headmaster;
mod orlib;
mod pace;

use hardnut_budget::{Budget, Meter, Stop, steps};
use hardnut_input::{Error, Line, message, quoted};

pub use headmaster::HeadmasterCases;
pub(super) use headmaster::read_case;
pub(super) use orlib::{read_by_columns, read_by_rows, read_either_layout};
pub(super) use pace::{read_gr, read_hgr};

use super::NamedInstance;
use super::names::Matching;
use crate::Instance;

const MAX_COUNT: u64 = Instance::MAX_COUNT as u64;
/// How many more candidates or skills a header may claim than the file has numbers.
const MAX_UNMENTIONED: u64 = 100_000;
/// Enough for a number to be a candidate or a skill of its own, with a name, every few times.
const BYTES_PER_NUMBER: u64 = 16;

/// Counts the numbers of a file against the budget.
struct Tally {
    file: String,
    meter: Meter,
    count: u64,
    most: u64,
}

impl Tally {
    fn new(file: &str, budget: &Budget) -> Self {
        let most = budget.memory_left() / BYTES_PER_NUMBER;
        Self { file: file.to_owned(), meter: budget.meter(), count: 0, most }
    }

    #[inline]
    fn add(&mut self, numbers: usize) -> Result<(), Error> {
        self.count += numbers as u64;
        if self.count > self.most {
            return Err(Error::stopped(&self.file, Stop::Memory));
        }
        self.spend(numbers as u64)
    }

    #[inline]
    fn spend(&mut self, steps: u64) -> Result<(), Error> {
        self.meter.spend(steps).map_err(|stop| Error::stopped(&self.file, stop))
    }

    /// A count from the header, once the rest of the file has borne it out.
    fn borne_out(&self, claim: u64, what: &str) -> Result<usize, Error> {
        if claim > self.count + MAX_UNMENTIONED {
            let cause =
                format!("the header claims {claim} {what}, far more than the file mentions");
            return Err(Error::invalid(&self.file, cause).at_line(1));
        }
        Ok(claim as usize)
    }
}

/// The holders of each skill, end to end.
#[derive(Default)]
struct Holders {
    candidates: Vec<u32>,
    ends: Vec<usize>,
}

impl Holders {
    fn end_skill(&mut self) {
        self.ends.push(self.candidates.len());
    }

    /// The instance with a candidate for each of `costs`, by a counting sort.
    fn into_instance(self, costs: &[u64], tally: &mut Tally) -> Result<Instance, Error> {
        let mut starts = vec![0; costs.len() + 1];
        self.candidates.iter().for_each(|&candidate| starts[candidate as usize + 1] += 1);
        (1..starts.len()).for_each(|candidate| starts[candidate] += starts[candidate - 1]);
        let mut skills = vec![0; self.candidates.len()];
        let mut next = starts.clone();
        let mut start = 0;
        for (skill, &end) in (0..).zip(&self.ends) {
            for &candidate in &self.candidates[start..end] {
                skills[next[candidate as usize]] = skill;
                next[candidate as usize] += 1;
            }
            tally.spend(steps::LOOKUP * (end - start) as u64)?;
            start = end;
        }
        let mut instance = Instance::with_needs(vec![1; self.ends.len()]);
        for (&cost, span) in costs.iter().zip(starts.windows(2)) {
            let added = instance.add_candidate(cost, skills[span[0]..span[1]].iter().copied());
            added.map_err(|error| Error::invalid(&tally.file, error))?;
        }
        Ok(instance)
    }
}

/// Names everything by its number, and says that the file was read as `format`.
fn problem_of(file: &str, instance: Instance, format: &str) -> NamedInstance {
    let candidates = instance.candidate_count();
    let skills = instance.skill_count();
    let names = |count| (1..=count).map(|number: usize| number.to_string()).collect();
    let mut problem =
        NamedInstance::named(file, instance, names(candidates), names(skills), Matching::Exact);
    problem.has_costs = true;
    problem.notes.push(message!("read {format}; candidates: {candidates}, skills: {skills}"));
    problem
}

/// A `word` of `line` as a whole number from `low` to `high`. Messages call it `what`.
#[inline]
fn number(line: &Line<'_>, word: &str, what: &str, low: u64, high: u64) -> Result<u64, Error> {
    word.parse().ok().filter(|number| (low..=high).contains(number)).ok_or_else(|| {
        line.invalid(format!("expected {what} from {low} to {high}, but found {}", quoted(word)))
    })
}
