//! Grundy values by asking "is the value k?", for games that always end.
//!
//! A part is not worth k once one option is seen to be, so most options are never valued (Lemoine
//! and Viennot, "Nimbers are inevitable", 2012). As a recursion, the search is:
//!
//! ```text
//! search(part, guess):
//!     if guess is a common value, and some option is worth it: the part is not
//!     otherwise its value is the least k such that no option is worth k
//!
//! an option is worth k:
//!     x = the XOR of the exact values of all its parts but the hardest
//!     search(hardest, k XOR x) finds that value
//! ```
//!
//! Here a call is a [`Frame`], and each "is some option worth k?" is one *pass* over that frame's
//! options, the easiest first. A call returns nothing: it writes its answer into the table, where
//! the caller's next step finds it. Nothing marks the parts on the line of play, so a cycle would
//! be followed until a limit ran out.

use std::cmp::Reverse;
use std::hash::Hash;
use std::ops::ControlFlow;

use hardnut_budget::{Meter, Stop, steps};

use super::knowledge::{Knowledge, NimberTable, Pending, ValueSet};
use super::stack::Stack;
use super::transposition::owned_bytes;
use super::{Frequencies, Game, SearchError, for_each_move};

/// A value to confirm or rule out; `None` asks for the value itself.
pub(super) type Guess = Option<u32>;

/// The value of the canonical `part`, or `None` if all that was found is that it is not `guess`.
pub(super) fn value<G: Game>(
    game: &G,
    part: G::Position,
    guess: Guess,
    values: &mut NimberTable<G::Position>,
    frequencies: &mut Frequencies,
    meter: &mut Meter,
) -> Result<Option<u32>, SearchError<G::Error>> {
    let line = Stack::new(meter.budget());
    let waiting = Stack::new(meter.budget());
    let mut search = PrunedSearch { game, values, frequencies, meter, line, waiting };
    search.run(&part, guess)
}

/// What the table says to a question about a part.
enum Reply {
    Value(u32),
    NotTheGuess,
    /// The search must go on, knowing only that the values of these bits are ruled out.
    Unknown(u32),
}

fn recall<P: Eq + Hash>(values: &NimberTable<P>, part: &P, guess: Guess) -> Reply {
    match (values.get(part), guess) {
        (Some(Knowledge::Value(value)), _) => Reply::Value(value),
        (Some(Knowledge::Not(bits)), Some(guess)) if bits >> guess & 1 == 1 => Reply::NotTheGuess,
        (Some(Knowledge::Not(bits)), _) => Reply::Unknown(bits),
        _ => Reply::Unknown(0),
    }
}

/// The table can rule out only small values, so a large guess asks for the value itself.
fn storable(guess: u32) -> Guess {
    (guess < u32::BITS).then_some(guess)
}

/// A part on the line of play.
struct Frame<P> {
    part: P,
    /// What the caller asks. It is below 32, so that the table can hold a denial.
    guess: Guess,
    /// The values of the options that have been valued.
    taken: ValueSet,
    /// Its options wait from here to the top of the stack.
    first_waiting: usize,
    /// No option before `next_waiting` is worth `sought`.
    sought: u32,
    /// The place on that stack of the option that this pass has reached.
    next_waiting: usize,
    /// The last value that a whole pass sought in vain. Once it is the mex of `taken`, it is the
    /// value of the part.
    missing: Option<u32>,
}

impl<P> Frame<P> {
    fn is_refuted(&self) -> bool {
        self.guess.is_some_and(|guess| self.taken.contains(guess))
    }
}

/// An option that the table could not value when it was listed.
struct Waiting<P> {
    /// That of its hardest part, when the present pass began.
    difficulty: u32,
    /// Its hardest part comes first: that is the one which need not be valued exactly.
    option: Pending<P>,
}

impl<P: Eq + Hash> Waiting<P> {
    /// Puts the hardest part first, and takes its difficulty. The order changes only the time.
    ///
    /// A part that has been searched for other values is a little easier than it looks.
    fn assess<G: Game<Position = P>>(&mut self, game: &G, values: &NimberTable<P>) {
        // Each value that is ruled out takes off one part in 32. At most 32 are, so the subtraction
        // cannot go below 0.
        const SHARE_FOR_EACH_VALUE: u32 = 32;
        let difficulty = |part: &P| match recall(values, part, None) {
            Reply::Unknown(bits) => {
                let whole = game.difficulty(part);
                whole - whole / SHARE_FOR_EACH_VALUE * bits.count_ones()
            }
            _ => 0,
        };
        self.option.unknown.sort_by_cached_key(|part| Reverse(difficulty(part)));
        self.difficulty = self.option.unknown.first().map_or(0, difficulty);
    }
}

struct PrunedSearch<'a, G: Game> {
    game: &'a G,
    values: &'a mut NimberTable<G::Position>,
    frequencies: &'a mut Frequencies,
    meter: &'a mut Meter,
    /// From the root down: each is a part of an option of the one before.
    line: Stack<Frame<G::Position>>,
    /// The options of all those frames, in the same order.
    waiting: Stack<Waiting<G::Position>>,
}

