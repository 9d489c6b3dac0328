//! Text read by a pool of workers. They parse at once, but their blocks are committed in order, so
//! line numbers, errors and the order of arrival are those of a single reader.
//!
//! No worker waits for its turn. One that is early parks its block and takes another, and whoever
//! parses the block before commits both.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;

use hardnut_input::{MAX_LINE_BYTES, Source};

use super::Account;
use super::accumulator::{Accumulator, Helper, Place};
use super::blocks::{BLOCK_BYTES, Block, Blocks};
use super::delimited::STRAY_QUOTE;
use super::extractor::Extractor;
use super::sink::{Harvest, Passed, Receiver, Unfinished};
use super::threads::{lock, on_threads};
use crate::Error;
use crate::ids::{Fault, Syntax};

pub(super) struct Text {
    pub source: Source,
    pub extractor: Extractor,
    /// The number of the line at which `source` stands.
    pub line: u64,
    /// The bytes that are left in it, if that is known.
    pub size: Option<u64>,
}

/// A block on its way from the source to the counts. Its memory serves again for another.
#[derive(Default)]
struct Parsed {
    block: Block,
    passed: Passed,
    harvest: Harvest,
}

/// What the workers share. None holds both locks.
///
/// Blocks are numbered as they are taken, and a worker waits only once it has parked its block. So
/// the lowest one that is not committed is always with a worker that is busy: there is no deadlock.
struct WorkerPool<'a> {
    syntax: &'a Syntax,
    blocks: Mutex<Blocks>,
    committer: Mutex<Committer<'a>>,
    /// A worker that has parked a block takes another only while fewer than this many are parked.
    most_parked: usize,
    /// Signalled whenever parked blocks are committed, or `is_closed` changes.
    turn_passed: Condvar,
}

/// The part of the work that needs the blocks in order.
struct Committer<'a> {
    file: &'a str,
    accumulator: &'a mut Accumulator,
    account: &'a mut Account,
    /// The block whose turn it is. All before it have been committed, or have failed.
    next_block: u64,
    /// Later blocks, by number.
    parked: BTreeMap<u64, Parsed>,
    spare: Vec<Parsed>,
    /// The number of the line on which `open_row` starts, or else that block.
    line: u64,
    /// How many bytes have been committed, out of `size`.
    bytes: u64,
    size: Option<u64>,
    /// The start of a row with a quoted cell that the last block left open.
    open_row: Vec<u8>,
    /// The first cell of the last line so far.
    label: String,
    /// The first error in the order of the input.
    failure: Option<Error>,
    /// Whether a failure or a panic has ended the work. No block is committed after that.
    is_closed: bool,
}

impl Text {
    pub(super) fn read(
        self,
        syntax: &Syntax,
        accumulator: &mut Accumulator,
        account: &mut Account,
    ) -> Result<(), Error> {
        let Self { source, extractor, line, size } = self;
        let mut helpers = accumulator.lend(size.map_or(u64::MAX, |size| size / BLOCK_BYTES as u64));
        let file = &source.name().to_owned();
        let pool = WorkerPool {
            syntax,
            blocks: Mutex::new(Blocks::new(source)),
            // Where memory is too short for helpers, each worker keeps to one block.
            most_parked: if helpers.iter().any(Helper::has_room) { 2 * helpers.len() } else { 0 },
            committer: Mutex::new(Committer::new(file, line, size, accumulator, account)),
            turn_passed: Condvar::new(),
        };
        on_threads(&mut helpers, |helper| pool.work(extractor.clone(), helper));
        let mut committer = pool.committer.into_inner().unwrap_or_else(PoisonError::into_inner);
        committer.accumulator.take_back(helpers);
        committer.account.note_on(file, lock(&pool.blocks).source().notes());
        if matches!(extractor, Extractor::Delimited(..)) {
            committer.account.note_total(file, &committer.label);
        }
        match committer.failure.take() {
            Some(failure) => Err(failure),
            None if committer.open_row.is_empty() => Ok(()),
            None => Err(Error::on_line(file, committer.line, STRAY_QUOTE)),
        }
    }
}

