//! Nim (Bouton, 1901).

use serde::{Deserialize, Serialize};

use super::{Options, Piece, Ruleset};
use crate::{Rejection, Watch};

/// A move takes any number of tokens from one heap.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Nim {
    /// The sizes of the heaps.
    pub heaps: Vec<u64>,
}

impl Ruleset for Nim {
    fn describe(&self) -> String {
        format!("Nim with heaps {:?}", self.heaps)
    }

    fn start(&self, _: &mut Watch<'_>) -> Result<Vec<Piece>, Rejection> {
        Ok(heap_pieces(&self.heaps))
    }

    fn options(&self, piece: &[u64], out: &mut Options<'_, '_>) -> Result<(), Rejection> {
        (0..piece[0]).try_for_each(|left| out.add(heap_pieces(&[left])))
    }

    fn nim_heaps(&self) -> Option<Vec<u64>> {
        Some(self.heaps.clone())
    }
}

/// One piece for each heap that is not empty.
pub(super) fn heap_pieces(heaps: &[u64]) -> Vec<Piece> {
    heaps.iter().filter(|&&heap| heap > 0).map(|&heap| vec![heap]).collect()
}
