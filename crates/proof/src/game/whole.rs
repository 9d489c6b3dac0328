//! A sum played as one game, for where the values of its pieces do not add.

use std::fmt;

use super::{Flaw, Nim, Options, Piece, Ruleset};
use crate::{Rejection, Watch};

/// Several positions as a game that never splits.
///
/// Its piece lists those of the parts in order, each as: its part, its length, its numbers.
pub struct Whole<'a> {
    parts: Vec<&'a dyn Ruleset>,
    /// The part that follows the others.
    nim: Nim,
    has_last_move: bool,
}

impl fmt::Debug for Whole<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts: Vec<_> = self.parts.iter().map(|part| part.describe()).collect();
        f.debug_struct("Whole")
            .field("parts", &parts)
            .field("nim", &self.nim)
            .field("has_last_move", &self.has_last_move)
            .finish()
    }
}

/// A piece, and the index of the part whose rules it follows.
type Component<'a> = (u64, &'a [u64]);

impl<'a> Whole<'a> {
    /// One position.
    pub fn of(part: &'a dyn Ruleset) -> Self {
        Self { parts: vec![part], nim: Nim { heaps: Vec::new() }, has_last_move: false }
    }

    /// A sum in which every part that is Nim in disguise has become Nim.
    ///
    /// With `largest_heap_to`, it is the sum after the move that leaves so many of the largest
    /// heap.
    pub fn misere(
        parts: &[&'a dyn Ruleset],
        largest_heap_to: Option<u64>,
    ) -> Result<Self, Rejection> {
        let mut heaps: Vec<_> =
            parts.iter().filter_map(|part| part.nim_heaps()).flatten().collect();
        if let Some(left) = largest_heap_to {
            let largest = heaps.iter_mut().max().filter(|largest| **largest > left);
            *largest.ok_or(Flaw::WrongForm)? = left;
        }
        let parts = parts.iter().copied().filter(|part| part.nim_heaps().is_none()).collect();
        Ok(Self { parts, nim: Nim { heaps }, has_last_move: false })
    }

    /// Turns misère play into normal play, by giving one last move to a player who has none.
    #[must_use]
    pub fn with_last_move(self) -> Self {
        Self { has_last_move: true, ..self }
    }

    fn rules(&self, part: u64) -> &dyn Ruleset {
        usize::try_from(part)
            .ok()
            .and_then(|part| self.parts.get(part).copied())
            .unwrap_or(&self.nim)
    }
}

impl Ruleset for Whole<'_> {
    fn describe(&self) -> String {
        "a sum".to_owned()
    }

    fn start(&self, watch: &mut Watch<'_>) -> Result<Vec<Piece>, Rejection> {
        let mut pieces = Vec::new();
        for part in 0..=self.parts.len() as u64 {
            pieces.extend(self.rules(part).start(watch)?.into_iter().map(|piece| (part, piece)));
        }
        Ok(vec![join(pieces.iter().map(|(part, piece)| (*part, &piece[..])).collect())])
    }

    fn options(&self, sum: &[u64], out: &mut Options<'_, '_>) -> Result<(), Rejection> {
        let components = split(sum);
        let mut is_over = true;
        for (place, &(part, piece)) in components.iter().enumerate() {
            // Equal components are neighbours, and a move in either leaves the same sum.
            if place > 0 && components[place - 1] == (part, piece) {
                continue;
            }
            for leaves in Options::of(piece, self.rules(part), out.watch())? {
                let mut after = components.clone();
                after.splice(place..=place, leaves.iter().map(|piece| (part, &piece[..])));
                out.add(vec![join(after)])?;
                is_over = false;
            }
        }
        if is_over && self.has_last_move { out.add(Vec::new()) } else { Ok(()) }
    }
}

fn join(mut components: Vec<Component<'_>>) -> Piece {
    components.sort_unstable();
    let mut sum = Vec::with_capacity(components.iter().map(|(_, piece)| 2 + piece.len()).sum());
    for (part, piece) in components {
        sum.extend([part, piece.len() as u64]);
        sum.extend(piece);
    }
    sum
}

fn split(mut sum: &[u64]) -> Vec<Component<'_>> {
    let mut components = Vec::new();
    while let [part, length, rest @ ..] = sum {
        let piece;
        (piece, sum) = rest.split_at(*length as usize);
        components.push((*part, piece));
    }
    components
}
