//! The search for a cover of a handful of columns, in a dense matrix.
//!
//! A column's *gain* is the number of unmet rows that it holds. Gains only fall as columns are
//! taken, so k more columns meet no more need than the k largest gains add up to. The search has
//! far too many nodes to write down, so its proof asks the checker to search for itself.

mod matrix;

use std::cmp::Reverse;

use hardnut_proof::cover::Record;

use self::matrix::{Gain, Matrix, insert, ones};
use super::native::natively;
use super::walk::{Decision, Method, Walk};
use crate::solver::problem::Problem;

/// With more members than this, the gains overlap so much that their sum bounds nothing.
const MAX_PICKS: u64 = 20;
/// The matrix takes a byte for each cell, and should fit in a processor's cache.
const MAX_CELLS: usize = 1 << 24;
/// To find the row with the fewest holders costs about as much as this many children do.
const CHILDREN_PER_ROW_SEARCH: usize = 8;
/// Gains are compared with a threshold in runs of this many, most of which have none above it.
const RUN: usize = 32;
/// The work of a node apart from its sums, and of a search for a partner; the cells summed in a step.
const STEPS_PER_NODE: usize = 80;
const STEPS_PER_PARTNER: usize = 40;
const CELLS_PER_STEP: usize = 128;

struct FewMembers {
    matrix: Matrix,
    root: Node,
    least_cost: u64,
}

/// Each depth has one, which is used again and again, so that the search allocates nothing.
#[derive(Clone)]
struct Node {
    /// A stack of sets of rows: those that lack a holder, those that lack two, and so on.
    unmet: Vec<u64>,
    /// The sum of the unmet needs.
    lack: i32,
    /// For each column.
    gains: Vec<Gain>,
    paid: u64,
    /// The rows that the last column has met.
    met: Vec<u16>,
    /// Columns of which every better cover below this node has one, by falling gains.
    branches: Vec<usize>,
}

/// The search, if a cover below `cutoff` has few members.
pub(super) fn of(problem: &Problem, cutoff: u64) -> Option<Box<dyn Method>> {
    let least_cost = problem.costs.iter().copied().min()?;
    let most_need = problem.needs.iter().copied().max()?;
    let cells = problem.row_count().saturating_mul(problem.column_count());
    let is_small = cells <= MAX_CELLS && problem.row_count() <= Gain::MAX as usize;
    if !is_small || (cutoff / least_cost).max(most_need.into()) > MAX_PICKS {
        return None;
    }
    let matrix = Matrix::new(problem);
    let mut unmet = vec![0; most_need as usize * matrix.row_words];
    for (row, &need) in problem.needs.iter().enumerate() {
        (0..need as usize).for_each(|layer| insert(&mut unmet[layer * matrix.row_words..], row));
    }
    let lack = problem.needs.iter().map(|&need| need as i32).sum();
    let mut gains = Vec::from_iter(problem.columns.iter().map(|rows| rows.len() as Gain));
    gains.resize(matrix.width(), 0);
    let root = Node { unmet, lack, gains, paid: 0, met: Vec::new(), branches: Vec::new() };
    Some(Box::new(FewMembers { matrix, root, least_cost }))
}

impl Method for FewMembers {
    fn explore(&self, walk: &mut Walk<'_>) {
        let mut nodes = vec![self.root.clone(); MAX_PICKS as usize + 2];
        for &decision in &walk.path {
            let [node, child, ..] = &mut nodes[..] else { return };
            match decision {
                Decision::Take(column) => {
                    self.take(column as usize, walk.problem, node, child);
                    std::mem::swap(node, child);
                }
                Decision::Drop(column) => node.gains[column as usize] = 0,
            }
        }
        walk.effort.spend(nodes.len() * (STEPS_PER_NODE + self.matrix.width() / 8));
        let picks = self.picks(&nodes[0], walk);
        self.list_branches(&mut nodes[0], picks);
        self.search(&mut nodes, walk);
    }

    fn proof(&self, _: Vec<Record>) -> Vec<Record> {
        vec![Record::Exhaust]
    }

    fn least_cost(&self) -> u64 {
        self.least_cost
    }

    fn bytes(&self) -> usize {
        self.matrix.bytes()
    }
}

impl FewMembers {
    /// Searches below the first of the `nodes`, whose branches have been listed.
    fn search(&self, nodes: &mut [Node], walk: &mut Walk<'_>) {
        let Some((node, deeper)) = nodes.split_first_mut() else { return };
        if node.lack == 0 {
            walk.offer(&walk.taken());
        }
        // Each round tries the covers with one column, which the later rounds then leave out.
        let depth = walk.path.len();
        for round in 0..node.branches.len() {
            if walk.postpones() {
                break;
            }
            let column = node.branches[round];
            let goes_deeper = natively(
                #[inline(always)]
                || self.descend(column, node, &mut deeper[0], walk),
            );
            if goes_deeper {
                walk.path.push(Decision::Take(column as u32));
                self.search(deeper, walk);
                walk.path.pop();
            }
            walk.note_closed_node();
            walk.path.push(Decision::Drop(column as u32));
        }
        walk.path.truncate(depth);
    }

