//! Problems as JSON: read in three forms, and written in the fullest.

mod document;
mod stream;
mod terms;
mod values;

use std::marker::PhantomData;

use hardnut_budget::Budget;
use hardnut_input::table::Number;
use hardnut_input::{Decoding, Error, Source, message, quoted};
use serde::Deserialize;
use serde::de::IgnoredAny;

pub use document::Document;
pub(super) use stream::parse;

use super::named_instance::{Pending, Unpriced};
use super::names::{Matching, Names, near_twins, some_of};
use super::roster::Roster;
use super::{Column, NamedInstance, whole};
use crate::Role;
use document::{Candidate, FORMAT, LATEST_VERSION, PLAIN_VERSION};
use values::{Candidates, Cost, Weight};

/// A parsed document takes many times the memory of its text.
const MEMORY_PER_BYTE_OF_TEXT: u64 = 12;

/// What tells a [`Document`] from an object of names.
#[derive(Deserialize)]
struct Outline {
    #[serde(rename = "candidates")]
    _candidates: IgnoredAny,
    version: Option<serde_json::Value>,
}

pub(super) fn read(
    source: Source,
    encoding: Option<&str>,
    budget: &Budget,
) -> Result<NamedInstance, Error> {
    let file = source.name().to_owned();
    let decoded = source.text(encoding)?;
    let decoding = Decoding::of(&decoded);
    let text = whole::of_text(decoded, MEMORY_PER_BYTE_OF_TEXT, budget)?;
    let copy = || Source::from_bytes(&*file, text.clone());
    parse(copy(), PhantomData::<IgnoredAny>, budget)?;
    let is_object = text.trim_ascii_start().starts_with(b"{");
    let outline = is_object.then(|| serde_json::from_slice::<Outline>(&text).ok()).flatten();
    let version = outline.as_ref().and_then(|outline| outline.version.as_ref()?.as_u64());
    // Before the fields, of which a later version may have more.
    if let Some(version) = version
        && !(PLAIN_VERSION.into()..=LATEST_VERSION.into()).contains(&version)
    {
        let known = format!("only versions {PLAIN_VERSION} and {LATEST_VERSION}");
        let cause = format!("this is version {version}, and {known} of the format can be read");
        return Err(Error::invalid(&file, cause));
    }
    let document = match outline {
        Some(_) => parse(copy(), PhantomData::<Document>, budget)?,
        None => Document::of(parse(copy(), PhantomData::<Candidates>, budget)?),
    };
    if document.format != FORMAT {
        return Err(Error::invalid(&file, format!("only the format {FORMAT} can be read")));
    }
    if version == Some(PLAIN_VERSION.into())
        && let Some(field) = document.field_of_version_2()
    {
        let cause = format!("version {PLAIN_VERSION} has no \"{field}\"; make it {LATEST_VERSION}");
        return Err(Error::invalid(&file, cause));
    }
    let mut problem = problem_of(document, &file, budget)?;
    problem.notes.extend(decoding.notes());
    Ok(problem)
}

fn problem_of(mut document: Document, file: &str, budget: &Budget) -> Result<NamedInstance, Error> {
    let mut roster = Roster::new(file, Matching::Exact, budget);
    let mut pending = Pending::default();
    pending.terms.budget = document.budget.map(|budget| budget.0);
    pending.terms.max_members = document.max_members;
    pending.terms.max_skills = document.max_skills;
    pending.terms.rules = document.rules.into_iter().flatten().map(|rule| rule.0).collect();
    for skill in document.skills {
        let (number, true) = roster.skill(&skill.name.0)? else {
            return Err(repeated(file, "skill", &skill.name.0));
        };
        roster.set_need(number, skill.need);
        pending.terms.weights.extend(skill.weight.map(|Weight(weight)| (number, weight.0)));
    }
    let columns = take_columns(&mut document.candidates.0, &mut roster, file)?;
    let costs = || document.candidates.0.iter().filter_map(|candidate| candidate.cost.as_ref());
    pending.cost_style.unit = costs().map(|it| it.0.unit).find(|it| !it.is_empty()).unwrap_or("");
    // A condition on a column may yet exclude a candidate who has no cost.
    let may_excuse = !columns.is_empty() && costs().next().is_some();
    for (number, mut candidate) in document.candidates.0.into_iter().enumerate() {
        pending.terms.copies.extend(candidate.copies.map(|copies| (number, copies.0)));
        if may_excuse && candidate.cost.is_none() {
            candidate.cost = Some(Cost(Number::new(0, 0)));
            pending.unpriced.push(Unpriced { candidate: number, line: None });
        }
        enrol(candidate, &mut roster, file)?;
    }
    if let Some(twins) = near_twins(roster.skill_names()) {
        let remark = format!("warning: {} are different skills", some_of(twins));
        roster.notes.push(message!("{remark}, since names in JSON match exactly"));
    }
    Ok(NamedInstance { columns, pending, ..roster.finish()? })
}

/// The columns that any of `candidates` has, as they are first met. The others have blanks there.
fn take_columns(
    candidates: &mut [Candidate],
    roster: &mut Roster,
    file: &str,
) -> Result<Vec<Column>, Error> {
    let count = candidates.len();
    let mut headings = Names::new(Matching::Exact);
    let mut columns: Vec<Column> = Vec::new();
    for (number, candidate) in candidates.iter_mut().enumerate() {
        for (heading, cell) in candidate.columns.take().into_iter().flat_map(|cells| cells.0) {
            let (column, is_new) = headings.add(&heading.0);
            if is_new {
                roster.grow((count * size_of::<String>()) as u64)?;
                columns.push(Column { heading: heading.0, cells: Vec::with_capacity(count) });
            }
            let Column { heading, cells } = &mut columns[column as usize];
            if cells.len() > number {
                let name = quoted(&candidate.name.0);
                let cause = format!("{name} has the column {} twice", quoted(heading));
                return Err(Error::invalid(file, cause));
            }
            cells.resize(number, String::new());
            cells.push(cell.0);
        }
    }
    columns.iter_mut().for_each(|column| column.cells.resize(count, String::new()));
    Ok(columns)
}

fn enrol(candidate: Candidate, roster: &mut Roster, file: &str) -> Result<(), Error> {
    let name = &candidate.name.0;
    let (number, true) = roster.candidate(name)? else {
        return Err(repeated(file, "candidate", name));
    };
    roster.entry(number).cost = candidate.cost.map(|cost| cost.0);
    roster.entry(number).role = match (candidate.hired, candidate.excluded) {
        (false, false) => Role::Optional,
        (true, false) => Role::Required,
        (false, true) => Role::Excluded,
        (true, true) => {
            let cause = format!("{} is both hired and excluded; choose one", quoted(name));
            return Err(Error::invalid(file, cause));
        }
    };
    for skill in candidate.skills {
        let (skill, _) = roster.skill(&skill.0)?;
        roster.hold(number, skill)?;
    }
    Ok(())
}

fn repeated(file: &str, what: &str, name: &str) -> Error {
    Error::invalid(file, format!("the {what} {} is listed twice", quoted(name)))
}
