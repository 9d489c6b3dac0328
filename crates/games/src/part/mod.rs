//! A position of any one game, as the user sees it: one part of a sum.
//!
//! [`Part`] is all that sums know of a ruleset. The other files help to implement it: `words` reads
//! a position and `typed` a move, `walk` lists moves lazily, `picture` and `explanation` show a
//! position, and `piece` and `nim_heap` hand it to a search together with parts of other games.
//! `independent_heaps` is a whole `Part` for any game in which a move changes one heap, and
//! `family_heaps` is how a misère quotient sees one. The positions of a batch share what is on the
//! `shelf`.

mod choice;
mod explanation;
mod family_heaps;
pub(crate) mod independent_heaps;
mod nim_heap;
mod picture;
mod piece;
mod shelf;
pub(crate) mod typed;
mod walk;
mod words;

use std::rc::Rc;

use hardnut_budget::{Budget, Lease};
use hardnut_proof::game::{Evidence, Position, Table, Theorem};

pub use choice::{RuleChoice, RuleValue};
pub(crate) use explanation::{Explanation, Summand};
pub(crate) use family_heaps::{FamilyHeaps, HeapFilter};
pub(crate) use nim_heap::nim_pieces;
pub use picture::{Cell, Picture, Touch};
pub(crate) use piece::Piece;
pub(crate) use shelf::Shelf;
pub(crate) use walk::{Visit, Walk, first, leading, offer_all, visit_while};
pub(crate) use words::{LARGEST_NUMBER, Words};

use crate::Error;
use crate::search::Outcome;

/// A position that never changes. It lives for one question and one budget, and may share
/// tables with the positions that its moves lead to.
pub(crate) trait Part {
    /// The words that read back as this position, the game's name first.
    fn arguments(&self) -> Vec<String>;

    /// Visits every legal move. The visitor polls the budget, so only a loop that may run long
    /// without finding a move needs to.
    fn moves(&self, budget: &Budget, visit: Visit<'_, PartMove>) -> Walk;

    /// Its independent pieces, for sums that must be searched as a whole.
    fn pieces(&self) -> Result<Vec<Piece>, Error>;

    /// Its Grundy value. It is asked several times, but never if the part is cyclic.
    fn value(&self, budget: &Budget) -> Result<u64, Error>;

    /// What it looks like.
    fn picture(&self) -> Picture;

    /// Its share of a certificate.
    fn statement(&self, budget: &Budget) -> Result<Statement, Error>;

    /// A table for a statement without evidence, if it has a faster way to one than a search of the
    /// checker's own moves.
    fn proof_table(&self, _budget: &Budget) -> Result<Option<Table>, Error> {
        Ok(None)
    }

    /// Whether its Grundy value is `value`, which may be much easier than finding that value.
    fn has_value(&self, value: u64, budget: &Budget) -> Result<bool, Error> {
        Ok(self.value(budget)? == value)
    }

    /// Visits every move to a position of this Grundy value, which may exceed the present one.
    fn moves_to(&self, value: u64, budget: &Budget, visit: Visit<'_, PartMove>) -> Walk {
        self.moves(budget, &mut |option| {
            budget.check()?;
            if option.to.has_value(value, budget)? { visit(option) } else { Ok(()) }
        })
    }

    /// The move that a player typed, or why it is illegal. It must accept each move's own text.
    ///
    /// By default, a text means the move whose own text has the same numbers.
    fn read_move(&self, text: &str, budget: &Budget) -> Result<PartMove, Error> {
        typed::match_numbers(text, |visit| self.moves(budget, visit), budget)
    }

    /// Why it has its value, which has just been found.
    fn explain(&self, _budget: &Budget) -> Result<Explanation, Error> {
        Ok(Explanation::new("The value comes from a search of the positions that can follow."))
    }

    /// Whether play from it can go on for ever.
    fn is_cyclic(&self, _budget: &Budget) -> Result<bool, Error> {
        Ok(false)
    }

    /// The outcome of a cyclic part that is played alone and in normal play, if it has a table of
    /// those that it shares with other positions.
    fn shared_outcome(&self, _budget: &Budget) -> Result<Option<Outcome>, Error> {
        Ok(None)
    }

    /// All of its game, if that is written out already and so need not be explored.
    fn graph(&self) -> Option<GameGraph<'_>> {
        None
    }

