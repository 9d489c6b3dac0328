//! Choosing how the regions of a board are searched.

use std::cell::RefCell;
use std::convert::Infallible;
use std::rc::Rc;

use hardnut_budget::Budget;
use hardnut_proof::game as proof;

use super::bitboard::{OnBits, Shortcuts};
use super::fast::Values;
use super::grid::{Grid, OnGrids};
use super::layout::Layout;
use crate::Error;
use crate::part::Piece;
use crate::search::{Convention, Evidence, Game, Solver};

const BYTES_PER_PROOF_ENTRY: u64 = 400;

/// A search for the regions of one board and of all that can follow it.
pub(super) trait Kernel {
    fn value(&self, regions: &[Grid]) -> Result<u64, Error>;

    fn has_value(&self, regions: &[Grid], value: u64) -> Result<bool, Error>;

    fn pieces(&self, regions: &[Grid]) -> Result<Vec<Piece>, Error>;

    /// Stops its searches after about so many more steps, as if the time had run out.
    fn allow(&self, steps: u64);
}

/// The fastest kernel that can hold `regions`.
pub(super) fn kernel_for(regions: &[Grid], budget: &Budget) -> Rc<dyn Kernel> {
    match layout_for(regions) {
        Some(layout) => {
            let game = |shortcuts| OnBits { layout: layout.clone(), shortcuts };
            let (short_side, long_side) = extent(regions);
            match Values::new(short_side, long_side, |_| true, budget) {
                Some(values) => Rc::new(Fast {
                    values: values.into(),
                    whole_game: Rc::new(game(Shortcuts::SameGame)),
                }),
                None => Rc::new(Searching::new(game, budget)),
            }
        }
        None => Rc::new(Searching::new(|_| OnGrids, budget)),
    }
}

/// What proves the value of `regions` to the checker, if they fit a word.
pub(super) fn proof_table(
    regions: &[Grid],
    budget: &Budget,
) -> Result<Option<proof::Table>, Error> {
    let Some(layout) = layout_for(regions) else { return Ok(None) };
    let game = OnBits { layout, shortcuts: Shortcuts::None };
    let parts: Vec<_> = regions.iter().map(|region| game.encode(region)).collect();
    let evidence = Solver::new(&game, Convention::Normal, budget).evidence(&parts)?;
    let Evidence::Values(facts) = evidence else { return Ok(None) };
    budget.check_memory(facts.len() as u64 * BYTES_PER_PROOF_ENTRY)?;
    let mut meter = budget.meter();
    let entry = |(bits, value)| {
        meter.spend(u64::BITS.into())?;
        Ok((proof::Cram::piece(&game.layout.squares(bits)), value))
    };
    let values = facts.into_iter().map(entry).collect::<Result<_, Error>>()?;
    Ok(Some(proof::Table { values, endless: Vec::new() }))
}

pub(super) fn layout_for(regions: &[Grid]) -> Option<Layout> {
    let (rows, columns) = extent(regions);
    Layout::new(rows, columns)
}

/// The most rows and the most columns of any of `regions`.
pub(super) fn extent(regions: &[Grid]) -> (usize, usize) {
    let most = |side: fn(&Grid) -> usize| regions.iter().map(side).max().unwrap_or(0);
    (most(|region| region.rows), most(|region| region.columns))
}

/// Leaves out what the second player wins by copying: mirrored regions, and equal pairs.
fn unbalanced(regions: &[Grid]) -> Vec<&Grid> {
    let mut regions: Vec<_> = regions.iter().filter(|region| !region.is_mirrored()).collect();
    regions.sort_unstable();
    let unpaired = regions.chunk_by(|a, b| a == b).filter(|equal| equal.len() % 2 == 1);
    unpaired.map(|equal| equal[0]).collect()
}

fn pieces<R: Representation>(game: &Rc<R>, regions: &[Grid]) -> Result<Vec<Piece>, Error> {
    regions.iter().map(|region| Piece::new(game, game.encode(region))).collect()
}

/// Cram on some representation of regions.
pub(super) trait Representation: Game<Error = Infallible> + 'static {
    fn encode(&self, region: &Grid) -> Self::Position;
}

impl Representation for OnBits {
    fn encode(&self, region: &Grid) -> u64 {
        self.layout.region(region.free_squares())
    }
}

impl Representation for OnGrids {
    fn encode(&self, region: &Grid) -> Grid {
        region.clone()
    }
}

struct Searching<R: Representation> {
    solver: RefCell<Solver<R>>,
    /// It keeps every region, so its pieces are right in any kind of sum.
    whole_game: Rc<R>,
}

impl<R: Representation> Searching<R> {
    fn new(game: impl Fn(Shortcuts) -> R, budget: &Budget) -> Self {
        let solver = Solver::new(game(Shortcuts::SameValue), Convention::Normal, budget);
        Self { solver: RefCell::new(solver), whole_game: Rc::new(game(Shortcuts::SameGame)) }
    }

    fn unbalanced(&self, regions: &[Grid]) -> Vec<R::Position> {
        unbalanced(regions).into_iter().map(|region| self.whole_game.encode(region)).collect()
    }
}

impl<R: Representation> Kernel for Searching<R> {
    fn value(&self, regions: &[Grid]) -> Result<u64, Error> {
        let value = self.solver.borrow_mut().grundy(&self.unbalanced(regions))?;
        Ok(value.expect("a game of Cram always ends"))
    }

    fn has_value(&self, regions: &[Grid], value: u64) -> Result<bool, Error> {
        Ok(self.solver.borrow_mut().has_grundy(&self.unbalanced(regions), value)? == Some(true))
    }

    fn pieces(&self, regions: &[Grid]) -> Result<Vec<Piece>, Error> {
        pieces(&self.whole_game, regions)
    }

    fn allow(&self, steps: u64) {
        self.solver.borrow_mut().allow(steps);
    }
}

struct Fast {
    values: RefCell<Values>,
    whole_game: Rc<OnBits>,
}

impl Fast {
    fn total(&self, regions: &[&Grid]) -> Result<u64, Error> {
        regions.iter().try_fold(0, |total, region| {
            let value = self.values.borrow_mut().find(region, None)?.expect("no guess was made");
            Ok(total ^ u64::from(value))
        })
    }
}

impl Kernel for Fast {
    fn value(&self, regions: &[Grid]) -> Result<u64, Error> {
        self.total(&unbalanced(regions))
    }

    /// Values all regions but the largest, and asks of that only whether it makes up the
    /// difference.
    fn has_value(&self, regions: &[Grid], value: u64) -> Result<bool, Error> {
        let mut regions = unbalanced(regions);
        regions.sort_by_cached_key(|region| region.free_squares().count());
        let Some(largest) = regions.pop() else { return Ok(value == 0) };
        let wanted = value ^ self.total(&regions)?;
        let found = self.values.borrow_mut().find(largest, wanted.try_into().ok())?;
        Ok(found.map(u64::from) == Some(wanted))
    }

    fn pieces(&self, regions: &[Grid]) -> Result<Vec<Piece>, Error> {
        pieces(&self.whole_game, regions)
    }

    fn allow(&self, steps: u64) {
        self.values.borrow_mut().allow(steps);
    }
}
