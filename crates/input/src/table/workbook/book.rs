//! What the sheets of a workbook share: their list, the text of their cells and their styles.

use std::collections::HashMap;
use std::fmt::Display;
use std::sync::Arc;

use hardnut_budget::{Budget, Stop};

use super::archive::{Archive, damaged};
use super::sheet::Sheet;
use super::styles::date_styles;
use super::xml::Xml;
use crate::{Error, Source};

/// The most that one sheet may unpack to. It is streamed.
const MAX_SHEET_BYTES: u64 = 2 << 30;
/// The most that the shared text may unpack to. It is held in memory.
const MAX_STRINGS_BYTES: u64 = 512 << 20;
const MAX_OTHER_BYTES: u64 = 64 << 20;

pub(super) struct Book {
    archive: Archive,
    pub(super) tabs: Vec<Tab>,
    shared: Arc<Shared>,
}

pub(super) struct Tab {
    pub(super) name: String,
    pub(super) is_hidden: bool,
    path: String,
}

#[derive(Default)]
pub(super) struct Shared {
    strings: String,
    string_ends: Vec<usize>,
    /// For each style, whether it shows a number as a date or a time.
    pub(super) date_styles: Vec<bool>,
    pub(super) counts_from_1904: bool,
    /// Programs that cannot calculate set this, and write 0 as each formula's value.
    pub(super) awaits_calculation: bool,
}

/// A part that another refers to.
struct Link {
    kind: String,
    path: String,
}

impl Book {
    pub(super) fn open(source: Source, budget: &Budget) -> Result<Self, Error> {
        let mut archive = Archive::open(source, budget)?;
        let roots = links(&mut archive, "")?;
        let path = path_of(&roots, "/officeDocument").unwrap_or("xl/workbook.xml");
        let is_workbook = path.ends_with(".xml") && !path.starts_with("word/");
        let Some(mut xml) = archive.part(path, MAX_OTHER_BYTES)?.filter(|_| is_workbook) else {
            let cause = "this archive is not an xlsx workbook; save the table as xlsx or CSV";
            return Err(Error::invalid(&archive.name, cause));
        };
        let links = links(&mut archive, path)?;
        let mut shared = Shared::default();
        let tabs = read_tabs(&mut xml, &links, &mut shared)?;
        let mut linked = |kind, limit| archive.part(path_of(&links, kind).unwrap_or(""), limit);
        if let Some(mut xml) = linked("/styles", MAX_OTHER_BYTES)? {
            shared.date_styles = date_styles(&mut xml)?;
        }
        if let Some(mut xml) = linked("/sharedStrings", MAX_STRINGS_BYTES)? {
            shared.read_strings(&mut xml)?;
        }
        Ok(Self { archive, tabs, shared: Arc::new(shared) })
    }

    pub(super) fn sheet(&mut self, index: usize) -> Result<Sheet, Error> {
        let tab = &self.tabs[index];
        let xml = self.archive.part(&tab.path, MAX_SHEET_BYTES)?;
        let xml = xml.ok_or_else(|| damaged(&self.archive.name, "a sheet is missing"))?;
        let name = (self.tabs.len() > 1).then(|| tab.name.clone());
        Ok(Sheet::new(xml, name, Arc::clone(&self.shared)))
    }

    pub(super) fn invalid(&self, cause: impl Display) -> Error {
        Error::invalid(&self.archive.name, cause)
    }
}

impl Shared {
    pub(super) fn string(&self, index: usize) -> Option<&str> {
        let end = *self.string_ends.get(index)?;
        Some(&self.strings[index.checked_sub(1).map_or(0, |last| self.string_ends[last])..end])
    }

    fn read_strings(&mut self, xml: &mut Xml) -> Result<(), Error> {
        let (mut text, memory) = (String::new(), xml.budget().memory());
        while let Some(tag) = xml.next_tag()? {
            if tag.name() == "si" {
                text.clear();
                xml.read_runs(&tag, &mut text)?;
                self.strings.push_str(&text);
                self.string_ends.push(self.strings.len());
            }
            if (self.strings.len() + size_of_val(&self.string_ends[..])) as u64 > memory {
                return Err(Error::stopped(&xml.name, Stop::Memory));
            }
        }
        Ok(())
    }
}

fn read_tabs(
    xml: &mut Xml,
    links: &HashMap<String, Link>,
    shared: &mut Shared,
) -> Result<Vec<Tab>, Error> {
    let mut tabs = Vec::new();
    while let Some(tag) = xml.next_tag()? {
        match tag.name() {
            "workbookPr" => shared.counts_from_1904 |= tag.is_set("date1904"),
            "calcPr" => shared.awaits_calculation = tag.is_set("fullCalcOnLoad"),
            "sheet" => {
                let link = tag.attribute("id").and_then(|id| links.get(&id));
                let link = link.ok_or_else(|| damaged(&xml.name, "a sheet is missing"))?;
                tabs.push(Tab {
                    name: tag.attribute("name").unwrap_or_default(),
                    is_hidden: tag.attribute("state").is_some_and(|state| state != "visible"),
                    path: link.path.clone(),
                });
            }
            _ => {}
        }
    }
    Ok(tabs)
}

/// The parts that the one at `path` refers to, by their ids.
fn links(archive: &mut Archive, path: &str) -> Result<HashMap<String, Link>, Error> {
    let (folder, file) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
    let mut links = HashMap::new();
    let Some(mut xml) = archive.part(&format!("{folder}_rels/{file}.rels"), MAX_OTHER_BYTES)?
    else {
        return Ok(links);
    };
    while let Some(tag) = xml.next_tag()? {
        if let [Some(id), Some(kind), Some(target)] =
            ["Id", "Type", "Target"].map(|name| tag.attribute(name))
        {
            let path = target.strip_prefix('/').map_or(format!("{folder}{target}"), str::to_owned);
            links.insert(id, Link { kind, path });
        }
    }
    Ok(links)
}

fn path_of<'a>(links: &'a HashMap<String, Link>, kind: &str) -> Option<&'a str> {
    links.values().find(|link| link.kind.ends_with(kind)).map(|link| link.path.as_str())
}
