//! Sums of positions of any games: a move is made in one part of the player's choice.
//!
//! `analysis` picks the method that suits a sum:
//!
//! | Play | Without cycles | With cycles |
//! |---|---|---|
//! | Normal | `normal`: the XOR of the parts' Grundy values | `cyclic`: the same with the values of `smith` |
//! | Misère | `misere`: a theorem, a quotient, or else a search of the whole sum | `misere`: retrograde analysis of the whole sum |
//!
//! Where positions of different games must be searched together, `pool` makes one game of them.
//! `reason` words an answer, `certificate` proves it, and `play` takes turns with a user.

mod analysis;
mod certificate;
mod cyclic;
mod misere;
mod normal;
mod play;
mod pool;
mod reason;
mod smith;
#[cfg(test)]
mod tests;

use std::fmt;
use std::rc::Rc;

use hardnut_budget::{Budget, Lease};
use serde::Serialize;

pub use analysis::Analysis;
pub(crate) use misere::Shared;
pub use reason::{Columns, Reason, Row};

use crate::part::{Part, PartMove, Walk, visit_while};
use crate::search::Convention;
use crate::{Error, Picture, RuleChoice, Touch};

/// The word that makes a position one of misère play. It is part of how positions are written.
pub const MISERE: &str = "--misere";

/// Receives the index of a part, and a move in it.
type VisitMoves<'a> = &'a mut dyn FnMut(usize, PartMove) -> Walk;

/// A position of one game, or of several played side by side.
///
/// It keeps what it finds from one question to the next, all within one budget.
#[derive(Clone)]
pub struct Sum {
    parts: Vec<Rc<dyn Part>>,
    convention: Convention,
    budget: Budget,
    shared: Rc<Shared>,
}

impl fmt::Debug for Sum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Sum").field(&self.arguments()).finish()
    }
}

/// A move in a [`Sum`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SumMove {
    /// What to do, such as `take 3 from heap 2`. [`Sum::play`] reads it back.
    pub text: String,
    /// The arguments of the position after it.
    pub to: Vec<String>,
    /// The part that it is made in, from 1.
    pub part: usize,
    /// What it changes in that part's picture.
    pub touches: Vec<Touch>,
    /// For a rule file, the ways in which its rules give this move. Otherwise it is empty, and is
    /// left out of JSON.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<RuleChoice>,
}

impl SumMove {
    /// The memory that it takes, with the slack of vectors and of the allocator.
    fn bytes(&self) -> u64 {
        const BYTES_PER_ITEM: usize = 96;
        let texts: usize = self.to.iter().chain([&self.text]).map(String::capacity).sum();
        (texts + BYTES_PER_ITEM * (3 + self.to.len() + self.touches.len() + 2 * self.rules.len()))
            as u64
    }
}

/// One part of a [`Sum`], to draw.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Drawing {
    /// The arguments of that part alone.
    pub position: Vec<String>,
    /// What it looks like.
    pub picture: Picture,
}

impl Sum {
    /// There is at least one part.
    pub(crate) fn new(
        parts: Vec<Rc<dyn Part>>,
        convention: Convention,
        shared: Rc<Shared>,
        budget: &Budget,
    ) -> Self {
        debug_assert!(!parts.is_empty());
        Self { parts, convention, budget: budget.clone(), shared }
    }

    /// The words that read back as this position.
    pub fn arguments(&self) -> Vec<String> {
        let parts: Vec<_> = self.parts.iter().map(|part| part.arguments()).collect();
        let flag = (self.convention == Convention::Misere).then(|| MISERE.to_owned());
        flag.into_iter().chain(parts.join(&"+".to_owned())).collect()
    }

    /// Who wins when a player cannot move.
    pub fn convention(&self) -> Convention {
        self.convention
    }

    /// What each part looks like.
    pub fn drawings(&self) -> Vec<Drawing> {
        let draw =
            |part: &Rc<dyn Part>| Drawing { position: part.arguments(), picture: part.picture() };
        self.parts.iter().map(draw).collect()
    }

    /// Remarks on how its files were read.
    pub fn notes(&self) -> Vec<String> {
        self.parts.iter().flat_map(|part| part.notes()).collect()
    }

    fn is_alone(&self) -> bool {
        self.parts.len() == 1
    }

    /// Visits every legal move.
    fn moves(&self, visit: VisitMoves<'_>) -> Walk {
        self.parts.iter().enumerate().try_for_each(|(index, part)| {
            part.moves(&self.budget, &mut |option| {
                self.budget.check()?;
                visit(index, option)
            })
        })
    }

    fn after(&self, index: usize, option: &PartMove) -> Self {
        let mut after = self.clone();
        after.parts[index] = option.to.clone();
        after
    }

    fn describe(&self, index: usize, option: PartMove) -> SumMove {
        let to = self.after(index, &option).arguments();
        let part = index + 1;
        let text =
            if self.is_alone() { option.text } else { format!("part {part}: {}", option.text) };
        SumMove { text, to, part, touches: option.touches, rules: option.choices }
    }

    /// Adds the moves of `walk` to `list`, up to `most` in all, and tells whether there are more.
    fn list(
        &self,
        list: &mut Vec<SumMove>,
        most: usize,
        walk: impl FnOnce(VisitMoves<'_>) -> Walk,
    ) -> Result<bool, Error> {
        let mut has_more = false;
        let mut lease = Lease::empty(&self.budget);
        visit_while(
            |visit| walk(&mut |index, option| visit((index, option))),
            |(index, option)| {
                has_more = list.len() == most;
                if !has_more {
                    let described = self.describe(index, option);
                    lease.grow(described.bytes())?;
                    list.push(described);
                    self.budget.check()?;
                }
                Ok(!has_more)
            },
        )?;
        Ok(has_more)
    }
}