impl<G: Game> PrunedSearch<'_, G> {
    fn run(
        &mut self,
        root: &G::Position,
        guess: Guess,
    ) -> Result<Option<u32>, SearchError<G::Error>> {
        let guess = guess.and_then(storable);
        // The second time round, the table has the answer.
        loop {
            match recall(self.values, root, guess) {
                Reply::Value(value) => return Ok(Some(value)),
                Reply::NotTheGuess => return Ok(None),
                Reply::Unknown(bits) => self.enter(root.clone(), guess, bits)?,
            }
            while !self.line.is_empty() {
                self.meter.spend(steps::LOOKUP)?;
                self.step()?;
            }
        }
    }

    /// Goes on looking for an option of some value: first a common guess, then each least one not
    /// taken.
    fn step(&mut self) -> Result<(), SearchError<G::Error>> {
        let frame = self.line.last_mut().expect("a position is being searched");
        debug_assert!((frame.first_waiting..=self.waiting.len()).contains(&frame.next_waiting));
        if frame.is_refuted() {
            let bits = frame.taken.low_bits();
            return self.leave(Knowledge::Not(bits));
        }
        let pass_is_over =
            frame.taken.contains(frame.sought) || frame.missing == Some(frame.sought);
        if pass_is_over {
            let mex = frame.taken.mex();
            if frame.missing == Some(mex) {
                self.frequencies.count(mex);
                return self.leave(Knowledge::Value(mex));
            }
            frame.sought = mex;
            return Ok(self.begin_pass()?);
        }
        let Some(Waiting { option, .. }) = self.waiting.get_mut(frame.next_waiting) else {
            // The pass has been through every option.
            frame.missing = Some(frame.sought);
            return Ok(());
        };
        let Some(part) = option.unknown.last() else {
            // All parts of this option have values.
            frame.taken.insert(option.known);
            frame.next_waiting += 1;
            return Ok(());
        };
        // The option is worth `sought` exactly if its last open part makes up the difference.
        let is_hardest = option.unknown.len() == 1;
        let guess = if is_hardest { storable(frame.sought ^ option.known) } else { None };
        match recall(self.values, part, guess) {
            Reply::Value(value) => option.settle_last(value),
            Reply::NotTheGuess => frame.next_waiting += 1,
            Reply::Unknown(bits) => {
                let part = part.clone();
                self.enter(part, guess, bits)?;
            }
        }
        Ok(())
    }

    /// Starts to search `part`, which has an option of each value in the bits of `ruled_out`.
    fn enter(
        &mut self,
        part: G::Position,
        guess: Guess,
        ruled_out: u32,
    ) -> Result<(), SearchError<G::Error>> {
        let first_waiting = self.waiting.len();
        let mut taken = ValueSet::from_bits(ruled_out);
        debug_assert!(guess.is_none_or(|guess| guess < u32::BITS && !taken.contains(guess)));
        if self.list_options(&part, guess, &mut taken)?.is_break() {
            self.waiting.truncate(first_waiting);
            let found = Knowledge::Not(taken.low_bits());
            return Ok(self.values.set(self.game, part, found)?);
        }
        let owns = owned_bytes(self.game, &part) + taken.heap_bytes();
        let likely_guess = guess.filter(|&guess| self.frequencies.is_common(guess));
        let sought = likely_guess.unwrap_or_else(|| taken.mex());
        let next_waiting = first_waiting;
        let frame =
            Frame { part, guess, taken, first_waiting, sought, next_waiting, missing: None };
        self.line.push(frame, owns)?;
        Ok(self.begin_pass()?)
    }

    /// Adds to `taken` the options that the table can value, and leaves the others waiting.
    ///
    /// Breaks off at an option that the table knows to be worth `guess`.
    fn list_options(
        &mut self,
        part: &G::Position,
        guess: Guess,
        taken: &mut ValueSet,
    ) -> Result<ControlFlow<()>, SearchError<G::Error>> {
        let Self { game, values, meter, waiting, .. } = self;
        for_each_move(*game, part, meter, |parts| {
            let option = Pending::look_up(*game, values, parts)?;
            if !option.unknown.is_empty() {
                let owns = option.heap_bytes(*game);
                waiting.push(Waiting { difficulty: 0, option }, owns)?;
                return Ok(ControlFlow::Continue(()));
            }
            taken.insert(option.known);
            let is_refuted = guess == Some(option.known);
            Ok(if is_refuted { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })
    }

    /// Returns to the first option, once the easiest have been put first.
    fn begin_pass(&mut self) -> Result<(), Stop> {
        let frame = self.line.last_mut().expect("a position is being searched");
        frame.next_waiting = frame.first_waiting;
        let options = &mut self.waiting[frame.first_waiting..];
        for waiting in &mut *options {
            self.meter.spend(steps::LOOKUP)?;
            waiting.assess(self.game, self.values);
        }
        // This sort is compiled once for each type of key, and any other once for each game.
        options.sort_by_cached_key(|waiting| waiting.difficulty);
        Ok(())
    }

    /// Ends the search of the last part on the line, and stores its answer.
    fn leave(&mut self, found: Knowledge) -> Result<(), SearchError<G::Error>> {
        let frame = self.line.pop().expect("a position is being searched");
        debug_assert!(frame.is_refuted() || frame.missing.map(Knowledge::Value) == Some(found));
        self.waiting.truncate(frame.first_waiting);
        Ok(self.values.set(self.game, frame.part, found)?)
    }
}
