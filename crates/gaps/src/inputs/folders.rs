//! A folder as an input: for the rows of its files, or for their names.

use hardnut_budget::Budget;
use hardnut_input::table::{CellKind, FrameWriter};
use hardnut_input::{Files, Folder, Message, Setting, message, quoted};

use crate::error::list;
use crate::read::{Account, Keys};
use crate::spill::{Scratch, Spool, Spooled};
use crate::{Error, Reading};

/// A note names no more files than this.
const MOST_NAMED: usize = 5;
/// A longer list of names goes to a temporary file.
const BYTES_IN_MEMORY: usize = 1 << 20;

/// Some files for a note, and how many there are.
#[derive(Default)]
struct Examples {
    names: Vec<String>,
    count: u64,
}

impl Examples {
    fn add(&mut self, name: &str) {
        self.names.extend((self.names.len() < MOST_NAMED).then(|| name.to_owned()));
        self.count += 1;
    }

    /// Says that these files are `what`, if there are any.
    fn note(&self, folder: &str, what: &str, account: &mut Account) {
        let more = match self.count - self.names.len() as u64 {
            0 => String::new(),
            more => format!(" and {more} more"),
        };
        let note = format!("{what}: {}{more}", list(&self.names, ", "));
        account.note_on(folder, (self.count > 0).then_some(note));
    }
}

/// The files that `name` stands for, in the order in which they are read, for a caller that shares
/// them out. `account` gets a note of those that are passed over.
pub fn files_of(
    name: &str,
    files: &dyn Files,
    account: &mut Account,
    budget: &Budget,
) -> Result<Vec<String>, Error> {
    let Some(folder) = Folder::walk(name, files, budget)? else {
        return Ok(vec![name.to_owned()]);
    };
    // Hive and Spark keep their own records under such names, as in `_SUCCESS`.
    let is_record = |part: &str| part.starts_with('_') && !part.contains('=');
    let mut records = Examples::default();
    let mut data = Vec::new();
    for path in folder.paths().iter().filter(|path| !Folder::is_hidden(path)) {
        if path.starts_with("_delta_log/") {
            let cause = "this is a Delta table, whose folder also holds files that were replaced; \
                         export it, or name its current files";
            return Err(Error::in_file(name, cause));
        } else if path.split('/').any(is_record) {
            records.add(path);
        } else {
            data.push(folder.full_name(path));
        }
    }
    records.note(name, "passed over, since their names begin with _", account);
    if data.is_empty() {
        return Err(Error::in_file(name, "the folder holds no files to read"));
    }
    Ok(data)
}

/// The same, with a note if they lie under Hive keys that the `reading` makes nothing of.
pub(crate) fn data_files(
    name: &str,
    files: &dyn Files,
    reading: &Reading,
    account: &mut Account,
    scratch: &Scratch,
) -> Result<Vec<String>, Error> {
    let data = files_of(name, files, account, scratch.budget())?;
    let keys = Keys::in_path(&data[0][name.len()..]);
    let by: Vec<Setting> = keys.iter().map(|(key, _)| Setting::text("by", key)).collect();
    if reading.by.is_empty() && !by.is_empty() {
        let by = Message::together(by);
        let note = message!("all its folders are read as one; ", by, " checks each on its own");
        account.note_on(name, [note]);
    }
    Ok(data)
}

/// The paths of the files below `folder`: as a data frame, or for a pattern as lines. A path holds
/// the folders between, so that the frames of two shots are two series.
pub(super) fn names(
    folder: &str,
    is_for_pattern: bool,
    files: &dyn Files,
    account: &mut Account,
    scratch: &Scratch,
) -> Result<Spooled, Error> {
    let Some(listing) = Folder::walk(folder, files, scratch.budget())? else {
        return Err(Error::option("names", folder, "there is no such folder"));
    };
    let mut spool = Spool::new(scratch, BYTES_IN_MEMORY);
    if !is_for_pattern {
        FrameWriter(&mut spool.buffer).header(["name"]);
    }
    let mut empty = Examples::default();
    let mut without_digits = Examples::default();
    for path in listing.paths().iter().filter(|path| !Folder::is_hidden(path)) {
        scratch.budget().check()?;
        let own_name = path.rsplit('/').next().unwrap_or(path);
        if path.contains(['\n', '\r']) {
            let cause = format!("the name {} holds a line break; rename it", quoted(path));
            return Err(Error::in_file(folder, cause));
        } else if is_for_pattern {
            spool.buffer.extend(path.bytes().chain([b'\n']));
        } else if own_name.contains(|it: char| it.is_ascii_digit()) || is_hexadecimal(own_name) {
            let mut frame = FrameWriter(&mut spool.buffer);
            frame.cell(CellKind::Text, path);
            frame.end_row();
        } else {
            without_digits.add(path);
            continue;
        }
        if files.is_empty(&listing.full_name(path))? {
            empty.add(path);
        }
        spool.flush_if_full()?;
    }
    without_digits.note(folder, "passed over, since their names have no digits", account);
    empty.note(folder, "counted as present, but empty", account);
    spool.finish()
}

/// Whether the stem of a name, such as `ff.bin`, may be a number all the same.
fn is_hexadecimal(name: &str) -> bool {
    name.split('.').next().is_some_and(|stem| stem.bytes().all(|byte| byte.is_ascii_hexdigit()))
}
