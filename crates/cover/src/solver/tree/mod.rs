//! Branch and bound. Each thread takes the open node with the least bound, plunges depth-first
//! below it for a while, and gives back what is still open. So the lower bound rises steadily, and
//! when memory runs low the plunges simply last longer.

mod branching;
mod log;
mod node;
mod plunge;
mod pool;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use hardnut_budget::{Effort, Lease, Stop};
use hardnut_proof::cover::Record;

use self::branching::Pseudocosts;
use self::log::Records;
use self::node::{Node, Relaxation};
use self::plunge::{Plunge, Visit};
use self::pool::Pool;
use super::bounds::ascent::Ascent;
use super::bounds::exact::Floor;
use super::bounds::pricing::first_prices;
use super::bounds::sifting::Sifting;
use super::incumbent::{Incumbent, lock};
use super::partial::Partial;
use super::problem::Problem;
use super::setting::Setting;
use super::simplex::Simplex;

/// Beyond this size of basis, the dense inverse is slower than subgradient ascent is weak.
const MAX_BASIS: usize = 2000;
/// With more rows than this, an ascent first gives the heuristics their prices and fixes columns.
const MAX_ROWS_WITHOUT_ASCENT: usize = 450;
const PATIENCE_AT_ROOT: u32 = 8;
/// A plunge lasts for this many branchings, and one more for every few nodes that wait.
const LEAST_PLUNGE: usize = 30;
const MAX_BYTES_FOR_BEST_FIRST: u64 = 400 << 20;

/// The root as it was last solved, before any branching.
#[derive(Clone)]
pub(super) struct Trunk {
    pub(super) shared: Arc<(Problem, Lease)>,
    pub(super) partial: Partial,
    pub(super) prices: Vec<f64>,
    pub(super) floor: Arc<Floor>,
    /// What has been fixed, if a proof is wanted.
    pub(super) records: Vec<Record>,
}

/// What the threads that search one problem share.
pub(super) struct Tree {
    root: Arc<(Problem, Lease)>,
    pub(super) incumbent: Incumbent,
    pub(super) setting: Setting,
    trunk: Mutex<Option<Trunk>>,
    pool: Mutex<Pool>,
    /// The prices of the root's first relaxation, and whether it has ended.
    guide: Mutex<Arc<[f64]>>,
    is_guided: AtomicBool,
}

impl Tree {
    pub(super) fn new(
        problem: Problem,
        incumbent: Incumbent,
        setting: &Setting,
        effort: &mut Effort,
    ) -> Self {
        let prices = first_prices(&problem);
        let relaxation = first_relaxation(&problem, &prices, incumbent.cutoff(), setting, effort);
        let lease = setting.lease(problem.bytes());
        let root = Arc::new((problem, lease));
        let pool = Mutex::new(Pool::new(Node::root(Arc::clone(&root), relaxation), setting.proof));
        let setting = setting.clone();
        let (trunk, is_guided) = Default::default();
        Self { root, incumbent, setting, trunk, pool, guide: Mutex::new(prices.into()), is_guided }
    }

    pub(super) fn problem(&self) -> &Problem {
        &self.root.0
    }

    /// No cover costs less. The search is over when this reaches the cutoff.
    pub(super) fn bound(&self) -> u64 {
        let open = lock(&self.pool).bound();
        open.unwrap_or(u64::MAX).min(self.incumbent.cutoff())
    }

    /// The proof of its [`bound`](Self::bound), if one was wanted. Every explorer must have rested.
    pub(super) fn into_proof(self) -> Option<Vec<Record>> {
        let bound = self.bound();
        self.pool.into_inner().unwrap_or_else(PoisonError::into_inner).into_proof(bound)
    }

    pub(super) fn trunk(&self) -> Option<Trunk> {
        lock(&self.trunk).clone()
    }

    /// Prices for the heuristics.
    pub(super) fn guide(&self) -> Arc<[f64]> {
        Arc::clone(&lock(&self.guide))
    }

    /// Whether those are final.
    pub(super) fn is_guided(&self) -> bool {
        self.is_guided.load(Ordering::Relaxed)
    }

