//! Grundy values of regions that fit a word with room to spare: the tuned twin of the general
//! pruned search.
//!
//! It asks the same questions. But a game in one word ends within 28 moves, so it can recurse. And
//! it works out all the `options` of a region together, in the `lanes` of a vector, from the
//! geometry of a `frame`, before it looks any of them up among the `scraps` and the `nimbers`.

mod frame;
mod lanes;
mod nimbers;
mod options;
mod scraps;

use hardnut_budget::{Budget, Meter, Stop};

use super::grid::Grid;
use crate::search::Frequencies;
use frame::Frame;
use lanes::Lanes;
use nimbers::{Knowledge, Nimbers};
use options::{Lister, MOST_MOVES, Pending};

/// Splitting a region, finding its key, and looking that up.
const STEPS_A_MOVE: u64 = 32;

/// Often enough for a progress line, and too seldom for counting the table to cost anything.
const SEARCHES_BETWEEN_REPORTS: u64 = 1 << 17;

/// The turn of an option that the present pass is done with.
const NO_TURN: u16 = u16::MAX;

/// The widest vectors that may be used.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Instructions {
    Plain,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Instructions {
    /// Those that this CPU has, the best first.
    pub(super) fn available() -> impl Iterator<Item = Self> {
        #[cfg(target_arch = "x86_64")]
        let wide = {
            let avx2 = is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("lzcnt")
                && is_x86_feature_detected!("popcnt");
            let avx512 = avx2
                && is_x86_feature_detected!("avx512bw")
                && is_x86_feature_detected!("avx512cd")
                && is_x86_feature_detected!("avx512dq")
                && is_x86_feature_detected!("avx512vl")
                && is_x86_feature_detected!("avx512vpopcntdq")
                && is_x86_feature_detected!("gfni");
            [avx512.then_some(Self::Avx512), avx2.then_some(Self::Avx2)]
        };
        #[cfg(not(target_arch = "x86_64"))]
        let wide = [None];
        wide.into_iter().flatten().chain([Self::Plain])
    }
}

/// A value to confirm or rule out; `None` asks for the value itself.
type Guess = Option<u32>;

/// A connected region.
#[derive(Clone, Copy)]
struct Region {
    /// Where it lies in the frame.
    squares: u64,
    key: u64,
}

pub(super) struct Values {
    frame: Frame,
    /// Only such as are [available](Instructions::available).
    instructions: Instructions,
    nimbers: Nimbers,
    frequencies: Frequencies,
    lister: Box<Lister>,
    /// The options of each region on the line of play, one after another.
    options: Vec<Pending>,
    searches: u64,
    meter: Meter,
}

impl Values {
    /// For regions of up to this size, unless that is too large. It takes the best instructions
    /// that the CPU has and that `allows` does.
    pub(super) fn new(
        short_side: usize,
        long_side: usize,
        allows: impl Fn(&Instructions) -> bool,
        budget: &Budget,
    ) -> Option<Self> {
        Some(Self {
            frame: Frame::new(short_side, long_side)?,
            instructions: Instructions::available().find(allows)?,
            nimbers: Nimbers::new(budget),
            frequencies: Frequencies::default(),
            lister: Lister::new(),
            options: Vec::new(),
            searches: 0,
            meter: budget.meter(),
        })
    }

    /// Stops its searches after about so many more steps, as if the time had run out.
    pub(super) fn allow(&mut self, steps: u64) {
        self.meter.allow(steps);
    }

    /// The value of a connected region, or `None` if all that was found is that it is not `guess`.
    pub(super) fn find(&mut self, region: &Grid, guess: Guess) -> Result<Option<u32>, Stop> {
        // A stop leaves the line of play behind.
        self.options.clear();
        self.value(self.region(self.frame.squares(region)), guess)
    }

    #[inline(always)]
    fn region(&self, squares: u64) -> Region {
        Region { squares, key: self.frame.regions(Lanes::all(squares)).keys.0[0] }
    }

