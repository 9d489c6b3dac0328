//! `game values`: from the request to a table, whatever the game.

use hardnut_games::heaps::{HeapGame, NameError};
use hardnut_games::nut_chocolate::Bar;
use hardnut_games::rules::{Entry, names_a_rule_file};
use hardnut_games::{GraphTable, Tabulation};
use hardnut_input::{Message, Metered, Setting, message, quoted};
use serde::Deserialize;

use super::listing::{is_endless, list};
use super::lost::LostList;
use super::misere::MisereTable;
use super::table::{Store, ValueTable, View};
use super::{checkpoint, plot};
use crate::attachment::Attachment;
use crate::game::rule_file::{OpenedTerm, no_term};
use crate::game::{LARGEST_HEAP, refuse_range};
use crate::{Budget, Error, Files, Format, Request};

/// This many heaps take no time, and prove most periods that are short enough to see.
const HEAPS_FOR_A_SHORT_PERIOD: u64 = 2000;

/// Grundy values of a range of heaps, or a grid of positions
///
/// A position is lost exactly when its value is 0. In misère play there are only outcomes.
///
/// Formats: text, json, csv, and bfile for the OEIS.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Values {
    /// A game on heaps (0.137, grundy, subtract:1,3,4, lasker, wythoff), a rule file,
    /// nut-chocolate or graph
    pub game: String,
    /// The file of a bar or a graph
    pub file: Option<String>,
    /// The first heap, row and column [default: 0; for a bar, 1]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub from: Option<u64>,
    /// The last one [default: 100 more; for a grid, 20 more; for a bar, all; in misère play with no
    /// proved period, 40 more]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub to: Option<u64>,
    /// Which term of a rule file: a name, or a pattern with fixed numbers such as 'pair(a,5)'
    #[cfg_attr(feature = "clap", arg(long))]
    pub term: Option<String>,
    /// The player who cannot move wins: give the outcome of each position, played alone
    #[cfg_attr(feature = "clap", arg(long))]
    pub misere: bool,
    /// List only the lost positions; a term may then have any number of arguments
    #[cfg_attr(feature = "clap", arg(long))]
    pub lost: bool,
    /// Only count the lost positions, through the period if there is one
    #[cfg_attr(feature = "clap", arg(long))]
    pub count: bool,
    /// Also draw the values, as SVG
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE"))]
    pub plot: Option<String>,
    /// Save the work on an octal or subtraction game in this file, and resume from it
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE"))]
    pub checkpoint: Option<String>,
}

enum Subject {
    RuleFile,
    Bar,
    Graph,
    Heaps(HeapGame),
    Formula(Tabulation),
}

fn from_and_to() -> Message {
    message!(Setting::named("from"), " and ", Setting::named("to"))
}

fn no_checkpoint() -> Message {
    message!(
        Setting::named("checkpoint"),
        " is for octal games, subtraction games and Grundy's game"
    )
}

impl Request for Values {
    type Answer = ValueTable;

    const FORMATS: &'static [Format] = &[Format::Text, Format::Json, Format::Csv, Format::Bfile];

    fn answer(&self, files: &dyn Files, budget: &Budget) -> Result<ValueTable, Error> {
        let files = &Metered::new(files, budget);
        let subject = self.subject(files, budget)?;
        self.refuse_what_does_not_apply(&subject)?;
        let plot_file = Attachment::plot(self.plot.as_deref(), files)?;
        let mut table = match subject {
            Subject::RuleFile => self.of_rule_file(files, budget),
            Subject::Bar => self.of_bar(files, budget),
            Subject::Graph => self.of_graph(files, budget),
            Subject::Formula(Tabulation::Pairs(_)) if self.misere => {
                self.of_misere_heaps(&["a", "b"], files, budget)
            }
            Subject::Heaps(_) | Subject::Formula(_) if self.misere => {
                self.of_misere_heaps(&["heap"], files, budget)
            }
            Subject::Heaps(game) => self.of_heaps(game, "heap", files, budget),
            Subject::Formula(tabulation) => self.of_formula(tabulation, budget),
        }?;
        if let Some(file) = plot_file {
            let unwritten = match table.stop.filter(|_| table.is_too_long_after_a_stop()) {
                Some(stop) => Some(file.give_up(stop)),
                None => file.draw(table.stop, |out| plot::write(&table, out))?,
            };
            table.lacks(unwritten);
        }
        Ok(table)
    }
}