    /// Makes a node's prices the guide, and returns true, unless the guide is final already.
    fn offer_guide(&self, node: &Node, is_final: bool) -> bool {
        let is_wanted = !self.is_guided();
        if is_wanted {
            *lock(&self.guide) = node.prices().into();
            self.is_guided.store(is_final, Ordering::Relaxed);
        }
        is_wanted
    }

    fn scale(&self) -> u32 {
        self.setting.scale
    }

    pub(super) fn suits_simplex(&self, problem: &Problem) -> bool {
        suits_simplex(problem, &self.setting)
    }
}

fn suits_simplex(problem: &Problem, setting: &Setting) -> bool {
    const COPIES_OF_THE_INVERSE: usize = 16;
    let basis = problem.row_count().min(problem.column_count());
    basis <= MAX_BASIS && setting.allows((COPIES_OF_THE_INVERSE * 8 * basis * basis) as u64)
}

fn first_relaxation(
    problem: &Problem,
    prices: &[f64],
    cutoff: u64,
    setting: &Setting,
    effort: &mut Effort,
) -> Relaxation {
    let basis = problem.row_count().min(problem.column_count());
    if basis > MAX_ROWS_WITHOUT_ASCENT || !suits_simplex(problem, setting) {
        Relaxation::Ascent(Ascent::new(prices.to_vec(), PATIENCE_AT_ROOT))
    } else if problem.column_count() > 3 * problem.row_count() {
        let nothing = Partial::new(problem);
        Relaxation::Sifting(Box::new(Sifting::new(problem, &nothing, prices, cutoff, effort)))
    } else {
        Relaxation::Simplex(Simplex::new(problem, cutoff))
    }
}

/// One thread's part in the search of a [`Tree`].
pub(super) struct Explorer {
    thread: usize,
    plunge: Option<Plunge>,
    pseudocosts: Pseudocosts,
}

impl Explorer {
    pub(super) fn new(thread: usize) -> Self {
        Self { thread, plunge: None, pseudocosts: Pseudocosts::default() }
    }

    /// Visits nodes until the turn is over. Returns false if there were none to visit.
    pub(super) fn advance(&mut self, tree: &Tree, effort: &mut Effort) -> bool {
        let mut has_visited = false;
        while !effort.turn_is_over() {
            self.plunge = self.plunge.take().or_else(|| self.start_plunge(tree));
            let Some(plunge) = &mut self.plunge else { break };
            has_visited = true;
            let branchings = plunge.branchings;
            if let Some(node) = plunge.stack.pop() {
                Visit { tree, plunge, pseudocosts: &mut self.pseudocosts, effort }.visit(node);
            }
            if plunge.stack.is_empty() || plunge.branchings > branchings && has_lasted(plunge, tree)
            {
                self.rest(tree);
            }
            if !tree.setting.allows(0) {
                effort.halt(Stop::Memory);
            }
        }
        let held = self.plunge.iter().flat_map(|plunge| &plunge.stack);
        if let Some(bound) = held.map(|node| node.floor.bound).min() {
            lock(&tree.pool).raise(self.thread, bound);
        }
        has_visited
    }

    /// Gives back the nodes that it holds.
    pub(super) fn rest(&mut self, tree: &Tree) {
        if let Some(Plunge { mut stack, records, segment, .. }) = self.plunge.take() {
            stack.iter_mut().for_each(Node::park);
            lock(&tree.pool).give_back(self.thread, segment, records, stack);
        }
    }

    fn start_plunge(&self, tree: &Tree) -> Option<Plunge> {
        let (node, segment) = lock(&tree.pool).take(self.thread)?;
        let records = Records::new(tree.setting.lease(0));
        Some(Plunge { stack: vec![node], records, segment, branchings: 0 })
    }
}

fn has_lasted(plunge: &Plunge, tree: &Tree) -> bool {
    if plunge.branchings < LEAST_PLUNGE {
        return false;
    }
    let waiting = lock(&tree.pool).len();
    let room = MAX_BYTES_FOR_BEST_FIRST.min(tree.setting.memory / 4);
    let has_room = waiting == 0 || tree.setting.bytes_held() < room;
    has_room && plunge.branchings >= LEAST_PLUNGE + waiting / 16
}
