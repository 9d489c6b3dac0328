//! The text of a unified diff, as git and `diff -u` write it.
//!
//! The counts in a hunk's header say where it ends, so a removed line `-- x` is never taken for
//! the header of a file. Text between the files, such as a commit's message, is passed over, but
//! a hunk there is an error.

use hardnut_budget::{Budget, Meter, steps};
use hardnut_input::{Error, quoted};
use rustc_hash::FxHashSet;

use super::{FileChange, Side, Version};

/// What a diff says.
#[derive(Default)]
pub(super) struct Changes {
    pub(super) files: Vec<FileChange>,
    /// Files that it mentions without a line: binary, empty, or only moved.
    pub(super) without_lines: Vec<String>,
}

pub(super) fn parse(text: &str, file: &str, budget: &Budget) -> Result<Changes, Error> {
    if text.contains('\r') && !text.contains('\n') {
        return Err(Error::invalid(file, "the lines end with CR alone; save it with LF or CRLF"));
    }
    let mut parser = Parser { lines: text.lines(), number: 0, file, meter: budget.meter() };
    let mut changes = Changes::default();
    let mut seen = FxHashSet::default();
    // The last `diff --git`, until the `---` of its file.
    let mut git_header: Option<GitHeader<'_>> = None;
    while let Some(line) = parser.next_line()? {
        if let Some(names) = line.strip_prefix("diff --git ") {
            let header = GitHeader { names, is_moved: false, is_copied: false };
            changes.without_lines.extend(git_header.replace(header).map(GitHeader::name));
        } else if let Some(old) = line.strip_prefix("--- ")
            && let Some(new) = parser.peek().and_then(|next| next.strip_prefix("+++ "))
        {
            let mut change = parser.file_header(old, new, git_header.take())?;
            for side in Side::BOTH {
                if let Some(Version { path, .. }) = change.on(side)
                    && !seen.insert((side, path.clone()))
                {
                    let cause = format!("{} is changed a second time", quoted(path));
                    return Err(parser.invalid(&format!("{cause}; give one diff of all commits")));
                }
            }
            parser.next_line()?;
            parser.hunks(&mut change)?;
            changes.files.push(change);
        } else if line.starts_with("@@ -") {
            return Err(parser.invalid("this hunk follows no header of a file, and no other hunk"));
        } else if line.starts_with("diff --cc ") || line.starts_with("diff --combined ") {
            return Err(parser.invalid("this is the diff of a merge; compare with one parent"));
        } else if let Some(header) = &mut git_header {
            header.is_moved |= line.starts_with("rename from ");
            header.is_copied |= line.starts_with("copy from ");
        } else if let Some(name) = line.strip_prefix("Only in ") {
            changes.without_lines.push(name.replacen(": ", "/", 1));
        } else if let Some(names) = line.strip_prefix("Binary files ") {
            let name = names.trim_end_matches(" differ").rsplit(" and ").next();
            changes.without_lines.extend(name.map(String::from));
        }
    }
    changes.without_lines.extend(git_header.map(GitHeader::name));
    Ok(changes)
}

struct GitHeader<'a> {
    /// `a/OLD b/NEW`
    names: &'a str,
    is_moved: bool,
    is_copied: bool,
}

impl GitHeader<'_> {
    /// Only for a message, since names with spaces cannot always be told apart here.
    fn name(self) -> String {
        self.names.rsplit(" b/").next().unwrap_or_default().to_owned()
    }
}

struct Parser<'a> {
    /// They end at LF or CRLF. To a diff, a lone CR is a character like any other.
    lines: std::str::Lines<'a>,
    /// That of the last line read.
    number: u64,
    file: &'a str,
    meter: Meter,
}

/// The lines of one side that a hunk shows.
#[derive(Clone, Copy)]
struct Range {
    first: u32,
    count: u32,
}

struct HunkLine {
    /// `None` for a line of context, which both sides have.
    only_on: Option<Side>,
    is_blank: bool,
}

