use std::hash::{BuildHasher, Hash};

use hardnut_budget::Stop;
use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::Game;
use super::ledger::Ledger;

/// Shards grow one at a time, so growing needs little spare memory and never delays a stop.
const SHARDS: usize = 256;

/// What an allocator adds to each block, at most.
const ALLOCATION_OVERHEAD: usize = 24;

/// The memory that `position` takes beyond its own size.
pub(super) fn owned_bytes<G: Game>(game: &G, position: &G::Position) -> usize {
    match game.heap_bytes(position) {
        0 => 0,
        bytes => bytes + ALLOCATION_OVERHEAD,
    }
}

/// A hash that spreads bitboards too, whose low bits often agree.
pub(super) fn hash_of<P: Hash>(position: &P) -> u64 {
    let product = u128::from(FxBuildHasher.hash_one(position)) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

/// A map from positions that stays within the memory of a [`Ledger`].
pub(super) struct Table<P, V> {
    shards: Box<[HashTable<(P, V)>; SHARDS]>,
    held: usize,
}

impl<P: Eq + Hash, V: Copy> Table<P, V> {
    pub(super) fn new() -> Self {
        Self { shards: Box::new(std::array::from_fn(|_| HashTable::new())), held: 0 }
    }

    #[inline]
    pub(super) fn get(&self, position: &P) -> Option<V> {
        let hash = hash_of(position);
        self.shards[shard_of(hash)].find(hash, |(key, _)| key == position).map(|&(_, value)| value)
    }

    /// Replaces the entry of `position` if it has one, which never needs more memory.
    pub(super) fn update(&mut self, position: &P, value: V) {
        let hash = hash_of(position);
        if let Some(entry) = self.shards[shard_of(hash)].find_mut(hash, |(key, _)| key == position)
        {
            entry.1 = value;
        }
    }

    /// Adds or replaces the entry of `position`.
    pub(super) fn set<G: Game<Position = P>>(
        &mut self,
        game: &G,
        position: P,
        value: V,
        ledger: &mut Ledger,
    ) -> Result<(), Stop> {
        let hash = hash_of(&position);
        let shard = &mut self.shards[shard_of(hash)];
        if let Some(entry) = shard.find_mut(hash, |(key, _)| *key == position) {
            entry.1 = value;
            return Ok(());
        }
        if shard.len() == shard.capacity() {
            self.held += Self::grow(shard, ledger)?;
        }
        let owned = owned_bytes(game, &position);
        ledger.hold(owned)?;
        self.held += owned;
        ledger.count_position();
        shard.insert_unique(hash, (position, value), |(key, _)| hash_of(key));
        Ok(())
    }

    pub(super) fn clear(&mut self, ledger: &mut Ledger) {
        ledger.release(self.held);
        *self = Self::new();
    }

    /// Doubles `shard`, and returns how many more bytes the ledger then holds.
    #[cold]
    fn grow(shard: &mut HashTable<(P, V)>, ledger: &mut Ledger) -> Result<usize, Stop> {
        let before = shard.allocation_size();
        let doubled = (2 * before).max(16 * size_of::<(P, V)>() + 64);
        ledger.hold(doubled)?;
        let grown = shard.try_reserve(1, |(key, _)| hash_of(key));
        ledger.release(doubled);
        grown.map_err(|_| Stop::Memory)?;
        let more = shard.allocation_size() - before;
        ledger.hold(more)?;
        Ok(more)
    }
}

/// Bits that a shard does not use: it takes the lowest for the bucket and the top seven for a tag.
fn shard_of(hash: u64) -> usize {
    (hash >> 48) as usize % SHARDS
}
