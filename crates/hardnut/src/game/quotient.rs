//! `game quotient`.

use std::io::{self, Write};

use hardnut_games::heaps::{HeapGame, MisereQuotient};
use hardnut_input::{Metered, Setting, message};
use serde::{Deserialize, Serialize};

use super::rule_file::heap_game;
use super::text::{MORE_WOULD_NOT_FIT, write_paragraph};
use crate::attachment::Attachment;
use crate::view::{Align, counted, write_json, write_table};
use crate::{Answer, Budget, Error, Files, Format, Request, Stop, Style, Verdict, printable};

/// Where a heap has ever more moves, so many take seconds. It is nearly three times what the proof
/// of the longest published period needs, that of 0.644.
const USUAL_LAST_HEAP: u64 = 20_000;

/// The same for a finite set of moves that never split, where each heap takes the same time.
const LAST_HEAP_WITH_FEW_MOVES: u64 = 1_000_000;

/// Of the classes of heaps, in a terminal.
const LINES_ON_A_SCREEN: usize = 40;

/// The misère quotient of a heap game: what takes the place of Grundy values in misère play
///
/// Sums of heaps that play alike form a class, and a sum's class is the product of its heaps'.
/// Without a proved period, the answer is the quotient of the heaps as far as it got.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Quotient {
    /// An octal code such as 0.137, a named one such as kayles, a set such as subtract:1,3,4, or
    /// a rule file that is such a game
    pub game: String,
    /// Which term of a rule file: a name
    #[cfg_attr(feature = "clap", arg(long))]
    pub term: Option<String>,
    /// Give up after this heap [default: 20000, or 1000000 if a heap has few moves]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub to: Option<u64>,
    /// Give up at a heap that seems to need more classes than this, at most 65535
    #[cfg_attr(
        feature = "clap",
        arg(long, value_name = "N", default_value_t = MisereQuotient::USUAL_LIMIT.into())
    )]
    pub max_order: u64,
    /// Also write a proof for `hardnut check`
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE"))]
    pub certificate: Option<String>,
}

impl Default for Quotient {
    fn default() -> Self {
        let max_order = MisereQuotient::USUAL_LIMIT.into();
        Self { game: String::new(), term: None, to: None, max_order, certificate: None }
    }
}

/// Which heaps a quotient is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum QuotientStatus {
    /// All of them, since their classes repeat for ever.
    Proved,
    /// Those that were computed. It is exact for sums of those.
    Partial,
}

/// A class that is no product of those of smaller heaps.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Generator {
    /// `a` to `z`, then `a1` and so on.
    pub name: String,
    /// The first heap of that class.
    pub heap: u64,
}

/// The answer to [`Quotient`]. A class is named by a product of generators, such as `a*b^2`, or is
/// `1`, the class of the empty sum.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FoundQuotient {
    /// Whether it holds for all heaps.
    pub status: QuotientStatus,
    /// The number of classes.
    pub order: u64,
    /// The number of lost classes.
    pub p_count: u64,
    /// The least period of the classes of heaps, if it is proved.
    pub period: Option<u64>,
    /// The first heap from which it holds.
    pub preperiod: Option<u64>,
    /// The last heap whose class was computed.
    pub computed_to: u64,
    /// The game, as the request named it.
    pub game: String,
    /// In the order of their heaps.
    pub generators: Vec<Generator>,
    /// Equations that, applied from left to right, turn any product into the name of its class.
    pub relations: Vec<[String; 2]>,
    /// The classes of the sums that the player to move loses.
    pub lost_classes: Vec<String>,
    /// The class of each heap from 0, to the end of the first period or to `computed_to`.
    pub classes: Vec<String>,
    /// False unless the period is proved, and any certificate is written.
    pub complete: bool,
    #[serde(skip)]
    why_partial: Option<String>,
    #[serde(skip)]
    notes: Vec<String>,
    #[serde(skip)]
    stop: Option<Stop>,
}

impl Request for Quotient {
    type Answer = FoundQuotient;

    fn answer(&self, files: &dyn Files, budget: &Budget) -> Result<FoundQuotient, Error> {
        let files = &Metered::new(files, budget);
        let Some(most_classes) = u16::try_from(self.max_order).ok().filter(|&most| most > 0) else {
            let limits = format!(" is from 1 to {}", u16::MAX);
            return Err(Error::refusal(message!(Setting::named("max_order"), limits)));
        };
        let instead = "it has no quotient here; game values can list its misère outcomes";
        let (game, mut notes) =
            heap_game(&self.game, self.term.as_deref(), instead, files, budget)?;
        let proof_file = Attachment::certificate(self.certificate.as_deref(), files)?;
        let mut quotient = MisereQuotient::new(game.clone(), most_classes, budget)?;
        let reached = quotient.reach(self.last_heap(&game));
        let mut stop = reached.err();
        let unwritten = match proof_file {
            Some(file) => file.write(|out| quotient.certificate().write(out))?,
            None => None,
        };
        let proved = quotient.periodicity();
        let complete = proved.is_some() && unwritten.is_none();
        if let Some(unwritten) = unwritten {
            stop = Some(unwritten.stop);
            notes.push(unwritten.note);
        }
        let why_partial = match reached {
            Ok(false) => Some(format!(
                "Heap {} was given up at --max-order {most_classes}. Its quotient may be infinite.",
                quotient.computed_to() + 1
            )),
            Err(_) => {
                Some(format!("A limit ended the work on heap {}.", quotient.computed_to() + 1))
            }
            _ if proved.is_some() => None,
            _ if game.period_can_be_proved() => Some("These heaps prove no period.".to_owned()),
            _ => Some("No periodicity theorem covers this game.".to_owned()),
        };
        let generator = |(name, heap)| Generator { name, heap };
        let lost_classes = quotient.lost_classes();
        Ok(FoundQuotient {
            status: proved.map_or(QuotientStatus::Partial, |_| QuotientStatus::Proved),
            order: quotient.order() as u64,
            p_count: lost_classes.len() as u64,
            period: proved.map(|proved| proved.period),
            preperiod: proved.map(|proved| proved.preperiod),
            computed_to: quotient.computed_to(),
            game: self.game.clone(),
            generators: quotient.generators().into_iter().map(generator).collect(),
            relations: quotient.relations(),
            lost_classes,
            classes: quotient.heap_classes(),
            complete,
            why_partial,
            notes,
            stop,
        })
    }
}

