//! A set of indices, with insertion, removal and a random choice in constant time.

use crate::lists::NONE;

pub(super) struct IndexSet {
    items: Vec<u32>,
    /// For each index, where it stands in `items`, or [`NONE`].
    places: Vec<u32>,
}

impl IndexSet {
    pub(super) fn new(width: usize) -> Self {
        Self { items: Vec::new(), places: vec![NONE; width] }
    }

    /// In no particular order.
    pub(super) fn items(&self) -> &[u32] {
        &self.items
    }

    pub(super) fn contains(&self, item: u32) -> bool {
        self.places[item as usize] != NONE
    }

    /// Takes time in proportion to the items, however wide the set is.
    pub(super) fn clear(&mut self) {
        self.items.drain(..).for_each(|item| self.places[item as usize] = NONE);
    }

    pub(super) fn insert(&mut self, item: u32) {
        debug_assert_eq!(self.places[item as usize], NONE);
        self.places[item as usize] = self.items.len() as u32;
        self.items.push(item);
    }

    pub(super) fn remove(&mut self, item: u32) {
        let place = std::mem::replace(&mut self.places[item as usize], NONE);
        self.items.swap_remove(place as usize);
        if let Some(&moved) = self.items.get(place as usize) {
            self.places[moved as usize] = place;
        }
    }
}
