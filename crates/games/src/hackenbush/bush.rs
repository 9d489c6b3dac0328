//! The value of a drawing, by the colon and fusion principles (Conway, 1976).

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use crate::adjacency::Adjacency;

const UNSEEN: u32 = u32::MAX;

/// The edges that are joined to the ground, as a depth-first tree. Building it takes linear time.
pub(super) struct Bush {
    /// The numbers of those edges, ascending.
    pub(super) standing: Vec<u32>,
    /// The vertices, each after its parent; the ground is first.
    branches: Vec<Branch>,
    /// For each vertex its place in `branches`.
    places: Vec<u32>,
}

struct Branch {
    parent: usize,
    /// The edge that leads up to it.
    edge: u32,
    /// The earliest place that another edge reaches from it or from above it.
    lowest: usize,
    /// What it and all above it are worth, once cycles are fused.
    value: u64,
}

/// What cutting an edge does, if one is looking for a cut to some value.
pub(super) enum Prospect {
    Reaches,
    Misses,
    /// Cutting it may turn other edges into bridges, so one must cut it and see.
    Unknown,
}

impl Bush {
    /// `present` are indices into `edges`, ascending.
    pub(super) fn new(vertices: usize, edges: &[[u32; 2]], present: &[u32], ground: u32) -> Self {
        let ends = present.iter().flat_map(|&edge| {
            let [a, b] = edges[edge as usize];
            [(a, (b, edge)), (b, (a, edge))]
        });
        let neighbours = Adjacency::new(vertices, ends);
        let mut places = vec![UNSEEN; vertices];
        let mut branches = vec![Branch { parent: 0, edge: UNSEEN, lowest: 0, value: 0 }];
        let mut path = vec![(0, neighbours.of(ground).iter())];
        places[ground as usize] = 0;
        while let Some(&mut (place, ref mut untried)) = path.last_mut() {
            match untried.next() {
                Some(&(vertex, edge)) if places[vertex as usize] == UNSEEN => {
                    let lowest = branches.len();
                    places[vertex as usize] = lowest as u32;
                    branches.push(Branch { parent: place, edge, lowest, value: 0 });
                    path.push((lowest, neighbours.of(vertex).iter()));
                }
                Some(&(vertex, edge)) if edge != branches[place].edge => {
                    let reached = places[vertex as usize] as usize;
                    branches[place].lowest = branches[place].lowest.min(reached);
                }
                Some(_) => {}
                None => _ = path.pop(),
            }
        }
        let stands = |&edge: &u32| places[edges[edge as usize][0] as usize] != UNSEEN;
        let standing = present.iter().copied().filter(stands).collect();
        let mut bush = Self { standing, branches, places };
        bush.add_up(edges);
        bush
    }

    pub(super) fn value(&self) -> u64 {
        self.branches[0].value
    }

    /// For each standing edge, whether cutting it leaves a drawing worth `value`.
    pub(super) fn prospects(&self, edges: &[[u32; 2]], value: u64) -> Vec<(u32, Prospect)> {
        // By how much, in XOR, the fused vertex that holds each place would have to change.
        let mut changes = vec![Some(value ^ self.value()).filter(|&change| change != 0)];
        for (place, branch) in self.branches.iter().enumerate().skip(1) {
            let change = changes[branch.parent];
            changes.push(match change {
                Some(change) if self.is_bridge(place) => {
                    let wanted = (branch.value + 1) ^ change;
                    wanted.checked_sub(1).map(|above| above ^ branch.value)
                }
                _ => change,
            });
        }
        let fingerprints = self.fingerprints(edges);
        let mut sorted = fingerprints.clone();
        sorted.sort_unstable();
        let is_unique =
            |print| sorted.get(sorted.partition_point(|&p| p < print) + 1) != Some(&print);
        let prospect = |edge: u32, fingerprint: u64| {
            let place = self.upper_place(edges, edge);
            let branch = &self.branches[place];
            if branch.edge != edge || !self.is_bridge(place) {
                // A value has the parity of the number of edges, and this cut fells no other.
                match changes[place].filter(|change| change % 2 == 1) {
                    Some(_) if !is_unique(fingerprint) => Prospect::Unknown,
                    Some(1) => Prospect::Reaches,
                    _ => Prospect::Misses,
                }
            } else if changes[branch.parent] == Some(branch.value + 1) {
                Prospect::Reaches
            } else {
                Prospect::Misses
            }
        };
        let standing = self.standing.iter().zip(fingerprints);
        standing.map(|(&edge, fingerprint)| (edge, prospect(edge, fingerprint))).collect()
    }

