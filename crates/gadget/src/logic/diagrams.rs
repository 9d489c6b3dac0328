//! Ordered decision diagrams (Bryant, 1986) that give each row a set of outputs.
//!
//! Equal functions are one node, so a function of a hundred inputs can be compared on all of its
//! rows at once. A *plain* diagram is just a set of rows: it gives them all outputs, and the others
//! none.

use std::hash::BuildHasher;

use hardnut_budget::{Budget, Lease, Meter, Stop};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::cube::{Bits, Cube, Implicant};

/// With more nodes than this, the order of the inputs is hopeless. It takes seconds to get there.
const MOST_NODES: usize = 1 << 23;
/// A node, its place in the table that makes it unique, and two in the cache; with room to grow.
const BYTES_PER_NODE: u64 = 96;
/// The work of a lookup that misses the processor's caches.
const STEPS_PER_OPERATION: u64 = 40;
/// The work of sorting an implicant by one input.
const STEPS_PER_SORTING: u64 = 4;
/// Enough for a function that fits on a page. It doubles with the nodes.
const FIRST_CACHE_SIZE: usize = 256;

/// The level of a leaf, which is below that of every input.
pub(super) const LEAF: usize = u32::MAX as usize;

/// A node of some [`Diagrams`], and the function below it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Diagram(u32);

