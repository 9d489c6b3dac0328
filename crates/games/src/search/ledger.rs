use hardnut_budget::{Budget, Stop};

/// Accounts for the memory of one solver: its tables, and the stacks of the present question.
pub(super) struct Ledger {
    budget: Budget,
    cap: u64,
    held: u64,
    positions: u64,
}

impl Ledger {
    const POSITIONS_BETWEEN_REPORTS: u64 = 1 << 14;

    pub(super) fn new(budget: &Budget) -> Self {
        Self { budget: budget.clone(), cap: budget.memory(), held: 0, positions: 0 }
    }

    /// Accounts for `bytes` more, or fails and accounts for nothing.
    pub(super) fn hold(&mut self, bytes: usize) -> Result<(), Stop> {
        let held = self.held.checked_add(bytes as u64).filter(|&held| held <= self.cap);
        self.held = held.ok_or(Stop::Memory)?;
        Ok(())
    }

    pub(super) fn release(&mut self, bytes: usize) {
        self.held -= bytes as u64;
    }

    pub(super) fn count_position(&mut self) {
        self.positions += 1;
        if self.positions.is_multiple_of(Self::POSITIONS_BETWEEN_REPORTS) {
            self.budget.report(format!("{} positions searched", self.positions), None);
        }
    }
}

/// A vector whose memory, with what its items own, is on a [`Ledger`] until it is closed.
pub(super) struct Stack<T> {
    items: Vec<T>,
    /// What each item owns on the heap; empty for as long as none owns anything.
    owned: Vec<usize>,
    held: usize,
}

impl<T> Stack<T> {
    pub(super) fn new() -> Self {
        Self { items: Vec::new(), owned: Vec::new(), held: 0 }
    }

    pub(super) fn push(&mut self, item: T, owns: usize, ledger: &mut Ledger) -> Result<(), Stop> {
        if self.items.len() == self.items.capacity() {
            let more = self.items.len() / 2 + 16;
            self.hold(more * size_of::<T>(), ledger)?;
            self.items.reserve_exact(more);
        }
        self.items.push(item);
        self.charge_last(owns, ledger)
    }

    /// Accounts for `owns` more bytes that the last item has come to own.
    pub(super) fn charge_last(&mut self, owns: usize, ledger: &mut Ledger) -> Result<(), Stop> {
        if owns > 0 {
            let bytes = owns + 2 * size_of::<usize>();
            self.hold(bytes, ledger)?;
            self.owned.resize(self.items.len(), 0);
            self.owned[self.items.len() - 1] += bytes;
        }
        Ok(())
    }

    pub(super) fn truncate(&mut self, len: usize, ledger: &mut Ledger) {
        self.items.truncate(len);
        self.release_owned(ledger);
    }

    pub(super) fn pop(&mut self, ledger: &mut Ledger) -> Option<T> {
        let item = self.items.pop();
        self.release_owned(ledger);
        item
    }

    /// Takes the items off the ledger.
    pub(super) fn close(self, ledger: &mut Ledger) -> Vec<T> {
        ledger.release(self.held);
        self.items
    }

    fn hold(&mut self, bytes: usize, ledger: &mut Ledger) -> Result<(), Stop> {
        ledger.hold(bytes)?;
        self.held += bytes;
        Ok(())
    }

    fn release_owned(&mut self, ledger: &mut Ledger) {
        if self.owned.len() > self.items.len() {
            let bytes = self.owned.drain(self.items.len()..).sum();
            ledger.release(bytes);
            self.held -= bytes;
        }
    }
}

impl<T> std::ops::Deref for Stack<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> std::ops::DerefMut for Stack<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}
