//! Names as paths.

mod draft;
mod output;
mod shield;
mod stream;
mod uses;

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::sync::Arc;

use crate::{Budget, Draft, FileError, Files, Source};
pub use output::{Delivery, Output};
use uses::{Use, Uses};

/// [`Files`] whose names are paths, with `-` for standard input and output.
///
/// A file is written under a temporary name and then renamed, so that a failed run never damages
/// an earlier result. Devices and pipes are written directly.
#[derive(Clone, Debug)]
pub struct Disk {
    budget: Budget,
    uses: Option<Arc<Uses>>,
}

impl Disk {
    /// A read from a pipe or a terminal gives up when `budget` runs out.
    pub fn new(budget: &Budget) -> Self {
        Self { budget: budget.clone(), uses: None }
    }

    /// For a single request: it refuses an output that would replace an input or another output.
    pub fn for_one_request(budget: &Budget) -> Self {
        Self { uses: Some(Arc::default()), ..Self::new(budget) }
    }

    fn admit(&self, name: &str, purpose: Use) -> Result<(), FileError> {
        self.uses.as_ref().map_or(Ok(()), |uses| uses.admit(name, purpose))
    }

    fn draft(&self, name: &str, purpose: Use) -> Result<Box<dyn Draft>, FileError> {
        self.admit(name, purpose)?;
        Ok(Box::new(draft::DiskDraft::new(name).map_err(|error| FileError::io(name, error))?))
    }
}

impl Files for Disk {
    fn open(&self, name: &str) -> Result<Source, FileError> {
        self.admit(name, Use::Read)?;
        let (name, file) = match name {
            "-" => ("stdin", stream::stdin()),
            path => (path, File::open(path)),
        };
        let failed = |error| FileError::io(name, error);
        let file = file.map_err(failed)?;
        let facts = file.metadata().map_err(failed)?;
        if facts.is_dir() {
            let cause = "this is a directory, not a file; name a file in the folder";
            Err(failed(io::Error::new(io::ErrorKind::IsADirectory, cause)))
        } else if facts.is_file() && stream::is_at_start(&file) {
            Ok(Source::from_file(name, file))
        } else {
            Ok(stream::interruptible(name, file, &self.budget))
        }
    }

    fn exists(&self, name: &str) -> bool {
        name == "-" || Path::new(name).exists()
    }

    fn is_empty(&self, name: &str) -> Result<bool, FileError> {
        fs::metadata(name).map(|facts| facts.len() == 0).map_err(|error| FileError::io(name, error))
    }

    /// It leaves out pipes and devices, which might never end, and links to folders, which might
    /// lead in a circle.
    fn list(&self, folder: &str) -> Result<Option<Vec<String>>, FileError> {
        if folder == "-" || !Path::new(folder).is_dir() {
            return Ok(None);
        }
        let failed = |error| FileError::io(folder, error);
        let mut names = Vec::new();
        for entry in fs::read_dir(folder).map_err(failed)? {
            self.budget.check().map_err(|stop| FileError::stopped(folder, stop))?;
            let entry = entry.map_err(failed)?;
            let name = entry.file_name().into_string().map_err(|_| {
                let path = entry.path();
                FileError::invalid(&path.to_string_lossy(), "the name is not UTF-8; rename it")
            })?;
            let kind = entry.file_type().map_err(failed)?;
            // A broken link is listed, so that opening it tells of the loss.
            let leads_to_file = || fs::metadata(entry.path()).map_or(true, |facts| facts.is_file());
            if kind.is_dir() {
                names.push(name + "/");
            } else if kind.is_file() || leads_to_file() {
                names.push(name);
            }
        }
        Ok(Some(names))
    }

    fn create(&self, name: &str) -> Result<Box<dyn Draft>, FileError> {
        self.draft(name, Use::Write)
    }

    fn update(&self, name: &str) -> Result<Box<dyn Draft>, FileError> {
        self.draft(name, Use::Update)
    }
}
