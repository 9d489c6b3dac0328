//! Verifies that the witnesses take so many cubes.

use super::cube::Cube;
use super::primes::Prime;
use super::{Bounds, Checker, Flaw, Proof};
use crate::cover::{self, Candidate, Role, Skill};
use crate::{Rejection, Report, require};

/// With no more pairs of a prime and a witness than this, to test each is quicker than to sort.
const FEW_PAIRS: usize = 256;
/// The number of a witness in the list of a prime, with room to grow.
const BYTES_PER_ENTRY: u64 = 8;

/// Values of the inputs, and an output.
type Witness = (Cube, usize);

impl Checker<'_, '_> {
    /// No answer has fewer cubes than this. The `primes` are used only if the proof has a chart.
    pub(super) fn proved_bound(
        &mut self,
        proof: &Proof,
        outputs: &[Bounds],
        primes: &[Prime],
    ) -> Result<u64, Rejection> {
        // Where a prime clause is unit, a value is forced, and so some clause of a complete set
        // must be unit or false too. The chart shows that there is such a prime.
        let may_be_partial = self.problem.propagation_complete && proof.chart.is_some();
        let inputs = self.problem.inputs.len();
        let mut witnesses = Vec::new();
        for (text, output) in &proof.witnesses {
            let flaw = || Flaw::BadWitness(text.clone());
            let cube = Cube::parse(text, inputs).ok_or_else(flaw)?;
            let needed = outputs.get(*output).ok_or_else(flaw)?.needed;
            let is_row = cube.fixed.count_ones() as usize == inputs;
            require(may_be_partial || is_row && self.diagrams.covers(needed, cube)?, flaw)?;
            witnesses.push((cube, *output));
        }
        match &proof.chart {
            None => self.count_apart(&witnesses, outputs),
            Some(chart) => {
                let problem = self.chart(primes, &witnesses)?;
                cover::proved_bound(&problem, chart, self.diagrams.watch)
            }
        }
    }

    /// A cube with two witnesses contains the smallest such cube, and serves both outputs.
    fn count_apart(&mut self, witnesses: &[Witness], outputs: &[Bounds]) -> Result<u64, Rejection> {
        for (place, &(row, output)) in witnesses.iter().enumerate() {
            for &(other_row, other_output) in &witnesses[..place] {
                let both = row.within(!(row.ones ^ other_row.ones));
                let are_near = self.diagrams.covers(outputs[output].allowed, both)?
                    && self.diagrams.covers(outputs[other_output].allowed, both)?;
                require(!are_near, || Flaw::NotApart(self.spell(other_row), self.spell(row)))?;
            }
        }
        Ok(witnesses.len() as u64)
    }

    fn chart(
        &mut self,
        primes: &[Prime],
        witnesses: &[Witness],
    ) -> Result<cover::Problem, Rejection> {
        let mut chart =
            Chart { primes, witnesses, held: vec![Vec::new(); primes.len()], entries: 0 };
        let numbers = |count: usize| Vec::from_iter(0..count as u32);
        self.fill(&mut chart, &numbers(primes.len()), &numbers(witnesses.len()), 0)?;
        let mut is_held = vec![false; witnesses.len()];
        chart.held.iter().flatten().for_each(|&witness| is_held[witness as usize] = true);
        // A chart without any cover would bear out every bound.
        if let Some(unheld) = is_held.iter().position(|is_held| !is_held) {
            return Err(Flaw::BadWitness(self.spell(witnesses[unheld].0)).into());
        }
        let candidate = |mut skills: Vec<u32>| {
            skills.sort_unstable();
            Candidate { name: String::new(), cost: 1, role: Role::Optional, skills }
        };
        Ok(cover::Problem {
            decimals: 0,
            skills: vec![Skill { name: String::new(), need: 1 }; witnesses.len()],
            candidates: chart.held.into_iter().map(candidate).collect(),
        })
    }

    /// Notes which of these `primes` hold which of these `witnesses`.
    ///
    /// The witnesses are sorted by one input after another, from `level` on. That only spares the
    /// tests of primes with the opposite value.
    fn fill(
        &mut self,
        chart: &mut Chart<'_>,
        primes: &[u32],
        witnesses: &[u32],
        level: usize,
    ) -> Result<(), Rejection> {
        let pairs = primes.len() * witnesses.len();
        let input =
            self.diagrams.order.get(level).filter(|_| pairs > FEW_PAIRS && witnesses.len() > 1);
        let Some(&input) = input else {
            self.diagrams.watch.spend(pairs as u64)?;
            chart.test_each(primes, witnesses);
            return self.diagrams.watch.report(Report::Memory(BYTES_PER_ENTRY * chart.entries));
        };
        for value in [Some(0), Some(1), None] {
            self.diagrams.watch.spend((primes.len() + witnesses.len()) as u64)?;
            let has_value = |at: &&u32| chart.witnesses[**at as usize].0.value(input) == value;
            let witnesses: Vec<u32> = witnesses.iter().filter(has_value).copied().collect();
            let opposite = value.map(|value| 1 - value);
            let may_hold = |at: &&u32| {
                value.is_none() || chart.primes[**at as usize].0.value(input) != opposite
            };
            if !witnesses.is_empty() {
                let primes: Vec<u32> = primes.iter().filter(may_hold).copied().collect();
                self.fill(chart, &primes, &witnesses, level + 1)?;
            }
        }
        Ok(())
    }
}

struct Chart<'a> {
    primes: &'a [Prime],
    witnesses: &'a [Witness],
    /// For each prime, the witnesses that it is known to hold, and how many those are in all.
    held: Vec<Vec<u32>>,
    entries: u64,
}

impl Chart<'_> {
    fn test_each(&mut self, primes: &[u32], witnesses: &[u32]) {
        for &prime in primes {
            let (cube, outputs) = self.primes[prime as usize];
            for &witness in witnesses {
                let (known, output) = self.witnesses[witness as usize];
                if outputs >> output & 1 == 1 && cube.holds(known) {
                    self.held[prime as usize].push(witness);
                    self.entries += 1;
                }
            }
        }
    }
}