impl Quotient {
    fn last_heap(&self, game: &HeapGame) -> u64 {
        let has_few_moves = game.period_can_be_proved() && !game.splits();
        self.to.unwrap_or(if has_few_moves { LAST_HEAP_WITH_FEW_MOVES } else { USUAL_LAST_HEAP })
    }
}

impl FoundQuotient {
    fn summary(&self, style: Style) -> [String; 2] {
        let game = printable(&self.game);
        let last = self.computed_to;
        let verb = if self.p_count == 1 { "is" } else { "are" };
        let size =
            format!("has order {}, and {} of its classes {verb} lost", self.order, self.p_count);
        match self.period.zip(self.preperiod) {
            Some((period, preperiod)) => [
                format!("{} the misère quotient of {game} {size}.", style.good("Proved:")),
                format!(
                    "From heap {preperiod} on, the classes of heaps repeat with period {period}. \
                     Heaps 0 to {last} are enough to show it."
                ),
            ],
            None => [
                format!(
                    "{} for heaps up to {last}, the misère quotient of {game} {size}.",
                    style.strong("Partial:")
                ),
                self.why_partial.clone().unwrap_or_default(),
            ],
        }
    }

    /// Heaps that are a period apart stand in one column, where that fits.
    fn write_classes(&self, style: Style, out: &mut dyn Write) -> io::Result<()> {
        const MOST_COLUMNS: usize = 12;
        /// For the classes, beside the number of the first heap.
        const WIDTH: usize = 90;
        let widest = self.classes.iter().map(String::len).max().unwrap_or(1);
        let fitting = (WIDTH / (widest + 2)).clamp(1, MOST_COLUMNS);
        let period = self.period.map_or(usize::MAX, |period| period as usize);
        let columns = if period <= fitting { fitting / period * period } else { fitting.min(10) };
        let most = if style.screen_width.is_some() { LINES_ON_A_SCREEN } else { usize::MAX };
        let row = |(first, classes): (usize, &[String])| [&[format!("{first}:")], classes].concat();
        let rows = (0..).step_by(columns).zip(self.classes.chunks(columns)).take(most).map(row);
        let mut headings = vec![("", Align::Left); columns + 1];
        headings[0].1 = Align::Right;
        write_table(&headings, rows, style, out)?;
        if self.classes.len().div_ceil(columns) > most {
            writeln!(out, "{}", style.faint(MORE_WOULD_NOT_FIT))?;
        }
        match self.period {
            Some(1) => writeln!(out, "  The last class repeats for ever."),
            Some(period) => writeln!(out, "  The last {period} classes repeat for ever."),
            None => Ok(()),
        }
    }
}

impl Answer for FoundQuotient {
    fn write(&mut self, format: Format, style: Style, out: &mut dyn Write) -> Result<(), Error> {
        format.require::<Quotient>()?;
        if format == Format::Json {
            return write_json(self, out);
        }
        let [headline, extent] = self.summary(style);
        writeln!(out, "{headline}")?;
        write_paragraph(&extent, "", style, out)?;
        writeln!(out, "A sum of heaps is lost exactly when the product of their classes is lost.")?;
        let generators = self.generators.iter().map(|it| format!("{}=[{}]", it.name, it.heap));
        let relations = self.relations.iter().map(|sides| sides.join("="));
        let lists = [
            (
                format!(
                    "{}, each the class of a [heap]",
                    counted(self.generators.len(), "generator")
                ),
                generators.collect(),
            ),
            (counted(self.relations.len(), "relation"), relations.collect()),
            ("Lost classes".to_owned(), self.lost_classes.clone()),
        ];
        for (title, items) in lists.iter().filter(|(_, items)| !items.is_empty()) {
            writeln!(out, "\n{}", style.strong(format!("{title}:")))?;
            write_paragraph(&items.join(", "), "  ", style, out)?;
        }
        writeln!(out, "\n{}", style.strong("The class of each heap:"))?;
        Ok(self.write_classes(style, out)?)
    }

    fn verdict(&self) -> Verdict {
        if self.complete { Verdict::Answered } else { Verdict::Incomplete(self.stop) }
    }

    fn notes(&self) -> Vec<String> {
        self.notes.clone()
    }
}