impl<'a> Parser<'a> {
    fn next_line(&mut self) -> Result<Option<&'a str>, Error> {
        self.meter.spend(steps::RECORD).map_err(|stop| Error::stopped(self.file, stop))?;
        Ok(self.lines.next().inspect(|_| self.number += 1))
    }

    fn peek(&self) -> Option<&'a str> {
        self.lines.clone().next()
    }

    fn invalid(&self, cause: &str) -> Error {
        Error::invalid(self.file, cause).at_line(self.number)
    }

    fn file_header(
        &self,
        old: &str,
        new: &str,
        git: Option<GitHeader<'_>>,
    ) -> Result<FileChange, Error> {
        let read = |text| {
            let path = path_in(text).ok_or_else(|| self.invalid("a path is wrongly quoted"))?;
            Ok::<_, Error>(Some(path).filter(|path| path != "/dev/null"))
        };
        let is_moved = git.as_ref().is_some_and(|header| header.is_moved);
        let is_copied = git.is_some_and(|header| header.is_copied);
        let [old, new] = without_prefixes([read(old)?, read(new)?]);
        let version = |path| Version { path, touched: Vec::new(), blank: Vec::new() };
        // The original of a copy stays as it was.
        let old = old.filter(|_| !is_copied).map(version);
        Ok(FileChange { versions: [old, new.map(version)], is_moved })
    }

    fn hunks(&mut self, change: &mut FileChange) -> Result<(), Error> {
        if !self.peek().is_some_and(|line| line.starts_with("@@")) {
            return Err(self.invalid("no hunk follows the header of this file"));
        }
        while let Some(header) = self.peek().filter(|line| line.starts_with("@@")) {
            self.next_line()?;
            let ranges = ranges_in(header).ok_or_else(|| {
                self.invalid("expected a hunk's header, \"@@ -LINE,COUNT +LINE,COUNT @@\"")
            })?;
            let lines = self.hunk(ranges)?;
            for side in Side::BOTH {
                if let Some(version) = &mut change.versions[side as usize] {
                    mark(version, side, ranges[side as usize].first, &lines);
                }
            }
        }
        // `-- ` opens the signature of a mail, and `--- ` the next file.
        if let Some(next) = self.peek()
            && next.starts_with(['+', '-'])
            && !matches!(next.trim_end(), "--" | "---")
            && !next.starts_with("--- ")
        {
            self.next_line()?;
            return Err(self.invalid("the hunk has more lines than its header says"));
        }
        for version in change.versions.iter_mut().flatten() {
            version.touched.sort_unstable();
            version.touched.dedup();
            version.blank.sort_unstable();
        }
        Ok(())
    }

    fn hunk(&mut self, ranges: [Range; 2]) -> Result<Vec<HunkLine>, Error> {
        let mut left = ranges.map(|range| range.count);
        let mut lines = Vec::new();
        while left != [0, 0] || self.peek().is_some_and(|next| next.starts_with('\\')) {
            let text = self.next_line()?.ok_or_else(|| self.invalid("the diff is cut short"))?;
            let only_on = match text.bytes().next() {
                // "\ No newline at end of file", in any language.
                Some(b'\\') => continue,
                // An editor may have trimmed the space from a blank line.
                Some(b' ') | None => None,
                Some(b'-') => Some(Side::Old),
                Some(b'+') => Some(Side::New),
                Some(_) => {
                    return Err(self.invalid("the hunk has fewer lines than its header says"));
                }
            };
            let is_blank = text.get(1..).unwrap_or_default().trim().is_empty();
            let line = HunkLine { only_on, is_blank };
            for side in Side::BOTH.into_iter().filter(|&side| line.is_on(side)) {
                let fewer = left[side as usize].checked_sub(1);
                let cause = "the hunk's lines do not fit the counts in its header";
                left[side as usize] = fewer.ok_or_else(|| self.invalid(cause))?;
            }
            lines.push(line);
        }
        Ok(lines)
    }
}

impl HunkLine {
    fn is_on(&self, side: Side) -> bool {
        self.only_on.is_none_or(|only| only == side)
    }
}

