//! The checker's own search for a team of a few members, where a tree would have millions of nodes.
//!
//! A member's *gain* is the number of unmet skills that it holds. Gains only fall as others are
//! taken, so k members meet no more need than the k largest gains add up to.

use std::cmp::Reverse;

use super::Flaw;
use super::bits::{insert, ones};
use super::remainder::Remainder;
use crate::{Rejection, Report, Watch, require};

/// The search recurses once for each member that a team can afford.
const MAX_PICKS: u64 = 64;
/// Gains are worked out for this many members at a time, which a compiler does in vectors.
const LANES: usize = 128;
/// To look for the skill with the fewest holders costs about as much as to try this many members.
const TRIES_PER_LOOK: usize = 8;

/// It is 0 for a member who may not be taken.
type Gain = i16;

struct Search<'a, 'w> {
    remainder: &'a Remainder,
    /// For each lot of members and each skill, 1 for those who hold it.
    matrix: Vec<Vec<[u8; LANES]>>,
    /// For each skill, its holders as bits; and for each member, its skills.
    holders: Vec<Vec<u64>>,
    skills: Vec<Vec<u64>>,
    /// It is positive.
    least_cost: u64,
    /// The skills that the last member has met.
    met: Vec<usize>,
    watch: &'a mut Watch<'w>,
}

/// What is left to do, and who is left to do it.
#[derive(Clone, Default)]
struct State {
    /// The skills that lack a holder, as bits; then those that lack two, and so on.
    lacking: Vec<Vec<u64>>,
    /// The sum of the unmet needs.
    lack: i32,
    gains: Vec<Gain>,
    /// What may still be spent.
    allowance: u64,
}

impl Remainder {
    /// Whether some team costs less than `bound`. Nothing here may be settled. Time is exponential
    /// in the number of members that such a team can afford.
    pub(super) fn has_team_below(
        &self,
        bound: u64,
        watch: &mut Watch<'_>,
    ) -> Result<bool, Rejection> {
        debug_assert_eq!(self.settled_count(), 0);
        let Some(allowance) = bound.checked_sub(1) else { return Ok(false) };
        let least_cost = self.members.iter().map(|member| member.cost).min().unwrap_or(u64::MAX);
        let is_small = least_cost > 0 && allowance / least_cost <= MAX_PICKS;
        require(is_small && self.unmet.len() <= Gain::MAX as usize, || Flaw::TooLarge)?;
        let most_unmet = self.unmet.iter().copied().max().unwrap_or(0).max(1);
        if most_unmet as u64 > MAX_PICKS {
            return Ok(false);
        }

        let rows = self.unmet.len();
        let lots = self.members.len().div_ceil(LANES);
        watch.report(Report::Memory(2 * (lots * LANES) as u64 * (rows as u64 + MAX_PICKS)))?;
        let mut matrix = vec![vec![[0; LANES]; rows]; lots];
        let mut holders = vec![vec![0; lots * LANES / 64]; rows];
        let mut skills = vec![vec![0; rows.div_ceil(64)]; self.members.len()];
        let mut gains = vec![0; lots * LANES];
        for (index, member) in self.members.iter().enumerate() {
            for row in member.rows.iter().map(|&row| row as usize) {
                matrix[index / LANES][row][index % LANES] = 1;
                insert(&mut holders[row], index);
                insert(&mut skills[index], row);
                gains[index] += Gain::from(self.unmet[row] > 0);
            }
        }
        let mut lacking = vec![vec![0; rows.div_ceil(64)]; most_unmet as usize];
        for (row, &unmet) in self.unmet.iter().enumerate() {
            lacking[..unmet.max(0) as usize].iter_mut().for_each(|layer| insert(layer, row));
        }
        let lack = self.unmet.iter().map(|&unmet| unmet.max(0) as i32).sum();
        let mut states = vec![State::default(); MAX_PICKS as usize + 2];
        states[0] = State { lacking, lack, gains, allowance };
        let met = Vec::new();
        Search { remainder: self, matrix, holders, skills, least_cost, met, watch }
            .finds(&mut states)
    }
}

