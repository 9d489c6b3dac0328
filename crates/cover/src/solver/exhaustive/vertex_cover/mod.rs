//! Branch and reduce for vertex cover: columns are vertices, and rows are edges.
//!
//! The vertices that a cover *spares* share no edge, so the search is for many of those. A branch
//! takes a vertex of high degree, or spares it and takes all its neighbours. A node is closed by
//! [`cliques`], which become the groups of a leaf in the proof.

mod bits;
mod cliques;

use hardnut_proof::cover::Record;

use self::bits::Bits;
use self::cliques::Cliques;
use super::native::natively;
use super::walk::{Decision, Method, Walk};
use crate::solver::problem::Problem;

/// Vertices whose degree is within this of the highest are weighed for a branch. To weigh all
/// would read every edge at every node.
const DEGREES_WEIGHED: u16 = 2;
/// What a branch gains by taking a neighbour: a fixed sum, more if that has few other neighbours,
/// and less for each triangle, which the bound would have made good use of.
const WORTH_OF_A_NEIGHBOUR: usize = 100;
const WORTH_OVER_DEGREE: usize = 600;
const WORTH_OF_A_TRIANGLE: usize = 30;
/// The work of finding a degree or writing a label, for each word of a set.
const STEPS_PER_VERTEX: usize = 3;

/// The search, if the problem is a graph of at most 1,024 vertices with equal costs.
pub(super) fn of(problem: &Problem) -> Option<Box<dyn Method>> {
    let is_graph = || {
        problem.rows().iter().all(|row| row.len() == 2)
            && problem.needs.iter().all(|&need| need == 1)
            && problem.common_cost().is_some()
    };
    match problem.column_count() {
        1..=256 if is_graph() => Some(Box::new(Graph::<4>::new(problem))),
        257..=512 if is_graph() => Some(Box::new(Graph::<8>::new(problem))),
        513..=1024 if is_graph() => Some(Box::new(Graph::<16>::new(problem))),
        _ => None,
    }
}

struct Graph<const WORDS: usize> {
    neighbours: Vec<Bits<WORDS>>,
    /// Of each vertex.
    cost: u64,
}

#[derive(Clone)]
struct Node<const WORDS: usize> {
    /// The vertices that are still to be decided, and those that have been spared.
    open: Bits<WORDS>,
    spared: Bits<WORDS>,
    /// Those that no branch has decided. The checker knows of no other decisions.
    free: Bits<WORDS>,
    /// The vertices that were spared because their open neighbours were a clique, in order.
    simplicial: Vec<u16>,
}

/// One job, and the space that its nodes share.
struct Search<'a, 'w, const WORDS: usize> {
    graph: &'a Graph<WORDS>,
    walk: &'a mut Walk<'w>,
    cliques: Cliques<'a, WORDS>,
    /// For each open vertex, its open neighbours.
    degrees: Vec<u16>,
    /// The open vertices, by rising degree.
    order: Vec<u16>,
}

impl<const WORDS: usize> Graph<WORDS> {
    fn new(problem: &Problem) -> Self {
        let mut neighbours = vec![Bits::EMPTY; problem.column_count()];
        for edge in problem.rows().iter() {
            neighbours[edge[0] as usize].insert(edge[1] as usize);
            neighbours[edge[1] as usize].insert(edge[0] as usize);
        }
        Self { neighbours, cost: problem.costs[0] }
    }

    fn decide(&self, node: &mut Node<WORDS>, decision: Decision) {
        let (Decision::Take(column) | Decision::Drop(column)) = decision;
        let vertex = column as usize;
        node.free.remove(vertex);
        if decision == Decision::Drop(column) {
            node.spared.insert(vertex);
            node.free = node.free - self.neighbours[vertex];
        }
        node.open = node.open & node.free;
    }
}

impl<const WORDS: usize> Method for Graph<WORDS> {
    fn explore(&self, walk: &mut Walk<'_>) {
        let count = self.neighbours.len();
        let all = Bits::from_iter(0..count);
        let mut node = Node { open: all, spared: Bits::EMPTY, free: all, simplicial: Vec::new() };
        walk.path.iter().for_each(|&decision| self.decide(&mut node, decision));
        let cliques = Cliques::new(&self.neighbours);
        Search { graph: self, walk, cliques, degrees: vec![0; count], order: Vec::new() }
            .below(node);
    }

    fn proof(&self, records: Vec<Record>) -> Vec<Record> {
        records
    }

    fn least_cost(&self) -> u64 {
        self.cost
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.neighbours[..])
    }
}

