//! Graphs of up to 64 vertices, with each set of vertices in one word.

use smallvec::SmallVec;

use super::component::{ROUNDS_OF_COLOURING, mixed};
use super::graph::Graph;

pub(super) const MOST_VERTICES: usize = u64::BITS as usize;

/// A connected graph in a numbering by its structure: for each vertex in turn, a bit for each
/// earlier one that is its neighbour. The last vertex has such a neighbour, so the bits alone tell
/// the order.
pub(super) type Shape = SmallVec<[u64; 2]>;

pub(super) struct DenseGraph {
    neighbours: [u64; MOST_VERTICES],
}

impl DenseGraph {
    pub(super) fn new(graph: &Graph) -> Self {
        debug_assert!(graph.order() <= MOST_VERTICES);
        let mut neighbours = [0; MOST_VERTICES];
        for (vertex, own) in (0..graph.order() as u32).zip(&mut neighbours) {
            *own = graph.neighbours(vertex).iter().map(|other| 1_u64 << other).sum();
        }
        Self { neighbours }
    }

    /// The connected sets that are left of `set` once `vertex` is chosen.
    #[inline]
    pub(super) fn left_by(&self, set: u64, vertex: usize) -> impl Iterator<Item = u64> {
        let mut rest = set & !(self.neighbours[vertex] | 1 << vertex);
        std::iter::from_fn(move || {
            let before = rest;
            let mut unexplored = rest & rest.wrapping_neg();
            rest ^= unexplored;
            while unexplored != 0 && rest != 0 {
                let found = self.neighbours[unexplored.trailing_zeros() as usize] & rest;
                unexplored = (unexplored & (unexplored - 1)) | found;
                rest ^= found;
            }
            (before != 0).then_some(before ^ rest)
        })
    }

    /// Numbers a connected set as a [`Component`](super::component::Component) is numbered: breadth
    /// first, breaking ties by degree and then by colour.
    pub(super) fn shape(&self, set: u64) -> Shape {
        let colours = self.colours(set);
        let mut queue = [0; MOST_VERTICES];
        queue[0] = members(set).min_by_key(|&vertex| colours[vertex]).expect("it is not empty");
        let mut count = 1;
        let mut unseen = set ^ 1 << queue[0];
        // For each vertex, the numbers of its neighbours that have been taken from the queue.
        let mut earlier = [0_u64; MOST_VERTICES];
        let order = set.count_ones() as usize;
        let mut shape = Shape::from_elem(0, (order * (order - 1) / 2).div_ceil(64) + 1);
        let mut length = 0;
        for number in 0..order {
            let vertex = queue[number];
            let bits = u128::from(earlier[vertex]) << (length % 64);
            shape[length / 64] |= bits as u64;
            if bits >> 64 != 0 {
                shape[length / 64 + 1] |= (bits >> 64) as u64;
            }
            length += number;
            for neighbour in members(self.neighbours[vertex] & set) {
                earlier[neighbour] |= 1 << number;
            }
            let first_new = count;
            for new in members(self.neighbours[vertex] & unseen) {
                let mut place = count;
                while place > first_new && colours[queue[place - 1]] > colours[new] {
                    queue[place] = queue[place - 1];
                    place -= 1;
                }
                queue[place] = new;
                count += 1;
            }
            unseen &= !self.neighbours[vertex];
        }
        shape.truncate(length.div_ceil(64));
        shape
    }

    /// A hash of each vertex's surroundings, below its degree.
    fn colours(&self, set: u64) -> [u64; MOST_VERTICES] {
        let degree = |vertex: usize| u64::from((self.neighbours[vertex] & set).count_ones());
        let mut colours = [0; MOST_VERTICES];
        members(set).for_each(|vertex| colours[vertex] = mixed(degree(vertex)));
        for _ in 1..ROUNDS_OF_COLOURING {
            let before = colours;
            for vertex in members(set) {
                let around = members(self.neighbours[vertex] & set).map(|other| before[other]);
                colours[vertex] = mixed(around.fold(mixed(before[vertex]), u64::wrapping_add));
            }
        }
        members(set)
            .for_each(|vertex| colours[vertex] = degree(vertex) << 58 | colours[vertex] >> 6);
        colours
    }
}

/// The vertices of a set, ascending.
#[inline]
pub(super) fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let vertex = (set != 0).then(|| set.trailing_zeros() as usize % MOST_VERTICES)?;
        set &= set - 1;
        Some(vertex)
    })
}
