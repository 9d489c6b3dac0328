//! A file that gets its name only when it is whole.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use tempfile::{NamedTempFile, TempPath};

pub(super) struct Pending {
    pub(super) file: File,
    /// Where the system allows it there is none, so that even a kill leaves nothing behind.
    name: Option<TempPath>,
}

impl Pending {
    pub(super) fn beside(path: &Path) -> io::Result<Self> {
        if let Some(file) = nameless::create_in(folder_of(path)) {
            return Ok(Self { file, name: None });
        }
        // Opened here, because tempfile's own files are private to their owner.
        let create = |name: &Path| File::options().write(true).create_new(true).open(name);
        let (file, name) = under_temporary_name(path, create)?.into_parts();
        Ok(Self { file, name: Some(name) })
    }

    /// Puts it in the place of `path`, with the permissions of any file that was there.
    pub(super) fn replace(self, path: &Path) -> io::Result<()> {
        if let Ok(earlier) = fs::metadata(path) {
            self.file.set_permissions(earlier.permissions())?;
        }
        let link = |name: &Path| nameless::link(&self.file, name);
        let name = match self.name {
            Some(name) => name,
            None => under_temporary_name(path, link)?.into_temp_path(),
        };
        name.persist(path).map_err(|failure| failure.error)
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn under_temporary_name<T>(
    beside: &Path,
    make: impl FnMut(&Path) -> io::Result<T>,
) -> io::Result<NamedTempFile<T>> {
    tempfile::Builder::new().prefix(".hardnut-").suffix(".partial").make_in(folder_of(beside), make)
}

#[cfg(target_os = "linux")]
mod nameless {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};

    use super::{File, Path, io};

    pub(super) fn create_in(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = File::from(open(folder, flags, Mode::from_raw_mode(0o666)).ok()?);
        // Without /proc, the file could never be given a name.
        Path::new(&handle(&file)).exists().then_some(file)
    }

    pub(super) fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(linkat(CWD, handle(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn handle(file: &File) -> String {
        format!("/proc/self/fd/{}", file.as_raw_fd())
    }
}

#[cfg(not(target_os = "linux"))]
mod nameless {
    use super::{File, Path, io};

    pub(super) fn create_in(_: &Path) -> Option<File> {
        None
    }

    pub(super) fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