impl Values {
    fn subject(&self, files: &dyn Files, budget: &Budget) -> Result<Subject, Error> {
        match self.game.parse() {
            _ if self.game.eq_ignore_ascii_case("nut-chocolate") => Ok(Subject::Bar),
            _ if self.game.eq_ignore_ascii_case("graph") => Ok(Subject::Graph),
            _ if names_a_rule_file(&self.game, files) => Ok(Subject::RuleFile),
            Ok(game) => Ok(Subject::Heaps(game)),
            Err(NameError::Unknown(_)) => {
                Tabulation::of(&self.game, budget)?.map(Subject::Formula).ok_or_else(|| {
                    Error::invalid(format!(
                        "there is no table of values for {}; there are for games on heaps (see \
                         hardnut game list), for nut-chocolate, for graph and for files named \
                         *.rules",
                        quoted(&self.game)
                    ))
                })
            }
            Err(error) => Err(Error::invalid(error)),
        }
    }

    fn refuse_what_does_not_apply(&self, subject: &Subject) -> Result<(), Error> {
        let term = Setting::named("term");
        let cause = match (subject, &self.file) {
            (Subject::Bar, None) => {
                "nut-chocolate needs its bar, as in: nut-chocolate bar.txt".into()
            }
            (Subject::Graph, None) => "graph needs its file, as in: graph moves.txt".into(),
            (Subject::Graph, _) if self.from.or(self.to).is_some() || self.plot.is_some() => {
                message!(from_and_to(), " are not for a graph, and nor is ", Setting::named("plot"))
            }
            (Subject::RuleFile, Some(extra)) => {
                message!(quoted(extra), " is one word too many; choose a term with ", term)
            }
            (Subject::Heaps(_) | Subject::Formula(_), Some(extra)) => {
                message!(quoted(extra), " is one word too many; choose heaps with ", from_and_to())
            }
            _ if self.term.is_some() && !matches!(subject, Subject::RuleFile) => no_term(),
            (Subject::Bar | Subject::Graph | Subject::Formula(_), _)
                if self.checkpoint.is_some() =>
            {
                no_checkpoint()
            }
            _ if self.misere && self.checkpoint.is_some() => {
                message!(
                    Setting::named("checkpoint"),
                    " keeps Grundy values, so it is not for ",
                    Setting::named("misere")
                )
            }
            _ => return Ok(()),
        };
        Err(Error::refusal(cause))
    }

    /// A table of the right shape that has no entries yet.
    fn empty_table(
        &self,
        variables: &[&str],
        first: u64,
        budget: &Budget,
    ) -> Result<ValueTable, Error> {
        let from = self.from.unwrap_or(first);
        let more = if variables.len() == 1 { 100 } else { 20 };
        let to = self.to.unwrap_or(from.saturating_add(more).min(LARGEST_HEAP));
        refuse_range(from, to)?;
        let view = match (self.count, self.lost) {
            (true, _) => View::Count,
            (false, true) => View::Lost,
            (false, false) => View::Entries,
        };
        let mut table = ValueTable::new(&self.game, variables, [from, to], view, budget);
        table.misere = self.misere;
        Ok(table)
    }

    fn of_misere_heaps(
        &self,
        variables: &[&str],
        files: &dyn Files,
        budget: &Budget,
    ) -> Result<ValueTable, Error> {
        let table = self.empty_table(variables, 0, budget)?;
        let position = |heaps: &[u64]| heaps.iter().map(u64::to_string).collect();
        MisereTable::new(&self.game, &position, files, budget).fill(table, self.to.is_none())
    }

    fn of_heaps(
        &self,
        game: HeapGame,
        variable: &str,
        files: &dyn Files,
        budget: &Budget,
    ) -> Result<ValueTable, Error> {
        let mut table = self.empty_table(&[variable], 0, budget)?;
        let last =
            table.to.max(if game.period_can_be_proved() { HEAPS_FOR_A_SHORT_PERIOD } else { 0 });
        let (sequence, stop) =
            checkpoint::compute(game, last, self.checkpoint.as_deref(), files, budget)?;
        let is_whole = sequence.value(table.to).is_some();
        let end = if is_whole { table.to + 1 } else { sequence.computed() };
        table.periodicity = sequence.periodicity();
        table.observed = checkpoint::observed(&sequence, stop);
        let rows = end.saturating_sub(table.from);
        Ok(table.filled(Store::Heaps(sequence), rows, stop.filter(|_| !is_whole)))
    }