    #[inline(always)]
    fn value(&mut self, region: Region, guess: Guess) -> Result<Option<u32>, Stop> {
        let knowledge = self.nimbers.get(region.key);
        let guess = guess.filter(|&guess| guess < Knowledge::VALUES);
        if knowledge.value().is_some() || knowledge.ruled_out() & bit_of(guess) != 0 {
            return Ok(knowledge.value());
        }
        let taken = knowledge.ruled_out();
        match self.instructions {
            Instructions::Plain => self.search_plainly(region, guess, taken),
            #[cfg(target_arch = "x86_64")]
            // SAFETY: the CPU has these instructions.
            Instructions::Avx2 => unsafe { self.search_with_avx2(region, guess, taken) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: the CPU has these instructions.
            Instructions::Avx512 => unsafe { self.search_with_avx512(region, guess, taken) },
        }
    }

    #[inline(never)]
    fn search_plainly(
        &mut self,
        region: Region,
        guess: Guess,
        taken: u64,
    ) -> Result<Option<u32>, Stop> {
        self.search(region, guess, taken)
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    fn search_with_avx2(
        &mut self,
        region: Region,
        guess: Guess,
        taken: u64,
    ) -> Result<Option<u32>, Stop> {
        self.search(region, guess, taken)
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    #[target_feature(enable = "avx512bw,avx512cd,avx512dq,avx512vl,avx512vpopcntdq,gfni")]
    fn search_with_avx512(
        &mut self,
        region: Region,
        guess: Guess,
        taken: u64,
    ) -> Result<Option<u32>, Stop> {
        self.search(region, guess, taken)
    }

    /// Searches a region that has an option of each value in the bits of `taken`, and stores what
    /// it finds.
    #[inline(always)]
    fn search(
        &mut self,
        region: Region,
        guess: Guess,
        mut taken: u64,
    ) -> Result<Option<u32>, Stop> {
        taken |= self.lister.list(self.frame, &self.nimbers, region.squares, bit_of(guess));
        self.count_work()?;
        let first = self.options.len();
        let found = if taken & bit_of(guess) == 0 {
            self.lister.push_pending(self.frame, &mut self.options);
            self.passes(first, guess, taken)?
        } else {
            Knowledge::none_of(taken)
        };
        self.options.truncate(first);
        self.nimbers.set(region.key, found)?;
        Ok(found.value())
    }

    #[inline(always)]
    fn count_work(&mut self) -> Result<(), Stop> {
        self.searches += 1;
        if self.searches.is_multiple_of(SEARCHES_BETWEEN_REPORTS) {
            self.meter.budget().report(format!("{} positions searched", self.nimbers.len()), None);
        }
        self.meter.spend(STEPS_A_MOVE * self.lister.count() as u64)
    }

    /// Looks among the options from `first` for one of some value: first a common guess, then each
    /// least value that is not taken.
    #[inline(always)]
    fn passes(&mut self, first: usize, guess: Guess, mut taken: u64) -> Result<Knowledge, Stop> {
        let likely_guess = guess.filter(|&guess| self.frequencies.is_common(guess));
        let mut sought = likely_guess.unwrap_or(taken.trailing_ones());
        let mut missing = None;
        loop {
            taken |= self.pass(first, sought, bit_of(guess) | 1 << sought)?;
            if taken >> sought & 1 == 0 {
                missing = Some(sought);
            }
            if taken & bit_of(guess) == 0 && missing != Some(taken.trailing_ones()) {
                taken |= self.look_up_again(first);
            }
            sought = taken.trailing_ones();
            if taken & bit_of(guess) != 0 {
                return Ok(Knowledge::none_of(taken));
            }
            if missing == Some(sought) {
                self.frequencies.count(sought);
                return Ok(Knowledge::exactly(sought));
            }
        }
    }

    /// Asks the options from `first` whether they are worth `sought`, the easiest first, until one
    /// has a value in the bits of `enough`. Returns the values that it has found, as bits.
    #[inline(always)]
    fn pass(&mut self, first: usize, sought: u32, enough: u64) -> Result<u64, Stop> {
        // Each value that is ruled out makes a region easier, by one part in so many.
        const SHARE_FOR_EACH_VALUE: u32 = 16;
        for option in &mut self.options[first..] {
            let ruled_out = option.knowledge.ruled_out();
            let is_denied = ruled_out >> (sought ^ u32::from(option.known)) & 1 == 1;
            let share = SHARE_FOR_EACH_VALUE - ruled_out.count_ones();
            let turn = (u32::from(option.difficulty) * share / SHARE_FOR_EACH_VALUE) as u16;
            option.turn = if is_denied & (option.others == 0) { NO_TURN } else { turn };
        }
        let mut taken = 0;
        while taken & enough == 0 {
            let mut next = usize::from(NO_TURN) * MOST_MOVES;
            for (place, option) in self.options[first..].iter().enumerate() {
                next = next.min(usize::from(option.turn) * MOST_MOVES + place);
            }
            if next / MOST_MOVES == usize::from(NO_TURN) {
                break;
            }
            taken |= bit_of(self.option_value(first + next % MOST_MOVES, sought)?);
        }
        Ok(taken)
    }

    /// The value of an option, or `None` if all that was found is that it is not `sought`.
    #[inline(always)]
    fn option_value(&mut self, place: usize, sought: u32) -> Result<Option<u32>, Stop> {
        self.options[place].turn = NO_TURN;
        if !self.options[place].is_one_region {
            self.value_smaller_regions(place)?;
        }
        let Pending { squares, key, known, knowledge, .. } = self.options[place];
        let known = u32::from(known);
        let value = match knowledge.value() {
            None => self.value(Region { squares, key }, Some(sought ^ known))?,
            value => value,
        };
        Ok(value.map(|value| value ^ known))
    }

    /// Leaves open only the largest region of an option.
    #[inline(always)]
    fn value_smaller_regions(&mut self, place: usize) -> Result<(), Stop> {
        let mut option = self.options[place];
        let is_valued = option.knowledge.value().is_some();
        let mut rest = option.others | if is_valued { 0 } else { option.squares };
        let mut largest = if is_valued { option.squares } else { 0 };
        while rest != 0 {
            let mut smaller = self.frame.first_regions(Lanes::all(rest)).0[0];
            rest ^= smaller;
            if !is_valued && smaller.count_ones() > largest.count_ones() {
                std::mem::swap(&mut smaller, &mut largest);
            }
            if smaller != 0 {
                option.known ^=
                    self.value(self.region(smaller), None)?.expect("no guess was made") as u8;
            }
        }
        if largest != option.squares {
            option.squares = largest;
            option.key = self.region(largest).key;
            option.knowledge = Knowledge::default();
        }
        self.options[place] = Pending { others: 0, is_one_region: true, ..option };
        Ok(())
    }

    /// Brings the options from `first` up to date, drops those that have values, and returns these.
    #[inline(always)]
    fn look_up_again(&mut self, first: usize) -> u64 {
        let mut taken = 0;
        let mut kept = first;
        for place in first..self.options.len() {
            let mut option = self.options[place];
            if option.knowledge.value().is_none() {
                option.knowledge = self.nimbers.get(option.key);
            }
            let value = option.knowledge.value();
            let is_valued = value.is_some() & (option.others == 0);
            taken |= u64::from(is_valued) << (value.unwrap_or(0) ^ u32::from(option.known));
            self.options[kept] = option;
            kept += usize::from(!is_valued);
        }
        self.options.truncate(kept);
        taken
    }
}

/// A value as a set. No value exceeds the length of the longest play.
#[inline(always)]
fn bit_of(value: Option<u32>) -> u64 {
    value.map_or(0, |value| 1 << value)
}
