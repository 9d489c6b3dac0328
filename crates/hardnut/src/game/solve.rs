//! `game solve`.

use std::io::Write;

use hardnut_games::{Analysis, Error as GameError, Sum};
use hardnut_input::Metered;
use serde::{Deserialize, Serialize, Serializer};

use super::{Convention, Outcome, Reason, SumMove, read_sum, text};
use crate::attachment::{Attachment, Unwritten};
use crate::view::write_json;
use crate::{Answer, Budget, Error, Files, Format, Request, Stop, Style, Verdict};

pub(super) const DEFAULT_MOVES: usize = 20;

/// Who wins a position, and by which moves
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Solve {
    /// A game and its position, as in: nim 2 8 13. Join several with +. See `hardnut game list`
    #[cfg_attr(feature = "clap", arg(required = true, allow_negative_numbers = true))]
    pub position: Vec<String>,
    /// The player who cannot move wins
    #[cfg_attr(feature = "clap", arg(long))]
    pub misere: bool,
    /// List at most this many winning moves; 0 skips the search for them
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = DEFAULT_MOVES))]
    pub moves: usize,
    /// Also write a proof for `hardnut check`
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE"))]
    pub certificate: Option<String>,
}

impl Default for Solve {
    fn default() -> Self {
        Self { position: Vec::new(), misere: false, moves: DEFAULT_MOVES, certificate: None }
    }
}

/// Who wins, how and why.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Solved {
    /// The outcome for the player to move; none, written `unknown`, if a limit ran out first.
    #[serde(serialize_with = "or_unknown")]
    pub outcome: Option<Outcome>,
    /// The Grundy value; none in misère play, with cycles, or if only the outcome has a formula.
    pub grundy: Option<u64>,
    /// The moves that win. With cycles, only those that make progress.
    pub winning_moves: Vec<SumMove>,
    /// Whether as many winning moves are listed as were wanted, and there are more.
    pub more_moves: bool,
    /// Whether a theorem gave the one winning move listed, and the position is too large to look
    /// for others. There may then be more, though `more_moves` is false.
    pub other_moves_unknown: bool,
    /// In a drawn position, the moves that keep the draw.
    pub drawing_moves: Vec<SumMove>,
    /// Whether as many drawing moves are listed as were wanted, and there are more.
    pub more_drawing_moves: bool,
    /// Why the outcome is what it is.
    pub reason: Option<Reason>,
    /// Whether the player who cannot move wins.
    pub misere: bool,
    /// False if a limit ended the search, the list of moves or the certificate.
    pub complete: bool,
    #[serde(skip)]
    stop: Option<Stop>,
    #[serde(skip)]
    notes: Vec<String>,
}

fn or_unknown<S: Serializer>(outcome: &Option<Outcome>, serializer: S) -> Result<S::Ok, S::Error> {
    match outcome {
        Some(outcome) => outcome.serialize(serializer),
        None => serializer.serialize_str("unknown"),
    }
}

impl Request for Solve {
    type Answer = Solved;

    fn answer(&self, files: &dyn Files, budget: &Budget) -> Result<Solved, Error> {
        let files = &Metered::new(files, budget);
        let proof_file = Attachment::certificate(self.certificate.as_deref(), files)?;
        let sum = match read_sum(&self.position, self.misere, files, budget) {
            Err(GameError::Stopped(stop)) => {
                return Ok(Solved::new(Analysis::default(), self.misere, Some(stop), Vec::new()));
            }
            sum => sum?,
        };
        let analysis = sum.analyse(self.moves)?;
        let mut stop = analysis.stop;
        let mut notes = sum.notes();
        if analysis.outcome.is_some() && stop.is_some() {
            notes.push("The outcome is certain, but there may be other moves that win.".into());
        }
        if let Some(file) = proof_file
            && let Some(unwritten) = write_certificate(&sum, &analysis, file)?
        {
            stop = Some(unwritten.stop);
            notes.push(unwritten.note);
        }
        Ok(Solved::new(analysis, sum.convention() == Convention::Misere, stop, notes))
    }
}

fn write_certificate(
    sum: &Sum,
    analysis: &Analysis,
    file: Attachment,
) -> Result<Option<Unwritten>, Error> {
    if let (None, Some(stop)) = (analysis.outcome, analysis.stop) {
        return Ok(Some(file.give_up(stop)));
    }
    match sum.certify(analysis) {
        Err(GameError::Stopped(stop)) => Ok(Some(file.give_up(stop))),
        Err(error) => Err(error.into()),
        Ok(certificate) => file.write(|out| certificate.write(out)),
    }
}

impl Solved {
    pub(super) fn new(
        analysis: Analysis,
        misere: bool,
        stop: Option<Stop>,
        notes: Vec<String>,
    ) -> Self {
        let Analysis {
            outcome, grundy, best_moves, more_moves, other_moves_unknown, reason, ..
        } = analysis;
        let is_drawn = outcome == Some(Outcome::Draw);
        let (winning_moves, drawing_moves) =
            if is_drawn { (Vec::new(), best_moves) } else { (best_moves, Vec::new()) };
        Self {
            outcome,
            grundy,
            winning_moves,
            more_moves: more_moves && !is_drawn,
            other_moves_unknown,
            drawing_moves,
            more_drawing_moves: more_moves && is_drawn,
            reason,
            misere,
            complete: stop.is_none(),
            stop,
            notes,
        }
    }

    fn headline(&self, style: Style) -> String {
        let play = if self.misere { " in misère play" } else { "" };
        let outcome = match self.outcome {
            Some(Outcome::Win) => style.good(format!("The player to move wins{play}.")),
            Some(Outcome::Loss) => style.bad(format!("The player to move loses{play}.")),
            Some(Outcome::Draw) => {
                style.strong(format!("It is a draw{play}: neither can force a win."))
            }
            None => style.strong("Who wins was not found within the limit."),
        };
        self.grundy
            .map_or(outcome.clone(), |value| format!("{outcome} The Grundy value is {value}."))
    }
}

impl Answer for Solved {
    fn write(&mut self, format: Format, style: Style, out: &mut dyn Write) -> Result<(), Error> {
        format.require::<Solve>()?;
        if format == Format::Json {
            return write_json(self, out);
        }
        writeln!(out, "{}", self.headline(style))?;
        text::write_moves("Winning", &self.winning_moves, self.more_moves, style, out)?;
        if self.other_moves_unknown {
            writeln!(
                out,
                "  {}",
                style.faint("Others may win too; the position is too large to search.")
            )?;
        }
        text::write_moves("Drawing", &self.drawing_moves, self.more_drawing_moves, style, out)?;
        if let Some(reason) = &self.reason {
            text::write_reason(reason, style, out)?;
        }
        Ok(())
    }

    fn verdict(&self) -> Verdict {
        Verdict::Answered.unless_stopped(self.stop)
    }

    fn notes(&self) -> Vec<String> {
        self.notes.clone()
    }
}
