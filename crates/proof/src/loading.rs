//! Parsing the parts of a certificate, which for a large one is much of the work.

use std::io::{self, BufReader, Read};

use serde::de::DeserializeOwned;

use crate::{Rejection, Watch};

/// Parses the JSON `text` of the `part` of this name, and lets `watch` end a long parse.
pub(crate) fn parse<T: DeserializeOwned>(
    part: &'static str,
    text: &str,
    watch: &mut Watch<'_>,
) -> Result<T, Rejection> {
    let reader = BufReader::new(Watched { unread: text.as_bytes(), watch });
    serde_json::from_reader(reader).map_err(|cause| match cause.is_io() {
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
    fn a_large_part_is_parsed_whole_and_can_be_stopped() {
        let text = format!("[{}7]", "1234567,".repeat(1 << 20));
        let numbers: Vec<u32> = parse("proof", &text, &mut Watch::none()).unwrap();
        assert_eq!((numbers.len(), numbers.last()), ((1 << 20) + 1, Some(&7)));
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
