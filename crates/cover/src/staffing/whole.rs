//! Texts that must be gone through more than once.

use std::sync::Arc;

use hardnut_budget::{Budget, format_size};
use hardnut_input::{Error, MAX_LINE_BYTES, Source};

/// Ends an endless input even where the budget has no limit of memory.
const MAX_BYTES: usize = 1 << 30;

/// All of `source` as UTF-8, if the budget has `memory_per_byte` for each of its bytes.
pub(super) fn text(
    source: Source,
    encoding: Option<&str>,
    memory_per_byte: u64,
    budget: &Budget,
) -> Result<Arc<[u8]>, Error> {
    of_text(source.text(encoding)?, memory_per_byte, budget)
}

/// The same for a source that is UTF-8 already.
pub(super) fn of_text(
    mut source: Source,
    memory_per_byte: u64,
    budget: &Budget,
) -> Result<Arc<[u8]>, Error> {
    let mut text = Vec::new();
    let mut block = vec![0; 32 << 10];
    // The bytes of the last blocks in a run that had nothing to end a number, a string or a tag.
    // Counting whole blocks is exact enough for a limit of many megabytes.
    let mut word_bytes = 0;
    loop {
        let count = source.read_some(&mut block)?;
        if count == 0 {
            return Ok(text.into());
        }
        let has_break = block[..count].iter().any(|byte| b" \t\r\n\",<".contains(byte));
        word_bytes = if has_break { 0 } else { word_bytes + count };
        if word_bytes > MAX_LINE_BYTES {
            let limit = format_size(MAX_LINE_BYTES as u64);
            return Err(source.invalid(format!("a value is longer than the limit of {limit}")));
        }
        text.extend_from_slice(&block[..count]);
        if text.len() > MAX_BYTES {
            let limit = format_size(MAX_BYTES as u64);
            return Err(source.invalid(format!("the text is larger than the limit of {limit}")));
        }
        let within = budget.check().and(budget.check_memory(text.len() as u64 * memory_per_byte));
        within.map_err(|stop| Error::stopped(source.name(), stop))?;
    }
}
