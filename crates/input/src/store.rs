use std::fmt;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::Arc;

/// Bytes that can be read at any offset, by several threads at once: a regular file or a buffer.
///
/// Each clone has its own position for [`Read`] and [`Seek`].
#[derive(Clone)]
pub struct Store {
    bytes: Bytes,
    /// The length when it was opened. A file may since have grown or shrunk, and is read as it is.
    size: u64,
    /// Of this clone. It may lie past the end, where a read yields nothing.
    position: u64,
}

#[derive(Clone)]
enum Bytes {
    // Never mapped: a file truncated under a mapping kills the process.
    File(Arc<File>),
    Memory(Arc<dyn AsRef<[u8]> + Send + Sync>),
}

impl Store {
    pub(crate) fn of_file(file: File, size: u64) -> Self {
        Self { bytes: Bytes::File(Arc::new(file)), size, position: 0 }
    }

    /// A store of bytes that are in memory already. They are not copied.
    pub fn of_bytes(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Self {
        let size = bytes.as_ref().len() as u64;
        Self { bytes: Bytes::Memory(Arc::new(bytes)), size, position: 0 }
    }

    /// The number of bytes when it was opened.
    pub fn size(&self) -> u64 {
        self.size
    }

    /// Fills `buffer` from `offset`, and returns how much it filled: less only at the end.
    pub fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        let mut filled = 0;
        while filled < buffer.len() {
            match self.read_some(offset + filled as u64, &mut buffer[filled..]) {
                Ok(0) => break,
                Ok(count) => filled += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(filled)
    }

    fn read_some(&self, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        match &self.bytes {
            #[cfg(unix)]
            Bytes::File(file) => std::os::unix::fs::FileExt::read_at(&**file, buffer, offset),
            #[cfg(windows)]
            Bytes::File(file) => std::os::windows::fs::FileExt::seek_read(&**file, buffer, offset),
            #[cfg(not(any(unix, windows)))]
            Bytes::File(file) => {
                // Nothing else can move the file's position, as there is only one thread here.
                (&**file).seek(SeekFrom::Start(offset))?;
                (&**file).read(buffer)
            }
            Bytes::Memory(bytes) => {
                (&(**bytes).as_ref()[offset.min(self.size) as usize..]).read(buffer)
            }
        }
    }
}

impl fmt::Debug for Store {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Store")
            .field("size", &self.size)
            .field("position", &self.position)
            .finish_non_exhaustive()
    }
}

impl Read for Store {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.read_some(self.position, buffer)?;
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for Store {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::End(offset) => self.size.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
