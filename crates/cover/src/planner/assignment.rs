//! Who counts towards what, when a member counts towards only so many skills: a maximum flow.
//!
//! A holder with n copies can give n to each of its goals, and n times the limit in all. A goal
//! that is short takes from a holder with room, or from one whose other goals can take elsewhere.

use hardnut_budget::Effort;

use crate::lists::{Lists, NONE};

pub(super) struct Assignment {
    max_skills: u64,
    /// An edge joins a holder to one of its goals. These two lists give the goal and the holder of
    /// each edge.
    holds: Lists,
    holder_of_edge: Vec<u32>,
    /// For each goal, its edges from the holders who have a copy. Those are usually few.
    edges_of_goal: Vec<Vec<u32>>,
    flows: Vec<u64>,
    /// For each holder: its copies, and what it gives in all.
    copies: Vec<u64>,
    loads: Vec<u64>,
    /// For each goal: what it asks for, and what it gets, which is never more.
    demands: Vec<u64>,
    held: Vec<u64>,
    /// After [`fill`](Self::fill), whether a further holder of the goal would raise the flow.
    is_tight: Vec<bool>,
    /// The goals that the present search has reached, in order.
    queue: Vec<u32>,
    /// For each of those, the edge by which it would give up flow, and the edge by which the goal
    /// before it would gain that. The first has `NONE`.
    reached_by: Vec<Option<(u32, u32)>>,
    is_holder_reached: Vec<bool>,
}

impl Assignment {
    /// `holds` lists the goals of each holder. Nobody has a copy yet, and no goal a demand.
    pub(super) fn new(holds: Lists, goal_count: usize, max_skills: u32) -> Self {
        let holders = (0..).zip(holds.iter());
        let holder_of_edge = holders.flat_map(|(holder, goals)| goals.iter().map(move |_| holder));
        Self {
            max_skills: max_skills.into(),
            holder_of_edge: holder_of_edge.collect(),
            edges_of_goal: vec![Vec::new(); goal_count],
            flows: vec![0; holds.entries().len()],
            copies: vec![0; holds.len()],
            loads: vec![0; holds.len()],
            demands: vec![0; goal_count],
            held: vec![0; goal_count],
            is_tight: vec![false; goal_count],
            queue: Vec::new(),
            reached_by: vec![None; goal_count],
            is_holder_reached: vec![false; holds.len()],
            holds,
        }
    }

    pub(super) fn held(&self, goal: usize) -> u64 {
        self.held[goal]
    }

    pub(super) fn is_short(&self, goal: usize) -> bool {
        self.held[goal] < self.demands[goal]
    }

    pub(super) fn is_tight(&self, goal: usize) -> bool {
        self.is_tight[goal]
    }

    /// Each goal to which `holder` gives something, with how much.
    pub(super) fn given_by(&self, holder: usize) -> impl Iterator<Item = (u32, u64)> {
        let flows = &self.flows[self.holds.start(holder)..];
        self.holds[holder].iter().copied().zip(flows.iter().copied()).filter(|&(_, flow)| flow > 0)
    }

    /// With fewer copies than before, the holder is released from all its goals.
    pub(super) fn set_copies(&mut self, holder: usize, copies: u64) {
        let before = std::mem::replace(&mut self.copies[holder], copies);
        if copies == before {
            return;
        }
        for edge in self.holds.start(holder)..self.holds.start(holder + 1) {
            if copies < before {
                self.release(edge);
            }
            let edges = &mut self.edges_of_goal[self.holds.entries()[edge] as usize];
            if before == 0 {
                edges.push(edge as u32);
            } else if copies == 0 {
                edges.retain(|&other| other != edge as u32);
            }
        }
    }

    /// With a demand below what it gets, the goal releases all its holders.
    pub(super) fn set_demand(&mut self, goal: usize, demand: u64) {
        if demand < self.held[goal] {
            for place in 0..self.edges_of_goal[goal].len() {
                self.release(self.edges_of_goal[goal][place] as usize);
            }
        }
        self.demands[goal] = demand;
    }

    fn release(&mut self, edge: usize) {
        let flow = std::mem::take(&mut self.flows[edge]);
        self.loads[self.holder_of_edge[edge] as usize] -= flow;
        self.held[self.holds.entries()[edge] as usize] -= flow;
    }

    /// Makes the flow as large as it can be. No goal gets less than it had.
    pub(super) fn fill(&mut self, effort: &mut Effort) {
        effort.spend(self.held.len());
        self.is_tight.fill(false);
        for goal in 0..self.held.len() {
            if !self.is_tight[goal] && !self.fill_goal(goal, effort) {
                // All that these goals could reach is used up, so no later path leads through them.
                self.queue.iter().for_each(|&reached| self.is_tight[reached as usize] = true);
            }
        }
    }

