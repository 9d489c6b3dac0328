//! Records of any length, sorted by series and value within the memory cap: an external merge sort.
//!
//! It is stable, so the rows of one id stay in the order of the input. All the sorted runs of one
//! pass share a file. Numbers are little-endian:
//!
//! ```text
//! 2 bytes    the length of the series' name
//! 4 bytes    the length of the payload
//! 16 bytes   the value
//! the name, and then the payload
//! ```

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;
use std::ops::Range;

use super::{Scratch, Spool, Spooled};
use crate::Error;
use crate::ids::{Names, natural_order};
use crate::tally::key::{KEY_BITS, MOST_SERIES, key, ranked, series_of, value_of};

const HEADER_BYTES: usize = 2 + 4 + 16;
/// Offsets within a run then fit beside a key, and a stop is noticed after one short sort.
const MOST_BYTES_OF_A_RUN: u64 = 64 << 20;
const LEAST_BYTES_OF_A_RUN: u64 = 256 << 10;
const OFFSET_BITS: u32 = u128::BITS - KEY_BITS;
/// A merge has a buffer for each of so many runs.
const FAN_IN: usize = 64;
const BUFFER_BYTES: usize = 32 << 10;
/// Fewer records than this need no file.
const BYTES_IN_MEMORY: usize = 256 << 10;

pub(crate) struct Sorter {
    most_bytes: u64,
    /// Of the records that are not in a run yet.
    names: Names,
    /// Each after its length in four bytes.
    payloads: Vec<u8>,
    /// The key of each record, and below it the offset of its payload.
    keys: Vec<u128>,
    file: Spool,
    runs: Vec<Range<u64>>,
}

pub(crate) struct Record<'a> {
    pub name: &'a [u8],
    pub value: i128,
    pub payload: &'a [u8],
    /// The offset of the record after it.
    pub next: u64,
}

/// A reader of sorted records, which can start at any of them.
#[derive(Clone)]
pub(crate) struct Records {
    bytes: Spooled,
    /// A copy of the file from `buffer_offset` on.
    buffer: Vec<u8>,
    buffer_offset: u64,
}

impl Sorter {
    /// It holds about `memory` bytes at most.
    pub(crate) fn new(scratch: &Scratch, memory: u64) -> Self {
        let most_bytes = memory.clamp(LEAST_BYTES_OF_A_RUN, MOST_BYTES_OF_A_RUN);
        let (names, payloads, keys, runs) = Default::default();
        Self { most_bytes, names, payloads, keys, file: Spool::new(scratch, BYTES_IN_MEMORY), runs }
    }

    /// Adds a record whose payload is these `parts` together.
    pub(crate) fn add(&mut self, name: &[u8], value: i128, parts: &[&[u8]]) -> Result<(), Error> {
        let key = key(self.names.index_of(name), value);
        self.keys.push((key as u128) << OFFSET_BITS | self.payloads.len() as u128);
        let length: usize = parts.iter().map(|part| part.len()).sum();
        self.payloads.extend((length as u32).to_le_bytes());
        parts.iter().for_each(|part| self.payloads.extend_from_slice(part));
        let bytes = self.names.bytes() + (self.payloads.len() + size_of_val(&self.keys[..])) as u64;
        if bytes > self.most_bytes { self.write_run() } else { Ok(()) }
    }

    fn write_run(&mut self) -> Result<(), Error> {
        debug_assert!(self.names.len() < MOST_SERIES);
        let (order, ranks) = self.names.in_natural_order();
        let offset_of = |entry: u128| entry & ((1 << OFFSET_BITS) - 1);
        let key_of = |entry: u128| (entry >> OFFSET_BITS) as i128;
        for entry in &mut self.keys {
            *entry = (ranked(key_of(*entry), &ranks) as u128) << OFFSET_BITS | offset_of(*entry);
        }
        self.keys.sort_unstable();
        let start = self.file.position();
        for &entry in &self.keys {
            let name = self.names.get(order[series_of(key_of(entry)) as usize]);
            let stored = &self.payloads[offset_of(entry) as usize..];
            let (length, rest) = stored.split_first_chunk().ok_or(Error::Malformed)?;
            let payload = &rest[..u32::from_le_bytes(*length) as usize];
            put(name, value_of(key_of(entry)), payload, &mut self.file)?;
        }
        self.runs.push(start..self.file.position());
        self.names.clear();
        self.payloads.clear();
        self.keys.clear();
        Ok(())
    }

    /// All the records, in O(n log n) time.
    pub(crate) fn finish(mut self) -> Result<Records, Error> {
        self.write_run()?;
        drop((self.names, self.payloads, self.keys));
        let mut runs = self.runs;
        let mut records = Records::of(self.file.finish()?);
        while runs.len() > 1 {
            let mut file = Spool::new(&records.bytes.scratch, BYTES_IN_MEMORY);
            let merged = runs.chunks(FAN_IN).map(|runs| merge(&records, runs, &mut file));
            runs = merged.collect::<Result<_, _>>()?;
            records = Records::of(file.finish()?);
        }
        Ok(records)
    }
}

