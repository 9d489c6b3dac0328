//! The branch tree: the node with the least bound first, and from it a plunge to a leaf.
//!
//! A plunge keeps the factors of the basis, and reaches the depths where solutions are.

use std::cmp::Ordering;
use std::rc::Rc;

use super::branching::{Branch, Side};
use super::exact::{self, Bound};
use super::lp::{Basis, Lp};
use super::node::{Node, Relaxed, WHOLE};
use super::program::Range;
use super::proof_log::ROOT;
use super::search::{Purpose, Search};

/// The relaxation is rebuilt once the root has fixed all but this share of its columns.
const SHARE_OF_COLUMNS_TO_REBUILD: f64 = 0.8;
/// A plunge goes this share of the way from the least bound to the cutoff.
const DEPTH_OF_A_PLUNGE: f64 = 0.5;

/// A node that is yet to be solved.
pub(super) struct Waiting {
    pub(super) node: Node,
    /// Its parent's objective, which orders the nodes whose bounds are equal.
    objective: f64,
    side: Option<Side>,
    /// Where its ranges are narrower than the root's were.
    narrowed: Vec<(u32, Range)>,
    /// The lemmas in its parent's relaxation. A cut may hold only within that parent's ranges.
    lemmas: Vec<u32>,
    basis: Basis,
}

impl Waiting {
    /// A queue may be half empty. The multipliers are shared with a sibling that is long gone.
    fn bytes(&self) -> u64 {
        let multipliers = size_of_val(&self.node.bound.multipliers[..]);
        let lists = size_of_val(&self.narrowed[..]) + size_of_val(&self.lemmas[..]);
        (3 * size_of::<Self>() + multipliers + lists + self.basis.bytes()) as u64
    }
}

/// The greatest is the one to solve next.
impl Ord for Waiting {
    fn cmp(&self, other: &Self) -> Ordering {
        let by_bound = other.node.bound.value.cmp(&self.node.bound.value);
        by_bound.then(other.objective.total_cmp(&self.objective))
    }
}

impl PartialOrd for Waiting {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Waiting {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Waiting {}

impl Search<'_> {
    /// Works through the queue, until it is empty, the search is over, or its own steps have
    /// reached `most_steps`.
    pub(super) fn explore(&mut self, most_steps: u64) {
        let mut root_cutoff = self.cutoff;
        while !self.is_over() && self.own_steps() < most_steps {
            if self.cutoff < root_cutoff {
                root_cutoff = self.cutoff;
                self.narrow_the_root();
            }
            let Some(waiting) = self.queue.pop() else { return };
            self.lease.shrink(waiting.bytes());
            if self.enter(&waiting) {
                self.report(waiting.node.bound.value);
                self.plunge(waiting.node, waiting.side);
                self.let_the_guide_improve();
                self.check_limits();
            }
            if self.purpose == Purpose::Dive {
                return;
            }
        }
    }

    /// Fixes what the root's bound can under a new cutoff.
    pub(super) fn narrow_the_root(&mut self) {
        let multipliers = Rc::clone(&self.root_bound.multipliers);
        let bound = self.sum.evaluate(self.program, multipliers, &self.root, self.effort);
        if bound.value >= self.cutoff || self.sum.tighten(&mut self.root, self.cutoff).is_empty() {
            return;
        }
        self.log.tighten(ROOT, bound.multipliers);
        self.ranges.clone_from(&self.root);
        self.shed_fixed_columns();
    }

    pub(super) fn shed_fixed_columns(&mut self) {
        let free = self.root.iter().filter(|range| !range.is_fixed()).count();
        if (free as f64) < SHARE_OF_COLUMNS_TO_REBUILD * self.lp.free_count() as f64 {
            let rows = self.lp.rows().to_vec();
            self.rebuild(&rows);
        }
    }

    /// Makes `waiting` the present node, unless it can be closed as it is.
    fn enter(&mut self, waiting: &Waiting) -> bool {
        let mut is_open = waiting.node.bound.value < self.cutoff;
        if is_open {
            self.ranges.clone_from(&self.root);
            for &(variable, range) in &waiting.narrowed {
                let own = &mut self.ranges[variable as usize];
                *own = own.meet(range);
                // The root has since ruled this node out, which the checker sees by itself.
                is_open &= !own.is_empty();
            }
        }
        if is_open {
            self.start_from(&waiting.lemmas, &waiting.basis);
        } else {
            self.close(&waiting.node);
            self.ranges.clone_from(&self.root);
        }
        is_open
    }

    /// Makes the relaxation that of the present ranges, with these `lemmas` and this `basis`.
    fn start_from(&mut self, lemmas: &[u32], basis: &Basis) {
        let (own, present) = self.own_and_lemma_rows();
        if present != lemmas {
            self.lp =
                Lp::new(self.program, &[&own, lemmas].concat(), &self.root, basis, self.effort);
        }
        self.lp.start_from(basis, &self.ranges, self.effort);
    }

