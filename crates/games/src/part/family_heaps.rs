//! A part as heaps of a take-and-break game, which is what misère quotients are of.

use std::rc::Rc;

use crate::quotient::HeapFamily;
use crate::support::Periodicity;

/// All of a part.
pub(crate) struct FamilyHeaps {
    pub(crate) family: Rc<dyn HeapFamily>,
    pub(crate) sizes: Vec<u64>,
}

/// Chooses among the moves of such heaps.
pub(crate) struct HeapFilter<'a> {
    /// Given a heap and the two that a move leaves of it, the smaller first and with 0 for none.
    pub(crate) accepts: &'a dyn Fn(u64, [u64; 2]) -> bool,
    /// If `accepts` repeats so in each heap that is left, most splits of a huge heap are skipped.
    pub(crate) periodicity: Option<Periodicity>,
}