    /// Whether theory says if its value is 0, and finding the value itself is not worth while.
    /// It is then asked only `has_value(0)` and `moves_to(0)`, unless a sum needs more.
    fn has_outcome_only(&self, _is_alone: bool) -> bool {
        false
    }

    /// A move to the value 0 that needs no search, where other such moves would need one.
    fn move_by_theory(&self) -> Option<PartMove> {
        None
    }

    /// Nim heaps that can replace it in any sum, even in misère play.
    fn nim_heaps(&self) -> Option<Vec<u64>> {
        None
    }

    /// Why it plays like its [`nim_heaps`](Self::nim_heaps), in words that hold in misère play.
    fn explain_nim_heaps(&self, budget: &Budget) -> Result<Explanation, Error> {
        self.explain(budget)
    }

    /// Whether it is Nim itself, so that a Nim heap of 1 is a single token.
    fn is_nim(&self) -> bool {
        false
    }

    /// The highest that a move can raise one of its [`nim_heaps`](Self::nim_heaps).
    fn highest_raise(&self) -> u64 {
        0
    }

    /// Its own theory of misère play, which holds only when it is played alone.
    fn misere_theory(&self) -> Option<&dyn MisereTheory> {
        None
    }

    /// Its heaps, if it is nothing but heaps of one take-and-break game.
    fn family_heaps(&self) -> Result<Option<FamilyHeaps>, Error> {
        Ok(None)
    }

    /// Visits the moves that `filter` accepts. It is asked only if it has `family_heaps`.
    fn heap_moves(&self, _filter: &HeapFilter<'_>, _: &Budget, _: Visit<'_, PartMove>) -> Walk {
        Ok(())
    }

    /// Whether its rules were written by a user, so that a certificate should state them as they
    /// are.
    fn has_users_rules(&self) -> bool {
        false
    }

    /// Remarks on how it was read.
    fn notes(&self) -> Vec<String> {
        Vec::new()
    }
}

/// A closed form for a [`Part`] in misère play.
pub(crate) trait MisereTheory {
    fn is_lost(&self) -> bool;

    fn winning_moves(&self, budget: &Budget, visit: Visit<'_, PartMove>) -> Walk;

    fn explain(&self) -> Explanation;

    fn theorem(&self) -> Theorem;
}

/// A game whose positions are numbered vertices, and whose moves are edges.
pub(crate) struct GameGraph<'a> {
    pub(crate) vertices: usize,
    pub(crate) edges: &'a [[u32; 2]],
    pub(crate) present: u32,
}

/// A move in one [`Part`].
pub(crate) struct PartMove {
    /// What to do, such as `take 3 from heap 2`. No two moves of a position share it.
    pub(crate) text: String,
    /// What it changes in the picture.
    pub(crate) touches: Vec<Touch>,
    /// The position after it.
    pub(crate) to: Rc<dyn Part>,
    /// In a game that a user wrote, the rules that give it.
    pub(crate) choices: Vec<RuleChoice>,
}

impl PartMove {
    pub(crate) fn new(text: String, touches: Vec<Touch>, to: Rc<dyn Part>) -> Self {
        Self { text, touches, to, choices: Vec::new() }
    }
}

/// `name`, and then `numbers`.
pub(crate) fn spell(name: impl Into<String>, numbers: &[u64]) -> Vec<String> {
    [name.into()].into_iter().chain(numbers.iter().map(u64::to_string)).collect()
}

/// The XOR of `values`.
pub(crate) fn nim_sum(values: impl IntoIterator<Item = u64>) -> u64 {
    values.into_iter().fold(0, |sum, value| sum ^ value)
}

/// A [`Part`] in the checker's terms.
pub(crate) struct Statement {
    pub(crate) position: Position,
    /// What settles it in normal play. With none, a table is found from the checker's own moves.
    pub(crate) evidence: Option<Evidence>,
    /// Of a position that copies a large input.
    pub(crate) lease: Lease,
}

impl Statement {
    pub(crate) fn searched(position: Position) -> Self {
        Self { position, evidence: None, lease: Lease::default() }
    }

    pub(crate) fn by_theorem(position: Position, name: &str) -> Self {
        let evidence = Some(Evidence::Theorem(Theorem::named(name)));
        Self { evidence, ..Self::searched(position) }
    }
}
