//! How the methods that prove bounds share their time.
//!
//! Which of them will finish is seldom plain from the problem, but soon shows in their bounds. So
//! each is charged for its steps, and the least charged goes next. A method pays the plain price
//! while it is *promising*: it has the best bound, or gains on that fast enough. Any other pays so
//! much more that it hardly delays the proof, and may yet come from behind.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Prover {
    Tree,
    Cores,
    Passes,
}

impl Prover {
    /// In the order in which their proofs are preferred.
    pub(super) const ALL: [Self; 3] = [Self::Tree, Self::Cores, Self::Passes];
}

/// A method's bound after some steps.
#[derive(Clone, Copy, Default)]
struct Milestone {
    steps: u64,
    bound: u64,
}

#[derive(Clone, Copy, Default)]
struct Standing {
    now: Milestone,
    /// The latest milestones, each at twice the steps of the one before.
    earlier: Milestone,
    later: Milestone,
    /// There is none for a method that has left the race.
    charge: Option<u64>,
    /// What a step costs while it is not promising.
    handicap: u64,
}

pub(super) struct Standings {
    /// By the place of each method in [`Prover::ALL`].
    standings: [Standing; 3],
    /// The steps to a method's first milestone. It is on trial until its second.
    trial: u64,
}

impl Standings {
    /// The tree has a `head_start` of so many steps. The `handicaps` are in the order of
    /// [`Prover::ALL`].
    pub(super) fn new(head_start: u64, trial: u64, handicaps: [u64; 3]) -> Self {
        let standing = |prover: Prover| Standing {
            charge: Some(if prover == Prover::Tree { 0 } else { head_start }),
            handicap: handicaps[prover as usize],
            ..Standing::default()
        };
        Self { standings: Prover::ALL.map(standing), trial }
    }

    /// The method with the best bound.
    pub(super) fn leader(&self) -> Prover {
        let bound = |prover: &Prover| self.bound_of(*prover);
        Prover::ALL.into_iter().rev().max_by_key(bound).unwrap_or(Prover::Tree)
    }

    pub(super) fn bound_of(&self, prover: Prover) -> u64 {
        self.standings[prover as usize].now.bound
    }

    /// Whether it is in the race, and would reach the best bound if it gained as much again as it
    /// has lately.
    pub(super) fn is_promising(&self, prover: Prover) -> bool {
        let Standing { now, earlier, charge, .. } = self.standings[prover as usize];
        let forecast = now.bound + (now.bound - earlier.bound);
        charge.is_some() && (earlier.steps == 0 || forecast >= self.bound_of(self.leader()))
    }

    /// Whether it has gained nothing in the later half of its steps, or longer.
    pub(super) fn has_stalled(&self, prover: Prover) -> bool {
        let Standing { now, earlier, .. } = self.standings[prover as usize];
        earlier.steps > 0 && now.bound == earlier.bound
    }

    /// The methods that are in the race, the most deserving first.
    pub(super) fn queue(&self) -> impl Iterator<Item = Prover> + use<> {
        let mut queue = Prover::ALL.map(|prover| (self.standings[prover as usize].charge, prover));
        queue.sort_by_key(|&(charge, _)| charge);
        queue.into_iter().filter_map(|(charge, prover)| charge.and(Some(prover)))
    }

    /// Notes a turn of so many `steps`, and the `bound` at its end.
    pub(super) fn charge(&mut self, prover: Prover, steps: u64, bound: u64) {
        let is_promising = self.is_promising(prover);
        let standing = &mut self.standings[prover as usize];
        let price = if is_promising { 1 } else { standing.handicap };
        standing.charge = standing.charge.map(|charge| charge + price * steps);
        // Another thread may have reported a later bound first.
        standing.now =
            Milestone { steps: standing.now.steps + steps, bound: bound.max(standing.now.bound) };
        if standing.now.steps >= self.trial.max(2 * standing.later.steps) {
            standing.earlier = std::mem::replace(&mut standing.later, standing.now);
        }
    }

    /// A method that cannot start yet is asked again when the search has gone on for twice as long.
    pub(super) fn defer(&mut self, prover: Prover) {
        let charge = &mut self.standings[prover as usize].charge;
        *charge = charge.map(|charge| charge.saturating_mul(2));
    }

    /// Its bound stands, but it gets no more turns.
    pub(super) fn retire(&mut self, prover: Prover) {
        self.standings[prover as usize].charge = None;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The turns that each method has had, where `bound` gives its bound after so many of them.
    fn race(standings: &mut Standings, bound: impl Fn(Prover, u64) -> u64) -> [u64; 3] {
        let mut turns = [0; 3];
        for _ in 0..10_000 {
            let prover = standings.queue().next().unwrap();
            turns[prover as usize] += 1;
            standings.charge(prover, 1, bound(prover, turns[prover as usize]));
        }
        turns
    }

    #[test]
    fn the_leader_has_most_turns_and_no_method_starves() {
        let standings = &mut Standings::new(10, 10, [8, 32, 32]);
        let turns = race(standings, |prover, _| if prover == Prover::Cores { 100 } else { 50 });
        assert!(turns[1] > 8000 && turns[0] > turns[2] && turns[2] > 200, "{turns:?}");
        assert_eq!(standings.leader(), Prover::Cores);
        assert!(standings.has_stalled(Prover::Cores) && !standings.is_promising(Prover::Tree));
    }

    #[test]
    fn a_method_can_come_from_behind() {
        let standings = &mut Standings::new(10, 10, [8, 32, 32]);
        let turns = race(standings, |prover, turns| match prover {
            Prover::Passes => turns,
            Prover::Tree | Prover::Cores => 100,
        });
        assert!(turns[2] > 5000 && !standings.has_stalled(Prover::Passes), "{turns:?}");
        assert_eq!(standings.leader(), Prover::Passes);
    }

    #[test]
    fn a_retired_method_keeps_its_bound_and_has_no_turn() {
        let standings = &mut Standings::new(0, 10, [8, 32, 32]);
        standings.charge(Prover::Cores, 1, 70);
        standings.retire(Prover::Cores);
        assert_eq!(race(standings, |_, _| 50)[1], 0);
        assert_eq!((standings.leader(), standings.bound_of(Prover::Cores)), (Prover::Cores, 70));
    }
}
