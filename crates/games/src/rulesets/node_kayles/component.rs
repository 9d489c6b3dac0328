//! Connected graphs of any size, in a form that tells when two are the same.

use super::graph::Graph;

/// The most vertices that a [`Component`] can number.
pub(super) const MOST_VERTICES: usize = u16::MAX as usize;

/// On the 3 by 21 grid, four more rounds leave only a sixth fewer graphs to search.
pub(super) const ROUNDS_OF_COLOURING: usize = 3;

/// A connected graph, numbered by its structure so that isomorphic graphs usually come out equal.
/// Where they do not, one is merely searched twice.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Component {
    order: u16,
    /// The higher and the lower end of each edge, ascending.
    edges: Box<[[u16; 2]]>,
}

impl Component {
    /// Numbers the vertices of a connected graph breadth first, breaking ties by colour.
    pub(super) fn new(graph: &Graph) -> Self {
        const UNSEEN: u16 = u16::MAX;
        let colours = colours(graph);
        let key = |&vertex: &u32| (graph.neighbours(vertex).len(), colours[vertex as usize]);
        let mut vertices = Vec::with_capacity(graph.order());
        vertices.extend((0..graph.order() as u32).min_by_key(key));
        let mut numbers = vec![UNSEEN; graph.order()];
        numbers[vertices[0] as usize] = 0;
        let mut edges = Vec::with_capacity((graph.size() - graph.order()) / 2);
        for number in 0..graph.order() as u16 {
            let first_new = vertices.len();
            let first_edge = edges.len();
            for &neighbour in graph.neighbours(vertices[usize::from(number)]) {
                match numbers[neighbour as usize] {
                    UNSEEN => vertices.push(neighbour),
                    lower if lower < number => edges.push([number, lower]),
                    _ => {}
                }
            }
            edges[first_edge..].sort_unstable_by_key(|&[_, lower]| lower);
            vertices[first_new..].sort_unstable_by_key(key);
            for (place, &vertex) in vertices.iter().enumerate().skip(first_new) {
                numbers[vertex as usize] = place as u16;
            }
        }
        Self { order: graph.order() as u16, edges: edges.into() }
    }

    pub(super) fn order(&self) -> u32 {
        self.order.into()
    }

    pub(super) fn graph(&self) -> Graph {
        Graph::new(self.order.into(), self.edges.iter().map(|ends| ends.map(u32::from)))
    }

    /// What it owns on the heap.
    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.edges)
    }
}

/// Scatters the bits of a colour, so that sums of different colours seldom agree.
#[inline]
pub(super) fn mixed(colour: u64) -> u64 {
    (colour ^ colour >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(31)
}

/// A hash of each vertex's surroundings (Weisfeiler and Leman's colour refinement).
fn colours(graph: &Graph) -> Vec<u64> {
    let vertices = 0..graph.order() as u32;
    let mut colours: Vec<_> =
        vertices.clone().map(|vertex| mixed(graph.neighbours(vertex).len() as u64)).collect();
    let mut refined = Vec::with_capacity(graph.order());
    for _ in 1..ROUNDS_OF_COLOURING {
        refined.clear();
        refined.extend(vertices.clone().map(|vertex| {
            let around = graph.neighbours(vertex).iter().map(|&other| colours[other as usize]);
            mixed(around.fold(mixed(colours[vertex as usize]), u64::wrapping_add))
        }));
        std::mem::swap(&mut colours, &mut refined);
    }
    colours
}
