//! Parsing the parts of a certificate, which for a large one is much of the work.

use std::io::{self, BufReader, Read};

use serde::de::DeserializeOwned;

use crate::{Rejection, Watch};

/// A part up to this size is parsed in one go, which is faster and takes a tenth of a second.
const QUICK_BYTES: usize = 8 << 20;

/// Parses the JSON `text` of the `part` of this name, and lets `watch` end a long parse.
pub(crate) fn parse<T: DeserializeOwned>(
    part: &'static str,
    text: &str,
    watch: &mut Watch<'_>,
) -> Result<T, Rejection> {
    watch.spend(text.len() as u64)?;
    let parsed = if text.len() <= QUICK_BYTES {
        serde_json::from_str(text)
    } else {
        serde_json::from_reader(BufReader::new(Watched { unread: text.as_bytes(), watch }))
    };
    parsed.map_err(|cause| match cause.is_io() {
        true => Rejection::Stopped,
        false => Rejection::Malformed { part, cause },
    })
}

/// Its only error is that the watcher has ended the check.
struct Watched<'a, 'w> {
    unread: &'a [u8],
    watch: &'a mut Watch<'w>,
}

impl Read for Watched<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.watch.spend(buffer.len() as u64).map_err(io::Error::other)?;
        self.unread.read(buffer)
    }
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use super::*;

    #[test]
    fn a_large_part_is_parsed_like_a_small_one_and_can_be_stopped() {
        let text = format!("[{}7]", "1234567,".repeat(QUICK_BYTES / 8));
        let numbers: Vec<u32> = parse("proof", &text, &mut Watch::none()).unwrap();
        assert_eq!((numbers.len(), numbers.last()), (QUICK_BYTES / 8 + 1, Some(&7)));
        let malformed = parse::<Vec<u8>>("proof", &text, &mut Watch::none());
        assert!(matches!(malformed, Err(Rejection::Malformed { part: "proof", .. })));

        let mut reports = 0;
        let mut impatient = Watch::new(|_| {
            reports += 1;
            if reports < 3 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        let stopped = parse::<Vec<u32>>("proof", &text, &mut impatient);
        assert!(matches!(stopped, Err(Rejection::Stopped)));
    }
}
