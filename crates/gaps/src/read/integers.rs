//! Raw little-endian 64-bit integers, as arrays hold them in memory.

use std::io::Read;

use hardnut_input::Source;

use super::Account;
use super::accumulator::{Accumulator, Place};
use super::blocks::BLOCK_BYTES;
use super::sink::{Harvest, Outcome, Passed, Sink};
use crate::Error;
use crate::audit::CellType;
use crate::ids::{Record, Syntax};

pub(super) struct Integers {
    pub source: Source,
    pub are_signed: bool,
}

impl Integers {
    /// Errors call the position of a number, from 1, its line.
    pub(super) fn read(
        mut self,
        syntax: &Syntax,
        accumulator: &mut Accumulator,
        account: &mut Account,
    ) -> Result<(), Error> {
        let file = self.source.name().to_owned();
        let mut receiver = accumulator.receiver(syntax);
        let mut harvest = Harvest::default();
        let mut numbers = Vec::new();
        let size = self.source.store().map(|store| store.size());
        let mut bytes = Vec::with_capacity(BLOCK_BYTES);
        let mut count = 0;
        loop {
            bytes.clear();
            let outcome = self.source.by_ref().take(BLOCK_BYTES as u64).read_to_end(&mut bytes);
            outcome.map_err(|error| hardnut_input::Error::io(&file, error))?;
            let (words, []) = bytes.as_chunks() else {
                return Err(Error::in_file(&file, "its size is not a multiple of 8 bytes"));
            };
            numbers.clear();
            numbers.extend(words.iter().map(|&word| i64::from_le_bytes(word)));
            let mut passed = Passed::default();
            // The first number shows the intake its series, and it then takes the rest at once.
            while let Some(&number) = numbers.get(passed.lines as usize) {
                let text = match self.are_signed {
                    true => number.to_string(),
                    false => number.cast_unsigned().to_string(),
                };
                let id = text.as_bytes();
                let outcome = receiver.take(Record { id, ..Record::default() });
                let outcome = outcome.map(|()| Outcome::Taken);
                passed.row(outcome, &mut receiver, |cells| cells.put(0, "1", CellType::Number, id));
                passed.lines += 1;
                let rest = &numbers[passed.lines as usize..];
                passed.lines += receiver.take_numbers(rest, self.are_signed) as u64;
            }
            receiver.reap(&mut harvest);
            let share = size.map(|size| 8.0 * count as f64 / size.max(1) as f64);
            let place = Place { file: &file, line: count + 1, share };
            accumulator.add(place, &passed, &harvest, account)?;
            count += passed.lines;
            if bytes.len() < BLOCK_BYTES {
                return Ok(());
            }
        }
    }
}