/// Adds what a hunk touches on `side`, where it begins at line `first`.
///
/// Code that only the other side has lies between two lines of this one. It touches the nearest
/// on either hand that are not blank, since a test that comes by it runs one of them.
fn mark(version: &mut Version, side: Side, first: u32, hunk: &[HunkLine]) {
    let mut number = first;
    let mut above = first - 1;
    let mut wants_line_below = false;
    for block in hunk.chunk_by(|one, next| one.only_on.is_some() == next.only_on.is_some()) {
        let is_change = block[0].only_on.is_some();
        let own_lines = || block.iter().filter(|line| line.is_on(side));
        let has_code = block.iter().any(|line| !line.is_blank);
        if is_change && has_code && own_lines().all(|line| line.is_blank) {
            version.touched.extend(Some(above).filter(|&line| line > 0));
            wants_line_below = true;
        }
        for line in own_lines() {
            if line.is_blank {
                version.blank.push(number);
            } else {
                if is_change || wants_line_below {
                    version.touched.push(number);
                }
                wants_line_below = false;
                above = number;
            }
            number += 1;
        }
    }
    // A hunk that has context, but none after its last change, ends where the file does.
    let has_context = hunk.iter().any(|line| line.only_on.is_none());
    let ends_the_file = has_context && hunk.last().is_some_and(|line| line.only_on.is_some());
    if wants_line_below && !ends_the_file {
        version.touched.push(number);
    }
}

/// From `@@ -LINE,COUNT +LINE,COUNT @@`. Each `first` is at least 1, and `first + count` fits.
fn ranges_in(header: &str) -> Option<[Range; 2]> {
    let range = |text: &str| {
        let (start, count) = text.split_once(',').unwrap_or((text, "1"));
        let start: u32 = start.parse().ok()?;
        let count: u32 = count.parse().ok()?;
        // An empty range names the line before it.
        let first = start.checked_add(u32::from(count == 0))?;
        first.checked_add(count)?;
        (first > 0).then_some(Range { first, count })
    };
    let (ranges, _) = header.strip_prefix("@@ -")?.split_once(" @@")?;
    let (old, new) = ranges.split_once(" +")?;
    Some([range(old)?, range(new)?])
}

/// The path after `---` or `+++`, which a tab and a time may follow. An unusual one is quoted as
/// in C, with the bytes of UTF-8 in octal.
fn path_in(text: &str) -> Option<String> {
    let Some(quoted) = text.strip_prefix('"') else {
        return text.split('\t').next().map(|path| path.trim_end().to_owned());
    };
    let mut bytes = quoted.bytes();
    let mut path = Vec::new();
    loop {
        let byte = match bytes.next()? {
            b'"' => return Some(String::from_utf8_lossy(&path).into_owned()),
            b'\\' => match bytes.next()? {
                first @ b'0'..=b'3' => {
                    let digits = [first, bytes.next()?, bytes.next()?];
                    u8::from_str_radix(str::from_utf8(&digits).ok()?, 8).ok()?
                }
                itself @ (b'"' | b'\\') => itself,
                // These stand for the control characters from 7 on.
                letter => 7 + b"abtnvfr".iter().position(|&known| known == letter)? as u8,
            },
            byte => byte,
        };
        path.push(byte);
    }
}

/// Drops the first folder of both paths if it only tells the sides apart: git's `a/` and `b/`
/// or their mnemonic forms, or the two trees of `diff -r`.
fn without_prefixes(paths: [Option<String>; 2]) -> [Option<String>; 2] {
    let is_gits = |prefix: &str| matches!(prefix, "a" | "b" | "c" | "i" | "o" | "w");
    let has_prefixes = match paths.each_ref().map(|path| Some(path.as_ref()?.split_once('/'))) {
        [Some(Some((one, rest))), Some(Some((other, other_rest)))] => {
            one != other && (rest == other_rest || (is_gits(one) && is_gits(other)))
        }
        [Some(Some((prefix, _))), None] | [None, Some(Some((prefix, _)))] => is_gits(prefix),
        _ => false,
    };
    let shorten = |path: String| match path.split_once('/') {
        Some((_, rest)) if has_prefixes => rest.to_owned(),
        _ => path,
    };
    paths.map(|path| path.map(shorten))
}
