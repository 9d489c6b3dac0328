//! Which rows are read at all: `Status=Posted`.

use crate::Error;

/// What is asked of one column. Values match whatever their case and outer spaces.
#[derive(Clone, Debug)]
pub(crate) struct Condition {
    pub column: String,
    /// If there are any, the cell must be one of them.
    wanted: Vec<String>,
    unwanted: Vec<String>,
}

impl Condition {
    /// One for each column in `texts`, which are `COLUMN=VALUE` or `COLUMN!=VALUE`.
    pub(crate) fn of(texts: &[String]) -> Result<Vec<Self>, Error> {
        let mut conditions: Vec<Self> = Vec::new();
        for text in texts {
            let malformed = || Error::option("where", text, "write COLUMN=VALUE, or COLUMN!=VALUE");
            let (name, value) = text.split_once('=').ok_or_else(malformed)?;
            let is_negated = name.ends_with('!');
            let column = name.strip_suffix('!').unwrap_or(name).trim();
            // `Amount>=5` and `Type==INV` would else ask for a column or a value that nobody has.
            if column.is_empty() || column.ends_with(['<', '>']) || value.starts_with('=') {
                return Err(malformed());
            }
            let known = conditions.iter().position(|it| folded(&it.column) == folded(column));
            let index = known.unwrap_or_else(|| {
                let column = column.to_owned();
                conditions.push(Self { column, wanted: Vec::new(), unwanted: Vec::new() });
                conditions.len() - 1
            });
            let Self { wanted, unwanted, .. } = &mut conditions[index];
            if is_negated { unwanted } else { wanted }.push(folded(value));
        }
        Ok(conditions)
    }

    #[inline]
    pub(crate) fn holds_for(&self, cell: &[u8]) -> bool {
        let is_among = |values: &[String]| values.iter().any(|value| is_like(cell, value));
        (self.wanted.is_empty() || is_among(&self.wanted)) && !is_among(&self.unwanted)
    }
}

/// Without outer spaces, and in lower case.
pub(crate) fn folded(text: &str) -> String {
    text.trim().to_lowercase()
}

/// Whether `cell` would be this `text` once it is [`folded`].
#[inline]
pub(crate) fn is_like(cell: &[u8], text: &str) -> bool {
    match cell.is_ascii() {
        true => cell.trim_ascii().eq_ignore_ascii_case(text.as_bytes()),
        false => folded(&String::from_utf8_lossy(cell)) == text,
    }
}