fn put(name: &[u8], value: i128, payload: &[u8], file: &mut Spool) -> Result<(), Error> {
    file.buffer.extend((name.len() as u16).to_le_bytes());
    file.buffer.extend((payload.len() as u32).to_le_bytes());
    file.buffer.extend(value.to_le_bytes());
    file.buffer.extend_from_slice(name);
    file.buffer.extend_from_slice(payload);
    file.flush_if_full()
}

/// The first record that is left of one run. The least is the greatest, for the heap.
#[derive(PartialEq, Eq)]
struct Head {
    name: Vec<u8>,
    value: i128,
    offset: u64,
    run: usize,
}

impl Ord for Head {
    fn cmp(&self, other: &Self) -> Ordering {
        let by_name = match self.name == other.name {
            true => Ordering::Equal,
            false => natural_order(&other.name, &self.name),
        };
        by_name.then((other.value, other.offset).cmp(&(self.value, self.offset)))
    }
}

impl PartialOrd for Head {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Appends the records of these `runs` to `file` as one, and returns its place.
fn merge(records: &Records, runs: &[Range<u64>], file: &mut Spool) -> Result<Range<u64>, Error> {
    let start = file.position();
    let mut readers = vec![records.clone(); runs.len()];
    let mut heads = BinaryHeap::new();
    for (run, place) in runs.iter().enumerate().filter(|(_, place)| !place.is_empty()) {
        let Record { name, value, .. } = readers[run].at(place.start)?.ok_or(Error::Malformed)?;
        heads.push(Head { name: name.to_vec(), value, offset: place.start, run });
    }
    while let Some(mut head) = heads.peek_mut() {
        let reader = &mut readers[head.run];
        let record = reader.at(head.offset)?.ok_or(Error::Malformed)?;
        put(record.name, record.value, record.payload, file)?;
        let offset = record.next;
        match reader.at(offset)?.filter(|_| offset < runs[head.run].end) {
            Some(next) => {
                next.name.clone_into(&mut head.name);
                head.value = next.value;
                head.offset = offset;
            }
            None => drop(PeekMut::pop(head)),
        }
    }
    Ok(start..file.position())
}

impl Records {
    fn of(bytes: Spooled) -> Self {
        Self { bytes, buffer: Vec::new(), buffer_offset: 0 }
    }

    /// The record at `offset`, of which the first is 0; `None` after the last.
    #[inline]
    pub(crate) fn at(&mut self, offset: u64) -> Result<Option<Record<'_>>, Error> {
        if offset >= self.bytes.size() {
            return Ok(None);
        }
        let header = self.take(offset, HEADER_BYTES)?;
        let &[n1, n2, p1, p2, p3, p4, ref value @ ..] = header else {
            return Err(Error::Malformed);
        };
        let name_length = usize::from(u16::from_le_bytes([n1, n2]));
        let length = HEADER_BYTES + name_length + u32::from_le_bytes([p1, p2, p3, p4]) as usize;
        let value = i128::from_le_bytes(value.try_into().map_err(|_| Error::Malformed)?);
        let (name, payload) = self.take(offset, length)?[HEADER_BYTES..].split_at(name_length);
        Ok(Some(Record { name, value, payload, next: offset + length as u64 }))
    }

    #[inline]
    fn take(&mut self, offset: u64, length: usize) -> Result<&[u8], Error> {
        let buffer_end = self.buffer_offset + self.buffer.len() as u64;
        if offset < self.buffer_offset || offset + length as u64 > buffer_end {
            self.bytes.read(offset, length.max(BUFFER_BYTES), &mut self.buffer)?;
            self.buffer_offset = offset;
        }
        let start = (offset - self.buffer_offset) as usize;
        self.buffer.get(start..start + length).ok_or(Error::Malformed)
    }
}

#[cfg(test)]
mod tests {
    use hardnut_budget::Budget;

    use super::*;

    #[test]
    fn it_agrees_with_a_stable_sort_over_two_passes_of_merging() {
        let mut random = fastrand::Rng::with_seed(1);
        for count in [0, 1, 300, 40_000u32] {
            let mut sorter = Sorter::new(&Scratch::new(&Budget::new()), 0);
            let mut plain = Vec::new();
            for arrival in 0..count {
                let series = random.u32(..30);
                let value = random.i128(-20..20) << random.choice([0, 60]).unwrap();
                let padding =
                    vec![7; if arrival % 1000 == 0 { 70_000 } else { random.usize(..900) }];
                let parts = [&arrival.to_le_bytes()[..], &padding];
                sorter.add(series.to_string().as_bytes(), value, &parts).unwrap();
                plain.push((series, value, parts.concat()));
            }
            assert_eq!(sorter.runs.len() > FAN_IN, count == 40_000);
            plain.sort_by_key(|&(series, value, _)| (series, value));
            let mut records = sorter.finish().unwrap();
            let mut offset = 0;
            for (series, value, payload) in plain {
                let record = records.at(offset).unwrap().unwrap();
                assert_eq!((record.name, record.value), (series.to_string().as_bytes(), value));
                assert!(record.payload == payload);
                offset = record.next;
            }
            assert!(records.at(offset).unwrap().is_none());
        }
    }
}
