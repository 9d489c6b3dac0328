//! What the simplex method keeps between pivots, and how that follows changes to the problem.

use super::matrix::Matrix;
use super::tolerances::INTEGRALITY_TOLERANCE;
use crate::lists::{NONE, gather, places_in};
use crate::solver::problem::Problem;

/// The side of a free column that stands at 0, and so can only rise.
pub(super) const AT_ZERO: f64 = 1.0;
/// The side of a free column that stands at 1, and so can only fall.
pub(super) const AT_ONE: f64 = -1.0;
/// The side of a column that cannot enter the basis, since it is basic or fixed.
pub(super) const BARRED: f64 = 0.0;

/// Perturbing the costs lowers the bound by at most this part of a unit. Bounds are rounded up to
/// whole units, so that seldom shows.
const MOST_LOST_TO_PERTURBATION: f64 = 0.01;
/// Where covers cost few units, this smaller share of each cost is still far above the tolerances.
const MOST_PERTURBATION: f64 = 1e-4;

/// A dual feasible basis of one [`Problem`], with its solution.
///
/// `basic`, `tight`, `sides` and the weights define it. The rest is computed from them, and holds
/// only as far as `staleness` says.
#[derive(Clone, Debug)]
pub(in crate::solver) struct Simplex {
    /// The basic columns, in the order of the inverse's rows.
    pub(super) basic: Vec<u32>,
    /// The tight rows, in the order of the inverse's columns. They are as many as `basic`.
    pub(super) tight: Vec<u32>,
    /// M⁻¹: entry (p, q) is how `basic[p]` changes with the surplus of `tight[q]`.
    pub(super) inverse: Matrix,
    pub(super) staleness: Staleness,
    /// The share by which costs are lowered at most, to break ties.
    pub(super) perturbation: f64,
    /// The perturbed cost of the basic solution, with what the problem has taken already.
    pub(super) objective: f64,

    /// For each of `basic`, its value, which may be beyond its bounds until the optimum.
    pub(super) values: Vec<f64>,
    /// For each of `basic`, its steepest-edge weight.
    pub(super) basic_weights: Vec<f64>,

    /// For each column, its place in `basic`, or [`NONE`].
    pub(super) basic_places: Vec<u32>,
    /// For each column, its perturbed cost less the duals of its rows: zero if it is basic.
    pub(super) reduced_costs: Vec<f64>,
    /// For each column, [`AT_ZERO`], [`AT_ONE`] or [`BARRED`]. These are numbers so that the ratio
    /// test can multiply by them, and needs no branch.
    pub(super) sides: Vec<f64>,

    /// For each row, its place in `tight`, or [`NONE`].
    pub(super) tight_places: Vec<u32>,
    /// For each row, its dual: zero unless it is tight.
    pub(super) duals: Vec<f64>,
    /// For each row, by how much its need is exceeded: zero if it is tight, negative if it is
    /// short.
    pub(super) surpluses: Vec<f64>,
    /// For each row, the steepest-edge weight of its surplus. It is unused while the row is tight.
    pub(super) row_weights: Vec<f64>,
}

/// What must be computed afresh before the next pivot. Each level includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Staleness {
    Nothing,
    /// The places, duals, reduced costs, values, surpluses and objective.
    Solution,
    Inverse,
}

impl Simplex {
    /// The slack basis, which takes nobody, for a problem whose optimum is at most `upper_bound`.
    ///
    /// Its duals are zero and no cost is negative, so it is dual feasible: there is no first phase.
    pub(in crate::solver) fn new(problem: &Problem, upper_bound: u64) -> Self {
        Self {
            basic: Vec::new(),
            tight: Vec::new(),
            inverse: Matrix::zero(0),
            staleness: Staleness::Solution,
            // Lowering each cost by a share p lowers the optimum by at most p × `upper_bound`.
            perturbation: (MOST_LOST_TO_PERTURBATION / upper_bound as f64).min(MOST_PERTURBATION),
            objective: 0.0,
            values: Vec::new(),
            basic_weights: Vec::new(),
            basic_places: Vec::new(),
            reduced_costs: Vec::new(),
            sides: vec![AT_ZERO; problem.column_count()],
            tight_places: Vec::new(),
            duals: vec![0.0; problem.row_count()],
            surpluses: Vec::new(),
            // The basis matrix is −I, and each row of its inverse has length 1.
            row_weights: vec![1.0; problem.row_count()],
        }
    }

    /// A lower bound on the relaxation, up to rounding.
    pub(in crate::solver) fn objective(&self) -> f64 {
        self.objective
    }

    pub(in crate::solver) fn duals(&self) -> &[f64] {
        &self.duals
    }

    pub(in crate::solver) fn basic(&self) -> &[u32] {
        &self.basic
    }

