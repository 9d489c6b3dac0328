//! Bounds from small groups of members, where skills have two holders.
//!
//! Such a skill is an edge between its holders, and a team takes an end of every edge: it is a
//! vertex cover. Groups share no member, so what a team must take from each of them adds up. To
//! overlook the edges between groups, and all other skills, can only lower that sum.

use super::Flaw;
use super::bits::{contains, insert, ones_of_word};
use super::remainder::Remainder;
use crate::{Rejection, Watch, require};

/// The graph takes a bit for each pair of members, and so 2 MB at most.
const MAX_MEMBERS: usize = 4096;

/// A set of the members of one group, by their places in it.
type Set = u64;

/// The edges of a part.
#[derive(Default)]
pub(super) struct Graph {
    /// For each member, its neighbours as bits.
    neighbours: Vec<Vec<u64>>,
}

impl Graph {
    /// Nothing at the `root` may be settled.
    pub(super) fn of(root: &Remainder, watch: &mut Watch<'_>) -> Result<Self, Rejection> {
        debug_assert_eq!(root.settled_count(), 0);
        let count = root.members.len();
        require(count <= MAX_MEMBERS, || Flaw::TooLarge)?;
        let mut neighbours = vec![vec![0; count.div_ceil(64)]; count];
        for row in (0..root.unmet.len()).filter(|&row| root.unmet[row] > 0) {
            if let [one, other] = root.free_holders(row, watch)?[..] {
                insert(&mut neighbours[one], other);
                insert(&mut neighbours[other], one);
            }
        }
        Ok(Self { neighbours })
    }

    /// What a team at this `node` of the part costs at least. It must take each neighbour of a
    /// dropped member. `labels` has a number for each other free member, in order, and those with
    /// the same number are a group.
    pub(super) fn bound(
        &self,
        node: &Remainder,
        labels: &[u16],
        watch: &mut Watch<'_>,
    ) -> Result<u64, Rejection> {
        let count = node.members.len();
        let mut forced = vec![0; count.div_ceil(64)];
        watch.spend((count + node.settled_count() * forced.len()) as u64)?;
        for dropped in node.dropped() {
            forced.iter_mut().zip(&self.neighbours[dropped]).for_each(|(all, own)| *all |= own);
        }

        // No member is counted twice, and the sum of all costs fits.
        let mut bound = node.paid;
        let mut labels = labels.iter();
        let mut seats = Vec::with_capacity(labels.len());
        for (index, member) in node.members.iter().enumerate().filter(|(_, member)| member.free) {
            if contains(&forced, index) {
                bound += member.cost;
            } else {
                seats.push((*labels.next().ok_or(Flaw::BadGroups)?, index));
            }
        }
        require(labels.next().is_none(), || Flaw::BadGroups)?;
        seats.sort_unstable_by_key(|&(label, _)| label);
        for group in seats.chunk_by(|one, next| one.0 == next.0) {
            let costs = group.iter().map(|&(_, member)| node.members[member].cost);
            bound += self.fewest_taken(group, watch)? * costs.min().unwrap_or(0);
        }
        Ok(bound)
    }

    /// How many of a group, which is not empty, it takes to meet the edges within it.
    fn fewest_taken(
        &self,
        group: &[(u16, usize)],
        watch: &mut Watch<'_>,
    ) -> Result<u64, Rejection> {
        let size = group.len();
        require(size <= Set::BITS as usize, || Flaw::BadGroups)?;
        watch.spend((size * size) as u64)?;
        let mut neighbours: [Set; Set::BITS as usize] = [0; _];
        for (within, &(_, one)) in neighbours.iter_mut().zip(group) {
            let all = &self.neighbours[one];
            for (place, &(_, other)) in group.iter().enumerate() {
                *within |= Set::from(contains(all, other)) << place;
            }
        }
        let everyone = Set::MAX >> (Set::BITS as usize - size);
        Ok(size as u64 - u64::from(most_spared(&neighbours[..size], everyone, watch)?))
    }
}

/// The size of the largest subset of `open` without an edge, which is what a team can do without.
///
/// Such a subset has any given member or one of its neighbours, since it could otherwise grow. And
/// a member with a single neighbour can always take that neighbour's place.
fn most_spared(neighbours: &[Set], open: Set, watch: &mut Watch<'_>) -> Result<u32, Rejection> {
    watch.spend(neighbours.len() as u64)?;
    let around = |member: usize| neighbours[member] & open;
    let degree = |member: &usize| around(*member).count_ones();
    let choices = match ones_of_word(open).find(|member| degree(member) <= 1) {
        Some(pendant) => 1 << pendant,
        None => ones_of_word(open).min_by_key(degree).map_or(0, |one| around(one) | 1 << one),
    };
    let mut most = 0;
    for spared in ones_of_word(choices) {
        let rest = open & !around(spared) & !(1 << spared);
        most = most.max(1 + most_spared(neighbours, rest, watch)?);
    }
    Ok(most)
}
