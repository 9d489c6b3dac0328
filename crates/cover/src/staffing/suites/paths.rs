//! When two tools mean the same source file, though each names it from another folder.

use rustc_hash::FxHashMap;

/// A report may come from another system than the one that reads it.
pub(super) const SEPARATORS: [char; 2] = ['/', '\\'];

/// How surely two paths name one file. The surer is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likeness {
    /// They end in this many equal parts, two or more, and then differ: `src/shop/cart.py` and
    /// `site-packages/shop/cart.py`.
    Ending(usize),
    /// One has this many parts, and is the end of the other.
    Within(usize),
    Equal,
}

/// `None` if they are of different files.
pub(super) fn likeness(one: &str, other: &str) -> Option<Likeness> {
    let mut ones = parts_from_the_end(one);
    let mut others = parts_from_the_end(other);
    let mut shared = 0;
    loop {
        match (ones.next(), others.next()) {
            (Some(one), Some(other)) if one == other => shared += 1,
            _ if shared == 0 => return None,
            (None, None) => return Some(Likeness::Equal),
            (None, _) | (_, None) => return Some(Likeness::Within(shared)),
            _ => return (shared > 1).then_some(Likeness::Ending(shared)),
        }
    }
}

pub(super) fn file_name(path: &str) -> &str {
    parts_from_the_end(path).next().unwrap_or_default()
}

fn parts_from_the_end(path: &str) -> impl Iterator<Item = &str> {
    path.rsplit(SEPARATORS).filter(|part| !matches!(*part, "" | "." | ".."))
}

/// Paths, to be found by their endings.
pub(super) struct PathIndex<'a> {
    /// Each path with its number, under the name of its file.
    by_name: FxHashMap<&'a str, Vec<(usize, &'a str)>>,
}

impl<'a> PathIndex<'a> {
    pub(super) fn new(paths: impl IntoIterator<Item = &'a str>) -> Self {
        let mut by_name: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (number, path) in paths.into_iter().enumerate() {
            by_name.entry(file_name(path)).or_default().push((number, path));
        }
        Self { by_name }
    }

    /// The numbers of the paths that are most like `path`, and how like. Time is linear in the
    /// paths that have its file name.
    pub(super) fn most_like(&self, path: &str) -> Option<(Likeness, Vec<usize>)> {
        let namesakes = self.by_name.get(file_name(path))?;
        let best = namesakes.iter().filter_map(|&(_, other)| likeness(path, other)).max()?;
        let rivals = namesakes.iter().filter(|&&(_, other)| likeness(path, other) == Some(best));
        Some((best, rivals.map(|&(number, _)| number).collect()))
    }
}