impl<const WORDS: usize> Search<'_, '_, WORDS> {
    /// Recurses once for each branch, and so less often than there are vertices.
    fn below(&mut self, mut node: Node<WORDS>) {
        if self.walk.postpones() {
            return;
        }
        let branch = natively(
            #[inline(always)]
            || self.visit(&mut node),
        );
        self.walk.effort.spend(std::mem::take(&mut self.cliques.steps));
        let Some(vertex) = branch else {
            self.walk.record(|| Record::Groups(labels(self.graph, &node, &self.cliques)));
            return self.walk.note_closed_node();
        };
        let candidate = self.walk.problem.candidates[vertex];
        self.walk.record(|| Record::Branch(candidate));
        let column = vertex as u32;
        for (mut child, decision) in
            [(node.clone(), Decision::Take(column)), (node, Decision::Drop(column))]
        {
            self.graph.decide(&mut child, decision);
            self.walk.path.push(decision);
            self.below(child);
            self.walk.path.pop();
        }
    }

    /// Returns the vertex to branch on, unless the node is closed.
    #[inline(always)]
    fn visit(&mut self, node: &mut Node<WORDS>) -> Option<usize> {
        while self.reduce(node) {}
        let count = self.graph.neighbours.len();
        if node.open.is_empty() {
            let taken = (0..count as u32).filter(|&vertex| !node.spared.contains(vertex as usize));
            self.walk.offer(&Vec::from_iter(taken));
        }
        self.sort_by_degree(node.open);
        // A cover that spares no more than this costs at least the ceiling.
        let harmless = count.saturating_sub(self.walk.ceiling().div_ceil(self.graph.cost) as usize);
        if let Some(most) = harmless.checked_sub(node.spared.len())
            && self.cliques.limit(most, node.open, &self.order, &self.degrees)
        {
            return None;
        }
        debug_assert!(!node.open.is_empty(), "a cover closes its node");
        self.best_branch(node.open)
    }

    /// Finds the degrees, and spares each vertex whose one or two neighbours are a clique: some
    /// best cover does. Returns whether there was any, which leaves the degrees stale.
    #[inline(always)]
    fn reduce(&mut self, node: &mut Node<WORDS>) -> bool {
        let neighbours = &self.graph.neighbours;
        let before = node.open;
        for vertex in before.iter() {
            let around = neighbours[vertex] & node.open;
            let degree = around.len();
            self.degrees[vertex] = degree as u16;
            let is_joined = |next: usize| !(neighbours[next] & around).is_empty();
            if degree <= 2
                && node.open.contains(vertex)
                && (degree < 2 || around.iter().any(is_joined))
            {
                node.open = node.open - around;
                node.open.remove(vertex);
                node.spared.insert(vertex);
                node.simplicial.push(vertex as u16);
            }
        }
        self.cliques.steps += WORDS * STEPS_PER_VERTEX * before.len();
        node.open != before
    }

    /// A counting sort.
    #[inline(always)]
    fn sort_by_degree(&mut self, open: Bits<WORDS>) {
        let degree = |vertex: usize| usize::from(self.degrees[vertex]);
        let mut starts = vec![0; open.iter().map(degree).max().unwrap_or(0) + 2];
        open.iter().for_each(|vertex| starts[degree(vertex) + 1] += 1);
        (1..starts.len()).for_each(|place| starts[place] += starts[place - 1]);
        self.order.resize(open.len(), 0);
        for vertex in open.iter() {
            self.order[starts[degree(vertex)]] = vertex as u16;
            starts[degree(vertex)] += 1;
        }
    }

    #[inline(always)]
    fn best_branch(&self, open: Bits<WORDS>) -> Option<usize> {
        let neighbours = &self.graph.neighbours;
        let highest = self.degrees[usize::from(*self.order.last()?)];
        let mut best = None;
        for vertex in self.order.iter().rev().map(|&vertex| usize::from(vertex)) {
            if self.degrees[vertex] + DEGREES_WEIGHED < highest {
                break;
            }
            let around = neighbours[vertex] & open;
            let mut worth = 0;
            for next in around.iter() {
                let gain =
                    WORTH_OF_A_NEIGHBOUR + WORTH_OVER_DEGREE / usize::from(self.degrees[next]);
                worth += gain
                    .saturating_sub(WORTH_OF_A_TRIANGLE * (neighbours[next] & around).len().min(2));
            }
            best = best.max(Some((worth, vertex)));
        }
        best.map(|(_, vertex)| vertex)
    }
}

/// The group of each free vertex. A simplicial vertex and its neighbours of the time are a clique,
/// and so one more group, of which the search has spared as many as can be.
fn labels<const WORDS: usize>(
    graph: &Graph<WORDS>,
    node: &Node<WORDS>,
    cliques: &Cliques<'_, WORDS>,
) -> Vec<u16> {
    let mut set_aside = node.free - node.open;
    let earlier = node.simplicial.iter().map(|&vertex| {
        let mut clique = graph.neighbours[usize::from(vertex)] & set_aside;
        clique.insert(usize::from(vertex));
        set_aside = set_aside - clique;
        clique
    });
    let mut labels = vec![0; graph.neighbours.len()];
    for (label, group) in (0..).zip(cliques.groups().chain(earlier)) {
        group.iter().for_each(|vertex| labels[vertex] = label);
    }
    let mut free_labels = Vec::with_capacity(node.free.len());
    free_labels.extend(node.free.iter().map(|vertex| labels[vertex]));
    free_labels
}
