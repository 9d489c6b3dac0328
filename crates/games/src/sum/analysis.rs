//! Who wins a sum, by whichever method suits it.

use hardnut_budget::Stop;

use super::{Reason, Sum, SumMove, VisitMoves, cyclic, misere, normal};
use crate::Error;
use crate::part::{PartMove, Walk};
use crate::search::{Convention, Outcome};

/// What is known of a [`Sum`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Analysis {
    /// The outcome for the player to move, unless a limit ran out first.
    pub outcome: Option<Outcome>,
    /// The Grundy value; none in misère play, with cycles, or if only the outcome has a formula.
    pub grundy: Option<u64>,
    /// The moves that win, or in a drawn position those that keep the draw.
    ///
    /// With cycles, playing any of the winning moves listed, turn after turn, ends the game.
    pub best_moves: Vec<SumMove>,
    /// Whether as many are listed as were wanted, and there are more.
    pub more_moves: bool,
    /// Whether a theorem gave the one move listed, and no other was looked at.
    pub other_moves_unknown: bool,
    /// Why the outcome is what it is.
    pub reason: Option<Reason>,
    /// The limit that cut the analysis short.
    pub stop: Option<Stop>,
}

/// A way of solving sums, once it has found the outcome of one.
pub(super) trait Method {
    fn outcome(&self) -> Outcome;

    fn grundy(&self) -> Option<u64> {
        None
    }

    fn reason(&self) -> Result<Reason, Error>;

    /// Whether [`best_moves`](Self::best_moves) gives one move and leaves the others open.
    fn knows_one_move(&self) -> bool {
        false
    }

    /// Visits the [best moves](Analysis::best_moves) of a sum that is not lost.
    fn best_moves(&mut self, visit: VisitMoves<'_>) -> Walk;
}

impl Sum {
    /// Finds who wins, and up to `most_moves` of the best moves.
    ///
    /// A limit is no error: it leaves what had been found by then.
    pub fn analyse(&self, most_moves: usize) -> Result<Analysis, Error> {
        let mut analysis = within_limits(|analysis| {
            let mut method = self.method()?;
            analysis.outcome = Some(method.outcome());
            analysis.grundy = method.grundy();
            analysis.reason = Some(method.reason()?);
            self.add_moves(&mut *method, most_moves, analysis)
        })?;
        // The limit may have ended only the search for the value.
        if analysis.best_moves.is_empty()
            && analysis.stop.is_some()
            && let Some(option) = self.move_by_theory()
        {
            analysis.outcome = Some(Outcome::Win);
            analysis.best_moves.extend((most_moves > 0).then(|| self.describe(0, option)));
        }
        Ok(analysis)
    }

    /// Like [`analyse`](Self::analyse) with no reason, for one of very many positions.
    pub fn analyse_briefly(&self, most_moves: usize) -> Result<Analysis, Error> {
        within_limits(|analysis| {
            if let ([alone], Convention::Normal, 0) = (&self.parts[..], self.convention, most_moves)
                && alone.is_cyclic(&self.budget)?
                && let Some(outcome) = alone.shared_outcome(&self.budget)?
            {
                analysis.outcome = Some(outcome);
                analysis.more_moves = outcome != Outcome::Loss;
                return Ok(());
            }
            let mut method = self.method()?;
            analysis.outcome = Some(method.outcome());
            analysis.grundy = method.grundy();
            self.add_moves(&mut *method, most_moves, analysis)
        })
    }

    /// Who wins, and nothing else. A limit is an error.
    pub fn outcome(&self) -> Result<Outcome, Error> {
        Ok(self.method()?.outcome())
    }

    fn add_moves(
        &self,
        method: &mut dyn Method,
        most: usize,
        analysis: &mut Analysis,
    ) -> Result<(), Error> {
        analysis.more_moves = match (method.outcome(), most) {
            (Outcome::Loss, _) => false,
            // Only in misère play can a position be won that has no move.
            (_, 0) => self.convention == Convention::Normal || !self.is_over()?,
            _ => self.list(&mut analysis.best_moves, most, |visit| method.best_moves(visit))?,
        };
        analysis.other_moves_unknown = most > 0 && method.knows_one_move();
        Ok(())
    }

    pub(super) fn method(&self) -> Result<Box<dyn Method + '_>, Error> {
        Ok(match (self.convention, self.has_cycles()?) {
            (Convention::Normal, false) => Box::new(normal::SpragueGrundy::find(self)?),
            (Convention::Normal, true) => Box::new(cyclic::WithCycles::find(self)?),
            (Convention::Misere, has_cycles) => misere::method(self, has_cycles)?,
        })
    }

    /// A winning move that needs no search, if it is one part in normal play.
    pub(super) fn move_by_theory(&self) -> Option<PartMove> {
        let is_plain = self.is_alone() && self.convention == Convention::Normal;
        is_plain.then(|| self.parts[0].move_by_theory())?
    }

    pub(super) fn has_cycles(&self) -> Result<bool, Error> {
        self.parts.iter().try_fold(false, |found, part| Ok(found || part.is_cyclic(&self.budget)?))
    }
}

/// What `fill` finds before any limit runs out.
fn within_limits(fill: impl FnOnce(&mut Analysis) -> Result<(), Error>) -> Result<Analysis, Error> {
    let mut analysis = Analysis::default();
    match fill(&mut analysis) {
        Ok(()) => {}
        Err(Error::Stopped(stop)) => analysis.stop = Some(stop),
        Err(error) => return Err(error),
    }
    Ok(analysis)
}
