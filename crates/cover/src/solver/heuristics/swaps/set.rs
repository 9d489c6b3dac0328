//! A changing set of columns, for rows that each need one holder, and the best swap for a column.
//!
//! Only the losses of members are kept up to date. A row names its sole member by the XOR of all
//! its members, so a move reads the rows of its own column, and never the holders of a row.

use super::tournament::{ABSENT, Tournament};
use crate::solver::heuristics::index_set::IndexSet;
use crate::solver::problem::Problem;

/// The work of a move and of a rating, apart from their rows, and that of ranking a member anew.
const STEPS_PER_MOVE: usize = 30;
const STEPS_PER_RATING: usize = 20;
const STEPS_PER_RANKING: usize = 12;

#[derive(Clone, Copy)]
struct Row {
    weight: u32,
    /// How many members hold it, and the XOR of those.
    held: u32,
    members: u32,
}

#[derive(Clone, Copy, Default)]
struct Column {
    /// For a member, the weight of the rows that it alone holds.
    loss: u64,
    /// The part of `loss` that the column being rated would make up for. It is zero between ratings.
    relief: u64,
    /// The value of `SwapSet::moves` when it last came or went.
    moved_at: u32,
    is_member: bool,
    is_tabu: bool,
}

/// What comes of adding a column, and removing the member who is then missed least.
#[derive(Clone, Copy, Debug)]
pub(super) struct Swap {
    pub(super) added: u32,
    /// The member to remove, unless it is [`SwapSet::least_missed`].
    relieved: Option<u32>,
    /// By how much the weight of the uncovered rows falls.
    pub(super) gain: i64,
}

/// Some columns of a problem, its *members*. A column that is *tabu* is not proposed for removal.
pub(super) struct SwapSet {
    rows: Vec<Row>,
    columns: Vec<Column>,
    size: usize,
    uncovered: IndexSet,
    /// The members that are not tabu, by [`rank`].
    removable: Tournament,
    /// It serves only to break ties, and so may wrap.
    moves: u32,
    /// Room for the rows of any column.
    relieved_rows: Vec<Row>,
    /// The work that has not been reported yet.
    steps: usize,
}

/// A key that is least for the least loss, and among equals for the earliest move.
fn rank(loss: u64, moved_at: u32) -> u64 {
    // The cap keeps every key below `ABSENT`.
    loss.min(u64::from(u32::MAX - 1)) << 32 | u64::from(moved_at)
}

impl SwapSet {
    /// There are no members, and the rows have these weights.
    pub(super) fn new(problem: &Problem, weights: &[u32]) -> Self {
        debug_assert!(problem.needs.iter().all(|&need| need == 1));
        let row = |weight| Row { weight, held: 0, members: 0 };
        let mut uncovered = IndexSet::new(problem.row_count());
        (0..problem.row_count() as u32).for_each(|row| uncovered.insert(row));
        let longest = problem.columns.iter().map(<[u32]>::len).max().unwrap_or(0);
        Self {
            rows: weights.iter().copied().map(row).collect(),
            columns: vec![Column::default(); problem.column_count()],
            size: 0,
            uncovered,
            removable: Tournament::new(problem.column_count()),
            moves: 0,
            relieved_rows: vec![row(0); longest],
            steps: problem.size(),
        }
    }

    pub(super) fn bytes(problem: &Problem) -> usize {
        let by_row = 2 * size_of::<Row>() + 3 * size_of::<u32>();
        let by_column = size_of::<Column>() + 2 * size_of::<u64>();
        by_row * problem.row_count() + by_column * problem.column_count()
    }

    pub(super) fn size(&self) -> usize {
        self.size
    }

    pub(super) fn is_member(&self, column: u32) -> bool {
        self.columns[column as usize].is_member
    }

    pub(super) fn is_tabu(&self, column: u32) -> bool {
        self.columns[column as usize].is_tabu
    }

    /// When a column last came or went, as a count of moves.
    pub(super) fn moved_at(&self, column: u32) -> u32 {
        self.columns[column as usize].moved_at
    }

    pub(super) fn weight(&self, row: u32) -> u32 {
        self.rows[row as usize].weight
    }

    pub(super) fn uncovered(&self) -> &[u32] {
        self.uncovered.items()
    }

    /// The work done since the last call.
    pub(super) fn take_steps(&mut self) -> usize {
        std::mem::take(&mut self.steps)
    }

    /// The member with the least loss, apart from those that are tabu.
    pub(super) fn least_missed(&self) -> Option<u32> {
        self.removable.winner()
    }

