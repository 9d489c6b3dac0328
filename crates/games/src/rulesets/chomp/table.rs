use hardnut_budget::{Budget, Lease, Meter, Stop};

use super::ranking::Ranking;
use super::shape::Shape;
use super::{chains, scan};

/// The Grundy value of every shape inside an outline, in two bytes each.
pub(super) struct ShapeTable {
    ranking: Ranking,
    values: Vec<u16>,
    /// Fewer rows mean fewer chains, so a tall outline is laid on its side.
    is_transposed: bool,
    _lease: Lease,
}

impl ShapeTable {
    /// A bar of R by C squares has (R + C choose R) shapes.
    pub(super) fn new(outline: &Shape, budget: &Budget) -> Result<Self, Stop> {
        let is_transposed = outline.is_tall();
        let outline = if is_transposed { outline.transposed() } else { outline.clone() };
        // A value is below the number of squares. With more squares, no memory holds the shapes.
        let squares = usize::from(u16::try_from(outline.squares()).map_err(|_| Stop::Memory)?);
        let ranking = Ranking::new(&outline).ok_or(Stop::Memory)?;
        let mut filling = Filling::new(ranking.count(), budget)?;
        if budget.check_memory(chains::bytes(&ranking, squares) as u64).is_ok() {
            chains::fill(&ranking, &mut filling)?;
        } else {
            scan::fill(&ranking, squares, &mut filling)?;
        }
        Ok(Self { ranking, values: filling.values, is_transposed, _lease: filling.lease })
    }

    pub(super) fn shapes(&self) -> usize {
        self.values.len() - 1
    }

    /// The value of a shape inside the outline.
    pub(super) fn value(&self, shape: &Shape) -> u64 {
        let rank = if self.is_transposed {
            self.ranking.rank(&shape.transposed())
        } else {
            self.ranking.rank(shape)
        };
        self.values[rank].into()
    }
}

/// The values that have been found so far, in order of rank.
pub(super) struct Filling {
    pub(super) values: Vec<u16>,
    count: usize,
    meter: Meter,
    lease: Lease,
}

impl Filling {
    const SHAPES_BETWEEN_REPORTS: usize = 1 << 18;

    pub(super) fn new(count: usize, budget: &Budget) -> Result<Self, Stop> {
        let lease = Lease::new(budget, count.saturating_mul(size_of::<u16>()) as u64)?;
        let mut filling = Self { values: Vec::new(), count, meter: budget.meter(), lease };
        filling.values.try_reserve_exact(count).map_err(|_| Stop::Memory)?;
        // Rank 0, the empty shape, only holds a place.
        filling.values.push(0);
        Ok(filling)
    }

    pub(super) fn value(&self, rank: usize) -> u16 {
        self.values[rank]
    }

    /// Records the value of the next shape, which took `steps` of work.
    #[inline]
    pub(super) fn push(&mut self, value: usize, steps: usize) -> Result<(), Stop> {
        self.values.push(value as u16);
        if self.values.len().is_multiple_of(Self::SHAPES_BETWEEN_REPORTS) {
            self.report();
        }
        self.meter.spend(steps as u64)
    }

    #[cold]
    fn report(&self) {
        let done = self.values.len();
        let count = self.count;
        let share = done as f64 / count as f64;
        self.meter.budget().report(format!("{done} of {count} shapes"), Some(share));
    }
}
