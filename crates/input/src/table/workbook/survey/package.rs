//! The parts of an xlsx or xlsb workbook, and which of them are its sheets (ECMA-376, part 2).

use std::collections::HashMap;

use super::archive::Archive;
use super::styles::Styles;
use super::{Format, MAX_OTHER_BYTES, MAX_STRINGS_BYTES, Survey, xlsb, xlsx};
use crate::Error;

/// About what calamine keeps for a tag of the shared text, and for one of any other part.
const STRING_TAG_BYTES: u64 = 24;
const OTHER_TAG_BYTES: u64 = 256;

pub(super) struct Package {
    pub(super) format: Format,
    pub(super) awaits_calculation: bool,
    archive: Archive,
    styles: Styles,
    /// The path of each sheet, in the order of their tabs.
    sheets: Vec<Option<String>>,
}

/// A part that another refers to.
struct Link {
    kind: String,
    path: String,
}

impl Package {
    /// Checks every part that calamine reads when it opens the workbook.
    pub(super) fn open(mut archive: Archive) -> Result<Self, Error> {
        let roots = links(&mut archive, "")?;
        let book = path_of(&roots, "/officeDocument").filter(|path| archive.has(path));
        let Some(book) =
            book.filter(|path| !path.starts_with("word/") && !path.starts_with("ppt/"))
        else {
            let cause =
                "this archive is not a workbook; unpack it, or save the table as xlsx or CSV";
            return Err(archive.guard.invalid(cause));
        };
        let format = if book.ends_with(".bin") { Format::Xlsb } else { Format::Xlsx };
        let links = links(&mut archive, book)?;
        let mut awaits_calculation = false;
        let mut ids = Vec::new();
        if format == Format::Xlsb {
            ids = xlsb::sheet_ids(&mut archive, book)?;
        } else {
            archive.scan_held_xml(book, MAX_OTHER_BYTES, OTHER_TAG_BYTES, |tag| {
                match tag.name() {
                    "calcPr" => awaits_calculation = tag.is_set("fullCalcOnLoad"),
                    "sheet" => ids.push(tag.attribute("id").unwrap_or_default().into_owned()),
                    _ => {}
                }
            })?;
        }
        let sheets = ids.iter().map(|id| Some(links.get(id)?.path.clone())).collect();
        let styles = read_shared_parts(&mut archive, format, folder_of(book), &links)?;
        Ok(Self { format, awaits_calculation, archive, styles, sheets })
    }

    pub(super) fn survey(&mut self, index: usize) -> Result<Survey, Error> {
        match self.sheets.get(index).and_then(Option::as_deref) {
            Some(path) if self.archive.has(path) => match self.format {
                Format::Xlsb => xlsb::survey(&mut self.archive, path, &self.styles),
                _ => xlsx::survey(&mut self.archive, path, &self.styles),
            },
            _ => Err(self.archive.guard.damaged("a sheet is missing")),
        }
    }
}

/// Checks the parts that all sheets share, and reads the styles among them.
fn read_shared_parts(
    archive: &mut Archive,
    format: Format,
    folder: &str,
    links: &HashMap<String, Link>,
) -> Result<Styles, Error> {
    let extension = if format == Format::Xlsb { "bin" } else { "xml" };
    // calamine looks for a part only under its usual name.
    let usual_strings = format!("{folder}sharedStrings.{extension}");
    let usual_styles = format!("{folder}styles.{extension}");
    let unusual = |kind, usual: &str| {
        path_of(links, kind).filter(|path| archive.has(path) && !path.eq_ignore_ascii_case(usual))
    };
    let unusual_styles = unusual("/styles", &usual_styles);
    let are_styles_beyond_mending = format == Format::Xlsb || archive.has(&usual_styles);
    if unusual("/sharedStrings", &usual_strings).is_some()
        || unusual_styles.is_some() && are_styles_beyond_mending
    {
        return Err(archive.guard.damaged("a part has an unusual name"));
    }
    let path = unusual_styles.unwrap_or(&usual_styles);
    let mut styles = Styles::new(unusual_styles.is_some());
    if format == Format::Xlsb {
        xlsb::scan_held(archive, &usual_strings, MAX_STRINGS_BYTES, |_, _| {})?;
        xlsb::scan_held(archive, path, MAX_OTHER_BYTES, xlsb::style_reader(&mut styles))?;
    } else {
        archive.scan_held_xml(&usual_strings, MAX_STRINGS_BYTES, STRING_TAG_BYTES, |_| {})?;
        let reader = xlsx::style_reader(&mut styles);
        archive.scan_held_xml(path, MAX_OTHER_BYTES, OTHER_TAG_BYTES, reader)?;
    }
    archive.part(&format!("{folder}theme/theme1.xml"), MAX_OTHER_BYTES)?;
    Ok(styles)
}

/// The parts that the one at `path` refers to, by their ids.
fn links(archive: &mut Archive, path: &str) -> Result<HashMap<String, Link>, Error> {
    let folder = folder_of(path);
    let list = format!("{folder}_rels/{}.rels", &path[folder.len()..]);
    let mut links = HashMap::new();
    archive.scan_held_xml(&list, MAX_OTHER_BYTES, OTHER_TAG_BYTES, |tag| {
        if let [Some(id), Some(kind), Some(target)] =
            ["Id", "Type", "Target"].map(|name| tag.attribute(name))
        {
            let path = target.strip_prefix('/').map_or(format!("{folder}{target}"), str::to_owned);
            links.insert(id.into_owned(), Link { kind: kind.into_owned(), path });
        }
    })?;
    Ok(links)
}

fn folder_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}

fn path_of<'a>(links: &'a HashMap<String, Link>, kind: &str) -> Option<&'a str> {
    links.values().find(|link| link.kind.ends_with(kind)).map(|link| link.path.as_str())
}
