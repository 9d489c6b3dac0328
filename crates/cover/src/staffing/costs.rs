//! The files that [`Settings::costs`] names.

use hardnut_budget::Budget;
use hardnut_input::table::Number;
use hardnut_input::{Error, Files, Message, message, printable, quoted};
use rustc_hash::FxHashSet;

use super::suites::Reports;
use super::tables::CostTable;
use super::{NamedInstance, Settings, format};

/// The files of the problem, and those of its costs, each once.
///
/// A shell turns the pattern `reports/*.xml` into one file of costs and many more inputs. No
/// problem is read from XML, so those inputs are costs too.
pub(super) fn sort_files(inputs: &[String], costs: &[String]) -> (Vec<String>, Vec<String>) {
    let is_xml = |name: &String| {
        let name = name.to_ascii_lowercase();
        [".xml", ".xml.gz", ".xml.zst"].iter().any(|ending| name.ends_with(ending))
    };
    let is_glob = costs.iter().any(is_xml) && !inputs.iter().all(is_xml);
    let (reports, inputs): (Vec<String>, Vec<String>) =
        inputs.iter().cloned().partition(|name| is_glob && is_xml(name));
    let mut seen = FxHashSet::default();
    let costs = costs.iter().chain(&reports).filter(|&name| seen.insert(name)).cloned().collect();
    (inputs, costs)
}

/// Tables and JUnit reports. They are read before the problem, as their names may show which of
/// its columns holds the candidates.
#[derive(Default)]
pub(super) struct Costs {
    tables: Vec<CostTable>,
    reports: Reports,
    /// What messages call all the files together, if there are any.
    label: Option<String>,
    notes: Vec<Message>,
}

impl Costs {
    pub(super) fn read(
        names: &[String],
        files: &dyn Files,
        settings: &Settings,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let mut costs = Self::default();
        for name in names {
            let mut source = files.open(name)?.unpacked()?;
            costs.label.get_or_insert_with(|| match names.len() - 1 {
                0 => source.name().to_owned(),
                more => format!("{} and {more} more", source.name()),
            });
            if format::sample(&mut source, settings.encoding.as_deref())?.starts_with('<') {
                costs.reports.read(source, settings, budget, &mut costs.notes)?;
            } else {
                costs.tables.push(CostTable::load(source, settings, budget)?);
            }
        }
        Ok(costs)
    }

    /// Those in the tables.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.tables.iter().flat_map(CostTable::names)
    }

    /// Gives the candidates of `problem` their costs.
    pub(super) fn apply(
        self,
        problem: &mut NamedInstance,
        settings: &Settings,
        budget: &Budget,
    ) -> Result<(), Error> {
        let Some(label) = self.label else { return Ok(()) };
        problem.notes.extend(self.notes);
        let mut costs = vec![None; problem.labels.candidates.len()];
        for table in self.tables {
            let more = table.costs(problem, settings)?;
            merge(&mut costs, more, problem, table.file())?;
        }
        if !self.reports.is_empty() {
            let times = self.reports.into_costs(problem, budget)?;
            merge(&mut costs, times, problem, &label)?;
            problem.vocabulary.in_seconds = true;
        }
        if problem.has_costs {
            let count = costs.iter().flatten().count();
            let share = format!("{count} of {} candidates", costs.len());
            problem.notes.push(message!(printable(&label), " replaces the costs of {share}"));
        }
        problem.set_costs(&costs, &label)
    }
}

fn merge(
    costs: &mut [Option<Number>],
    more: Vec<Option<Number>>,
    problem: &NamedInstance,
    file: &str,
) -> Result<(), Error> {
    for (candidate, cost) in more.into_iter().enumerate() {
        if let Some(cost) = cost
            && costs[candidate].replace(cost).is_some_and(|earlier| earlier != cost)
        {
            let name = quoted(&problem.labels.candidates[candidate]);
            let cause = format!("{name} has another cost in another file; give each one cost");
            return Err(Error::invalid(file, cause));
        }
    }
    let mut units = costs.iter().flatten().map(|cost| cost.unit).filter(|unit| !unit.is_empty());
    let first = units.next().unwrap_or_default();
    match units.find(|&unit| unit != first) {
        Some(other) => {
            Err(Error::invalid(file, format!("one cost is in {other}, and another in {first}")))
        }
        None => Ok(()),
    }
}
