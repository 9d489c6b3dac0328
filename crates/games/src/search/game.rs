//! What a game tells the search, and how its moves are handed over one at a time.

use std::fmt;
use std::hash::Hash;
use std::ops::ControlFlow;
use std::rc::Rc;

use hardnut_budget::Meter;
use smallvec::SmallVec;

use super::SearchError;

/// The rules of an impartial game: both players have the same moves.
///
/// Only [`moves`](Self::moves) is needed; the other methods make the search faster or smaller.
pub trait Game {
    /// A position, or one independent part of it.
    type Position: Clone + Eq + Hash;
    /// How these methods can fail; [`Infallible`](std::convert::Infallible) if they cannot.
    type Error;

    /// Offers every move from `position`, always in the same order.
    ///
    /// Pass on each [`Halt`] with `?`: that is how a search leaves off in the middle of a long
    /// list. `?` passes on the game's own errors too.
    fn moves(
        &self,
        position: &Self::Position,
        moves: &mut Moves<'_, Self>,
    ) -> Result<(), Halt<Self::Error>>;

    /// One representative of the positions that play alike, such as the mirror images of a board.
    ///
    /// An equal Grundy value is not enough: the moves must correspond, or misère play goes wrong.
    fn canonical(&self, position: Self::Position) -> Result<Self::Position, Self::Error> {
        Ok(position)
    }

    /// The bytes that `position` owns on the heap, which count towards the memory limit.
    fn heap_bytes(&self, _position: &Self::Position) -> usize {
        0
    }

    /// A promise that no position can come round again, which lets the search skip positions.
    ///
    /// Without it every position within reach is visited, so that any cycle is found.
    fn always_ends(&self) -> bool {
        false
    }

    /// How hard `position` is likely to be; a search that may skip positions tries easy ones first.
    fn difficulty(&self, _position: &Self::Position) -> u32 {
        0
    }
}

/// A pointer to a game is that game.
macro_rules! game_behind {
    ($($pointer:ty),*) => {$(
        impl<G: Game + ?Sized> Game for $pointer {
            type Position = G::Position;
            type Error = G::Error;

            fn moves(
                &self,
                position: &G::Position,
                moves: &mut Moves<'_, Self>,
            ) -> Result<(), Halt<G::Error>> {
                (**self).moves(position, &mut Moves { sink: moves.sink.reborrow() })
            }

            fn canonical(&self, position: G::Position) -> Result<G::Position, G::Error> {
                (**self).canonical(position)
            }

            fn heap_bytes(&self, position: &G::Position) -> usize {
                (**self).heap_bytes(position)
            }

            fn always_ends(&self) -> bool {
                (**self).always_ends()
            }

            fn difficulty(&self, position: &G::Position) -> u32 {
                (**self).difficulty(position)
            }
        }
    )*};
}
game_behind!(&G, Rc<G>);

/// Ends a list of moves early. It is made by [`Moves`], or by `?` from the game's own error.
#[derive(Debug)]
pub struct Halt<E>(Option<SearchError<E>>);

impl<E> From<E> for Halt<E> {
    fn from(error: E) -> Self {
        Self(Some(SearchError::Game(error)))
    }
}

impl<E> From<SearchError<E>> for Halt<E> {
    fn from(error: SearchError<E>) -> Self {
        Self(Some(error))
    }
}

/// The independent parts that a move leaves.
pub(crate) type Parts<P> = SmallVec<[P; 2]>;

type Visited<E> = Result<ControlFlow<()>, SearchError<E>>;

/// Receives the moves of one position.
pub struct Moves<'a, G: Game + ?Sized> {
    sink: MoveSink<'a, G::Position, G::Error>,
}

impl<G: Game + ?Sized> fmt::Debug for Moves<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Moves").finish_non_exhaustive()
    }
}

struct MoveSink<'a, P, E> {
    visit: &'a mut dyn FnMut(&mut Parts<P>) -> Visited<E>,
    meter: &'a mut Meter,
    /// Kept here, not in the [`Halt`], so that a game that drops one cannot hide a limit.
    state: &'a mut Visited<E>,
}

impl<P, E> MoveSink<'_, P, E> {
    fn reborrow(&mut self) -> MoveSink<'_, P, E> {
        MoveSink { visit: self.visit, meter: self.meter, state: self.state }
    }
}

/// Far above what a compiled game spends, so that a slow callback also notices a limit soon.
const STEPS_A_POSITION: u64 = 1 << 11;
const STEPS_A_MOVE: u64 = 1 << 5;

impl<G: Game + ?Sized> Moves<'_, G> {
    /// Offers a move to `position`.
    #[inline]
    pub fn to(&mut self, position: G::Position) -> Result<(), Halt<G::Error>> {
        let mut parts = Parts::new();
        parts.push(position);
        self.offer_parts(&mut parts)
    }

    /// Offers a move that leaves any number of independent parts, or none.
    #[inline]
    pub fn to_sum(
        &mut self,
        parts: impl IntoIterator<Item = G::Position>,
    ) -> Result<(), Halt<G::Error>> {
        self.offer_parts(&mut parts.into_iter().collect())
    }

    /// Lets a limit end a long loop that offers no move. A step is about a nanosecond of work,
    /// and a count that is a thousand times too low is still enough.
    #[inline]
    pub fn spend(&mut self, steps: u64) -> Result<(), Halt<G::Error>> {
        if let Err(stop) = self.sink.meter.spend(steps) {
            self.end(Err(stop.into()));
        }
        self.proceed()
    }

    /// The meter of this search, for a game that lists the moves of another.
    pub(crate) fn meter(&self) -> &Meter {
        self.sink.meter
    }

    /// Like [`to_sum`](Self::to_sum), without copying the parts.
    #[inline]
    pub(crate) fn offer_parts(
        &mut self,
        parts: &mut Parts<G::Position>,
    ) -> Result<(), Halt<G::Error>> {
        self.spend(STEPS_A_MOVE)?;
        match (self.sink.visit)(parts) {
            Ok(ControlFlow::Continue(())) => {}
            ending => self.end(ending),
        }
        self.proceed()
    }

    fn end(&mut self, ending: Visited<G::Error>) {
        if self.proceed().is_ok() {
            *self.sink.state = ending;
        }
    }

    #[inline]
    fn proceed(&self) -> Result<(), Halt<G::Error>> {
        match self.sink.state {
            Ok(ControlFlow::Continue(())) => Ok(()),
            _ => Err(Halt(None)),
        }
    }
}

/// Shows `visit` what each move from `position` leaves, and tells whether it broke off.
pub(crate) fn for_each_move<G: Game + ?Sized>(
    game: &G,
    position: &G::Position,
    meter: &mut Meter,
    mut visit: impl FnMut(&mut Parts<G::Position>) -> Visited<G::Error>,
) -> Visited<G::Error> {
    meter.spend(STEPS_A_POSITION)?;
    let mut state = Ok(ControlFlow::Continue(()));
    let sink = MoveSink { visit: &mut visit, meter, state: &mut state };
    match game.moves(position, &mut Moves { sink }) {
        Err(Halt(Some(error))) => Err(error),
        _ => state,
    }
}
