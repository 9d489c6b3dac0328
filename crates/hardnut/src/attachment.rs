//! A certificate or a plot, which is written beside an answer and must never cost it.

use std::io::{self, Write};

use crate::{Draft, Error, Files, Stop, printable};

pub(crate) struct Attachment {
    /// `certificate`, `plot` or `map`.
    kind: &'static str,
    name: String,
    draft: Box<dyn Draft>,
    has_earlier: bool,
}

/// An attachment that a limit kept from being written.
#[derive(Clone, Debug)]
pub(crate) struct Unwritten {
    pub(crate) stop: Stop,
    pub(crate) note: String,
}

impl Attachment {
    /// Starts the file that `--certificate` names, so that a bad name fails before the work.
    pub(crate) fn certificate(
        name: Option<&str>,
        files: &dyn Files,
    ) -> Result<Option<Self>, Error> {
        Self::start("certificate", name, files)
    }

    /// The same for `--plot`.
    pub(crate) fn plot(name: Option<&str>, files: &dyn Files) -> Result<Option<Self>, Error> {
        Self::start("plot", name, files)
    }

    /// The same for `--map`.
    pub(crate) fn map(name: Option<&str>, files: &dyn Files) -> Result<Option<Self>, Error> {
        Self::start("map", name, files)
    }

    fn start(
        kind: &'static str,
        name: Option<&str>,
        files: &dyn Files,
    ) -> Result<Option<Self>, Error> {
        let Some(name) = name else { return Ok(None) };
        let has_earlier = name != "-" && files.exists(name);
        Ok(Some(Self { kind, name: name.to_owned(), draft: files.create(name)?, has_earlier }))
    }

    /// Writes it whole or not at all.
    pub(crate) fn write(
        mut self,
        content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Option<Unwritten>, Error> {
        let note = self.fate();
        let written = content(&mut self.draft).map_err(Error::from);
        match written.and_then(|()| Ok(self.draft.commit()?)) {
            Err(Error::Stopped(stop)) => Ok(Some(Unwritten { stop, note })),
            outcome => outcome.map(|()| None),
        }
    }

    /// Like [`write`](Self::write), for a picture. After a `stop`, it replaces no earlier one.
    pub(crate) fn draw(
        self,
        stop: Option<Stop>,
        content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Option<Unwritten>, Error> {
        match stop.filter(|_| self.has_earlier) {
            Some(stop) => Ok(Some(self.give_up(stop))),
            None => self.write(content),
        }
    }

    pub(crate) fn give_up(self, stop: Stop) -> Unwritten {
        Unwritten { stop, note: self.fate() }
    }

    fn fate(&self) -> String {
        let lack = format!("No {} was written.", self.kind);
        match self.has_earlier {
            true => format!("{lack} {} is still that of an earlier run.", printable(&self.name)),
            false => lack,
        }
    }
}
