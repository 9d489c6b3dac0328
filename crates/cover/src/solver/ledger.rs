use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Counts the bytes that the searches of one problem hold. Clones share the count.
#[derive(Clone, Debug, Default)]
pub(super) struct Ledger(Arc<AtomicUsize>);

impl Ledger {
    pub(super) fn bytes(&self) -> u64 {
        self.0.load(Ordering::Relaxed) as u64
    }

    pub(super) fn lease(&self, bytes: usize) -> Lease {
        let mut lease = Lease { ledger: self.clone(), bytes: 0 };
        lease.resize(bytes);
        lease
    }
}

/// Bytes that count in a [`Ledger`] until this is dropped.
#[derive(Debug)]
pub(super) struct Lease {
    ledger: Ledger,
    bytes: usize,
}

impl Lease {
    pub(super) fn resize(&mut self, bytes: usize) {
        self.ledger.0.fetch_add(bytes.wrapping_sub(self.bytes), Ordering::Relaxed);
        self.bytes = bytes;
    }

    pub(super) fn grow(&mut self, bytes: usize) {
        self.resize(self.bytes + bytes);
    }

    /// Another lease in the same ledger.
    pub(super) fn another(&self, bytes: usize) -> Self {
        self.ledger.lease(bytes)
    }
}

impl Clone for Lease {
    fn clone(&self) -> Self {
        self.another(self.bytes)
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.resize(0);
    }
}