    /// The relaxation's rows that are the model's own, and the others.
    fn own_and_lemma_rows(&self) -> (Vec<u32>, Vec<u32>) {
        let given = self.program.given_count() as u32;
        self.lp.rows().iter().partition(|&&row| row < given)
    }

    /// Forgets every node but the root.
    pub(super) fn fell_the_tree(&mut self) {
        self.queue.drain().for_each(|waiting| self.lease.shrink(waiting.bytes()));
        self.log.keep_only_the_root();
    }

    pub(super) fn close(&mut self, node: &Node) {
        self.log.close(node.entry, Rc::clone(&node.bound.multipliers));
    }

    /// Puts `node`, which has the present ranges, in the queue.
    pub(super) fn postpone(&mut self, node: Node, side: Option<Side>) {
        let ranges = (0..).zip(self.ranges.iter().zip(&self.root));
        let narrowed = ranges.filter(|(_, (own, root))| own != root);
        let waiting = Waiting {
            node,
            objective: self.lp.objective(),
            side,
            narrowed: narrowed.map(|(variable, (&own, _))| (variable, own)).collect(),
            lemmas: self.own_and_lemma_rows().1,
            basis: self.lp.basis(),
        };
        self.effort.spend(self.ranges.len() + waiting.bytes() as usize);
        self.lease.record(self.lease.bytes() + waiting.bytes());
        self.queue.push(waiting);
    }

    /// `side` is the branch that led to `node`.
    fn plunge(&mut self, mut node: Node, mut side: Option<Side>) {
        loop {
            let mut relaxed = self.relax(&mut node);
            if let Some(side) = side {
                self.pseudocosts.learn(side, self.lp.objective().min(self.limit()));
            }
            if relaxed == Relaxed::Open {
                relaxed = self.cut_at(&mut node);
            }
            match relaxed {
                Relaxed::Closed => return self.close(&node),
                Relaxed::Interrupted => return self.postpone(node, None),
                Relaxed::Open => {}
            }
            self.offer_rounded_values();
            self.search_a_neighbourhood_if_due();
            if node.bound.value >= self.cutoff {
                return self.close(&node);
            }
            self.tighten(&node);
            let Some(branch) = self.choose_branch() else { return self.close_at_a_point(node) };
            let is_astray = self.is_astray();
            side = Some(self.descend(&mut node, branch));
            if is_astray {
                return self.postpone(node, side);
            }
        }
    }

    /// Whether the present node is so far behind the next that a better solution may yet close it.
    fn is_astray(&self) -> bool {
        let Some(next) = self.queue.peek().filter(|_| self.purpose != Purpose::Dive) else {
            return false;
        };
        let least = next.node.bound.value as f64;
        self.lp.objective() > least + DEPTH_OF_A_PLUNGE * (self.limit() - least)
    }

    /// Postpones one side of `branch`, and makes the other the present `node`.
    fn descend(&mut self, node: &mut Node, branch: Branch) -> Side {
        let variable = branch.variable;
        let whole = self.ranges[variable];
        let [down, up] = self.log.branch(node.entry, variable as u32, branch.at);
        let objective = self.lp.objective();
        let entry_of = |is_up| if is_up { up } else { down };
        self.ranges[variable] = branch.range(whole, !branch.up_first);
        let other = Node { bound: node.bound.clone(), entry: entry_of(!branch.up_first) };
        self.postpone(other, Some(branch.side(!branch.up_first, objective)));
        self.ranges[variable] = branch.range(whole, branch.up_first);
        self.lp.narrow(variable, self.ranges[variable]);
        node.entry = entry_of(branch.up_first);
        branch.side(branch.up_first, objective)
    }

    /// Offers the relaxation's solution if only implied variables are fractional.
    pub(super) fn offer_rounded_values(&mut self) {
        let is_fractional = |value: f64| (value - value.round()).abs() > WHOLE;
        let mut variables = self.values.iter().zip(&self.program.is_implied);
        if !variables.any(|(&value, is_implied)| !is_implied && is_fractional(value)) {
            let rounded = self.values.iter().zip(&self.ranges);
            let within = |(value, range): (&f64, &Range)| {
                ((value + WHOLE) as u32).clamp(range.lower, range.upper)
            };
            self.offer(rounded.map(within).collect());
        }
    }

    /// Closes a node whose variables are all fixed: by a row that fails, or else by the target.
    fn close_at_a_point(&mut self, node: Node) {
        let point: Vec<u32> = self.ranges.iter().map(|range| range.lower).collect();
        let multipliers = match self.violated_row(&point) {
            Some(row) => Rc::new(vec![(row, 1)]),
            None => {
                self.offer(point);
                exact::target_alone(self.program)
            }
        };
        let Bound { value, multipliers } =
            self.sum.evaluate(self.program, multipliers, &self.ranges, self.effort);
        debug_assert!(value >= self.cutoff);
        self.log.close(node.entry, multipliers);
    }
}
