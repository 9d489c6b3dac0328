//! The open nodes that no thread is working on.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use hardnut_proof::cover::Record;

use super::log::{Log, Records};
use super::node::{Node, Relaxation};

pub(super) struct Pool {
    /// By bound, then by the relaxation's objective, then latest first; each with its segment.
    waiting: BTreeMap<(u64, u64, Reverse<u64>), (Node, usize)>,
    arrivals: u64,
    /// For each thread that is on a plunge, the least bound of the nodes that it holds.
    held: BTreeMap<usize, u64>,
    log: Option<Log>,
}

impl Pool {
    pub(super) fn new(root: Node, proof: bool) -> Self {
        let log = proof.then(Log::default);
        let mut pool = Self { waiting: BTreeMap::new(), arrivals: 0, held: BTreeMap::new(), log };
        pool.add(root);
        pool
    }

    pub(super) fn len(&self) -> usize {
        self.waiting.len()
    }

    /// The least bound of any open node, if there is one.
    pub(super) fn bound(&self) -> Option<u64> {
        let waiting = self.waiting.first_key_value().map(|((bound, ..), _)| bound);
        self.held.values().chain(waiting).min().copied()
    }

    /// Gives a thread the node with the least bound, and its segment of the log.
    pub(super) fn take(&mut self, thread: usize) -> Option<(Node, usize)> {
        let ((bound, ..), entry) = self.waiting.pop_first()?;
        self.held.insert(thread, bound);
        Some(entry)
    }

    /// Notes that a thread's nodes now all reach `bound`.
    pub(super) fn raise(&mut self, thread: usize, bound: u64) {
        self.held.insert(thread, bound);
    }

    /// Ends a thread's plunge, which left a stack of nodes open.
    pub(super) fn give_back(
        &mut self,
        thread: usize,
        segment: usize,
        records: Records,
        stack: Vec<Node>,
    ) {
        let successors = stack.into_iter().rev().map(|node| self.add(node)).collect();
        if let Some(log) = &mut self.log {
            log.fill(segment, records, successors);
        }
        self.held.remove(&thread);
    }

    /// The proof of a bound that every open node reaches, once no thread holds any.
    pub(super) fn into_proof(self, bound: u64) -> Option<Vec<Record>> {
        Some(self.log?.into_records(bound))
    }

    fn add(&mut self, node: Node) -> usize {
        let segment = self.log.as_mut().map_or(0, |log| log.open(Arc::clone(&node.floor)));
        let objective = match &node.relaxation {
            Relaxation::Simplex(simplex) => simplex.objective().max(0.0).to_bits(),
            _ => 0,
        };
        self.arrivals += 1;
        self.waiting.insert((node.floor.bound, objective, Reverse(self.arrivals)), (node, segment));
        segment
    }
}