    pub(in crate::solver) fn tight(&self) -> &[u32] {
        &self.tight
    }

    /// The basic columns that are taken in part, with their values.
    pub(in crate::solver) fn fractional(&self) -> impl Iterator<Item = (u32, f64)> {
        let basic = self.basic.iter().copied().zip(self.values.iter().copied());
        basic.filter(|&(_, value)| value.min(1.0 - value) > INTEGRALITY_TOLERANCE)
    }

    /// The steepest-edge weight of a basic column: the less it is, the more a move of it costs.
    pub(in crate::solver) fn weight(&self, column: u32) -> f64 {
        self.basic_weights[self.basic_places[column as usize] as usize]
    }

    /// The columns of which more than half is taken; fixed ones may be missing.
    pub(in crate::solver) fn rounded(&self) -> impl Iterator<Item = u32> {
        let basic = self.basic.iter().zip(&self.values).filter(|(_, value)| **value > 0.5);
        let at_one = (0..).zip(&self.sides).filter(|(_, side)| **side == AT_ONE);
        basic.map(|(&column, _)| column).chain(at_one.map(|(column, _)| column))
    }

    /// Notes that a column is no longer free.
    ///
    /// The solution goes stale only if the column has to jump to its other bound. A basic column
    /// keeps its value, and the next pivots drive it out of the basis if that is now infeasible.
    pub(in crate::solver) fn fix(&mut self, column: u32, taken: bool) {
        let side = std::mem::replace(&mut self.sides[column as usize], BARRED);
        let wrong_side = if taken { AT_ZERO } else { AT_ONE };
        if side == wrong_side {
            self.outdate(Staleness::Solution);
        }
    }

    /// Moves to a problem with other columns, given the place there of each column here.
    /// Every basic column must have one, so that the inverse stays as it is.
    pub(in crate::solver) fn move_columns(&mut self, places: &[u32], column_count: usize) {
        debug_assert_eq!(places.len(), self.sides.len());
        self.basic = gather(places, &self.basic);
        debug_assert!(!self.basic.contains(&NONE), "a basic column was left out");
        let mut sides = vec![AT_ZERO; column_count];
        for (&place, &side) in places.iter().zip(&self.sides).filter(|(place, _)| **place != NONE) {
            sides[place as usize] = side;
        }
        self.sides = sides;
        self.inverse.shrink();
        self.outdate(Staleness::Solution);
    }

    /// Moves to a problem with only these rows, among which must be every tight one.
    pub(in crate::solver) fn keep_rows(&mut self, rows: &[u32]) {
        self.tight = gather(&places_in(rows, self.duals.len()), &self.tight);
        debug_assert!(!self.tight.contains(&NONE), "a tight row was left out");
        self.duals = gather(&self.duals, rows);
        self.row_weights = gather(&self.row_weights, rows);
        self.outdate(Staleness::Solution);
    }

    /// Frees what can be computed again, in O(k³) steps.
    pub(in crate::solver) fn park(&mut self) {
        self.inverse = Matrix::default();
        self.reduced_costs = Vec::new();
        self.surpluses = Vec::new();
        self.basic_places = Vec::new();
        self.tight_places = Vec::new();
        self.outdate(Staleness::Inverse);
    }

    pub(in crate::solver) fn bytes(&self) -> usize {
        const NUMBER: usize = size_of::<f64>();
        const INDEX: usize = size_of::<u32>();
        // The second term of each sum is what parking frees.
        let by_column = NUMBER * self.sides.len() + (NUMBER + INDEX) * self.reduced_costs.len();
        let by_row = 2 * NUMBER * self.duals.len() + (NUMBER + INDEX) * self.surpluses.len();
        let by_place = 2 * (NUMBER + INDEX) * self.basic.len();
        self.inverse.bytes() + by_place + by_column + by_row
    }

    pub(super) fn outdate(&mut self, staleness: Staleness) {
        self.staleness = self.staleness.max(staleness);
    }

    /// Checks in O(k) steps, in a debug build, that the lists of a computed basis agree.
    pub(super) fn debug_assert_consistent(&self) {
        let size = self.basic.len();
        debug_assert_eq!(
            [self.tight.len(), self.values.len(), self.basic_weights.len()],
            [size; 3]
        );
        debug_assert_eq!(self.inverse.shape(), [size; 2]);
        let is_inverse = |list: &[u32], places: &[u32]| {
            (0..).zip(list).all(|(place, &index)| places[index as usize] == place)
        };
        debug_assert!(is_inverse(&self.basic, &self.basic_places));
        debug_assert!(is_inverse(&self.tight, &self.tight_places));
        debug_assert!(self.basic.iter().all(|&column| self.sides[column as usize] == BARRED));
    }
}