impl WorkerPool<'_> {
    fn work(&self, mut extractor: Extractor, helper: &mut Helper) {
        let _guard = CloseOnPanic(self);
        let mut receiver = lock(&self.committer).accumulator.receiver(self.syntax);
        // What this worker has committed, and counted if `helper` is to count it.
        let mut done: Vec<Parsed> = Vec::new();
        loop {
            let mut parsed = done.pop().unwrap_or_default();
            let Some(number) = lock(&self.blocks).next(&mut parsed.block) else { return };
            parsed.passed = extractor.extract(parsed.block.mended(), &mut receiver);
            receiver.reap(&mut parsed.harvest);

            let is_counted_here = helper.has_room();
            let mut committer = lock(&self.committer);
            committer.spare.append(&mut done);
            committer.parked.insert(number, parsed);
            while let Some(mut parsed) = committer.take_next() {
                let outcome =
                    committer.commit(&mut parsed, is_counted_here, &mut extractor, &mut receiver);
                committer.close_on(outcome);
                done.push(parsed);
            }
            if done.len() > 1 || committer.is_closed {
                self.turn_passed.notify_all();
            }
            if !is_counted_here && !done.is_empty() {
                committer.spare.extend(done.drain(1..));
            }
            if done.is_empty() {
                let is_ahead = |committer: &mut Committer| {
                    let is_full = committer.parked.len() > self.most_parked;
                    is_full && committer.parked.contains_key(&number) && !committer.is_closed
                };
                let waited = self.turn_passed.wait_while(committer, is_ahead);
                committer = waited.unwrap_or_else(PoisonError::into_inner);
                done.extend(committer.spare.pop());
                if committer.is_closed {
                    return;
                }
                continue;
            }
            if committer.is_closed {
                return;
            }
            drop(committer);
            if is_counted_here
                && let Err(error) = done.iter().try_for_each(|it| helper.count(&it.harvest.batch))
            {
                lock(&self.committer).close_on(Err(error));
                return self.turn_passed.notify_all();
            }
        }
    }
}

impl<'a> Committer<'a> {
    fn new(
        file: &'a str,
        line: u64,
        size: Option<u64>,
        accumulator: &'a mut Accumulator,
        account: &'a mut Account,
    ) -> Self {
        Self {
            file,
            accumulator,
            account,
            next_block: 0,
            parked: BTreeMap::new(),
            spare: Vec::new(),
            line,
            bytes: 0,
            size,
            open_row: Vec::new(),
            label: String::new(),
            failure: None,
            is_closed: false,
        }
    }

    /// The block whose turn it is, if that has been parsed.
    fn take_next(&mut self) -> Option<Parsed> {
        let parsed = self.parked.remove(&self.next_block).filter(|_| !self.is_closed)?;
        self.next_block += 1;
        Some(parsed)
    }

    fn close_on(&mut self, outcome: Result<(), Error>) {
        if let Err(error) = outcome {
            self.failure.get_or_insert(error);
            self.is_closed = true;
        }
    }

    /// Enters a block in the account, and counts its ids unless a helper is to.
    fn commit(
        &mut self,
        Parsed { block, passed, harvest }: &mut Parsed,
        has_helper: bool,
        extractor: &mut Extractor,
        receiver: &mut Receiver<'_>,
    ) -> Result<(), Error> {
        if let Some(error) = block.failure.take() {
            return Err(error.at_line(self.line).into());
        }
        let mut text = block.text();
        self.bytes += text.len() as u64;
        // The block was parsed as if it began with a row. If it did not, it is parsed again.
        let mut joined = std::mem::take(&mut self.open_row);
        if joined.len() > MAX_LINE_BYTES {
            return Err(Error::on_line(self.file, self.line, STRAY_QUOTE));
        } else if !joined.is_empty() {
            joined.extend_from_slice(text);
            text = &joined;
            *passed = extractor.extract(text, receiver);
            receiver.reap(harvest);
        }
        if block.lacks_newline {
            self.doubt_last_line(passed);
        }
        let share = self.size.map(|size| (self.bytes as f64 / size as f64).min(1.0));
        let place = Place { file: self.file, line: self.line, share };
        match has_helper {
            true => self.accumulator.enter(place, passed, &harvest.batch, self.account)?,
            false => self.accumulator.add(place, passed, harvest, self.account)?,
        }
        self.line += passed.lines;
        if let Some(line @ [_, ..]) = text.trim_ascii_end().rsplit(|&byte| byte == b'\n').next() {
            let cell = line.split(|byte| b",;\t|".contains(byte)).next().unwrap_or_default();
            self.label = String::from_utf8_lossy(cell).into_owned();
        }
        match passed.unfinished {
            Some(Unfinished::Row(start)) => self.open_row = text[start..].to_vec(),
            Some(Unfinished::Broken(cause)) => {
                return Err(Error::on_line(self.file, self.line, cause));
            }
            None => {}
        }
        Ok(())
    }

    /// A file that is still being written may end in half of an id, which reads as another id.
    fn doubt_last_line(&mut self, passed: &mut Passed) {
        let last = passed.lines.saturating_sub(1);
        if let Some((_, fault)) = passed.first_fault.take_if(|(line, _)| *line == last) {
            passed.first_fault = Some((last, Fault::Unended(fault).into()));
        }
        let line = self.line + last;
        let note = format!("the last line, {line}, has no newline, so it may be half written");
        self.account.note_on(self.file, [note]);
    }
}

/// Keeps the other threads from waiting for ever for the block of one that has panicked.
struct CloseOnPanic<'a, 'b>(&'a WorkerPool<'b>);

impl Drop for CloseOnPanic<'_, '_> {
    fn drop(&mut self) {
        if thread::panicking() {
            lock(&self.0.committer).is_closed = true;
            self.0.turn_passed.notify_all();
        }
    }
}