    fn of_bar(&self, files: &dyn Files, budget: &Budget) -> Result<ValueTable, Error> {
        let mut table = self.empty_table(&["rows", "columns"], 1, budget)?;
        let bar = match Bar::read(self.file.as_deref().unwrap_or("-"), files, budget)
            .map_err(Error::from)
        {
            Err(Error::Stopped(stop)) => {
                return Ok(table.filled(Store::EMPTY, 0, Some(stop)));
            }
            bar => bar?,
        };
        let (rows, columns) = bar.size();
        let from = table.from;
        if from > rows.min(columns) {
            return Err(Error::invalid(format!(
                "a bar of {rows}x{columns} has no square {from},{from}"
            )));
        }
        let last = |size: u64| size.min(self.to.unwrap_or(size));
        table.to = last(rows);
        table.columns = Some(last(columns) + 1 - from);
        if self.misere {
            let outcomes = bar.misere_outcomes(budget)?;
            return list(table, budget, |at| {
                Ok(Entry::Misere(outcomes[at[0] as usize][at[1] as usize]))
            });
        }
        Ok(table.filled(Store::Bar(bar), last(rows) + 1 - from, None))
    }

    fn of_formula(&self, tabulation: Tabulation, budget: &Budget) -> Result<ValueTable, Error> {
        match tabulation {
            Tabulation::Formula(mut value) | Tabulation::Heaps(mut value) => {
                let mut table = self.empty_table(&["heap"], 0, budget)?;
                table.periodicity = Tabulation::periodicity(&self.game);
                list(table, budget, |at| Ok(Entry::Value(value(at[0])?)))
            }
            Tabulation::Pairs(mut value) => {
                let table = self.empty_table(&["a", "b"], 0, budget)?;
                list(table, budget, |at| Ok(Entry::Value(value(at[0], at[1])?)))
            }
            _ => Err(Error::invalid("the positions of this game do not form a table")),
        }
    }

    fn of_graph(&self, files: &dyn Files, budget: &Budget) -> Result<ValueTable, Error> {
        let mut table = self.empty_table(&["vertex"], 0, budget)?;
        let file = self.file.as_deref().unwrap_or("-");
        table.game = format!("{} {file}", self.game);
        let graph = GraphTable::read(file, files, budget)?;
        let entry =
            |(vertex, &outcome)| graph.value(vertex).map_or(Entry::Endless(outcome), Entry::Value);
        let entries: Vec<_> = if self.misere {
            graph.misere_outcomes(budget)?.into_iter().map(Entry::Misere).collect()
        } else {
            graph.outcomes(budget)?.iter().enumerate().map(entry).collect()
        };
        let has_cycles = entries.iter().any(|&entry| is_endless(entry));
        let rows = entries.len() as u64;
        table.to = rows.saturating_sub(1);
        table.vertices = Some(graph.vertices().map(str::to_owned).collect());
        table.notes = graph.notes().to_vec();
        Ok(table.filled(Store::Listed { entries, has_cycles }, rows, None))
    }

    fn of_rule_file(&self, files: &dyn Files, budget: &Budget) -> Result<ValueTable, Error> {
        let mut opened = OpenedTerm::new(&self.game, self.term.as_deref(), None, files, budget)?;
        let term = opened.table.term();
        let variables = opened.table.variables().to_vec();
        let variables: Vec<&str> = variables.iter().map(String::as_str).collect();
        let table = self.empty_table(&variables, 0, budget)?;
        let needs_values = table.view == View::Entries || self.plot.is_some();
        refuse_arity(&term, variables.len(), needs_values)?;
        let mut table = match opened.heap_game(table.to.max(HEAPS_FOR_A_SHORT_PERIOD)) {
            Ok(_) if self.misere => {
                let position = |at: &[u64]| vec![opened.table.position(at)];
                MisereTable::new(&self.game, &position, files, budget)
                    .fill(table, self.to.is_none())?
            }
            Ok(Some(game)) => self.of_heaps(game, variables[0], files, budget)?,
            Ok(None) if self.checkpoint.is_some() => return Err(Error::refusal(no_checkpoint())),
            Ok(None) if needs_values => {
                list(table, budget, |at| Ok(opened.table.entry(at)?))?.with_observed_period()
            }
            Ok(None) => {
                let (lost, stop) = LostList::of(&mut opened.table, &table, budget)?;
                table.filled(Store::Lost(lost), 0, stop)
            }
            Err(Error::Stopped(stop)) => table.filled(Store::EMPTY, 0, Some(stop)),
            Err(error) => return Err(error),
        };
        table.term = Some(term);
        table.notes = opened.notes;
        Ok(table)
    }
}

/// Values fill a line or a grid, but lost positions can be listed for any number of variables.
fn refuse_arity(term: &str, variables: usize, needs_values: bool) -> Result<(), Error> {
    let advice = match variables {
        0 => "ask game solve about a single position".into(),
        3.. if needs_values => message!(
            "fix the others with numbers, as in ",
            Setting::text("term", "box(a, b, 3)"),
            ", or ask only for ",
            Setting::named("lost")
        ),
        _ => return Ok(()),
    };
    let cause = message!("a table needs one or two arguments that vary, unlike {term}; ", advice);
    Err(Error::refusal(cause.blaming("term")))
}
