//! Choosing the search that answers a question.

use std::fmt;
use std::ops::ControlFlow;

use hardnut_budget::{Budget, Meter, steps};

use super::knowledge::{NimberTable, Pending};
use super::retrograde::{Label, Labels};
use super::whole::Whole;
use super::{
    Convention, Evaluation, Frequencies, Game, Move, Outcome, Parts, SearchError, exhaustive,
    for_each_move, pruned,
};

type Found<T, G> = Result<T, SearchError<<G as Game>::Error>>;

/// Answers questions about sums of positions of one game, and remembers what it finds.
///
/// Time and memory grow with the positions searched, and nothing recurses. In misère play and with
/// cycles the values of parts do not add, so whole sums are searched. A solver stays usable after
/// an error.
pub struct Solver<G: Game> {
    pub(super) game: G,
    pub(super) findings: Findings<G>,
}

/// It shows neither the game nor the tables, so that it asks nothing of their types.
impl<G: Game> fmt::Debug for Solver<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("convention", &self.findings.convention)
            .finish_non_exhaustive()
    }
}

/// All of a solver but its game, so that it can search while the game is listing moves.
pub(super) struct Findings<G: Game> {
    pub(super) convention: Convention,
    /// Of single parts, in normal play.
    pub(super) values: NimberTable<G::Position>,
    /// Of [`Whole`] sums in misère play, where a value of 0 means lost.
    pub(super) misere_sums: NimberTable<Parts<G::Position>>,
    /// Of whole sums that can reach a cycle, and of all that those can reach.
    pub(super) labels: Labels<Parts<G::Position>>,
    /// Of the values in whichever table the pruned search fills.
    frequencies: Frequencies,
    pub(super) meter: Meter,
}

impl<G: Game> Solver<G> {
    /// A solver with empty tables, which will stay within `budget`.
    pub fn new(game: G, convention: Convention, budget: &Budget) -> Self {
        let findings = Findings {
            convention,
            values: NimberTable::new(budget),
            misere_sums: NimberTable::new(budget),
            labels: Labels::new(budget),
            frequencies: Frequencies::default(),
            meter: budget.meter(),
        };
        Self { game, findings }
    }

    /// The game that it solves.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// Stops its searches after about so many more steps, as if the time had run out.
    pub(crate) fn allow(&mut self, steps: u64) {
        self.findings.meter.allow(steps);
    }

    /// The outcome of the sum of `parts`, with its Grundy value or its distance to the end.
    ///
    /// Once a sum with a cycle has been evaluated, all that it can reach has a distance too.
    pub fn evaluate(&mut self, parts: &[G::Position]) -> Found<Evaluation, G> {
        let grundy = match self.findings.convention {
            Convention::Normal => self.grundy(parts)?,
            Convention::Misere => None,
        };
        let Label { outcome, distance } = self.findings.label(&self.game, parts)?;
        Ok(Evaluation { outcome, grundy, distance })
    }

    /// The outcome of the sum of `parts`, which may cost much less than its Grundy value.
    pub fn outcome(&mut self, parts: &[G::Position]) -> Found<Outcome, G> {
        Ok(self.findings.label(&self.game, parts)?.outcome)
    }

    /// The Grundy value of the sum of `parts` in normal play; `None` if a cycle can be reached.
    pub fn grundy(&mut self, parts: &[G::Position]) -> Found<Option<u64>, G> {
        self.findings.grundy(&self.game, parts)
    }

    /// Whether [`grundy`](Self::grundy) would be `value`, which may cost much less to find out.
    pub fn has_grundy(&mut self, parts: &[G::Position], value: u64) -> Found<Option<bool>, G> {
        self.findings.has_grundy(&self.game, parts, value)
    }

    /// Shows `visit` each winning move in the sum of `parts`, until it breaks.
    ///
    /// With cycles only the moves that bring the end nearer are shown, since the others can be
    /// repeated for ever.
    pub fn winning_moves(
        &mut self,
        parts: &[G::Position],
        mut visit: impl FnMut(Move<G::Position>) -> ControlFlow<()>,
    ) -> Found<(), G> {
        let Self { game, findings } = self;
        let before = findings.label(game, parts)?;
        if before.outcome != Outcome::Win {
            return Ok(());
        }
        let is_cyclic = !findings.always_ends(game, parts)?;
        let values_add = findings.convention == Convention::Normal && !is_cyclic;
        let mut meter = findings.meter.clone();
        for (place, part) in parts.iter().enumerate() {
            let others = [&parts[..place], &parts[place + 1..]].concat();
            // Where values add, a move wins exactly if what it leaves cancels the other parts.
            let balance = if values_add { findings.grundy(game, &others)? } else { None };
            let mut index = 0;
            let listing = for_each_move(game, part, &mut meter, |leaves| {
                let wins = if let Some(balance) = balance {
                    findings.has_grundy(game, leaves, balance)? == Some(true)
                } else {
                    let after = findings.label(game, &[&others[..], leaves].concat())?;
                    after.outcome == Outcome::Loss
                        && (!is_cyclic || after.distance < before.distance)
                };
                index += 1;
                if !wins {
                    return Ok(ControlFlow::Continue(()));
                }
                Ok(visit(Move { part: place, index: index - 1, leaves: leaves.to_vec() }))
            })?;
            if listing.is_break() {
                break;
            }
        }
        Ok(())
    }
}

