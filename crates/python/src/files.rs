//! Names that stand for Python objects; every other name is a path.

use std::collections::HashMap;
use std::io::{self, Cursor, Read};

use hardnut::{Budget, Disk, Draft, FileError, Files, InMemory, Output, Source};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::pins::Pins;

#[derive(FromPyObject)]
pub(crate) enum Content {
    Bytes(PyBackedBytes),
    /// Each `iter()` of it starts again, and yields `bytes`. An array is never copied whole.
    Blocks(Py<PyAny>),
}

pub(crate) struct ObjectsThenDisk {
    memory: InMemory,
    streams: HashMap<String, Py<PyAny>>,
    /// Outputs that go back to Python, not to the disk.
    kept: Vec<String>,
    disk: Disk,
    pins: Pins,
}

impl ObjectsThenDisk {
    pub(crate) fn new(
        inputs: HashMap<String, Content>,
        kept: Vec<String>,
        pins: Pins,
        budget: &Budget,
    ) -> Self {
        let mut memory = InMemory::new();
        let mut streams = HashMap::new();
        for (name, content) in inputs {
            match content {
                Content::Bytes(bytes) => memory = memory.with(&name, bytes),
                Content::Blocks(blocks) => drop(streams.insert(name, blocks)),
            }
        }
        Self { memory, streams, kept, disk: Disk::for_one_request(budget), pins }
    }

    pub(crate) fn output(&self, name: &str) -> Result<Output, FileError> {
        self.disk.output(name)
    }

    fn is_kept(&self, name: &str) -> bool {
        self.kept.iter().any(|kept| kept == name)
    }

    pub(crate) fn kept_outputs(&self) -> HashMap<String, Vec<u8>> {
        self.kept.iter().filter_map(|name| Some((name.clone(), self.memory.bytes(name)?))).collect()
    }
}

impl Files for ObjectsThenDisk {
    fn open(&self, name: &str) -> Result<Source, FileError> {
        if let Some(blocks) = self.streams.get(name) {
            let iterator = Python::attach(|py| blocks.bind(py).try_iter().map(Bound::unbind))
                .map_err(|error| FileError::io(name, io::Error::other(error)))?;
            let blocks = Blocks {
                name: name.to_owned(),
                iterator,
                block: None,
                checksum: crc32fast::Hasher::new(),
                pins: self.pins.clone(),
            };
            Ok(Source::from_reader(name, blocks))
        } else if self.memory.exists(name) {
            self.memory.open(name)
        } else {
            self.pins.file(name, || self.disk.open(name))
        }
    }

    fn exists(&self, name: &str) -> bool {
        self.streams.contains_key(name) || self.memory.exists(name) || self.disk.exists(name)
    }

    fn is_empty(&self, name: &str) -> Result<bool, FileError> {
        // Only a file in a folder, or one beside a database, is asked about.
        self.disk.is_empty(name)
    }

    fn list(&self, folder: &str) -> Result<Option<Vec<String>>, FileError> {
        if self.streams.contains_key(folder) || self.memory.exists(folder) {
            return Ok(None);
        }
        self.disk.list(folder)
    }

    fn create(&self, name: &str) -> Result<Box<dyn Draft>, FileError> {
        if self.is_kept(name) { self.memory.create(name) } else { self.disk.create(name) }
    }

    fn update(&self, name: &str) -> Result<Box<dyn Draft>, FileError> {
        if self.is_kept(name) { self.memory.update(name) } else { self.disk.update(name) }
    }
}

struct Blocks {
    name: String,
    iterator: Py<pyo3::types::PyIterator>,
    block: Option<Cursor<PyBackedBytes>>,
    checksum: crc32fast::Hasher,
    pins: Pins,
}

impl Blocks {
    fn next_block(&self) -> PyResult<Option<PyBackedBytes>> {
        Python::attach(|py| {
            let block = self.iterator.bind(py).clone().next().transpose()?;
            block.map(|block| Ok(block.extract()?)).transpose()
        })
    }
}

impl Read for Blocks {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = self.block.as_mut().map_or(Ok(0), |block| block.read(buffer))?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            let Some(block) = self.next_block().map_err(io::Error::other)? else {
                self.pins.stamp(&self.name, self.checksum.clone().finalize().to_string())?;
                return Ok(0);
            };
            self.checksum.update(&block);
            self.block = Some(Cursor::new(block));
        }
    }
}
