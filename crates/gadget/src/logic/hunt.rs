//! The search for witnesses, where the rows of a function are too many to list.
//!
//! From any row that is needed, a *descent* leads to a harder one, which has only some of its
//! holders. The *signature* of a row is what all of its holders have in common, so whoever covers
//! the row covers that too (McGeer, Sanghavi, Brayton and Sangiovanni-Vincentelli, 1993).

use hardnut_budget::{Budget, Effort, Lease, Stop, TurnEnd, unless_spent};

use super::chart::{Draft, Witness};
use super::cube::{Bits, Cube, Implicant, positions};
use super::diagrams::{Diagram, Diagrams};
use super::index::CubeIndex;
use super::outputs::Outputs;

/// The work of putting a literal into an index.
const STEPS_PER_LITERAL: usize = 3;
/// The work of listing a holder and reading its cube.
const STEPS_PER_HOLDER: usize = 4;

/// Finds witnesses for a list of cubes, which must have a cover among them.
pub(super) struct Hunt<'a> {
    cubes: &'a [Implicant],
    /// For each output.
    serving: Vec<Serving>,
    _lease: Lease,
}

/// The cubes that serve one output.
struct Serving {
    /// Their places in the whole list, in the order of the index.
    places: Vec<usize>,
    index: CubeIndex,
}

/// Where a descent ends.
struct HardRow {
    row: Bits,
    /// Places in the list of cubes.
    holders: Vec<usize>,
    /// It has the row where the descent began, as each holder does.
    signature: Cube,
}

impl<'a> Hunt<'a> {
    pub fn new(
        cubes: &'a [Implicant],
        outputs: &Outputs,
        effort: &mut Effort,
    ) -> Result<Self, TurnEnd> {
        let mut lease = Lease::empty(effort.budget());
        let mut serving = Vec::new();
        for output in 0..outputs.bounds.len() {
            let places = Vec::from_iter((0..cubes.len()).filter(|&at| cubes[at].serves(output)));
            effort.try_spend(cubes.len() + STEPS_PER_LITERAL * places.len() * outputs.inputs)?;
            // An index has two bits for each input of each cube.
            lease.grow((size_of_val(&places[..]) + places.len() * outputs.inputs / 4) as u64)?;
            let index = CubeIndex::new(outputs.inputs, places.iter().map(|&at| cubes[at].cube));
            serving.push(Serving { places, index });
        }
        Ok(Self { cubes, serving, _lease: lease })
    }

    /// Like [`new`](Self::new), however much work it takes.
    pub fn of(cubes: &'a [Implicant], outputs: &Outputs, budget: &Budget) -> Result<Self, Stop> {
        to_the_end(budget, |effort| Self::new(cubes, outputs, effort))
    }

    /// Witnesses whose signatures have every row that is needed: a whole chart.
    pub fn whole_chart(
        &self,
        outputs: &mut Outputs,
        effort: &mut Effort,
    ) -> Result<Draft, TurnEnd> {
        let mut draft = Draft::new(self.cubes.len(), effort.budget());
        for output in 0..self.serving.len() {
            let mut left = outputs.bounds[output].needed;
            while let Some(start) = outputs.diagrams.first_row(left) {
                let found = self.descend(start, output, outputs, effort)?;
                left = without(left, found.signature, &mut outputs.diagrams, effort)?;
                let cube = Cube::row(found.row, outputs.inputs);
                draft.add(Witness { cube, output }, found.holders.into_iter())?;
            }
        }
        Ok(draft)
    }

    /// Adds cubes to the `chosen` until they are a cover, and to `draft` a witness for each.
    pub fn complete(
        &self,
        chosen: &mut Vec<usize>,
        draft: &mut Draft,
        outputs: &mut Outputs,
        budget: &Budget,
    ) -> Result<(), Stop> {
        to_the_end(budget, |effort| {
            for output in 0..self.serving.len() {
                let own = chosen.iter().map(|&at| self.cubes[at]).filter(|it| it.serves(output));
                let mut own = Vec::from_iter(own.map(|it| Diagrams::plain(it.cube)));
                let covered = outputs.diagrams.of(&mut own)?;
                let mut left = outputs.diagrams.minus(outputs.bounds[output].needed, covered)?;
                while let Some(start) = outputs.diagrams.first_row(left) {
                    let HardRow { row, holders, .. } =
                        self.descend(start, output, outputs, effort)?;
                    let largest = holders.iter().min_by_key(|&&at| self.cubes[at].cube.width());
                    let largest = *largest.expect("the cubes have a cover");
                    left = without(left, self.cubes[largest].cube, &mut outputs.diagrams, effort)?;
                    chosen.push(largest);
                    let cube = Cube::row(row, outputs.inputs);
                    draft.add(Witness { cube, output }, holders.into_iter())?;
                }
            }
            Ok(())
        })
    }

    /// A chart of the rows at which descents from earlier `witnesses` end.
    pub fn chart_from(
        &self,
        witnesses: &[Witness],
        outputs: &mut Outputs,
        budget: &Budget,
    ) -> Result<Draft, Stop> {
        to_the_end(budget, |effort| {
            let mut draft = Draft::new(self.cubes.len(), budget);
            for &Witness { cube, output } in witnesses {
                let found = self.descend(cube.ones, output, outputs, effort)?;
                let cube = Cube::row(found.row, outputs.inputs);
                draft.add(Witness { cube, output }, found.holders.into_iter())?;
            }
            Ok(draft)
        })
    }

    fn descend(
        &self,
        mut row: Bits,
        output: usize,
        outputs: &mut Outputs,
        effort: &mut Effort,
    ) -> Result<HardRow, TurnEnd> {
        let Serving { places, index } = &self.serving[output];
        loop {
            let mut holders = Vec::new();
            let frontier = index.around(row, &mut holders);
            // To find the frontier, the index reads a block a second time.
            effort.try_spend(2 * index.steps() + STEPS_PER_HOLDER * holders.len())?;
            holders.iter_mut().for_each(|holder| *holder = places[*holder]);
            let fixed = holders.iter().fold(0, |all, &at| all | self.cubes[at].cube.fixed);
            // To change one of these inputs loses a holder and gains none.
            let mut harder = positions(fixed & !frontier).map(|input| row ^ 1 << input);
            match harder.find(|&next| outputs.need(next, output)) {
                Some(next) => row = next,
                None => {
                    return Ok(HardRow {
                        row,
                        holders,
                        signature: Cube { fixed, ones: row & fixed },
                    });
                }
            }
        }
    }
}

fn without(
    rows: Diagram,
    cube: Cube,
    diagrams: &mut Diagrams,
    effort: &mut Effort,
) -> Result<Diagram, TurnEnd> {
    let before = diagrams.steps();
    let cube = diagrams.of(&mut [Diagrams::plain(cube)])?;
    let left = diagrams.minus(rows, cube)?;
    effort.try_spend((diagrams.steps() - before) as usize)?;
    Ok(left)
}

/// Does `work` in a turn that has no end.
fn to_the_end<T>(
    budget: &Budget,
    work: impl FnOnce(&mut Effort) -> Result<T, TurnEnd>,
) -> Result<T, Stop> {
    unless_spent(work(&mut Effort::new(budget)))?.ok_or(Stop::Time)
}