    /// Gives `goal` as much as it can get, and says whether that is all its demand.
    pub(super) fn fill_goal(&mut self, goal: usize, effort: &mut Effort) -> bool {
        while self.is_short(goal) {
            if !self.augment(goal, effort) {
                return false;
            }
        }
        true
    }

    /// After [`fill`](Self::fill), sets of goals whose holders cannot meet them together, each
    /// ascending. There are none only if no goal is short.
    ///
    /// Each is what a search from a short goal reaches. Every holder of one of them either gives
    /// it all its copies, or gives all its capacity within the set. Still, that goal is short.
    pub(super) fn overloaded_sets(&mut self, effort: &mut Effort) -> Vec<Vec<u32>> {
        self.is_tight.fill(false);
        let mut is_in_a_set = vec![false; self.held.len()];
        let mut sets = Vec::new();
        for goal in 0..self.held.len() {
            if !is_in_a_set[goal] && !self.fill_goal(goal, effort) {
                self.queue.iter().for_each(|&reached| is_in_a_set[reached as usize] = true);
                let mut set = self.queue.clone();
                set.sort_unstable();
                sets.push(set);
            }
        }
        sets
    }

    /// Sends `goal` more along a shortest path, if there is one. `queue` keeps the goals reached.
    fn augment(&mut self, goal: usize, effort: &mut Effort) -> bool {
        self.queue.clear();
        self.queue.push(goal as u32);
        self.reached_by[goal] = Some((NONE, NONE));
        let mut holders = Vec::new();
        let source = self.find_room(&mut holders, effort);
        if let Some(edge) = source {
            self.send(edge, goal);
        }
        self.queue.iter().for_each(|&reached| self.reached_by[reached as usize] = None);
        holders.into_iter().for_each(|holder| self.is_holder_reached[holder] = false);
        source.is_some()
    }

    /// Searches breadth first for an edge from a holder with room. It lists the full `holders`.
    fn find_room(&mut self, holders: &mut Vec<usize>, effort: &mut Effort) -> Option<usize> {
        let mut next = 0;
        while let Some(&goal) = self.queue.get(next) {
            next += 1;
            effort.spend(20 + 10 * self.edges_of_goal[goal as usize].len());
            for &edge in &self.edges_of_goal[goal as usize] {
                let holder = self.holder_of_edge[edge as usize] as usize;
                if self.flows[edge as usize] == self.copies[holder]
                    || self.is_holder_reached[holder]
                {
                    continue;
                }
                if self.room(holder) > 0 {
                    return Some(edge as usize);
                }
                self.is_holder_reached[holder] = true;
                holders.push(holder);
                for (other_edge, &other) in (self.holds.start(holder)..).zip(&self.holds[holder]) {
                    let is_new = self.reached_by[other as usize].is_none();
                    if is_new && self.flows[other_edge] > 0 && !self.is_tight[other as usize] {
                        self.reached_by[other as usize] = Some((other_edge as u32, edge));
                        self.queue.push(other);
                    }
                }
            }
        }
        None
    }

    fn room(&self, holder: usize) -> u64 {
        self.copies[holder].saturating_mul(self.max_skills) - self.loads[holder]
    }

    /// Sends as much as fits along the path from the edge `source` to `goal`.
    fn send(&mut self, source: usize, goal: usize) {
        let holder = self.holder_of_edge[source] as usize;
        let spare =
            |edge: usize| self.copies[self.holder_of_edge[edge] as usize] - self.flows[edge];
        let step_after = |edge: usize| {
            let (losing, gaining) = self.reached_by[self.holds.entries()[edge] as usize]?;
            (losing != NONE).then_some((losing as usize, gaining as usize))
        };
        let path: Vec<_> =
            std::iter::successors(step_after(source), |&(_, gaining)| step_after(gaining))
                .collect();
        let most = self.room(holder).min(spare(source)).min(self.demands[goal] - self.held[goal]);
        let limits = path.iter().map(|&(losing, gaining)| self.flows[losing].min(spare(gaining)));
        let amount = limits.fold(most, u64::min);
        debug_assert!(amount > 0);
        self.loads[holder] += amount;
        self.flows[source] += amount;
        for (losing, gaining) in path {
            self.flows[losing] -= amount;
            self.flows[gaining] += amount;
        }
        self.held[goal] += amount;
    }
}
