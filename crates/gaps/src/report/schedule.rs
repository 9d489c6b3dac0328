//! The times at which nothing is due: outside the hours, and in the period that is still under way.
//!
//! As on a holiday, a row may be there all the same.

use crate::run::Run;
use crate::tally::key::VALUE_LIMIT;
use crate::time::{Clock, Hours};

#[derive(Default)]
pub(super) struct Schedule {
    pub hours: Option<(Hours, Clock)>,
    pub under_way: Option<Run>,
}

impl Schedule {
    /// Whether a time is due in `slot`, and up to which slot that stays so.
    pub(super) fn at(&self, slot: i128) -> (bool, i128) {
        let session =
            self.hours.as_ref().and_then(|(hours, clock)| hours.session_from(slot, clock));
        let (is_open, until) = match session {
            Some((first, _)) if slot < first => (false, first - 1),
            Some((_, last)) => (true, last),
            None => (true, VALUE_LIMIT),
        };
        match self.under_way {
            Some(Run { first, .. }) if slot < first => (is_open, until.min(first - 1)),
            Some(Run { last, .. }) if slot <= last => (false, last),
            _ => (is_open, until),
        }
    }
}
