//! Keeps the formats that are meant for programs from driving a terminal.

use std::io::{self, Write};

use hardnut_input::is_control;

/// Spells each control character but a line feed or a tab as JSON does, so JSON stays JSON.
///
/// Each write must be of whole characters.
pub(super) struct Shield<W>(pub(super) W);

impl<W: Write> Write for Shield<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let text = String::from_utf8_lossy(bytes);
        let is_unsafe = |character| is_control(character) && !matches!(character, '\n' | '\t');
        let mut start = 0;
        for (at, character) in text.char_indices().filter(|&(_, character)| is_unsafe(character)) {
            write!(self.0, "{}\\u{:04x}", &text[start..at], u32::from(character))?;
            start = at + character.len_utf8();
        }
        self.0.write_all(text[start..].as_bytes())?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_are_spelled_out_and_json_keeps_its_meaning() {
        let mut shield = Shield(Vec::new());
        write!(shield, "Žofia\x1b[2J\r\u{202e}\t1\n").unwrap();
        assert_eq!(shield.0, "Žofia\\u001b[2J\\u000d\\u202e\t1\n".as_bytes());

        let mut shield = Shield(Vec::new());
        serde_json::to_writer(&mut shield, "\u{9b}2J").unwrap();
        assert!(shield.0.is_ascii());
        assert_eq!(serde_json::from_slice::<String>(&shield.0).unwrap(), "\u{9b}2J");
    }
}
