//! A stream of XML tags and text, within limits.

use std::io::{BufRead, BufReader, Read, Take};

use hardnut_budget::{Budget, Meter};
use quick_xml::Reader;
use quick_xml::escape::{resolve_xml_entity, unescape};
use quick_xml::events::{BytesStart, Event};

use super::archive::damaged;
use crate::{Error, MAX_LINE_BYTES};

const MAX_DEPTH: usize = 64;

pub(super) struct Xml {
    pub(super) name: String,
    reader: Reader<Take<Box<dyn BufRead + Send>>>,
    buffer: Vec<u8>,
    depth: usize,
    meter: Meter,
}

/// The opening tag of an element.
pub(super) struct Tag {
    start: BytesStart<'static>,
    depth: usize,
}

impl Tag {
    pub(super) fn name(&self) -> &str {
        self.start.local_name().into_inner()
    }

    pub(super) fn attribute(&self, name: &str) -> Option<String> {
        let mut attributes = self.start.attributes();
        let found = (attributes.with_checks(false).map_while(Result::ok))
            .find(|attribute| attribute.key.local_name().into_inner() == name)?;
        Some(unescape(&found.value).ok()?.into_owned())
    }

    pub(super) fn is_set(&self, name: &str) -> bool {
        matches!(self.attribute(name).as_deref(), Some("1" | "true"))
    }
}

impl Xml {
    pub(super) fn new(name: &str, bytes: Box<dyn Read + Send>, budget: &Budget) -> Self {
        let bytes: Box<dyn BufRead + Send> = Box::new(BufReader::new(bytes));
        let mut reader = Reader::from_reader(bytes.take(0));
        reader.config_mut().expand_empty_elements = true;
        Self { name: name.to_owned(), reader, buffer: Vec::new(), depth: 0, meter: budget.meter() }
    }

    /// The next element at any depth, or `None` at the end of the part.
    pub(super) fn next_tag(&mut self) -> Result<Option<Tag>, Error> {
        self.advance(0, None)
    }

    /// The next element at any depth within `parent`, or `None` once that has ended.
    pub(super) fn next_within(&mut self, parent: &Tag) -> Result<Option<Tag>, Error> {
        self.advance(parent.depth, None)
    }

    /// Adds to `text` all that lies within `element`.
    pub(super) fn read_text(&mut self, element: &Tag, text: &mut String) -> Result<(), Error> {
        while self.advance(element.depth, Some(text))?.is_some() {}
        Ok(())
    }

    /// Adds to `text` the runs of a rich string, without its phonetic guides.
    pub(super) fn read_runs(&mut self, string: &Tag, text: &mut String) -> Result<(), Error> {
        while let Some(tag) = self.next_within(string)? {
            match tag.name() {
                "t" => self.read_text(&tag, text)?,
                "rPh" => while self.next_within(&tag)?.is_some() {},
                _ => {}
            }
        }
        Ok(())
    }

    pub(super) fn budget(&self) -> &Budget {
        self.meter.budget()
    }

    fn advance(
        &mut self,
        floor: usize,
        mut text: Option<&mut String>,
    ) -> Result<Option<Tag>, Error> {
        let name = &self.name;
        while self.depth >= floor {
            self.meter
                .spend(1 + self.buffer.len() as u64 / 64)
                .map_err(|s| Error::stopped(name, s))?;
            self.buffer.clear();
            // An event that uses up this allowance looks like a part that ends too soon.
            self.reader.get_mut().set_limit(MAX_LINE_BYTES as u64);
            let event = self.reader.read_event_into(&mut self.buffer);
            let is_too_long = self.reader.get_ref().limit() == 0
                || text.as_ref().is_some_and(|text| text.len() > MAX_LINE_BYTES);
            if is_too_long || self.depth > MAX_DEPTH {
                return Err(damaged(name, "a cell is too long or nested too deeply"));
            }
            match (event.map_err(|error| damaged(name, error))?, &mut text) {
                (Event::Start(start), _) => {
                    self.depth += 1;
                    return Ok(Some(Tag { start: start.into_owned(), depth: self.depth }));
                }
                (Event::End(_), _) => self.depth = self.depth.saturating_sub(1),
                (Event::Eof, _) if self.depth == 0 => break,
                (Event::Eof, _) => return Err(damaged(name, "a part ends too soon")),
                (Event::Text(piece), Some(text)) => text.push_str(&piece),
                (Event::CData(piece), Some(text)) => text.push_str(&piece),
                (Event::GeneralRef(entity), Some(text)) => match entity.resolve_char_ref() {
                    Ok(Some(character)) => text.push(character),
                    _ => text.push_str(
                        resolve_xml_entity(&entity).ok_or_else(|| damaged(name, "bad entity"))?,
                    ),
                },
                _ => {}
            }
        }
        Ok(None)
    }
}
