//! The files below a folder, at any depth.

use hardnut_budget::{Budget, Lease};

use crate::{Error, Files};

/// A name in a list that may be half empty, beside its text.
const BYTES_PER_NAME: u64 = 64;

/// All the files below a folder, but for those in folders whose names begin with a dot.
#[derive(Debug)]
pub struct Folder {
    /// Its own name, with a separator at the end.
    prefix: String,
    /// From the folder down, with `/` between their parts. They are sorted.
    paths: Vec<String>,
    _lease: Lease,
}

impl Folder {
    /// The folder `name`, or `None` if that is no folder. Time and memory follow its entries.
    pub fn walk(name: &str, files: &dyn Files, budget: &Budget) -> Result<Option<Self>, Error> {
        let Some(mut waiting) = files.list(name)? else { return Ok(None) };
        let prefix = format!("{}/", name.trim_end_matches('/'));
        let stopped = |stop| Error::stopped(name, stop);
        let mut lease = Lease::empty(budget);
        let mut paths = Vec::new();
        while let Some(path) = waiting.pop() {
            let Some(folder) = path.strip_suffix('/') else {
                lease.grow(BYTES_PER_NAME + path.len() as u64).map_err(stopped)?;
                paths.push(path);
                continue;
            };
            budget.check().map_err(stopped)?;
            if !Self::is_hidden(folder) {
                let entries = files.list(&format!("{prefix}{folder}"))?.unwrap_or_default();
                waiting.extend(entries.iter().map(|entry| format!("{path}{entry}")));
            }
        }
        paths.sort_unstable();
        Ok(Some(Self { prefix, paths, _lease: lease }))
    }

    /// The paths of its files, from the folder down and in the order of their bytes.
    pub fn paths(&self) -> &[String] {
        &self.paths
    }

    /// The name by which [`Files::open`] knows one of its [`paths`](Self::paths).
    pub fn full_name(&self, path: &str) -> String {
        format!("{}{path}", self.prefix)
    }

    /// Whether the last part of `path` begins with a dot.
    pub fn is_hidden(path: &str) -> bool {
        path.rsplit('/').next().is_some_and(|name| name.starts_with('.'))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::InMemory;

    #[test]
    fn a_walk_goes_below_all_folders_but_the_hidden() {
        let names = ["d/b", "d/a/x", "d/a/y/z", "d/.state/x", "d/.keep", "dd/x", "d.txt"];
        let files = names.iter().fold(InMemory::new(), |files, name| files.with(name, ""));
        for name in ["d", "d/"] {
            let folder = Folder::walk(name, &files, &Budget::new()).unwrap().unwrap();
            assert_eq!(folder.paths(), [".keep", "a/x", "a/y/z", "b"]);
            assert_eq!(folder.full_name("a/x"), "d/a/x");
        }
        for name in ["d/b", "e", ".", "/"] {
            assert!(Folder::walk(name, &files, &Budget::new()).unwrap().is_none(), "{name}");
        }
    }
}