    /// Makes the `child` that takes `column`, and returns whether there is more to do there.
    #[inline(always)]
    fn descend(
        &self,
        column: usize,
        node: &mut Node,
        child: &mut Node,
        walk: &mut Walk<'_>,
    ) -> bool {
        let lacking = &node.unmet[..self.matrix.row_words];
        let is_short = node.lack > i32::from(node.gains[column]);
        if self.picks(node, walk) <= 2 && is_short && !self.matrix.has_partner(column, lacking) {
            walk.effort.spend(STEPS_PER_PARTNER);
            node.gains[column] = 0;
            return false;
        }
        self.take(column, walk.problem, node, child);
        let picks = self.picks(child, walk);
        let steps = self.list_branches(child, picks);
        walk.effort.spend(steps + (8 + child.met.len()) * self.matrix.width() / CELLS_PER_STEP);
        child.lack == 0 || !child.branches.is_empty()
    }

    /// How many more columns a better cover can afford.
    #[inline(always)]
    fn picks(&self, node: &Node, walk: &Walk<'_>) -> i32 {
        (walk.ceiling().saturating_sub(node.paid + 1) / self.least_cost) as i32
    }

    /// The column is no longer free in either node.
    #[inline(always)]
    fn take(&self, column: usize, problem: &Problem, node: &mut Node, child: &mut Node) {
        let words = self.matrix.row_words;
        child.lack = node.lack - i32::from(std::mem::take(&mut node.gains[column]));
        child.paid = node.paid + problem.costs[column];
        // Each row of the column comes to lack what it lacked one layer further up.
        let own_words = self.matrix.column(column).iter().cycle();
        for ((place, word), own) in child.unmet.iter_mut().enumerate().zip(own_words) {
            *word = node.unmet[place] & !own | node.unmet.get(place + words).copied().unwrap_or(0);
        }
        let met =
            node.unmet[..words].iter().zip(&child.unmet).map(|(before, after)| before & !after);
        child.met.clear();
        ones(met).for_each(|row| child.met.push(row as u16));
        self.matrix.lower_gains(&child.met, &node.gains, &mut child.gains);
    }

    /// Lists the strong columns, or the holders of a row if those are fewer. Returns the work done.
    #[inline(always)]
    fn list_branches(&self, node: &mut Node, picks: i32) -> usize {
        node.branches.clear();
        if node.lack == 0 || picks == 0 {
            return STEPS_PER_NODE;
        }
        node.list_strong_columns(picks);
        if picks <= 2 || node.branches.len() <= CHILDREN_PER_ROW_SEARCH {
            return STEPS_PER_NODE + 10 * node.branches.len();
        }
        let Node { unmet, gains, branches, lack, .. } = node;
        let mut free = Vec::new();
        for word in gains.as_chunks::<64>().0 {
            free.push((0..64).fold(0, |free, bit| free | u64::from(word[bit] > 0) << bit));
        }
        let mut scarcest = (branches.len(), None);
        for row in ones(unmet[..self.matrix.row_words].iter().copied()) {
            let holders =
                self.matrix.row(row).iter().zip(&free).map(|(holders, free)| holders & free);
            let count = holders.map(|word| word.count_ones() as usize).sum();
            if count < scarcest.0 {
                scarcest = (count, Some(row));
            }
        }
        if let (_, Some(row)) = scarcest {
            branches.clear();
            branches.extend(ones(self.matrix.row(row).iter().copied()).filter(|&it| gains[it] > 0));
            branches.sort_unstable_by_key(|&column| Reverse(gains[column]));
        }
        STEPS_PER_NODE + 4 * gains.len() + *lack as usize * free.len()
    }
}

impl Node {
    /// Some member of a cover gains a fair share of the lack, and so is *strong*. Of those, it
    /// lists the ones that could be the strongest member, given the best that come after them.
    #[inline(always)]
    fn list_strong_columns(&mut self, picks: i32) {
        let Self { lack, gains, branches, .. } = self;
        let share = ((*lack + picks - 1) / picks).min(Gain::MAX.into()) as Gain;
        for (run, run_gains) in gains.as_chunks::<RUN>().0.iter().enumerate() {
            if run_gains.iter().fold(0, |most, &gain| most.max(gain)) >= share {
                let strong = (0..RUN)
                    .fold(0, |strong, bit| strong | u64::from(run_gains[bit] >= share) << bit);
                branches.extend(ones([strong].into_iter()).map(|bit| RUN * run + bit));
            }
        }
        if branches.is_empty() {
            return;
        }
        branches.sort_unstable_by_key(|&column| Reverse(gains[column]));
        let weak =
            gains.iter().fold(0, |most, &gain| most.max(if gain < share { gain } else { 0 }));
        let gain_at = |place| i32::from(branches.get(place).map_or(weak, |&it: &usize| gains[it]));
        let can_lead =
            |&first: &usize| (first..first + picks as usize).map(gain_at).sum::<i32>() >= *lack;
        let leaders = (0..branches.len()).take_while(can_lead).count();
        branches.truncate(leaders);
    }
}
