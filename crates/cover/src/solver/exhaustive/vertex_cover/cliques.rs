//! An upper bound on how many vertices a cover can spare.
//!
//! It spares at most one of a clique, so the open vertices are first split into few cliques. Some
//! of those cannot all have a spared vertex: sparing one vertex rules out its neighbours, which
//! leaves another clique no choice, and so on until one has none left. Each such *conflict* lowers
//! the bound by one, as long as no two share a clique (Li and Quan, 2010).

use super::bits::Bits;

/// The checker searches each clique and each conflict, so neither may have more vertices.
const MAX_GROUP: usize = 40;
/// Conflicts are sought from the cliques up to this size. Each vertex of one must lead to a dead
/// end, which is rare for a larger clique, and uses up too many others.
const LARGEST_START: u8 = 2;
/// Once the single vertices have been tried, a node that still lacks more conflicts than this is
/// seldom closed, and sooner branched on.
const MOST_MISSING: usize = 3;
/// The work of putting a vertex in a clique, and of ruling one out, for each word of a set.
const STEPS_PER_VERTEX: usize = 12;
const STEPS_PER_EXCLUSION: usize = 3;

/// The cliques and conflicts of one node. Its space is used again for the next.
pub(super) struct Cliques<'a, const WORDS: usize> {
    neighbours: &'a [Bits<WORDS>],
    cliques: Vec<Bits<WORDS>>,
    sizes: Vec<u8>,
    /// For each open vertex, its clique.
    homes: Vec<u16>,
    /// The vertices of each conflict, and those of the cliques that are in none.
    conflicts: Vec<Bits<WORDS>>,
    unused: Bits<WORDS>,
    /// While a vertex is tried: for each clique, how many of its vertices are not ruled out; for
    /// each vertex that is, the spared one that did it; and the spared ones in order.
    choices_left: Vec<u8>,
    causes: Vec<u16>,
    spared: Vec<u16>,
    /// The work that has not been reported yet.
    pub(super) steps: usize,
}

impl<'a, const WORDS: usize> Cliques<'a, WORDS> {
    pub(super) fn new(neighbours: &'a [Bits<WORDS>]) -> Self {
        Self {
            neighbours,
            cliques: Vec::new(),
            sizes: Vec::new(),
            homes: vec![0; neighbours.len()],
            conflicts: Vec::new(),
            unused: Bits::EMPTY,
            choices_left: Vec::new(),
            causes: vec![0; neighbours.len()],
            spared: Vec::new(),
            steps: 0,
        }
    }

    /// Whether it can show that no more than `most` of the `open` vertices are spared. They are
    /// also given by rising `degrees`, in `order`.
    #[inline(always)]
    pub(super) fn limit(
        &mut self,
        most: usize,
        open: Bits<WORDS>,
        order: &[u16],
        degrees: &[u16],
    ) -> bool {
        self.split(open, order, degrees);
        self.conflicts.clear();
        self.unused = open;
        let wanted = self.cliques.len().saturating_sub(most);
        for size in 1..=LARGEST_START {
            // The last cliques are the worst, and so the likeliest to fail.
            for start in (0..self.cliques.len()).rev() {
                let missing = wanted - self.conflicts.len();
                if missing == 0 || size > 1 && missing > MOST_MISSING {
                    return missing == 0;
                }
                if self.sizes[start] == size && !(self.cliques[start] & self.unused).is_empty() {
                    self.seek_conflict(start);
                }
            }
        }
        self.conflicts.len() == wanted
    }

    /// Sets of vertices that share none, and whose own limits add up to the last one shown.
    pub(super) fn groups(&self) -> impl Iterator<Item = Bits<WORDS>> {
        let unused = self.cliques.iter().filter(|&&clique| !(clique & self.unused).is_empty());
        self.conflicts.iter().chain(unused).copied()
    }

