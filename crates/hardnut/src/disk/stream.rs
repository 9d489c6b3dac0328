//! Pipes and terminals, read so that a silent writer cannot outlast the budget.

use std::fs::File;
use std::io::{self, Read, Seek};

use crate::{Budget, FileError, Source};

/// Standard input as a file, so that `< ids.txt` is read as fast as `ids.txt`.
pub(super) fn stdin() -> io::Result<File> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    handle.map(File::from)
}

/// A shell may hand over a file of which another command has read a part.
pub(super) fn is_at_start(mut file: &File) -> bool {
    file.stream_position().is_ok_and(|position| position == 0)
}

pub(super) fn interruptible(name: &str, file: File, budget: &Budget) -> Source {
    Source::from_reader(name, Interruptible { name: name.to_owned(), file, budget: budget.clone() })
}

struct Interruptible {
    name: String,
    file: File,
    budget: Budget,
}

impl Read for Interruptible {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            self.budget.check().map_err(|stop| FileError::stopped(&self.name, stop))?;
            if wait_briefly_for_input(&self.file) {
                return self.file.read(buffer);
            }
        }
    }
}

/// Whether to read now. If polling fails, the read that follows reports the true error.
#[cfg(unix)]
fn wait_briefly_for_input(file: &File) -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};

    let wait = Timespec { tv_sec: 0, tv_nsec: 50_000_000 };
    let ready = poll(&mut [PollFd::new(file, PollFlags::IN)], Some(&wait));
    !matches!(ready, Ok(0) | Err(rustix::io::Errno::INTR))
}

#[cfg(not(unix))]
fn wait_briefly_for_input(_: &File) -> bool {
    true
}
