//! `game period`.

use std::io::Write;

use hardnut_games::heaps::Periodicity;
use hardnut_input::Metered;
use serde::{Deserialize, Serialize};

use super::checkpoint::{self, observed};
use super::text::observation;
use crate::attachment::Attachment;
use crate::game::rule_file::heap_game;
use crate::view::write_json;
use crate::{Answer, Budget, Error, Files, Format, Request, Stop, Style, Verdict, printable};

/// Where no table can prove a period, there is no reason to go on for ever.
const HEAPS_WITHOUT_A_THEOREM: u64 = 10_000;

const NOTHING_TO_CERTIFY: &str = "No certificate was written, since no period was proved.";

/// The least period and preperiod of a heap game, proved
///
/// It computes Grundy values until a periodicity theorem applies. Some games have no known period;
/// for those, give --to or --time-limit.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Period {
    /// An octal code such as 0.137, a named one such as kayles, a set such as subtract:1,3,4, or
    /// a rule file that is such a game
    pub game: String,
    /// Which term of a rule file: a name
    #[cfg_attr(feature = "clap", arg(long))]
    pub term: Option<String>,
    /// Give up after this heap [default: never]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub to: Option<u64>,
    /// Also write a proof for `hardnut check`
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE"))]
    pub certificate: Option<String>,
    /// Save the work in this file, and resume from it
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE"))]
    pub checkpoint: Option<String>,
}

/// Whether a period is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum PeriodStatus {
    /// The values repeat for ever.
    Proved,
    /// The values so far prove no period. There may yet be one.
    Unknown,
}

impl PeriodStatus {
    pub(super) fn of(periodicity: Option<Periodicity>) -> Self {
        periodicity.map_or(Self::Unknown, |_| Self::Proved)
    }
}

/// The answer to [`Period`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FoundPeriod {
    /// Whether there is a proof.
    pub status: PeriodStatus,
    /// The least period, if it is proved.
    pub period: Option<u64>,
    /// The first heap from which it holds.
    pub preperiod: Option<u64>,
    /// The last heap whose value was computed.
    pub computed_to: u64,
    /// The game, as the request named it.
    pub game: String,
    /// The largest value up to there; with a period, the largest of all.
    pub largest: u64,
    /// A repetition that the values show, but that is not proved to last.
    pub observed: Option<Periodicity>,
    /// False unless the period is proved, and any certificate is written.
    pub complete: bool,
    #[serde(skip)]
    has_theorem: bool,
    #[serde(skip)]
    notes: Vec<String>,
    #[serde(skip)]
    stop: Option<Stop>,
}

impl Request for Period {
    type Answer = FoundPeriod;

    fn answer(&self, files: &dyn Files, budget: &Budget) -> Result<FoundPeriod, Error> {
        let files = &Metered::new(files, budget);
        let instead = "no period can be proved; game values shows any that its values have so \
                       far, and game guess a formula";
        let (game, mut notes) =
            heap_game(&self.game, self.term.as_deref(), instead, files, budget)?;
        let proof_file = Attachment::certificate(self.certificate.as_deref(), files)?;
        let has_theorem = game.period_can_be_proved();
        let last = self.to.unwrap_or(if has_theorem { u64::MAX } else { HEAPS_WITHOUT_A_THEOREM });
        let (sequence, mut stop) =
            checkpoint::compute(game, last, self.checkpoint.as_deref(), files, budget)?;
        let mut note = None;
        match proof_file.map(|file| (file, sequence.certificate())) {
            Some((file, Some(certificate))) => {
                if let Some(unwritten) = file.write(|out| certificate.write(out))? {
                    stop = Some(unwritten.stop);
                    note = Some(unwritten.note);
                }
            }
            Some((_, None)) => note = Some(NOTHING_TO_CERTIFY.to_owned()),
            None => {}
        }
        let proved = sequence.periodicity();
        let complete = proved.is_some() && note.is_none();
        notes.extend(note);
        Ok(FoundPeriod {
            status: PeriodStatus::of(proved),
            period: proved.map(|proved| proved.period),
            preperiod: proved.map(|proved| proved.preperiod),
            computed_to: sequence.computed().saturating_sub(1),
            game: self.game.clone(),
            largest: sequence.largest(),
            observed: observed(&sequence, stop),
            complete,
            has_theorem,
            notes,
            stop,
        })
    }
}

impl Answer for FoundPeriod {
    fn write(&mut self, format: Format, style: Style, out: &mut dyn Write) -> Result<(), Error> {
        format.require::<Period>()?;
        if format == Format::Json {
            return write_json(self, out);
        }
        let game = printable(&self.game);
        let last = self.computed_to;
        let largest = self.largest;
        if let (Some(period), Some(preperiod)) = (self.period, self.preperiod) {
            let proved = style.good("Proved:");
            writeln!(out, "{proved} {game} has period {period} and preperiod {preperiod}.")?;
            writeln!(
                out,
                "G(n + {period}) = G(n) for every n from {preperiod} on. The values of heaps 0 to \
                 {last} are enough to show it.\nThe largest value is {largest}."
            )?;
            return Ok(());
        }
        writeln!(out, "{} heaps 0 to {last} prove no period of {game}.", style.strong("Unknown:"))?;
        if !self.has_theorem {
            writeln!(out, "No table could: the periodicity theorems do not cover this game.")?;
        }
        if let Some(seen) = self.observed {
            writeln!(out, "{}", observation("heap", "values", seen))?;
        }
        Ok(writeln!(out, "The largest value so far is {largest}.")?)
    }

    fn verdict(&self) -> Verdict {
        if self.complete { Verdict::Answered } else { Verdict::Incomplete(self.stop) }
    }

    fn notes(&self) -> Vec<String> {
        self.notes.clone()
    }
}
