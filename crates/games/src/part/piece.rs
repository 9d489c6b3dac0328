//! Positions of different games under one type, so that they can be searched together.

use std::any::Any;
use std::hash::{Hash, Hasher};
use std::ops::ControlFlow;
use std::rc::Rc;

use hardnut_budget::Meter;

use crate::Error;
use crate::search::{Game, for_each_move};

/// A position of some [`Game`] in its canonical form, together with that game.
#[derive(Clone)]
pub(crate) struct Piece(Rc<dyn AnyPosition>);

/// Receives the pieces that a move leaves.
type VisitLeaves<'a> = &'a mut dyn FnMut(&mut dyn Iterator<Item = Piece>) -> ControlFlow<()>;

impl Piece {
    /// Two pieces are equal only if they share `game`, or it holds no data.
    pub(crate) fn new<G>(game: &Rc<G>, position: G::Position) -> Result<Self, Error>
    where
        G: Game<Error: Into<Error>> + 'static,
    {
        let position = game.canonical(position).map_err(Into::into)?;
        Ok(Self(Rc::new(InGame { game: game.clone(), position })))
    }

    pub(crate) fn moves(&self, meter: &mut Meter, visit: VisitLeaves<'_>) -> Result<(), Error> {
        self.0.moves(meter, visit)
    }

    /// The memory that it holds.
    pub(crate) fn bytes(&self) -> usize {
        self.0.bytes()
    }

    /// See [`Game::difficulty`].
    pub(crate) fn difficulty(&self) -> u32 {
        self.0.difficulty()
    }
}

impl PartialEq for Piece {
    fn eq(&self, other: &Self) -> bool {
        self.0.equals(&*other.0)
    }
}

impl Eq for Piece {}

impl Hash for Piece {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash_into(hasher);
    }
}

trait AnyPosition: Any {
    fn moves(&self, meter: &mut Meter, visit: VisitLeaves<'_>) -> Result<(), Error>;
    fn bytes(&self) -> usize;
    fn difficulty(&self) -> u32;
    fn equals(&self, other: &dyn Any) -> bool;
    fn hash_into(&self, hasher: &mut dyn Hasher);
}

struct InGame<G: Game> {
    game: Rc<G>,
    position: G::Position,
}

impl<G: Game<Error: Into<Error>> + 'static> AnyPosition for InGame<G> {
    fn moves(&self, meter: &mut Meter, visit: VisitLeaves<'_>) -> Result<(), Error> {
        let mut pieces = Vec::new();
        let mut failure = None;
        let _ = for_each_move(&*self.game, &self.position, meter, |leaves| {
            for position in leaves.drain(..) {
                match Piece::new(&self.game, position) {
                    Ok(piece) => pieces.push(piece),
                    Err(error) => {
                        failure = Some(error);
                        return Ok(ControlFlow::Break(()));
                    }
                }
            }
            Ok(visit(&mut pieces.drain(..)))
        })?;
        failure.map_or(Ok(()), Err)
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + self.game.heap_bytes(&self.position)
    }

    fn difficulty(&self) -> u32 {
        self.game.difficulty(&self.position)
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref::<Self>().is_some_and(|other| {
            (size_of::<G>() == 0 || Rc::ptr_eq(&self.game, &other.game))
                && self.position == other.position
        })
    }

    fn hash_into(&self, mut hasher: &mut dyn Hasher) {
        self.position.hash(&mut hasher);
    }
}
