//! What the threads that search one problem share.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use hardnut_budget::Effort;
use hardnut_proof::cover::Record;

use super::node::{LeasedProblem, Node, Relaxation};
use super::queue::NodeQueue;
use crate::solver::bounds::ascent::Ascent;
use crate::solver::bounds::exact::LowerBound;
use crate::solver::bounds::pricing::first_duals;
use crate::solver::bounds::sifting::Sifting;
use crate::solver::context::Context;
use crate::solver::incumbent::{Incumbent, lock};
use crate::solver::partial::Partial;
use crate::solver::problem::Problem;
use crate::solver::simplex::Simplex;

/// A pivot takes O(k²) steps. Where the basis could be larger than this, the weaker bounds of the
/// ascent are the better bargain.
const MAX_BASIS: usize = 2000;
/// Nodes on the stacks have inverses of their own, so there must be room for this many.
const COPIES_OF_THE_INVERSE: usize = 16;
/// Where the basis could be larger than this, the first linear program is slow. So an ascent comes
/// before it, to give the heuristics their duals and to fix columns.
const MAX_BASIS_WITHOUT_ASCENT: usize = 450;
/// The root's duals guide the whole search, so its ascent sits out this many idle rounds.
const PATIENCE_AT_ROOT: u32 = 8;
/// With more columns than this for each row, most are never basic, and sifting saves the passes
/// over them.
const MAX_COLUMNS_PER_ROW_WITHOUT_SIFTING: usize = 3;

/// The root as it was last solved, before any branching. A restart begins from here.
#[derive(Clone)]
pub(in crate::solver) struct RootSnapshot {
    /// The problem to which `partial` and `duals` refer. The root may have been compacted.
    pub(in crate::solver) matrix: Arc<LeasedProblem>,
    pub(in crate::solver) partial: Partial,
    pub(in crate::solver) duals: Vec<f64>,
    pub(in crate::solver) lower_bound: Arc<LowerBound>,
    /// Why the columns of `partial` were fixed, if a proof is wanted.
    pub(in crate::solver) records: Vec<Record>,
}

/// The search of one problem. Every cover below the incumbent's cutoff is in some open node.
pub(in crate::solver) struct Tree {
    root: Arc<LeasedProblem>,
    pub(in crate::solver) incumbent: Incumbent,
    pub(in crate::solver) context: Context,
    snapshot: Mutex<Option<RootSnapshot>>,
    pub(super) queue: Mutex<NodeQueue>,
    /// For each row of the whole problem, the latest dual of the root's first relaxation.
    root_duals: Mutex<Arc<[f64]>>,
    /// Whether that relaxation has ended. Nothing is fixed or branched on until it has.
    root_duals_are_final: AtomicBool,
}

impl Tree {
    pub(in crate::solver) fn new(
        problem: Problem,
        incumbent: Incumbent,
        context: &Context,
        effort: &mut Effort,
    ) -> Self {
        let duals = first_duals(&problem);
        let relaxation = first_relaxation(&problem, &duals, incumbent.cutoff(), context, effort);
        let lease = context.lease(problem.bytes());
        let root = Arc::new(LeasedProblem { problem, lease });
        let queue = NodeQueue::new(Node::root(Arc::clone(&root), relaxation), context.proof);
        Self {
            root,
            incumbent,
            context: context.clone(),
            snapshot: Mutex::new(None),
            queue: Mutex::new(queue),
            root_duals: Mutex::new(duals.into()),
            root_duals_are_final: AtomicBool::new(false),
        }
    }

    pub(in crate::solver) fn problem(&self) -> &Problem {
        &self.root.problem
    }

    /// No cover costs less: one below the cutoff is in an open node, and costs at least its bound.
    pub(in crate::solver) fn bound(&self) -> u64 {
        let open = lock(&self.queue).bound();
        open.unwrap_or(u64::MAX).min(self.incumbent.cutoff())
    }

    /// The proof of its [`bound`](Self::bound), if one was wanted. Every explorer must have ended
    /// its plunge.
    pub(in crate::solver) fn into_proof(self) -> Option<Vec<Record>> {
        let bound = self.bound();
        self.queue.into_inner().unwrap_or_else(PoisonError::into_inner).into_proof(bound)
    }

    /// There is none until the root's first relaxation has ended.
    pub(in crate::solver) fn root_snapshot(&self) -> Option<RootSnapshot> {
        lock(&self.snapshot).clone()
    }

    /// Keeps a copy of the root, to which these records have led.
    pub(super) fn keep_snapshot(&self, root: &Node, records: &[Record]) {
        debug_assert!(root.is_root);
        *lock(&self.snapshot) = Some(RootSnapshot {
            matrix: Arc::clone(&root.matrix),
            partial: root.partial.clone(),
            duals: root.duals().to_vec(),
            lower_bound: Arc::clone(&root.lower_bound),
            records: records.to_vec(),
        });
    }

    /// The duals that guide the heuristics.
    pub(in crate::solver) fn root_duals(&self) -> Arc<[f64]> {
        Arc::clone(&lock(&self.root_duals))
    }

    pub(in crate::solver) fn root_duals_are_final(&self) -> bool {
        self.root_duals_are_final.load(Ordering::Relaxed)
    }

    /// Hands a node's duals to the heuristics, and returns true, unless theirs are final already.
    pub(super) fn offer_root_duals(&self, node: &Node, are_final: bool) -> bool {
        let are_wanted = !self.root_duals_are_final();
        if are_wanted {
            debug_assert!(node.is_root && node.duals().len() == self.problem().row_count());
            *lock(&self.root_duals) = node.duals().into();
            self.root_duals_are_final.store(are_final, Ordering::Relaxed);
        }
        are_wanted
    }

    pub(in crate::solver) fn suits_simplex(&self, problem: &Problem) -> bool {
        suits_simplex(problem, &self.context)
    }
}

/// A basis has as many basic columns as tight rows, so no more than there are of either.
fn largest_basis(problem: &Problem) -> usize {
    problem.row_count().min(problem.column_count())
}

fn suits_simplex(problem: &Problem, context: &Context) -> bool {
    let basis = largest_basis(problem);
    basis <= MAX_BASIS
        && context.allows((COPIES_OF_THE_INVERSE * size_of::<f64>() * basis * basis) as u64)
}

fn first_relaxation(
    problem: &Problem,
    duals: &[f64],
    cutoff: u64,
    context: &Context,
    effort: &mut Effort,
) -> Relaxation {
    if largest_basis(problem) > MAX_BASIS_WITHOUT_ASCENT || !suits_simplex(problem, context) {
        Relaxation::Ascent(Ascent::new(duals.to_vec(), PATIENCE_AT_ROOT))
    } else if problem.column_count() > MAX_COLUMNS_PER_ROW_WITHOUT_SIFTING * problem.row_count() {
        let nothing = Partial::new(problem);
        Relaxation::Sifting(Box::new(Sifting::new(problem, &nothing, duals, cutoff, effort)))
    } else {
        Relaxation::Simplex(Simplex::new(problem, cutoff))
    }
}
