//! Tables of misère outcomes. Their positions are solved one by one, as a batch with shared tables.

use hardnut_budget::steps;
use hardnut_games::Reader;
use hardnut_games::rules::Entry;
use hardnut_games::search::{Convention, Outcome};

use super::listing::list;
use super::lost::LostList;
use super::table::{Store, ValueTable};
use crate::{Budget, Error, Files};

/// A search of heaps that split takes under a second for so many, and may never end for 100.
const USUAL_SEARCHED_HEAPS: u64 = 40;

/// The positions of one game, by the values of a table's variables.
pub(super) struct MisereTable<'a> {
    reader: Reader<'a>,
    game: &'a str,
    /// The words that follow the game.
    position: &'a dyn Fn(&[u64]) -> Vec<String>,
    budget: &'a Budget,
}

impl<'a> MisereTable<'a> {
    pub(super) fn new(
        game: &'a str,
        position: &'a dyn Fn(&[u64]) -> Vec<String>,
        files: &'a dyn Files,
        budget: &'a Budget,
    ) -> Self {
        Self { reader: Reader::new(files, budget), game, position, budget }
    }

    /// Fills `table`. One whose end the user left open ends earlier if it has to be searched.
    pub(super) fn fill(&self, mut table: ValueTable, is_open: bool) -> Result<ValueTable, Error> {
        if table.variables.len() > 2 {
            return self.list_lost(table);
        }
        if table.variables.len() == 1 {
            let usual = table.to.min(table.from.saturating_add(USUAL_SEARCHED_HEAPS));
            let last = if is_open { usual } else { table.to };
            match self.sum(&[last]).and_then(|sum| Ok(sum.periodic_outcomes()?)) {
                Ok(Some(outcomes)) => {
                    table.periodicity = Some(outcomes.periodicity());
                    let rows = table.to - table.from + 1;
                    return Ok(table.filled(Store::Misere(outcomes), rows, None));
                }
                // The rows before a limit or a fault are still worth having.
                Ok(None) | Err(_) => table.to = last,
            }
        }
        let table = list(table, self.budget, |at| Ok(Entry::Misere(self.outcome(at)?)))?;
        Ok(table.with_observed_period())
    }

    fn sum(&self, at: &[u64]) -> Result<hardnut_games::Sum, Error> {
        let words = [vec![self.game.to_owned()], (self.position)(at)].concat();
        Ok(self.reader.sum(words, Convention::Misere)?)
    }

    fn outcome(&self, at: &[u64]) -> Result<Outcome, Error> {
        Ok(self.sum(at)?.outcome()?)
    }

    /// Goes through the positions in the order of a dictionary.
    fn list_lost(&self, table: ValueTable) -> Result<ValueTable, Error> {
        let mut meter = self.budget.meter();
        let (lost, stop) = LostList::gather(&table, self.budget, |visit| {
            let mut position = vec![table.from; table.variables.len()];
            loop {
                meter.spend(steps::RECORD)?;
                visit(&position, self.outcome(&position)?)?;
                let Some(place) = position.iter().rposition(|&number| number < table.to) else {
                    return Ok(());
                };
                position[place] += 1;
                position[place + 1..].fill(table.from);
            }
        })?;
        Ok(table.filled(Store::Lost(lost), 0, stop))
    }
}
