//! Where named inputs come from and named outputs go.

use std::collections::BTreeMap;
use std::io::{self, Read, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::{Error, Source, Store};

/// Resolves the names in a request. The front end decides what a name means: a path, or an upload.
pub trait Files: Send + Sync {
    /// The content of `name`.
    fn open(&self, name: &str) -> Result<Source, Error>;

    /// Whether there is anything called `name`.
    fn exists(&self, name: &str) -> bool;

    /// Whether the file `name` holds no bytes. By default, it is opened to find out.
    fn is_empty(&self, name: &str) -> Result<bool, Error> {
        Ok(self.open(name)?.peek(1)?.is_empty())
    }

    /// The names directly in `folder`, in any order, or `None` if it is no folder. The name of a
    /// folder among them ends with `/`. Each can be opened or listed as `folder/name`.
    ///
    /// By default, there are no folders.
    fn list(&self, folder: &str) -> Result<Option<Vec<String>>, Error> {
        let _ = folder;
        Ok(None)
    }

    /// Starts to write `name`. Call it before long work, so that a bad name fails early.
    fn create(&self, name: &str) -> Result<Box<dyn Draft>, Error>;

    /// Like [`create`](Self::create), for a file that the request may also read, and continues.
    fn update(&self, name: &str) -> Result<Box<dyn Draft>, Error> {
        self.create(name)
    }
}

/// A file that is being written, with a buffer. Dropped, it leaves any earlier file as it was.
///
/// Its [`io::Error`]s carry an [`Error`] with the file's name.
pub trait Draft: Write + Send {
    /// Makes it the content of its name.
    fn commit(self: Box<Self>) -> Result<(), Error>;
}

/// [`Files`] that never touch a disk. Clones share their content.
#[derive(Clone, Debug, Default)]
pub struct InMemory(Arc<Mutex<BTreeMap<String, Store>>>);

impl InMemory {
    /// No files.
    pub fn new() -> Self {
        Self::default()
    }

    /// These files, with `name` added or replaced. The bytes are not copied.
    #[must_use]
    pub fn with(self, name: &str, bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Self {
        self.stores().insert(name.to_owned(), Store::of_bytes(bytes));
        self
    }

    /// A copy of the content of `name`.
    pub fn bytes(&self, name: &str) -> Option<Vec<u8>> {
        let mut store = self.stores().get(name)?.clone();
        let mut bytes = Vec::new();
        store.read_to_end(&mut bytes).ok().map(|_| bytes)
    }

    fn stores(&self) -> MutexGuard<'_, BTreeMap<String, Store>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Files for InMemory {
    fn open(&self, name: &str) -> Result<Source, Error> {
        match self.stores().get(name) {
            Some(store) => Ok(Source::from_store(name, store.clone())),
            None => Err(Error::invalid(name, "no file of this name was given")),
        }
    }

    fn exists(&self, name: &str) -> bool {
        self.stores().contains_key(name)
    }

    /// A folder is there if some name begins with it and a `/`.
    fn list(&self, folder: &str) -> Result<Option<Vec<String>>, Error> {
        let prefix = format!("{}/", folder.trim_end_matches('/'));
        let stores = self.stores();
        let paths =
            stores.range(prefix.clone()..).map_while(|(name, _)| name.strip_prefix(&prefix));
        let entries = paths.filter_map(|path| path.split_inclusive('/').next());
        // An empty part would lead back to this folder.
        let mut entries: Vec<String> = entries.filter(|&it| it != "/").map(String::from).collect();
        entries.dedup();
        Ok(Some(entries).filter(|entries| !entries.is_empty()))
    }

    fn create(&self, name: &str) -> Result<Box<dyn Draft>, Error> {
        Ok(Box::new(MemoryDraft { files: self.clone(), name: name.to_owned(), bytes: Vec::new() }))
    }
}

struct MemoryDraft {
    files: InMemory,
    name: String,
    /// All that has been written. `files` sees none of it until the commit.
    bytes: Vec<u8>,
}

impl Write for MemoryDraft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Draft for MemoryDraft {
    fn commit(self: Box<Self>) -> Result<(), Error> {
        self.files.stores().insert(self.name, Store::of_bytes(self.bytes));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_draft_counts_only_once_committed() {
        let files = InMemory::new().with("a", "old");
        let mut draft = files.create("a").unwrap();
        draft.write_all(b"new").unwrap();
        assert_eq!(files.bytes("a").unwrap(), b"old");
        draft.commit().unwrap();
        assert_eq!(files.bytes("a").unwrap(), b"new");
    }
}
