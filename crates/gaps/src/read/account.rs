//! What reading found out beside the ids: counts, columns and notes.

use hardnut_input::{Message, Setting, message, printable};

use super::selection::total_in;
use crate::Fingerprint;

/// A thousand files may each have a note, and nobody would read them all.
const MOST_NOTES: usize = 12;

/// What reading found out, beside the ids.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Account {
    /// How many ids were read.
    pub rows: u64,
    /// How many rows could not be read, and were skipped on request.
    pub skipped: u64,
    /// How many lines held no id: those that a pattern or a path passes over, and repeated headers.
    pub passed_over: u64,
    /// How many rows did not meet the conditions.
    pub filtered: u64,
    /// How many rows had an empty id, and were passed over on request.
    pub blank: u64,
    /// How many rows began with a text that was to be ignored.
    pub ignored: u64,
    /// Every file that was read, if the rows were asked for.
    pub inputs: Vec<Fingerprint>,
    /// The columns of the first table: their names, or their numbers if it has no header.
    pub columns: Vec<String>,
    /// The one among them that held the ids.
    pub column: Option<String>,
    /// What a person should know about how the inputs were read. Each note is printable.
    pub notes: Vec<String>,
    /// The notes that were made here, before their settings were spelt as flags.
    originals: Vec<Message>,
}

impl Account {
    /// The [`notes`](Self::notes), for a front end that spells settings otherwise than as flags.
    #[doc(hidden)]
    pub fn messages(&self) -> Vec<Message> {
        // A caller may have edited the notes, so they are matched by text and not by place.
        let message_of = |note: &String| {
            let original = self.originals.iter().find(|original| original.with_flags() == *note);
            original.cloned().unwrap_or_else(|| note.into())
        };
        self.notes.iter().map(message_of).collect()
    }

    /// Adds notes that must not be lost, however many there are already.
    pub(crate) fn always_note(&mut self, notes: impl IntoIterator<Item = Message>) {
        for note in notes {
            self.notes.push(note.with_flags());
            self.originals.push(note);
        }
    }

    /// Adds a note, unless it is there already or there are too many.
    pub(crate) fn note(&mut self, note: Message) {
        if self.notes.len() < MOST_NOTES && !self.notes.contains(&note.with_flags()) {
            self.always_note([note]);
        }
    }

    /// The same for each of the `notes` on `file`.
    pub(crate) fn note_on(&mut self, file: &str, notes: impl IntoIterator<Item: Into<Message>>) {
        for note in notes {
            self.note(message!(printable(file), ": ", note));
        }
    }

    /// Removes all the notes, and returns them.
    pub(crate) fn take_notes(&mut self) -> Vec<Message> {
        debug_assert_eq!(self.notes.len(), self.originals.len());
        self.notes.clear();
        std::mem::take(&mut self.originals)
    }

    /// A sum under the ids would pass for one of them. But it may be a customer called Total.
    pub(super) fn note_total(&mut self, file: &str, first_cell_of_last_row: &str) {
        let is_read =
            self.skipped == 0 && self.ignored == 0 && self.filtered == 0 && self.blank == 0;
        if let Some(word) = total_in(first_cell_of_last_row).filter(|_| is_read) {
            let advice = Setting::text("ignore_row", word);
            let note =
                message!("the last row was read like the others; if it is a total, add ", advice);
            self.note_on(file, [note]);
        }
    }
}