impl<G: Game> Findings<G> {
    /// Whether no cycle can be reached: by the game's promise, or else by an exhaustive search.
    pub(super) fn always_ends(&mut self, game: &G, parts: &[G::Position]) -> Found<bool, G> {
        Ok(game.always_ends() || self.grundy(game, parts)?.is_some())
    }

    pub(super) fn sum(&mut self, game: &G, parts: &[G::Position]) -> Found<Parts<G::Position>, G> {
        let whole = Whole { game, convention: self.convention };
        whole.sum(std::iter::empty(), parts.iter().cloned(), &mut self.meter)
    }

    pub(super) fn grundy(&mut self, game: &G, parts: &[G::Position]) -> Found<Option<u64>, G> {
        let Self { values, frequencies, meter, .. } = self;
        let mut total = 0;
        for part in parts {
            meter.spend(steps::LOOKUP)?;
            let part = game.canonical(part.clone()).map_err(SearchError::Game)?;
            let value = if game.always_ends() {
                pruned::value(game, part, None, values, frequencies, meter)?
            } else {
                exhaustive::value(game, part, values, meter)?
            };
            let Some(value) = value else { return Ok(None) };
            total ^= u64::from(value);
        }
        Ok(Some(total))
    }

    /// Values all parts but the hardest, and asks of that only whether it makes up the difference.
    fn has_grundy(
        &mut self,
        game: &G,
        parts: &[G::Position],
        value: u64,
    ) -> Found<Option<bool>, G> {
        if !game.always_ends() {
            return Ok(self.grundy(game, parts)?.map(|grundy| grundy == value));
        }
        let Pending { known, mut unknown } =
            Pending::look_up(game, &self.values, &mut parts.into())?;
        unknown.sort_by_cached_key(|part| game.difficulty(part));
        let Some(hardest) = unknown.pop() else { return Ok(Some(u64::from(known) == value)) };
        let Some(easier) = self.grundy(game, &unknown)? else { return Ok(None) };
        let wanted = value ^ u64::from(known) ^ easier;
        let Self { values, frequencies, meter, .. } = self;
        let found =
            pruned::value(game, hardest, wanted.try_into().ok(), values, frequencies, meter)?;
        Ok(Some(found.map(u64::from) == Some(wanted)))
    }

    /// The outcome of a sum, from the labels if it has one, and else by the method that suits it.
    fn label(&mut self, game: &G, parts: &[G::Position]) -> Found<Label, G> {
        if !self.labels.is_empty() {
            let sum = self.sum(game, parts)?;
            if let Some(label) = self.labels.get(&sum) {
                return Ok(label);
            }
        }
        if !self.always_ends(game, parts)? {
            return self.label_with_cycles(game, parts);
        }
        let is_lost = match self.convention {
            Convention::Normal => self.has_grundy(game, parts, 0)? == Some(true),
            Convention::Misere => self.is_lost_in_misere(game, parts)?,
        };
        Ok(Label { outcome: Outcome::of_finite(is_lost), distance: None })
    }

    pub(super) fn is_lost_in_misere(&mut self, game: &G, parts: &[G::Position]) -> Found<bool, G> {
        let sum = self.sum(game, parts)?;
        let whole = Whole { game, convention: Convention::Misere };
        let Self { misere_sums, frequencies, meter, .. } = self;
        Ok(pruned::value(&whole, sum, Some(0), misere_sums, frequencies, meter)? == Some(0))
    }

    fn label_with_cycles(&mut self, game: &G, parts: &[G::Position]) -> Found<Label, G> {
        let sum = self.sum(game, parts)?;
        // The ends are labelled by the convention, so no last move is added to lengthen distances.
        let whole = Whole { game, convention: Convention::Normal };
        let at_the_end = Outcome::of_finite(self.convention == Convention::Normal);
        self.labels.label(&whole, sum, at_the_end, &mut self.meter)
    }
}
