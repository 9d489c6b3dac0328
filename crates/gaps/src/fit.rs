//! How well a reading explains the input: the one measure by which every guess is tested.
//!
//! A right reading has few series for its rows, few duplicates, and runs that are mostly full. Each
//! thing that a reading leaves to be explained is a *flaw*: a row that it cannot read, a repeated
//! id, a series beyond the first, a gap. No count here depends on the order of the rows.
//!
//! The thresholds are judgements, not derived. Each says what it trades, and the tests in
//! `tests/engine/verdicts.rs` hold them to files whose right reading is known.

use hardnut_input::{Message, message};

use crate::Error;
use crate::grid::{Grid, gcd};
use crate::ids::Recipe;
use crate::run::Run;
use crate::tape::Tape;

/// A reading with this many times fewer flaws than another is clearly the better. A higher ratio
/// asks the user more often, and a lower one guesses more often.
pub(crate) const CLEAR_RATIO: f64 = 3.0;
/// A reading with fewer than this many times the flaws of another is still its rival.
pub(crate) const RIVAL_RATIO: f64 = 1.5;
/// A few rows may fit a wrong reading by chance, but hardly save this many flaws.
pub(crate) const CLEAR_MARGIN: f64 = 3.0;
/// A sequence may repeat ids in this share of its rows, as one with retries or corrections does.
/// More would let in columns of measurements and of foreign keys.
pub(crate) const MOST_REPETITION: f64 = 0.1;
/// The same for fewer than [`ROWS_OF_A_LONG_TABLE`], where one or two repeats are a large share.
const MOST_REPETITION_IF_SHORT: f64 = 0.4;
const ROWS_OF_A_LONG_TABLE: u64 = 50;
/// Ids that fill this share of their span are a sequence with gaps, and not scattered numbers. It
/// is low, since the file in which much is missing is the one that most needs an answer.
pub(crate) const LEAST_FILL: f64 = 0.25;
/// The fill at which a reading is good evidence for itself: clearly more is there than is missing.
const GOOD_FILL: f64 = 0.6;
/// Ids that repeat too much are still a sequence while their repeats and their missing ids together
/// are no more than this share of the rows.
const MOST_MISFITS: f64 = 0.3;
/// Series are of one length if they average this share of the longest, which leaves room for a few
/// ids to be missing from a true grid.
const EVEN_SHARE: f64 = 0.97;

/// The counts by which a reading is judged, of one series or of several together.
///
/// `lonely <= series`, `fullest <= present <= rows`, and `gaps <= missing`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fit {
    /// The rows that hold an id.
    pub rows: u64,
    /// Those that hold none, or a bad one.
    pub unread: u64,
    /// Distinct ids.
    pub present: u64,
    /// The ids that are due between the first and the last of a series, and absent.
    pub missing: u128,
    /// The ranges that those form.
    pub gaps: u64,
    pub series: u64,
    /// The series of one id, in which no gap can show.
    pub lonely: u64,
    /// The most distinct ids in one series.
    pub fullest: u64,
    /// The lowest and the highest value of all.
    pub extent: Option<(i128, i128)>,
    /// The greatest common divisor of the distances within series; 0 if there are none.
    pub spacing: u128,
    /// The sum of the weights of the gaps; see [`Self::add_gap`].
    gap_flaws: f64,
}

/// How much some ids look like a sequence, worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Grade {
    /// Most rows hold no id.
    Unreadable,
    /// Many ids repeat, or are alone in their series.
    Repetitive,
    /// Few repeat, but they lie far apart.
    Sparse,
    /// Many repeat, but they fill their range.
    NearlyFull,
    /// Few repeat, and they fill a good part of their range.
    Full,
}

impl Fit {
    /// That of a whole tape, in time linear in its runs.
    pub(crate) fn of(tape: &Tape, recipe: &Recipe) -> Result<Self, Error> {
        Self::of_slots(tape, recipe, |value| value)
    }

    /// The same, with each value counted for its slot. `slot_of` ascends, and skips no slot.
    pub(crate) fn of_slots(
        tape: &Tape,
        recipe: &Recipe,
        slot_of: impl Fn(i128) -> i128,
    ) -> Result<Self, Error> {
        let mut fit = Self::default();
        let mut cursor = tape.cursor();
        while cursor.next_series()?.is_some() {
            fit.absorb(&Self::of_series(&mut cursor, recipe, &slot_of)?);
        }
        Ok(fit)
    }

    /// That of the ascending `runs` of one series.
    pub(crate) fn of_series(
        runs: impl Iterator<Item = Result<Run, Error>>,
        recipe: &Recipe,
        slot_of: impl Fn(i128) -> i128,
    ) -> Result<Self, Error> {
        let mut fit = Self { series: 1, ..Self::default() };
        let mut grid = Grid::All;
        for run in runs {
            let run = run?;
            let first = slot_of(run.first);
            let last = if run.last == run.first { first } else { slot_of(run.last) };
            // The rows of a tape have been counted in 64 bits.
            fit.rows += run.len() as u64 * run.times;
            fit.present += (last - first + 1) as u64;
            if last > first {
                fit.spacing = 1;
            }
            let Some((_, highest)) = &mut fit.extent else {
                fit.extent = Some((first, last));
                grid = Grid::of(recipe, first);
                continue;
            };
            let previous = std::mem::replace(highest, last);
            // Two runs may share a slot, which has just been counted again.
            fit.present -= u64::from(first == previous);
            fit.add_gap(grid.count(previous + 1, first - 1));
            if fit.spacing != 1 {
                fit.spacing = gcd(first.abs_diff(previous), fit.spacing);
            }
        }
        debug_assert!(fit.present <= fit.rows && u128::from(fit.gaps) <= fit.missing);
        fit.fullest = fit.present;
        fit.lonely = u64::from(fit.present == 1);
        Ok(fit)
    }

