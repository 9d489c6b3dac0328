//! The proof of a tree whose subtrees are explored in any order, by any thread.

use std::sync::Arc;

use hardnut_budget::Lease;
use hardnut_proof::cover::Record;

use crate::solver::bounds::exact::Floor;

/// What one plunge did with a node: records in preorder, and then the nodes that it left open.
struct Segment {
    floor: Arc<Floor>,
    records: Vec<Record>,
    successors: Vec<usize>,
    _lease: Option<Lease>,
}

/// The segments of a tree; the first is the root's.
#[derive(Default)]
pub(super) struct Log(Vec<Segment>);

impl Log {
    /// Makes room for a node that waits to be explored, and returns its number.
    pub(super) fn open(&mut self, floor: Arc<Floor>) -> usize {
        self.0.push(Segment { floor, records: Vec::new(), successors: Vec::new(), _lease: None });
        self.0.len() - 1
    }

    pub(super) fn fill(&mut self, segment: usize, records: Records, successors: Vec<usize>) {
        let Records { list, mut lease } = records;
        let floor = Arc::clone(&self.0[segment].floor);
        let bytes = size_of::<Segment>() + size_of_val(&floor.multipliers[..]);
        lease.record(lease.bytes() + bytes as u64);
        self.0[segment] = Segment { floor, records: list, successors, _lease: Some(lease) };
    }

    /// The tree in preorder, as a proof of `bound`, which the floor of every open node reaches.
    /// Any subtree whose floor reaches it becomes one leaf.
    pub(super) fn into_records(mut self, bound: u64) -> Vec<Record> {
        let mut records = Vec::new();
        let mut pending = vec![0];
        while let Some(next) = pending.pop() {
            let segment = &mut self.0[next];
            if segment.floor.bound >= bound {
                records.push(Record::Close(segment.floor.multipliers.clone()));
            } else {
                records.append(&mut segment.records);
                pending.extend(segment.successors.iter().rev());
            }
        }
        records
    }
}

/// The records of a plunge that is under way.
pub(super) struct Records {
    list: Vec<Record>,
    lease: Lease,
}

impl Records {
    pub(super) fn new(lease: Lease) -> Self {
        Self { list: Vec::new(), lease }
    }

    pub(super) fn list(&self) -> &[Record] {
        &self.list
    }

    pub(super) fn push(&mut self, record: Record) {
        let multipliers = match &record {
            Record::Close(multipliers) | Record::Fix { multipliers, .. } => &multipliers[..],
            _ => &[],
        };
        // Its list may be half empty, and is copied once when the proof is put together.
        let bytes = 3 * size_of::<Record>() + size_of_val(multipliers);
        self.lease.record(self.lease.bytes() + bytes as u64);
        self.list.push(record);
    }
}