    /// For each standing edge, a hash of the cycles through it (Pritchard and Thurimella, 2011).
    /// Cutting one edge makes a bridge of another only if their hashes are equal.
    fn fingerprints(&self, edges: &[[u32; 2]]) -> Vec<u64> {
        let hash = |edge: u32| BuildHasherDefault::<DefaultHasher>::new().hash_one(edge);
        let is_in_tree = |edge: u32| self.branches[self.upper_place(edges, edge)].edge == edge;
        let mut through = vec![0; self.branches.len()];
        for &edge in self.standing.iter().filter(|&&edge| !is_in_tree(edge)) {
            for end in edges[edge as usize] {
                through[self.places[end as usize] as usize] ^= hash(edge);
            }
        }
        for (place, branch) in self.branches.iter().enumerate().skip(1).rev() {
            through[branch.parent] ^= through[place];
        }
        let fingerprint = |&edge: &u32| {
            if is_in_tree(edge) { through[self.upper_place(edges, edge)] } else { hash(edge) }
        };
        self.standing.iter().map(fingerprint).collect()
    }

    /// An edge on a cycle counts 1; a bridge is worth 1 more than all that stands on it.
    fn add_up(&mut self, edges: &[[u32; 2]]) {
        for &edge in &self.standing {
            let place = self.upper_place(edges, edge);
            self.branches[place].value ^= u64::from(self.branches[place].edge != edge);
        }
        for place in (1..self.branches.len()).rev() {
            let Branch { parent, lowest, value, .. } = self.branches[place];
            let worth = if self.is_bridge(place) { value + 1 } else { value ^ 1 };
            let parent = &mut self.branches[parent];
            parent.value ^= worth;
            parent.lowest = parent.lowest.min(lowest);
        }
    }

    fn is_bridge(&self, place: usize) -> bool {
        self.branches[place].lowest == place
    }

    fn upper_place(&self, edges: &[[u32; 2]], edge: u32) -> usize {
        let [a, b] = edges[edge as usize].map(|end| self.places[end as usize]);
        a.max(b) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_prospect_is_what_the_cut_would_show() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let all = Vec::from_iter(0..random.u32(1..20));
            let edges: Vec<_> = all.iter().map(|_| [random.u32(..9), random.u32(..9)]).collect();
            let bush = Bush::new(9, &edges, &all, 0);
            for value in 0..8 {
                for (cut, prospect) in bush.prospects(&edges, value) {
                    let rest: Vec<_> = all.iter().copied().filter(|&edge| edge != cut).collect();
                    let reaches = Bush::new(9, &edges, &rest, 0).value() == value;
                    match prospect {
                        Prospect::Reaches => assert!(reaches, "{cut} of {edges:?}"),
                        Prospect::Misses => assert!(!reaches, "{cut} of {edges:?}"),
                        Prospect::Unknown => {}
                    }
                }
            }
        }
    }

    #[test]
    fn no_edge_of_a_dense_drawing_needs_a_trial() {
        let edges: Vec<_> = (0..6).flat_map(|a| (0..a).map(move |b| [a, b])).collect();
        let prospects = Bush::new(6, &edges, &Vec::from_iter(0..15), 0).prospects(&edges, 2);
        assert!(prospects.iter().all(|(_, prospect)| matches!(prospect, Prospect::Misses)));
    }
}