impl Diagram {
    /// No output on any row.
    pub const NONE: Self = Self(0);
    /// Every output on every row.
    pub const ALL: Self = Self(1);
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Node {
    /// The place in the order of the input that it tests, or [`LEAF`].
    level: u32,
    /// Where 0 and 1 lead: to two different nodes of higher levels. For a leaf, both are the place
    /// of its outputs in `Diagrams::leaves`.
    branches: [Diagram; 2],
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Operation {
    And,
    Or,
    Minus,
}

type Question = (Operation, Diagram, Diagram);

/// Diagrams that share their nodes. None is ever freed before all are.
pub(crate) struct Diagrams {
    /// The input at each level.
    order: Vec<usize>,
    nodes: Vec<Node>,
    unique: FxHashMap<Node, Diagram>,
    leaves: Vec<Bits>,
    unique_leaves: FxHashMap<Bits, Diagram>,
    /// Recent results, by the hash of their question. Its length is a power of two.
    cache: Vec<Option<(Question, Diagram)>>,
    /// For each node, the number of the last walk of [`covers`](Self::covers) that came by.
    visits: Vec<u64>,
    walks: u64,
    most_nodes: usize,
    meter: Meter,
    lease: Lease,
}

impl Diagrams {
    pub(super) fn new(order: Vec<usize>, budget: &Budget) -> Self {
        let leaf = |place| Node { level: LEAF as u32, branches: [place; 2] };
        Self {
            order,
            nodes: vec![leaf(Diagram::NONE), leaf(Diagram::ALL)],
            unique: FxHashMap::default(),
            leaves: vec![0, Bits::MAX],
            unique_leaves: FxHashMap::from_iter([(0, Diagram::NONE), (Bits::MAX, Diagram::ALL)]),
            cache: vec![None; FIRST_CACHE_SIZE],
            visits: Vec::new(),
            walks: 0,
            most_nodes: MOST_NODES,
            meter: budget.meter(),
            lease: Lease::empty(budget),
        }
    }

    /// With a lower limit, which is a power of two.
    pub(super) fn with_most_nodes(self, most_nodes: usize) -> Self {
        debug_assert!(most_nodes.is_power_of_two());
        Self { most_nodes, ..self }
    }

    /// A cube as a part of a plain diagram.
    pub(super) fn plain(cube: Cube) -> Implicant {
        Implicant { cube, outputs: Bits::MAX }
    }

    /// For the last touches to an answer, which may come after the deadline.
    pub(super) fn lift_time_limit(&mut self) {
        self.meter = self.meter.budget().clone().without_time_limit().meter();
    }

    pub(super) fn order(&self) -> &[usize] {
        &self.order
    }

    /// About how much work has gone into making nodes.
    pub(super) fn steps(&self) -> u64 {
        STEPS_PER_OPERATION * self.nodes.len() as u64
    }

    pub(super) fn level(&self, diagram: Diagram) -> usize {
        self.nodes[diagram.0 as usize].level as usize
    }

    /// The outputs of a leaf.
    pub(super) fn outputs(&self, leaf: Diagram) -> Bits {
        debug_assert_eq!(self.level(leaf), LEAF);
        self.leaves[self.nodes[leaf.0 as usize].branches[0].0 as usize]
    }

    /// What is left of it when the input at `level`, which is not below its own, is 0 and 1.
    pub(super) fn cofactors(&self, diagram: Diagram, level: usize) -> [Diagram; 2] {
        let node = self.nodes[diagram.0 as usize];
        debug_assert!(level <= node.level as usize && level != LEAF);
        if node.level as usize == level { node.branches } else { [diagram; 2] }
    }

    /// These outputs on every row.
    pub(super) fn constant(&mut self, outputs: Bits) -> Result<Diagram, Stop> {
        if let Some(&leaf) = self.unique_leaves.get(&outputs) {
            return Ok(leaf);
        }
        let place = Diagram(self.leaves.len() as u32);
        let leaf = self.push(Node { level: LEAF as u32, branches: [place; 2] })?;
        self.leaves.push(outputs);
        self.unique_leaves.insert(outputs, leaf);
        Ok(leaf)
    }

    /// The diagram with these [`cofactors`](Self::cofactors).
    pub(super) fn node(&mut self, level: usize, branches: [Diagram; 2]) -> Result<Diagram, Stop> {
        debug_assert!(branches.iter().all(|&branch| self.level(branch) > level));
        if branches[0] == branches[1] {
            return Ok(branches[0]);
        }
        let node = Node { level: level as u32, branches };
        if let Some(&known) = self.unique.get(&node) {
            return Ok(known);
        }
        let new = self.push(node)?;
        self.unique.insert(node, new);
        Ok(new)
    }

    fn push(&mut self, node: Node) -> Result<Diagram, Stop> {
        if self.nodes.len() == self.cache.len() {
            if self.nodes.len() >= self.most_nodes {
                return Err(Stop::TableSize);
            }
            self.lease.resize(2 * self.nodes.len() as u64 * BYTES_PER_NODE)?;
            self.cache = vec![None; 2 * self.nodes.len()];
        }
        self.nodes.push(node);
        Ok(Diagram(self.nodes.len() as u32 - 1))
    }

    /// Gives each row the outputs of the implicants that have it. It reorders them.
    pub(super) fn of(&mut self, implicants: &mut [Implicant]) -> Result<Diagram, Stop> {
        self.of_from(0, implicants)
    }

    /// The same, as if the inputs above `level` had no value in any of them.
    fn of_from(&mut self, level: usize, implicants: &mut [Implicant]) -> Result<Diagram, Stop> {
        self.meter.spend(STEPS_PER_SORTING * implicants.len() as u64)?;
        let Some(&input) = self.order.get(level).filter(|_| !implicants.is_empty()) else {
            return self.constant(implicants.iter().fold(0, |all, one| all | one.outputs));
        };
        implicants.sort_unstable_by_key(|one| one.cube.value(input));
        let mut parts = [Diagram::NONE; 3];
        for alike in implicants.chunk_by_mut(|a, b| a.cube.value(input) == b.cube.value(input)) {
            let place = alike[0].cube.value(input).map_or(2, usize::from);
            parts[place] = self.of_from(level + 1, alike)?;
        }
        let [zero, one, either] = parts;
        let fixed = self.node(level, [zero, one])?;
        self.or(fixed, either)
    }

    pub fn and(&mut self, first: Diagram, second: Diagram) -> Result<Diagram, Stop> {
        self.apply(Operation::And, first, second)
    }

    pub fn or(&mut self, first: Diagram, second: Diagram) -> Result<Diagram, Stop> {
        self.apply(Operation::Or, first, second)
    }

    pub fn minus(&mut self, first: Diagram, second: Diagram) -> Result<Diagram, Stop> {
        self.apply(Operation::Minus, first, second)
    }

    /// Combines the outputs of each row, in time up to the product of the two sizes.
    fn apply(
        &mut self,
        operation: Operation,
        first: Diagram,
        second: Diagram,
    ) -> Result<Diagram, Stop> {
        use Operation::{And, Minus, Or};
        match (operation, first, second) {
            (And | Minus, Diagram::NONE, _) | (And, _, Diagram::NONE) => return Ok(Diagram::NONE),
            (Or, Diagram::ALL, _) | (Or, _, Diagram::ALL) => return Ok(Diagram::ALL),
            (And, Diagram::ALL, _) | (Or, Diagram::NONE, _) => return Ok(second),
            (And, _, Diagram::ALL) | (Or | Minus, _, Diagram::NONE) => return Ok(first),
            (And | Or, ..) if first == second => return Ok(first),
            (Minus, ..) if first == second || second == Diagram::ALL => return Ok(Diagram::NONE),
            _ => {}
        }
        let level = self.level(first).min(self.level(second));
        if level == LEAF {
            let [first, second] = [first, second].map(|leaf| self.outputs(leaf));
            return self.constant(match operation {
                And => first & second,
                Or => first | second,
                Minus => first & !second,
            });
        }
        let question = (operation, first, second);
        if let Some((asked, answer)) = *self.cached(question)
            && asked == question
        {
            return Ok(answer);
        }
        self.meter.spend(STEPS_PER_OPERATION)?;
        let [firsts, seconds] = [first, second].map(|diagram| self.cofactors(diagram, level));
        let zero = self.apply(operation, firsts[0], seconds[0])?;
        let one = self.apply(operation, firsts[1], seconds[1])?;
        let answer = self.node(level, [zero, one])?;
        *self.cached(question) = Some((question, answer));
        Ok(answer)
    }

    fn cached(&mut self, question: Question) -> &mut Option<(Question, Diagram)> {
        let place = FxBuildHasher.hash_one(question) as usize & (self.cache.len() - 1);
        &mut self.cache[place]
    }

    /// Whether a plain diagram has every row of a cube. It makes no node, and so cannot fail.
    pub(super) fn covers(&mut self, diagram: Diagram, cube: Cube) -> bool {
        self.walks += 1;
        self.visits.resize(self.nodes.len(), 0);
        self.walk(diagram, cube)
    }

    fn walk(&mut self, diagram: Diagram, cube: Cube) -> bool {
        let Node { level, branches } = self.nodes[diagram.0 as usize];
        let Some(&input) = self.order.get(level as usize) else { return diagram == Diagram::ALL };
        // Had an earlier visit failed, the walk would have ended there.
        if std::mem::replace(&mut self.visits[diagram.0 as usize], self.walks) == self.walks {
            return true;
        }
        match cube.value(input) {
            Some(value) => self.walk(branches[usize::from(value)], cube),
            None => self.walk(branches[0], cube) && self.walk(branches[1], cube),
        }
    }

    /// Some row that has an output, with as many zeros at the top of the order as can be.
    pub fn first_row(&self, mut diagram: Diagram) -> Option<Bits> {
        let mut row = 0;
        while let Some(&input) = self.order.get(self.level(diagram)) {
            let [zero, one] = self.nodes[diagram.0 as usize].branches;
            row |= Bits::from(zero == Diagram::NONE) << input;
            diagram = if zero == Diagram::NONE { one } else { zero };
        }
        (diagram != Diagram::NONE).then_some(row)
    }

    /// Visits disjoint parts of the cube `within` that make up its rows with an output.
    pub(super) fn for_each_path(
        &self,
        diagram: Diagram,
        within: Cube,
        visit: &mut impl FnMut(Cube),
    ) {
        let Node { level, branches } = self.nodes[diagram.0 as usize];
        match self.order.get(level as usize) {
            None if diagram == Diagram::NONE => {}
            None => visit(within),
            Some(&input) => {
                self.for_each_path(branches[0], within.with(input, false), visit);
                self.for_each_path(branches[1], within.with(input, true), visit);
            }
        }
    }
}
