use std::hash::BuildHasher;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Goal;

const SHARDS: usize = 32;
const BYTES_PER_ENTRY: u64 = 112;

/// One thread in one round of a search.
#[derive(Clone, Copy)]
pub(super) struct Visitor {
    pub round: u32,
    pub thread: usize,
}

impl Visitor {
    /// The most threads in a round.
    pub const MOST: usize = u64::BITS as usize;
}

/// Who may explore a goal.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sharing {
    /// Every thread, on its way to the branches.
    Trunk,
    /// The first to come: this is where threads divide the work.
    Branch,
    /// The first to come, as far as there is memory to remember it.
    Twig,
}

struct Visit {
    depth: u32,
    round: u32,
    threads: u64,
}

/// The goals that have been reached, each with the fewest constraints that reach it.
///
/// A goal that fewer constraints reach too is no part of a smallest network.
pub(super) struct Seen {
    shards: [Mutex<FxHashMap<Box<[u64]>, Visit>>; SHARDS],
    bytes: AtomicU64,
    memory: u64,
}

impl Seen {
    pub fn new(memory: u64) -> Self {
        Self { shards: Default::default(), bytes: AtomicU64::new(0), memory }
    }

    /// Whether `visitor` should explore a goal in normal form that `depth` constraints reach.
    pub fn enter(&self, goal: &Goal, depth: u32, visitor: Visitor, sharing: Sharing) -> bool {
        let key: Box<[u64]> = goal.tables.iter().copied().chain([goal.width() as u64]).collect();
        let shard = &self.shards[(FxBuildHasher.hash_one(&key) >> 32) as usize % SHARDS];
        let mut shard = shard.lock().unwrap_or_else(PoisonError::into_inner);
        let threads = if sharing == Sharing::Trunk { 1 << visitor.thread } else { !0 };
        let visit = Visit { depth, round: visitor.round, threads };
        match shard.get_mut(&key) {
            Some(earlier) if earlier.depth < depth => return false,
            Some(earlier) if (earlier.depth, earlier.round) == (depth, visitor.round) => {
                let is_first = earlier.threads & threads == 0;
                earlier.threads |= threads;
                return is_first;
            }
            Some(earlier) => *earlier = visit,
            None if self.reserve(&key, sharing) => drop(shard.insert(key, visit)),
            None => {}
        }
        true
    }

    /// Half of the memory is kept for the top of the tree, without which threads repeat each other.
    fn reserve(&self, key: &[u64], sharing: Sharing) -> bool {
        let room = if sharing == Sharing::Twig { self.memory / 2 } else { self.memory };
        let has_room = self.bytes.load(Ordering::Relaxed) < room;
        if has_room {
            self.bytes.fetch_add(size_of_val(key) as u64 + BYTES_PER_ENTRY, Ordering::Relaxed);
        }
        has_room
    }
}
