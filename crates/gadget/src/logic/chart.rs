//! The prime implicant chart: which rows each cube covers, as a problem for the cover solver.
//!
//! A row of one output that a cover needs is a *witness*. If every cube that holds one witness holds
//! another too, the other can be left out. In a function of many inputs nearly all can, so there the
//! witnesses are searched for, and never listed in full.

use hardnut_budget::{Budget, Effort, Lease, Stop, TurnEnd, unless_spent};
use hardnut_cover::Instance;

use super::cube::{Bits, Cube, Implicant, positions};
use super::diagrams::{Diagram, Diagrams};
use super::index::CubeIndex;
use super::outputs::Outputs;

/// Up to this many inputs, a table with a place for each row is quick to fill.
const MOST_INPUTS_OF_A_TABLE: usize = 20;
/// The solver holds each pair of a cube and a witness a few times over.
const BYTES_PER_ENTRY: u64 = 32;
const BYTES_PER_WITNESS: u64 = 200;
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
    /// A chart whose covers are just the covers of the function. The `cubes` must have one.
    pub fn of(cubes: &[Implicant], outputs: &mut Outputs, budget: &Budget) -> Result<Self, Stop> {
        budget.check()?;
        let inputs = outputs.inputs;
        let entries =
            |one: &Implicant| u64::from(one.outputs.count_ones()) << (inputs - one.cube.width());
        let most_steps = match inputs <= MOST_INPUTS_OF_A_TABLE {
            true => STEPS_PER_ENTRY_SAVED * cubes.iter().map(entries).sum::<u64>(),
            false => u64::MAX,
        };
        let searched = Self::searched(cubes, outputs, &mut Effort::limited(most_steps, budget));
        unless_spent(searched)?.map_or_else(|| Self::tabulated(cubes, outputs, budget), Ok)
    }

    /// With every row that is needed.
    pub fn tabulated(
        cubes: &[Implicant],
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
            *first = witnesses.len() as u32;
            let cube = Cube::row(row, inputs);
            witnesses.extend(positions(*needing).map(|output| Witness { cube, output }));
        }
        let mut instance = Instance::with_needs(vec![1; witnesses.len()]);
        let mut held = Vec::new();
        for implicant in cubes {
            for (needing, first) in implicant.cube.rows(inputs).map(|row| table[row]) {
                let number = |output: usize| first + (needing & ((1 << output) - 1)).count_ones();
                positions(needing & implicant.outputs).for_each(|output| held.push(number(output)));
            }
            meter.spend(held.len() as u64 + (1 << (inputs - implicant.cube.width())))?;
            lease.grow(BYTES_PER_ENTRY * held.len() as u64)?;
            instance.add_candidate(1, held.drain(..)).map_err(|_| Stop::TableSize)?;
        }
        Ok(Self { witnesses, instance })
    }

    /// With few witnesses, after the signature cubes of McGeer, Sanghavi, Brayton and
    /// Sangiovanni-Vincentelli (1993).
    ///
    /// The *signature* of a witness is what all of its holders have in common. Whoever covers the
    /// witness covers that, so the next witness is sought outside the signatures so far.
    pub fn searched(
        cubes: &[Implicant],
        outputs: &mut Outputs,
        effort: &mut Effort,
    ) -> Result<Self, TurnEnd> {
        let mut draft = Draft::new(cubes.len(), effort.budget());
        let inputs = outputs.inputs;
        let diagrams = &mut outputs.diagrams;
        for (output, bounds) in outputs.bounds.iter().enumerate() {
            effort.try_spend(cubes.len())?;
            let serving = Vec::from_iter((0..cubes.len()).filter(|&at| cubes[at].serves(output)));
            let own_cubes = Vec::from_iter(serving.iter().map(|&at| cubes[at].cube));
            let index = CubeIndex::new(inputs, own_cubes.iter().copied());
            let descent = Descent { inputs, needed: bounds.needed, cubes: &own_cubes, index };
            let mut left = bounds.needed;
            while let Some(start) = diagrams.first_row(left) {
                let (cube, signature, holders) = descent.from(start, diagrams, effort)?;
                draft.add(Witness { cube, output }, holders.iter().map(|&at| serving[at]))?;
                let before = diagrams.steps();
                let signature = diagrams.of(&mut [Diagrams::plain(signature)])?;
                left = diagrams.minus(left, signature)?;
                effort.try_spend((diagrams.steps() - before) as usize)?;
            }
        }
        Ok(draft.chart()?)
    }
}

/// The way from a row of one output to a harder one: a neighbour with only some of its holders.
struct Descent<'a> {
    inputs: usize,
    needed: Diagram,
    cubes: &'a [Cube],
    index: CubeIndex,
}

impl Descent<'_> {
    /// The row at which it ends, with its signature and holders. The signature has the first `row`.
    fn from(
        &self,
        mut row: Bits,
        diagrams: &mut Diagrams,
        effort: &mut Effort,
    ) -> Result<(Cube, Cube, Vec<usize>), TurnEnd> {
        loop {
            let mut holders = Vec::new();
            let frontier = self.index.around(row, &mut holders);
            effort.try_spend(2 * self.index.steps() + 4 * holders.len())?;
            debug_assert!(!holders.is_empty(), "the cubes cover the function");
            let fixed = holders.iter().fold(0, |all, &at| all | self.cubes[at].fixed);
            // To change one of these inputs loses a holder and gains none.
            let mut harder = positions(fixed & !frontier).map(|input| row ^ 1 << input);
            match harder.find(|&next| diagrams.covers(self.needed, Cube::row(next, self.inputs))) {
                Some(next) => row = next,
                None => {
                    let signature = Cube { fixed, ones: row & fixed };
                    return Ok((Cube::row(row, self.inputs), signature, holders));
                }
            }
        }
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