    /// Triangles and larger cliques come first, since they are scarce. Vertices of low degree have
    /// the first choice, since they have the least.
    #[inline(always)]
    fn split(&mut self, mut rest: Bits<WORDS>, order: &[u16], degrees: &[u16]) {
        self.steps += WORDS * STEPS_PER_VERTEX * order.len();
        self.cliques.clear();
        self.sizes.clear();
        for wants_triangle in [true, false] {
            for &first in order {
                let first = usize::from(first);
                if !rest.contains(first) {
                    continue;
                }
                let around = self.neighbours[first] & rest;
                let mut joinable = around;
                if wants_triangle {
                    let mut further = Bits::EMPTY;
                    for next in around.iter() {
                        further = further | self.neighbours[next];
                    }
                    joinable = around & further;
                    if joinable.is_empty() {
                        continue;
                    }
                }
                rest = rest - self.grow_clique(first, joinable, degrees);
            }
        }
    }

    #[inline(always)]
    fn grow_clique(
        &mut self,
        first: usize,
        mut joinable: Bits<WORDS>,
        degrees: &[u16],
    ) -> Bits<WORDS> {
        let mut clique = Bits::EMPTY;
        let mut size = 0;
        let mut next = Some(first);
        while let Some(vertex) = next.filter(|_| size < MAX_GROUP) {
            clique.insert(vertex);
            size += 1;
            self.homes[vertex] = self.cliques.len() as u16;
            joinable = joinable & self.neighbours[vertex];
            // The degree and the vertex in one number make the choice free of branches.
            let keys = joinable.iter().map(|vertex| usize::from(degrees[vertex]) << 16 | vertex);
            next = keys.min().map(|key| key & 0xffff);
        }
        self.cliques.push(clique);
        self.sizes.push(size as u8);
        clique
    }

    /// Notes a conflict if no vertex of the clique `start` can be spared.
    #[inline(always)]
    fn seek_conflict(&mut self, start: usize) {
        let mut conflict = Bits::EMPTY;
        for vertex in self.cliques[start].iter() {
            let Some(dead_end) = self.try_to_spare(vertex) else { return };
            conflict = conflict | self.cliques_behind(dead_end, start);
        }
        if conflict.len() <= MAX_GROUP {
            self.conflicts.push(conflict);
            self.unused = self.unused - conflict;
        }
    }

    /// Spares a vertex, and then each that is the last of its clique, breadth first. Returns a
    /// clique that is left with none, if any is.
    #[inline(always)]
    fn try_to_spare(&mut self, first: usize) -> Option<usize> {
        let mut possible = self.unused - self.cliques[usize::from(self.homes[first])];
        self.choices_left.clone_from(&self.sizes);
        self.spared.clear();
        self.spared.push(first as u16);
        let mut next = 0;
        while let Some(&spared) = self.spared.get(next) {
            next += 1;
            let excluded = self.neighbours[usize::from(spared)] & possible;
            for vertex in excluded.iter() {
                self.steps += WORDS * STEPS_PER_EXCLUSION;
                self.causes[vertex] = spared;
                possible.remove(vertex);
                let home = usize::from(self.homes[vertex]);
                self.choices_left[home] -= 1;
                match self.choices_left[home] {
                    0 => return Some(home),
                    1 => self
                        .spared
                        .extend((self.cliques[home] & possible).iter().next().map(|it| it as u16)),
                    _ => {}
                }
            }
        }
        None
    }

    /// The vertices of a clique that has no choice left, and of all that led to it from `start`.
    #[inline(always)]
    fn cliques_behind(&mut self, dead_end: usize, start: usize) -> Bits<WORDS> {
        let mut involved = self.cliques[start] | self.cliques[dead_end];
        let mut unexplained = self.cliques[dead_end];
        while let Some(vertex) = unexplained.iter().next() {
            unexplained.remove(vertex);
            let cause = usize::from(self.causes[vertex]);
            if !involved.contains(cause) {
                let clique = self.cliques[usize::from(self.homes[cause])];
                involved = involved | clique;
                unexplained = unexplained | clique;
                unexplained.remove(cause);
            }
        }
        involved
    }
}