    /// A gap is less of a flaw than a new series, since ids do go missing, and a long gap more
    /// than a short one: it weighs 3/4 − 1/(2·(length + 1)), which is 1/2 for one id and
    /// approaches 3/4.
    #[inline]
    fn add_gap(&mut self, length: u128) {
        if length > 0 {
            self.gaps += 1;
            self.missing += length;
            // Beyond the cap the weight changes by less than a millionth, and a `u32` becomes a
            // float in one instruction, which a `u128` does not.
            self.gap_flaws += 0.75 - 0.5 / (length.min(1 << 20) as u32 as f64 + 1.0);
        }
    }

    /// Adds the series of `other`.
    pub(crate) fn absorb(&mut self, other: &Self) {
        self.rows += other.rows;
        self.unread += other.unread;
        self.present += other.present;
        self.missing += other.missing;
        self.gaps += other.gaps;
        self.series += other.series;
        self.lonely += other.lonely;
        self.fullest = self.fullest.max(other.fullest);
        let extents = self.extent.into_iter().chain(other.extent);
        self.extent = extents.reduce(|one, other| (one.0.min(other.0), one.1.max(other.1)));
        self.spacing = gcd(self.spacing, other.spacing);
        self.gap_flaws += other.gap_flaws;
    }

    /// The best that any other run of the digits could do as the counter: the ids of one series
    /// here differ only in this counter, so each of them is in a series of its own there.
    pub(crate) fn best_with_another_counter(&self) -> Self {
        Self { rows: self.rows, present: self.present, series: self.fullest, ..Self::default() }
    }

    pub(crate) fn duplicates(&self) -> u64 {
        self.rows - self.present
    }

    /// The flaws that come from breaks between the ids: series and gaps.
    pub(crate) fn breaks(&self) -> f64 {
        self.series.saturating_sub(1) as f64 + self.gap_flaws
    }

    pub(crate) fn flaws(&self) -> f64 {
        self.breaks() + self.duplicates() as f64 + self.unread as f64
    }

    /// How many ids there would be with no gaps.
    pub(crate) fn span(&self) -> f64 {
        self.present as f64 + self.missing as f64
    }

    /// The share of the span that is there.
    pub(crate) fn fill(&self) -> f64 {
        self.present as f64 / self.span().max(1.0)
    }

    pub(crate) fn is_mostly_full(&self) -> bool {
        self.fill() >= GOOD_FILL
    }

    /// The share of the rows that repeat an id.
    pub(crate) fn repetition(&self) -> f64 {
        self.duplicates() as f64 / self.rows.max(1) as f64
    }

    /// Whether most ids are alone in their series.
    pub(crate) fn is_blind(&self) -> bool {
        self.lonely > 1 && 2 * self.lonely > self.present
    }

    /// Whether its series differ in length. Tills with 40 to 50 receipts each make few series when
    /// they are read by receipt, but ragged ones; a true grid, such as shots by cameras, does not.
    pub(crate) fn is_ragged(&self) -> bool {
        (self.present as f64) < EVEN_SHARE * self.series as f64 * self.fullest as f64
    }

    /// The ratio decides among many flaws, and the margin among few.
    pub(crate) fn is_clearly_better_than(&self, other: &Self) -> bool {
        CLEAR_RATIO * self.flaws() <= other.flaws() && self.flaws() + CLEAR_MARGIN <= other.flaws()
    }

    pub(crate) fn has_same_answer_as(&self, other: &Self) -> bool {
        (self.missing, self.duplicates(), self.unread)
            == (other.missing, other.duplicates(), other.unread)
    }

    /// Whether it has more than two series for every three rows, so that most series have one row.
    /// With groups (`by`), that is the user's doing.
    pub(crate) fn is_splintered(&self, recipe: &Recipe) -> bool {
        recipe.by.is_none() && 3 * self.series > 2 * self.rows
    }

    pub(crate) fn grade(&self, recipe: &Recipe) -> Grade {
        let is_short = self.rows < ROWS_OF_A_LONG_TABLE;
        let most_repetition = if is_short { MOST_REPETITION_IF_SHORT } else { MOST_REPETITION };
        let misfits = self.duplicates() as f64 + self.missing as f64;
        if self.rows == 0 || self.unread > self.rows {
            Grade::Unreadable
        } else if self.is_splintered(recipe) {
            Grade::Repetitive
        } else if self.repetition() <= most_repetition {
            if self.fill() >= LEAST_FILL { Grade::Full } else { Grade::Sparse }
        } else if recipe.every.is_none() && misfits <= MOST_MISFITS * self.rows as f64 {
            Grade::NearlyFull
        } else {
            Grade::Repetitive
        }
    }

    /// The `setting` that asks for this reading, then what it finds: `(3 series, 1 missing)`.
    pub(crate) fn offer(&self, setting: impl Into<Message>) -> Message {
        let counts = [
            (self.series > 1).then(|| format!("{} series", self.series)),
            Some(format!("{} missing", self.missing)),
            (self.duplicates() > 0).then(|| format!("{} repeated", self.duplicates())),
            (self.unread > 0).then(|| format!("{} unread", self.unread)),
        ];
        message!(setting, " (", Message::join(counts.into_iter().flatten(), ", "), ")")
    }
}
