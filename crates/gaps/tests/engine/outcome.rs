//! Running the engine on text in memory, and flattening its report.

use hardnut_budget::Budget;
use hardnut_gaps::{Kind, List, Reading, Report, Scope, Summary};
use hardnut_input::{InMemory, Source};

pub fn reading(set: impl FnOnce(&mut Reading)) -> Reading {
    let mut reading = Reading::default();
    set(&mut reading);
    reading
}

pub fn list(text: &str) -> List {
    Source::from_bytes("list", text.to_owned()).into()
}

/// The inputs are called `0`, `1` and so on.
pub fn summarise(inputs: &[impl AsRef<[u8]>], reading: &Reading) -> Result<Summary, String> {
    let names: Vec<String> = (0..inputs.len()).map(|index| index.to_string()).collect();
    let add = |files: InMemory, (name, bytes): (&String, &[u8])| files.with(name, bytes.to_vec());
    let files = names.iter().zip(inputs.iter().map(AsRef::as_ref)).fold(InMemory::new(), add);
    Summary::read(&names, &files, reading, &Budget::new().with_threads(3))
        .map_err(|e| e.to_string())
}

pub fn report(text: &str, reading: &Reading, scope: Scope) -> Report {
    Report::new(summarise(&[text], reading).unwrap(), scope).unwrap()
}

/// Every id of one kind, with how often it was seen, series by series.
pub fn ids(report: &Report, kind: Kind) -> Vec<(String, u64)> {
    let mut walk = report.walk().unwrap();
    let mut ids = Vec::new();
    while let Some(series) = walk.next_series().unwrap() {
        let findings = walk.each_id(&series, kind).map(Result::unwrap);
        ids.extend(findings.map(|id| (series.spell(id.first), id.times)));
    }
    ids
}

pub fn missing(report: &Report) -> Vec<String> {
    ids(report, Kind::Missing).into_iter().map(|(id, _)| id).collect()
}

pub fn lines(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string() + "\n").collect()
}