    /// The member that a swap removes. The set must be as it was when that was rated.
    pub(super) fn removed_by(&self, swap: Swap) -> Option<u32> {
        swap.relieved.or_else(|| self.least_missed())
    }

    /// The best swap that adds a column from outside. There is none if every member is tabu.
    pub(super) fn rate(&mut self, problem: &Problem, added: u32) -> Option<Swap> {
        debug_assert!(!self.is_member(added));
        let mut covered = 0;
        let mut count = 0;
        // How often a row is held cannot be predicted, so this loop has no branch on it.
        for &row in problem.column(added) {
            let row = self.rows[row as usize];
            covered += u64::from(row.weight) * u64::from(row.held == 0);
            self.relieved_rows[count] = row;
            count += usize::from(row.held == 1);
        }
        self.steps += STEPS_PER_RATING + 3 * problem.column(added).len() / 2 + 4 * count;
        let relieved_rows = &self.relieved_rows[..count];
        for row in relieved_rows {
            self.columns[row.members as usize].relief += u64::from(row.weight);
        }
        let mut least = self.removable.least_key();
        let mut relieved = None;
        for row in relieved_rows {
            // A member with several of these rows is ranked best at the first, with all its relief.
            let member = &mut self.columns[row.members as usize];
            let key = rank(member.loss - std::mem::take(&mut member.relief), member.moved_at);
            if key < least && !member.is_tabu {
                least = key;
                relieved = Some(row.members);
            }
        }
        let gain = covered as i64 - (least >> 32) as i64;
        (least != ABSENT).then_some(Swap { added, relieved, gain })
    }

    /// Adds a column from outside, or removes a member.
    pub(super) fn toggle(&mut self, problem: &Problem, column: u32) {
        self.steps += STEPS_PER_MOVE + 3 * problem.column(column).len();
        if self.is_member(column) {
            self.remove(problem, column);
        } else {
            self.add(problem, column);
        }
        self.moves = self.moves.wrapping_add(1);
        let own = &mut self.columns[column as usize];
        own.is_member = !own.is_member;
        own.moved_at = self.moves;
        self.rank_anew(column);
    }

    fn add(&mut self, problem: &Problem, column: u32) {
        self.size += 1;
        let mut loss = 0;
        for &index in problem.column(column) {
            let Row { weight, held, members } = self.rows[index as usize];
            self.rows[index as usize] = Row { weight, held: held + 1, members: members ^ column };
            if held == 0 {
                loss += u64::from(weight);
                self.uncovered.remove(index);
            } else if held == 1 {
                self.columns[members as usize].loss -= u64::from(weight);
                self.rank_anew(members);
            }
        }
        self.columns[column as usize].loss = loss;
    }

    fn remove(&mut self, problem: &Problem, column: u32) {
        self.size -= 1;
        for &index in problem.column(column) {
            let row = &mut self.rows[index as usize];
            row.held -= 1;
            row.members ^= column;
            let Row { weight, held, members } = *row;
            if held == 0 {
                self.uncovered.insert(index);
            } else if held == 1 {
                self.columns[members as usize].loss += u64::from(weight);
                self.rank_anew(members);
            }
        }
    }

    pub(super) fn set_tabu(&mut self, column: u32, is_tabu: bool) {
        self.columns[column as usize].is_tabu = is_tabu;
        if self.is_member(column) {
            self.rank_anew(column);
        }
    }

    /// Makes an uncovered row heavier by one. No member holds it, so no loss changes.
    pub(super) fn raise_weight(&mut self, row: u32) {
        debug_assert!(self.uncovered.contains(row));
        self.rows[row as usize].weight += 1;
    }

    /// Halves what each row weighs above its `floor`.
    pub(super) fn halve_weights(&mut self, floors: &[u32]) {
        self.steps += 3 * self.rows.len();
        for (index, &floor) in floors.iter().enumerate() {
            let Row { weight, held, members } = self.rows[index];
            let fall = (weight - floor).div_ceil(2);
            self.rows[index].weight -= fall;
            if held == 1 && fall > 0 {
                self.columns[members as usize].loss -= u64::from(fall);
                self.rank_anew(members);
            }
        }
    }

    #[inline]
    fn rank_anew(&mut self, column: u32) {
        self.steps += STEPS_PER_RANKING;
        let Column { loss, moved_at, is_member, is_tabu, .. } = self.columns[column as usize];
        let key = if is_member && !is_tabu { rank(loss, moved_at) } else { ABSENT };
        self.removable.set(column, key);
    }
}
