//! The cells of a row, written out for the time between reading it and showing it.
//!
//! A cell is its place among those that are shown in two bytes, its type in one, and then its
//! heading and its text. Each of those follows its length in two bytes.

use crate::Error;
use crate::ids::is_like;

/// A spreadsheet holds no more in a cell. It also keeps a long line with many ids from being copied
/// whole for each.
const MOST_BYTES_OF_A_CELL: usize = 32_000;

/// One cell of a [`Row`](super::Row).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cell {
    /// Its heading or its dotted path, or else its number from 1. The line of a log is `text`.
    pub column: String,
    /// Empty for a null. Past 32,000 bytes it is cut, and ends in `…`.
    pub text: String,
    /// How the input stores it.
    pub kind: CellType,
}

/// How an input stores a [`Cell`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CellType {
    /// It is in delimited text, which has no types.
    Unknown,
    /// As text, whatever it looks like.
    Text,
    /// As a number. Its text is a decimal with a point, perhaps with an exponent.
    Number,
    /// As a date, a time of day, or both. Its text is ISO 8601.
    Date,
    /// As true or false.
    Truth,
}

const TYPES: [CellType; 5] =
    [CellType::Unknown, CellType::Text, CellType::Number, CellType::Date, CellType::Truth];

/// Where a reader copies the cells of a row.
pub(crate) struct Transcript<'a> {
    pub(super) bytes: &'a mut Vec<u8>,
    /// The columns to keep, by folded name or by number from 1; all if there are none.
    pub(super) shown: &'a [String],
}

/// A cell as it was copied.
pub(super) struct Copied<'a> {
    /// Its place among the columns that are shown, and 0 if all are.
    pub rank: u16,
    pub kind: CellType,
    pub heading: &'a [u8],
    pub text: &'a [u8],
}

impl Transcript<'_> {
    /// Whether it keeps the cell with this `heading` in this `column`, from 0.
    #[cfg(feature = "parquet")]
    pub(crate) fn wants(&self, column: usize, heading: &str) -> bool {
        self.rank(column, heading).is_some()
    }

    fn rank(&self, column: usize, heading: &str) -> Option<u16> {
        let names_it =
            |name: &String| is_like(heading.as_bytes(), name) || name.parse() == Ok(column + 1);
        let rank = if self.shown.is_empty() { 0 } else { self.shown.iter().position(names_it)? };
        rank.try_into().ok()
    }

    pub(crate) fn put(&mut self, column: usize, heading: &str, kind: CellType, text: &[u8]) {
        let Some(rank) = self.rank(column, heading) else { return };
        self.bytes.extend(rank.to_le_bytes());
        self.bytes.push(kind as u8);
        put_text(heading.as_bytes(), self.bytes);
        put_text(text, self.bytes);
    }
}

/// Appends `text` after its length.
pub(super) fn put_text(text: &[u8], bytes: &mut Vec<u8>) {
    let (kept, mark) = match text.get(..=MOST_BYTES_OF_A_CELL) {
        // A character must not be cut in two.
        Some(most) => (&most[..most.iter().rposition(|byte| byte >> 6 != 2).unwrap_or(0)], "…"),
        None => (text, ""),
    };
    bytes.extend(((kept.len() + mark.len()) as u16).to_le_bytes());
    bytes.extend_from_slice(kept);
    bytes.extend_from_slice(mark.as_bytes());
}

/// Removes such a text from the start of `bytes`.
pub(super) fn take_text<'a>(bytes: &mut &'a [u8]) -> Result<&'a [u8], Error> {
    let length = u16::from_le_bytes(take(bytes)?);
    bytes.split_off(..usize::from(length)).ok_or(Error::Malformed)
}

pub(super) fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], Error> {
    bytes.split_off(..N).and_then(|taken| taken.try_into().ok()).ok_or(Error::Malformed)
}

/// The cells that were copied into `bytes`.
pub(super) fn cells_in(mut bytes: &[u8]) -> Result<Vec<Copied<'_>>, Error> {
    let mut cells = Vec::new();
    while !bytes.is_empty() {
        let rank = u16::from_le_bytes(take(&mut bytes)?);
        let [kind] = take(&mut bytes)?;
        let kind = *TYPES.get(usize::from(kind)).ok_or(Error::Malformed)?;
        let heading = take_text(&mut bytes)?;
        let text = take_text(&mut bytes)?;
        cells.push(Copied { rank, kind, heading, text });
    }
    Ok(cells)
}
