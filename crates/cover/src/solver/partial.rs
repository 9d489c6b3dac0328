use super::problem::Problem;

/// What has been decided about a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fate {
    Free,
    Taken,
    Dropped,
}

/// Decisions about some columns of a [`Problem`].
#[derive(Clone, Debug)]
pub(super) struct Partial {
    fates: Vec<Fate>,
    unmet: Vec<u32>,
    paid: u64,
    free_count: usize,
}

impl Partial {
    /// Nothing decided.
    pub(super) fn new(problem: &Problem) -> Self {
        Self {
            fates: vec![Fate::Free; problem.column_count()],
            unmet: problem.needs.clone(),
            paid: problem.taken.cost,
            free_count: problem.column_count(),
        }
    }

    pub(super) fn fates(&self) -> &[Fate] {
        &self.fates
    }

    pub(super) fn is_free(&self, column: u32) -> bool {
        self.fates[column as usize] == Fate::Free
    }

    pub(super) fn free_count(&self) -> usize {
        self.free_count
    }

    /// For each row, how many more holders it needs.
    pub(super) fn unmet(&self) -> &[u32] {
        &self.unmet
    }

    /// The cost of everyone who has been taken, in the problem or here.
    pub(super) fn paid(&self) -> u64 {
        self.paid
    }

    pub(super) fn columns(&self, fate: Fate) -> impl Iterator<Item = u32> {
        (0..).zip(&self.fates).filter(move |(_, own)| **own == fate).map(|(column, _)| column)
    }

    pub(super) fn unmet_rows(&self) -> Vec<u32> {
        (0..).zip(&self.unmet).filter(|(_, unmet)| **unmet > 0).map(|(row, _)| row).collect()
    }

    /// Takes or drops a free column.
    pub(super) fn settle(&mut self, problem: &Problem, column: u32, taken: bool) {
        debug_assert!(self.is_free(column));
        self.fates[column as usize] = if taken { Fate::Taken } else { Fate::Dropped };
        self.free_count -= 1;
        if taken {
            self.paid += problem.costs[column as usize];
            for &row in problem.column(column) {
                self.unmet[row as usize] = self.unmet[row as usize].saturating_sub(1);
            }
        }
    }

    pub(super) fn ignore(&mut self, row: u32) {
        self.unmet[row as usize] = 0;
    }

    /// A row that the free columns cannot meet. Without one, a cover exists.
    pub(super) fn short_row(&self, problem: &Problem) -> Option<usize> {
        problem.rows().iter().zip(&self.unmet).position(|(holders, &unmet)| {
            let free = holders.iter().filter(|&&column| self.is_free(column));
            free.take(unmet as usize).count() < unmet as usize
        })
    }
}
