//! Writing a file so that it appears whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use super::pending::Pending;
use crate::{Draft, FileError};

const BUFFER_BYTES: usize = 64 << 10;

/// These may lead to a regular file that the shell holds open, which a rename would orphan.
const OPEN_DESCRIPTORS: [&str; 4] = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"];

pub(super) struct DiskDraft {
    name: String,
    buffer: BufWriter<Target>,
    is_terminal: bool,
}

enum Target {
    Direct(Box<dyn Write + Send>),
    /// The file is made on the first write, so on any system an earlier kill leaves nothing.
    Renamed {
        path: PathBuf,
        pending: Option<Pending>,
    },
}

impl DiskDraft {
    pub(super) fn new(name: &str) -> io::Result<Self> {
        let path = Path::new(name);
        let mut is_terminal = false;
        let target = if name == "-" {
            is_terminal = io::stdout().is_terminal();
            Target::Direct(Box::new(io::stdout()))
        } else if path.metadata().is_ok_and(|facts| !facts.is_file())
            || OPEN_DESCRIPTORS.iter().any(|prefix| path.starts_with(prefix))
        {
            let file = File::options().append(true).open(path)?;
            is_terminal = file.is_terminal();
            Target::Direct(Box::new(file))
        } else {
            // Replace what a link points to, not the link.
            let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
            drop(Pending::beside(&path)?);
            Target::Renamed { path, pending: None }
        };
        let buffer = BufWriter::with_capacity(BUFFER_BYTES, target);
        Ok(Self { name: name.to_owned(), buffer, is_terminal })
    }

    pub(super) fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// Whether what is written arrives at once, with no commit.
    pub(super) fn is_stream(&self) -> bool {
        matches!(self.buffer.get_ref(), Target::Direct(_))
    }

    fn finish(&mut self) -> io::Result<()> {
        self.buffer.flush()?;
        let Target::Renamed { path, pending } = self.buffer.get_mut() else { return Ok(()) };
        pending.take().map_or_else(|| Pending::beside(path), Ok)?.replace(path)
    }

    fn named<T>(&self, outcome: io::Result<T>) -> io::Result<T> {
        outcome.map_err(|error| FileError::io(&self.name, error).into())
    }
}

impl Write for Target {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Direct(out) => out.write(bytes),
            Self::Renamed { pending: Some(pending), .. } => pending.file.write(bytes),
            Self::Renamed { path, pending } => {
                pending.insert(Pending::beside(path)?).file.write(bytes)
            }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Direct(out) => out.flush(),
            Self::Renamed { .. } => Ok(()),
        }
    }
}

impl Write for DiskDraft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let outcome = self.buffer.write(bytes);
        self.named(outcome)
    }

    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        let outcome = self.buffer.write_all(bytes);
        self.named(outcome)
    }

    fn flush(&mut self) -> io::Result<()> {
        let outcome = self.buffer.flush();
        self.named(outcome)
    }
}

impl Draft for DiskDraft {
    fn commit(mut self: Box<Self>) -> Result<(), FileError> {
        self.finish().map_err(|error| FileError::io(&self.name, error))
    }
}
