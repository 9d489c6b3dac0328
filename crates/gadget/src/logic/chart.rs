//! The prime implicant chart: which rows each cube covers, as a problem for the cover solver.
//!
//! A row of one output that a cover needs is a *witness*. If every cube that holds one witness
//! holds another too, the other can be left out. Where most can, a [`Hunt`] finds the few that
//! matter.

use hardnut_budget::{Budget, Effort, Lease, Stop, unless_spent};
use hardnut_cover::Instance;

use super::cube::{Bits, Cube, Implicant, positions};
use super::hunt::Hunt;
use super::outputs::Outputs;

/// Up to this many inputs, a table with a place for each row is quick to fill.
pub(super) const MOST_INPUTS_OF_A_CHART: usize = 20;
/// The solver holds each pair of a cube and a witness a few times over.
const BYTES_PER_ENTRY: u64 = 16;
const BYTES_PER_WITNESS: u64 = 128;
/// The search for few witnesses may take this many steps for each entry of the full chart. That is
/// a small part of what the solver would spend on reading it.
const STEPS_PER_ENTRY_SAVED: u64 = 4;

/// Something that some cube of every cover must hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Witness {
    /// One row. For complete propagation it may also be a partial assignment.
    pub cube: Cube,
    pub output: usize,
}

impl Witness {
    pub fn as_implicant(self) -> Implicant {
        Implicant { cube: self.cube, outputs: 1 << self.output }
    }
}

/// Skill `i` of the instance is witness `i`. Candidate `i` is cube `i`, at a cost of 1.
pub(super) struct Chart {
    pub witnesses: Vec<Witness>,
    pub instance: Instance,
}

impl Chart {
    /// A whole chart: its covers are just the covers of the function. The `cubes` must have one,
    /// and the function at most [`MOST_INPUTS_OF_A_CHART`] inputs.
    ///
    /// If it would take more than `most_entries`, that is [`Stop::TableSize`].
    pub fn of(
        cubes: &[Implicant],
        most_entries: u64,
        outputs: &mut Outputs,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        budget.check()?;
        let inputs = outputs.inputs;
        let entries =
            |it: &Implicant| u64::from(it.outputs.count_ones()) << (inputs - it.cube.width());
        let steps =
            STEPS_PER_ENTRY_SAVED * cubes.iter().map(entries).sum::<u64>().min(most_entries);
        let effort = &mut Effort::limited(steps, budget);
        let hunted =
            Hunt::new(cubes, outputs, effort).and_then(|hunt| hunt.whole_chart(outputs, effort));
        match unless_spent(hunted)? {
            Some(draft) => draft.chart(),
            None => Self::tabulated(cubes, most_entries, outputs, budget),
        }
    }

    /// With every row that is needed.
    pub fn tabulated(
        cubes: &[Implicant],
        most_entries: u64,
        outputs: &Outputs,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let inputs = outputs.inputs;
        let mut meter = budget.meter();
        let mut lease = Lease::new(budget, (size_of::<(Bits, u32)>() << inputs) as u64)?;
        // For each row, the outputs that need it and the number of the first such witness.
        let mut table: Vec<(Bits, u32)> = vec![(0, 0); 1 << inputs];
        for (output, bounds) in outputs.bounds.iter().enumerate() {
            meter.spend(table.len() as u64)?;
            outputs.diagrams.for_each_path(bounds.needed, Cube::WHOLE, &mut |path| {
                path.rows(inputs).for_each(|row| table[row].0 |= 1 << output);
            });
        }
        let mut witnesses = Vec::new();
        for (row, (needing, first)) in (0..).zip(&mut table) {
            lease.grow(BYTES_PER_WITNESS * u64::from(needing.count_ones()))?;
            if witnesses.len() as u64 > most_entries {
                return Err(Stop::TableSize);
            }
            *first = witnesses.len() as u32;
            let cube = Cube::row(row, inputs);
            witnesses.extend(positions(*needing).map(|output| Witness { cube, output }));
        }
        let mut instance = Instance::with_needs(vec![1; witnesses.len()]);
        let mut held = Vec::new();
        let mut room = most_entries;
        for implicant in cubes {
            for (needing, first) in implicant.cube.rows(inputs).map(|row| table[row]) {
                let number = |output: usize| first + (needing & ((1 << output) - 1)).count_ones();
                positions(needing & implicant.outputs).for_each(|output| held.push(number(output)));
            }
            meter.spend(held.len() as u64 + (1 << (inputs - implicant.cube.width())))?;
            room = room.checked_sub(held.len() as u64).ok_or(Stop::TableSize)?;
            lease.grow(BYTES_PER_ENTRY * held.len() as u64)?;
            instance.add_candidate(1, held.drain(..)).map_err(|_| Stop::TableSize)?;
        }
        Ok(Self { witnesses, instance })
    }
}

/// A chart that grows by a witness at a time.
pub(super) struct Draft {
    witnesses: Vec<Witness>,
    /// For each cube, the witnesses that it holds.
    held: Vec<Vec<u32>>,
    lease: Lease,
}

impl Draft {
    pub fn new(cubes: usize, budget: &Budget) -> Self {
        Self { witnesses: Vec::new(), held: vec![Vec::new(); cubes], lease: Lease::empty(budget) }
    }

    pub fn witness_count(&self) -> usize {
        self.witnesses.len()
    }

    pub fn add(
        &mut self,
        witness: Witness,
        holders: impl Iterator<Item = usize>,
    ) -> Result<(), Stop> {
        let number = self.witnesses.len() as u32;
        self.witnesses.push(witness);
        let mut bytes = BYTES_PER_WITNESS;
        for holder in holders {
            self.held[holder].push(number);
            bytes += BYTES_PER_ENTRY;
        }
        self.lease.grow(bytes)
    }

    pub fn chart(&self) -> Result<Chart, Stop> {
        let mut instance = Instance::with_needs(vec![1; self.witnesses.len()]);
        for held in &self.held {
            instance.add_candidate(1, held.iter().copied()).map_err(|_| Stop::TableSize)?;
        }
        Ok(Chart { witnesses: self.witnesses.clone(), instance })
    }
}
