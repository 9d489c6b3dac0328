//! Node Kayles on connected graphs, each of which is a number.
//!
//! Isomorphic graphs mostly get the same number. Finding it is most of the work, so a small graph
//! is kept as a set of vertices of the first small graph that it came from. Different orders of
//! moves then lead to the same set, whose number is remembered.

use std::cell::RefCell;
use std::rc::Rc;

use hardnut_budget::{ALLOCATION_OVERHEAD, Budget, Lease, Stop};
use indexmap::map::Entry;
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::component::Component;
use super::dense::{DenseGraph, MOST_VERTICES, Shape, members};
use super::graph::Graph;
use crate::Error;
use crate::search::{Game, Halt, Moves, Parts};

/// An entry and its hash, in a map that may be half empty.
const BYTES_PER_ENTRY: usize = 128;

/// The sets that are remembered take 16 MB at most. Older ones are seldom met again.
const MOST_RECENT_SETS: usize = 1 << 20;

/// Of a connected graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Number {
    Small(u32),
    Large(u32),
}

/// A set of vertices of one of the dense graphs.
#[derive(Clone, Copy, Default, PartialEq)]
struct Subgraph {
    vertices: u64,
    within: u32,
}

pub(super) struct NodeKayles(RefCell<Numbered>);

struct Numbered {
    dense: Vec<Rc<DenseGraph>>,
    small: IndexMap<Shape, Subgraph, FxBuildHasher>,
    large: IndexSet<Component, FxBuildHasher>,
    /// A cache of `small`, by a hash of the set. Its length is a power of two.
    recent: Vec<Recent>,
    lease: Lease,
}

/// A [`Subgraph`] and its number, in 16 bytes. No set is empty, so the default matches none.
#[derive(Clone, Copy, Default)]
struct Recent {
    vertices: u64,
    within: u32,
    number: u32,
}

impl NodeKayles {
    pub(super) fn new(budget: &Budget) -> Self {
        Self(RefCell::new(Numbered {
            dense: Vec::new(),
            small: IndexMap::default(),
            large: IndexSet::default(),
            recent: vec![Recent::default()],
            lease: Lease::empty(budget),
        }))
    }

    /// That of a connected graph.
    pub(super) fn number(&self, graph: &Graph) -> Result<Number, Stop> {
        let known = &mut *self.0.borrow_mut();
        if graph.order() > MOST_VERTICES {
            let component = Component::new(graph);
            if let Some(number) = known.large.get_index_of(&component) {
                return Ok(Number::Large(number as u32));
            }
            let number = u32::try_from(known.large.len()).map_err(|_| Stop::TableSize)?;
            known.lease.grow((BYTES_PER_ENTRY + component.bytes()) as u64)?;
            known.large.insert(component);
            return Ok(Number::Large(number));
        }
        let dense = DenseGraph::new(graph);
        let vertices = u64::MAX >> (MOST_VERTICES - graph.order());
        let whole = Subgraph { vertices, within: known.dense.len() as u32 };
        let count = known.small.len();
        // Counted first, so that no number is given out for a graph that is not kept.
        let bytes = (size_of::<DenseGraph>() + 2 * ALLOCATION_OVERHEAD) as u64;
        known.lease.grow(bytes)?;
        let number = known.small_number(dense.shape(vertices), whole);
        if known.small.len() > count {
            known.dense.push(Rc::new(dense));
        } else {
            known.lease.shrink(bytes);
        }
        number.map(Number::Small)
    }

    /// What is left of a connected `graph` once `vertex` is chosen.
    pub(super) fn left_by(&self, graph: &Graph, vertex: u32) -> Result<Parts<Number>, Stop> {
        graph.components(graph.around(vertex)).map(|(graph, _)| self.number(&graph)).collect()
    }
}

impl Numbered {
    /// That of `shape`, for which `subgraph` will stand if it is new.
    fn small_number(&mut self, shape: Shape, subgraph: Subgraph) -> Result<u32, Stop> {
        let spilled =
            if shape.spilled() { size_of_val(&shape[..]) + ALLOCATION_OVERHEAD } else { 0 };
        let entry = self.small.entry(shape);
        let number = u32::try_from(entry.index()).map_err(|_| Stop::TableSize)?;
        if let Entry::Vacant(entry) = entry {
            self.lease.grow((BYTES_PER_ENTRY + spilled) as u64)?;
            entry.insert(subgraph);
        }
        Ok(number)
    }

    #[inline]
    fn subgraph_number(&mut self, subgraph: Subgraph) -> Result<u32, Stop> {
        let Subgraph { vertices, within } = subgraph;
        let hash =
            (vertices ^ u64::from(within).reverse_bits()).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let place = (hash >> 32 ^ hash >> 44) as usize & (self.recent.len() - 1);
        let recent = self.recent[place];
        if (recent.vertices, recent.within) == (vertices, within) {
            return Ok(recent.number);
        }
        let number = self.small_number(self.dense[within as usize].shape(vertices), subgraph)?;
        self.recent[place] = Recent { vertices, within, number };
        self.grow_cache()?;
        Ok(number)
    }

    /// Several sets have each number. Both halves of a doubled cache start as the old one, so that
    /// each set is still found.
    fn grow_cache(&mut self) -> Result<(), Stop> {
        const SETS_PER_NUMBER: usize = 8;
        if self.recent.len() < MOST_RECENT_SETS.min(SETS_PER_NUMBER * self.small.len()) {
            self.lease.grow(size_of_val(&self.recent[..]) as u64)?;
            self.recent.extend_from_within(..);
        }
        Ok(())
    }
}

impl Game for NodeKayles {
    type Position = Number;
    type Error = Error;

    fn moves(&self, &number: &Number, moves: &mut Moves<'_, Self>) -> Result<(), Halt<Error>> {
        let (subgraph, graph) = match number {
            Number::Small(number) => {
                let known = self.0.borrow();
                let subgraph = known.small[number as usize];
                (subgraph, known.dense[subgraph.within as usize].clone())
            }
            Number::Large(number) => {
                let graph = self.0.borrow().large[number as usize].graph();
                return (0..graph.order() as u32).try_for_each(|vertex| {
                    moves.spend(graph.size() as u64)?;
                    moves.offer_parts(&mut self.left_by(&graph, vertex).map_err(Error::from)?)
                });
            }
        };
        members(subgraph.vertices).try_for_each(|vertex| {
            let mut parts = Parts::new();
            for vertices in graph.left_by(subgraph.vertices, vertex) {
                let number = self.0.borrow_mut().subgraph_number(Subgraph { vertices, ..subgraph });
                parts.push(Number::Small(number.map_err(Error::from)?));
            }
            moves.offer_parts(&mut parts)
        })
    }

    fn always_ends(&self) -> bool {
        true
    }

    fn difficulty(&self, &number: &Number) -> u32 {
        let known = self.0.borrow();
        match number {
            Number::Small(number) => known.small[number as usize].vertices.count_ones(),
            Number::Large(number) => known.large[number as usize].order(),
        }
    }
}