impl Search<'_, '_> {
    /// Whether the first of the `states` can be completed. The others are space to work in.
    fn finds(&mut self, states: &mut [State]) -> Result<bool, Rejection> {
        let (state, deeper) = states.split_first_mut().ok_or(Flaw::TooLarge)?;
        let picks = (state.allowance / self.least_cost) as i32;
        if state.lack == 0 || picks == 0 {
            return Ok(state.lack == 0);
        }
        self.watch.spend(state.gains.len() as u64 * (1 + state.lack as u64 / 64))?;
        // Every completion has one of these. Each is tried in turn, and then left out.
        let mut firsts = state.leaders(picks);
        if picks > 2 && firsts.len() > TRIES_PER_LOOK {
            firsts = std::cmp::min_by_key(firsts, self.scarcest_holders(state), Vec::len);
        }
        for member in firsts {
            let gain = std::mem::take(&mut state.gains[member]);
            let cost = self.remainder.members[member].cost;
            let Some(allowance) = state.allowance.checked_sub(cost) else { continue };
            let next = &mut deeper[0];
            next.allowance = allowance;
            next.lack = state.lack - i32::from(gain);
            if picks == 2 && next.lack > 0 && !self.has_one_for_the_rest(state, member) {
                continue;
            }
            self.take(member, state, next);
            if self.finds(deeper)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The able holders of the lacking skill that has the fewest, by falling gains.
    fn scarcest_holders(&self, state: &State) -> Vec<usize> {
        let is_able = |member: &usize| state.gains[*member] > 0;
        let mut able = vec![0; state.gains.len() / 64];
        (0..state.gains.len()).filter(is_able).for_each(|member| insert(&mut able, member));
        let holders =
            |row: usize| self.holders[row].iter().zip(&able).map(|(one, able)| one & able);
        let count = |row: &usize| holders(*row).map(u64::count_ones).sum::<u32>();
        let scarcest = ones(state.lacking[0].iter().copied()).min_by_key(count);
        let mut members = Vec::from_iter(scarcest.into_iter().flat_map(|row| ones(holders(row))));
        members.sort_unstable_by_key(|&member| Reverse(state.gains[member]));
        members
    }

    /// Whether anyone at all holds every lacking skill that `member` does not. That is seldom so,
    /// and a few skills show it sooner than the gains would.
    fn has_one_for_the_rest(&self, state: &State, member: usize) -> bool {
        let rest =
            state.lacking[0].iter().zip(&self.skills[member]).map(|(lacking, own)| lacking & !own);
        (0..state.gains.len() / 64).step_by(2).any(|word| {
            let mut common = [u64::MAX; 2];
            ones(rest.clone()).all(|row| {
                common[0] &= self.holders[row][word];
                common[1] &= self.holders[row][word + 1];
                common != [0; 2]
            })
        })
    }

    /// Works out what is lacking and what each can gain, once `member` is taken.
    fn take(&mut self, member: usize, state: &State, next: &mut State) {
        // Each of its skills lacks what it lacked one layer further up.
        next.lacking.clone_from(&state.lacking);
        for (depth, layer) in next.lacking.iter_mut().enumerate() {
            let above = state.lacking.get(depth + 1);
            for (place, (word, own)) in layer.iter_mut().zip(&self.skills[member]).enumerate() {
                *word = *word & !own | above.map_or(0, |above| above[place]);
            }
        }
        let met =
            state.lacking[0].iter().zip(&next.lacking[0]).map(|(before, after)| before & !after);
        self.met.clear();
        ones(met).for_each(|row| self.met.push(row));
        next.gains.clone_from(&state.gains);
        for (lot, gains) in self.matrix.iter().zip(next.gains.as_chunks_mut::<LANES>().0) {
            for rows in self.met.chunks(u8::MAX.into()) {
                let mut losses = [0u8; LANES];
                for &row in rows {
                    losses = std::array::from_fn(|lane| losses[lane] + lot[row][lane]);
                }
                *gains =
                    std::array::from_fn(|lane| (gains[lane] - Gain::from(losses[lane])).max(0));
            }
        }
    }
}

impl State {
    /// Those who could have the largest gain in a completion by at most `picks`, by falling gains.
    /// That member gains a fair share of the lack, and those who come after it gain the rest.
    fn leaders(&self, picks: i32) -> Vec<usize> {
        let share = ((self.lack + picks - 1) / picks).min(Gain::MAX.into()) as Gain;
        let mut strong = Vec::new();
        for (run, gains) in self.gains.as_chunks::<16>().0.iter().enumerate() {
            if gains.iter().fold(0, |most, &gain| most.max(gain)) >= share {
                strong.extend((16 * run..16 * (run + 1)).filter(|&one| self.gains[one] >= share));
            }
        }
        if !strong.is_empty() {
            strong.sort_unstable_by_key(|&member| Reverse(self.gains[member]));
            let if_weak = |gain| if gain < share { gain } else { 0 };
            let weak = self.gains.iter().fold(0, |most, &gain| most.max(if_weak(gain)));
            let gain =
                |place| i32::from(strong.get(place).map_or(weak, |&one: &usize| self.gains[one]));
            let can_lead = |&first: &usize| {
                (first..first + picks as usize).map(gain).sum::<i32>() >= self.lack
            };
            strong.truncate((0..strong.len()).take_while(can_lead).count());
        }
        strong
    }
}
