//! `game survey`.

use std::io::Write;

use hardnut_budget::{ALLOCATION_OVERHEAD, Lease};
use hardnut_games::heaps::{Finding, HeapGame, Patterns, survey};
use serde::{Deserialize, Serialize};

use super::PeriodStatus;
use crate::view::{Align, counted, grouped, write_csv_row, write_json, write_table};
use crate::{Answer, Budget, Error, Files, Format, Request, Stop, Style, Verdict};

const DEFAULT_LAST_HEAP: u64 = 10_000;
/// With what the allocator adds to its name.
const BYTES_PER_ROW: usize = size_of::<SurveyRow>() + ALLOCATION_OVERHEAD;
/// A survey has no buffers, so this much of its rows fits in what every run has beyond its cap.
const BYTES_IN_THE_ALLOWANCE: usize = 16 << 20;
const HEADINGS: [&str; 6] = ["game", "status", "period", "preperiod", "computed_to", "largest"];

/// Look for periods in many octal games, on all cores
///
/// A game whose period is not proved by the last heap is listed as unknown.
///
/// Formats: text, json, csv.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Survey {
    /// Games as for `period`. In a code, ? is any digit, as in '0.1??'
    #[cfg_attr(feature = "clap", arg(required = true, value_name = "GAME"))]
    pub games: Vec<String>,
    /// The last heap of each game [default: 10000]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub to: Option<u64>,
}

/// The answer to [`Survey`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Surveyed {
    /// The last heap that any game was to reach.
    pub to: u64,
    /// The games, in the order of the request.
    pub games: Vec<SurveyRow>,
    /// False if a limit stopped some game before its period or the last heap.
    pub complete: bool,
    #[serde(skip)]
    stop: Option<Stop>,
}

/// One game of a survey.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SurveyRow {
    /// Its name or its code.
    pub game: String,
    /// Whether its period is proved.
    pub status: PeriodStatus,
    /// The least period, if it is proved.
    pub period: Option<u64>,
    /// The first heap from which it holds.
    pub preperiod: Option<u64>,
    /// The last heap whose value was computed.
    pub computed_to: u64,
    /// The largest value up to there.
    pub largest: u64,
}

impl Request for Survey {
    type Answer = Surveyed;

    const FORMATS: &'static [Format] = &[Format::Text, Format::Json, Format::Csv];

    fn answer(&self, _: &dyn Files, budget: &Budget) -> Result<Surveyed, Error> {
        if self.games.is_empty() {
            return Err(Error::invalid("a survey needs games, as in: 0.137 '0.1??'"));
        }
        let patterns = Patterns::new(&self.games).map_err(Error::invalid)?;
        let bytes = patterns.count() * BYTES_PER_ROW + patterns.name_bytes();
        let _rows = Lease::new(budget, bytes.saturating_sub(BYTES_IN_THE_ALLOWANCE) as u64)?;
        let mut games = Vec::with_capacity(patterns.count());
        games.extend(patterns.names().map(SurveyRow::unknown));
        let to = self.to.unwrap_or(DEFAULT_LAST_HEAP);
        let work = games.iter_mut().map(|row| {
            let game: HeapGame = row.game.parse().expect("the patterns are valid");
            (game, |finding| row.record(finding))
        });
        let stop = survey(work, to, budget);
        Ok(Surveyed { to, games, complete: stop.is_none(), stop })
    }
}

impl SurveyRow {
    fn unknown(game: String) -> Self {
        let status = PeriodStatus::Unknown;
        Self { game, status, period: None, preperiod: None, computed_to: 0, largest: 0 }
    }

    fn record(&mut self, finding: Finding) {
        self.status = PeriodStatus::of(finding.periodicity);
        self.period = finding.periodicity.map(|proved| proved.period);
        self.preperiod = finding.periodicity.map(|proved| proved.preperiod);
        self.computed_to = finding.computed.saturating_sub(1);
        self.largest = finding.largest;
    }

    /// In the order of [`HEADINGS`].
    fn cells(&self) -> Vec<String> {
        let status = if self.status == PeriodStatus::Proved { "proved" } else { "unknown" };
        let numbers = [self.period, self.preperiod, Some(self.computed_to), Some(self.largest)];
        let numbers = numbers.map(|number| number.map(|it| it.to_string()).unwrap_or_default());
        [self.game.clone(), status.to_owned()].into_iter().chain(numbers).collect()
    }
}

impl Answer for Surveyed {
    fn write(&mut self, format: Format, style: Style, out: &mut dyn Write) -> Result<(), Error> {
        format.require::<Survey>()?;
        let mut rows = self.games.iter().map(SurveyRow::cells);
        match format {
            Format::Json => write_json(self, out)?,
            Format::Csv => {
                write_csv_row(HEADINGS, out)?;
                rows.try_for_each(|row| write_csv_row(row, out))?;
            }
            _ => {
                let proved = grouped(self.games.iter().filter(|row| row.period.is_some()).count());
                let all = counted(self.games.len(), "game");
                let to = self.to;
                let cut = if self.complete { "" } else { " The survey was cut short." };
                let heading = format!("Periods proved by heap {to}: {proved} of {all}.{cut}");
                writeln!(out, "{}\n", style.strong(heading))?;
                let mut columns = HEADINGS.map(|heading| (heading, Align::Right));
                columns[..2].iter_mut().for_each(|(_, align)| *align = Align::Left);
                write_table(&columns, rows, style, out)?;
            }
        }
        Ok(())
    }

    fn verdict(&self) -> Verdict {
        Verdict::Answered.unless_stopped(self.stop)
    }
}
