//! The value and the outcome of every vertex of a graph.

use std::cell::OnceCell;
use std::fmt;

use hardnut_budget::{Budget, Lease, Stop, steps};
use hardnut_input::Files;

use crate::Error;
use crate::search::{Game, Halt, Moves, Outcome};
use crate::support::Adjacency;
use crate::support::edge_list::EdgeList;

/// The directed graph of a file, with what a token on each vertex is worth in normal play.
pub struct GraphTable {
    pub(super) file: String,
    pub(super) list: EdgeList,
    pub(super) targets: Adjacency<u32>,
    values: Vec<Option<u32>>,
    outcomes: OnceCell<Vec<Outcome>>,
}

impl fmt::Debug for GraphTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GraphTable").field("file", &self.file).finish_non_exhaustive()
    }
}

impl GraphTable {
    /// Reads the graph and finds its values, in linear time but for one sort.
    pub fn read(file: &str, files: &dyn Files, budget: &Budget) -> Result<Self, Error> {
        let mut list = EdgeList::read(files.open(file)?, budget)?;
        list.edges.sort_unstable();
        list.edges.dedup();
        let targets =
            Adjacency::new(list.names.len(), list.edges.iter().map(|&[from, to]| (from, to)));
        let values = values(&targets, list.names.len(), budget)?;
        Ok(Self { file: file.to_owned(), list, targets, values, outcomes: OnceCell::new() })
    }

    /// The names of the vertices, in the order in which the file first has them.
    pub fn vertices(&self) -> impl Iterator<Item = &str> {
        self.list.names.iter().map(|name| &**name)
    }

    /// Remarks on how the file was read.
    pub fn notes(&self) -> &[String] {
        &self.list.notes
    }

    /// The Grundy value of the vertex with this index, unless it can reach a cycle.
    pub fn value(&self, vertex: usize) -> Option<u64> {
        self.values[vertex].map(u64::from)
    }

    /// The outcome at each vertex. The first call takes linear time.
    pub fn outcomes(&self, budget: &Budget) -> Result<&[Outcome], Stop> {
        if let Some(outcomes) = self.outcomes.get() {
            return Ok(outcomes);
        }
        let outcomes = self.label_backwards(Outcome::Loss, budget)?;
        Ok(self.outcomes.get_or_init(|| outcomes))
    }

    /// The outcome at each vertex in misère play, in linear time.
    pub fn misere_outcomes(&self, budget: &Budget) -> Result<Vec<Outcome>, Stop> {
        self.label_backwards(Outcome::Win, budget)
    }

    /// From the vertices with no move: one is won if some move leads to a lost one, and lost once
    /// all its moves lead to won ones. What is never labelled is drawn.
    fn label_backwards(&self, at_the_end: Outcome, budget: &Budget) -> Result<Vec<Outcome>, Stop> {
        let count = self.values.len();
        // A source for each edge; for each vertex its start among those, a count and a place in
        // line.
        let _lease = Lease::new(budget, (4 * self.list.edges.len() + 24 * count) as u64)?;
        let sources = Adjacency::new(count, self.list.edges.iter().map(|&[from, to]| (to, from)));
        let mut open_moves: Vec<_> =
            (0..count as u32).map(|it| self.targets.of(it).len()).collect();
        let mut labelled: Vec<_> = (0..count).filter(|&vertex| open_moves[vertex] == 0).collect();
        let mut outcomes = vec![Outcome::Draw; count];
        labelled.iter().for_each(|&vertex| outcomes[vertex] = at_the_end);
        let mut meter = budget.meter();
        while let Some(vertex) = labelled.pop() {
            let is_lost = outcomes[vertex] == Outcome::Loss;
            for source in sources.of(vertex as u32).iter().map(|&source| source as usize) {
                meter.spend(steps::LOOKUP)?;
                open_moves[source] -= 1;
                if outcomes[source] == Outcome::Draw && (is_lost || open_moves[source] == 0) {
                    outcomes[source] = if is_lost { Outcome::Win } else { Outcome::Loss };
                    labelled.push(source);
                }
            }
        }
        Ok(outcomes)
    }
}

/// A depth-first search. A target that has no value yet is on the path or leads to a cycle.
fn values(
    targets: &Adjacency<u32>,
    vertices: usize,
    budget: &Budget,
) -> Result<Vec<Option<u32>>, Stop> {
    let mut values = vec![None; vertices];
    let mut is_seen = vec![false; vertices];
    let mut path = Vec::new();
    let mut meter = budget.meter();
    let mut last_seen_from = vec![u32::MAX; vertices + 1];
    for root in 0..vertices as u32 {
        if !std::mem::replace(&mut is_seen[root as usize], true) {
            path.push((root, targets.of(root).iter()));
        }
        while let Some((vertex, untried)) = path.last_mut() {
            meter.spend(steps::LOOKUP)?;
            let vertex = *vertex;
            if let Some(&target) = untried.find(|&&target| !is_seen[target as usize]) {
                is_seen[target as usize] = true;
                path.push((target, targets.of(target).iter()));
                continue;
            }
            path.pop();
            let is_finite = targets.of(vertex).iter().all(|&target| {
                let value: Option<u32> = values[target as usize];
                value.map(|value| last_seen_from[value as usize] = vertex).is_some()
            });
            if is_finite {
                values[vertex as usize] =
                    (0..).find(|&value| last_seen_from[value as usize] != vertex);
            }
        }
    }
    Ok(values)
}

impl Game for GraphTable {
    type Position = u32;
    type Error = Error;

    fn moves(&self, &vertex: &u32, moves: &mut Moves<'_, Self>) -> Result<(), Halt<Error>> {
        self.targets.of(vertex).iter().try_for_each(|&target| moves.to(target))
    }
}
