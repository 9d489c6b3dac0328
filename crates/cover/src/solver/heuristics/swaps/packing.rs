//! Disjoint groups of columns, each of which owes some members to every cover.
//!
//! | A group | What every cover takes of it |
//! |---|---|
//! | The holders of a row | At least one |
//! | A clique: columns of which every two are all the holders of some row | All but one at most |
//!
//! Where these add up to nearly the size of a cover, as when a formula has been written as a
//! covering problem, a good cover takes just that many of nearly every group. All that is left to
//! choose is which, and a search does well never to leave a group short.

use hardnut_budget::Effort;

use crate::lists::NONE;
use crate::solver::problem::Problem;

/// A search for a clique that fails leaves its columns to be read again. So it is tried only on a
/// pair whose columns have at most this many rows together, which keeps the time linear.
const MOST_ROWS_FOR_A_TRY: usize = 64;
/// The work of sorting a row.
const STEPS_PER_ROW: usize = 50;

/// Some groups of a problem whose rows each need one holder.
pub(super) struct Packing {
    /// For each column, the row that its group grew from, or [`NONE`].
    groups: Vec<u32>,
    /// No cover has fewer members.
    pub(super) bound: usize,
}

impl Packing {
    /// The better of two greedy packings. Pairs that are taken first may break up larger cliques,
    /// and the other way round.
    pub(super) fn new(problem: &Problem, effort: &mut Effort) -> Self {
        let order = least_obstructive_first(problem);
        effort.spend(STEPS_PER_ROW * order.len() + 4 * problem.size());
        let empty = || Self { groups: vec![NONE; problem.column_count()], bound: 0 };
        let mut marks = vec![false; problem.column_count()];

        let mut cliques_first = empty();
        for &row in &order {
            if let [one, other] = problem.rows()[row as usize]
                && problem.column(one).len() + problem.column(other).len() <= MOST_ROWS_FOR_A_TRY
            {
                cliques_first.grow_group(problem, row, 3, &mut marks, effort);
            }
        }
        let mut in_order = empty();
        for &row in &order {
            cliques_first.grow_group(problem, row, 1, &mut marks, effort);
            in_order.grow_group(problem, row, 1, &mut marks, effort);
        }
        if cliques_first.bound > in_order.bound { cliques_first } else { in_order }
    }

    /// Whether all holders of the row are in one group.
    pub(super) fn encloses(&self, problem: &Problem, row: usize) -> bool {
        let holders = &problem.rows()[row];
        let group = self.groups[holders[0] as usize];
        group != NONE && holders.iter().all(|&holder| self.groups[holder as usize] == group)
    }

    /// Makes a group of the holders of a row, or of a clique around them, if they are in none yet
    /// and it has at least `fewest` columns. All `marks` are false before and after.
    fn grow_group(
        &mut self,
        problem: &Problem,
        row: u32,
        fewest: usize,
        marks: &mut [bool],
        effort: &mut Effort,
    ) {
        let holders = &problem.rows()[row as usize];
        if holders.iter().any(|&holder| self.groups[holder as usize] != NONE) {
            return;
        }
        let (group, owed) = if let [one, other] = *holders {
            let clique = self.clique_around([one, other], problem, marks, effort);
            let all_but_one = clique.len() - 1;
            (clique, all_but_one)
        } else {
            (holders.to_vec(), 1)
        };
        if group.len() >= fewest {
            group.iter().for_each(|&column| self.groups[column as usize] = row);
            self.bound += owed;
        }
    }

    /// A clique that has the pair, and that no column outside the groups could join.
    fn clique_around(
        &self,
        [one, other]: [u32; 2],
        problem: &Problem,
        marks: &mut [bool],
        effort: &mut Effort,
    ) -> Vec<u32> {
        let mut clique = vec![one];
        let mut joinable: Vec<u32> = problem.partners(one).collect();
        joinable.retain(|&column| self.groups[column as usize] == NONE);
        effort.spend(4 * problem.column(one).len());
        let mut next = Some(other);
        while let Some(member) = next {
            clique.push(member);
            problem.partners(member).for_each(|partner| marks[partner as usize] = true);
            joinable.retain(|&column| marks[column as usize]);
            problem.partners(member).for_each(|partner| marks[partner as usize] = false);
            effort.spend(8 * problem.column(member).len());
            next = joinable.first().copied();
        }
        clique
    }
}

/// The rows, shortest first. Among equals, those come first whose holders are in the fewest pairs,
/// since they leave the most pairs to be taken later.
fn least_obstructive_first(problem: &Problem) -> Vec<u32> {
    let rows = problem.rows();
    let mut pairs = vec![0; problem.column_count()];
    for &column in rows.iter().filter(|holders| holders.len() == 2).flatten() {
        pairs[column as usize] += 1;
    }
    let mut order: Vec<u32> = (0..problem.row_count() as u32).collect();
    order.sort_by_cached_key(|&row| {
        let holders = &rows[row as usize];
        (holders.len(), holders.iter().map(|&holder| pairs[holder as usize]).sum::<usize>())
    });
    order
}
