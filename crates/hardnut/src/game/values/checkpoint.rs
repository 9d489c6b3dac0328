//! Computing a sequence in stints, with a file to resume from after each.

use std::time::Duration;

use hardnut_budget::Unsaved;
use hardnut_games::heaps::{CheckpointError, HeapGame, Periodicity, Sequence};
use hardnut_input::hold;

use crate::{Budget, Error, FileError, Files, Stop};

const FIRST_STINT: Duration = Duration::from_millis(500);
const LONGEST_STINT: Duration = Duration::from_secs(60);

/// A look for a repetition among this many values takes a tenth of a second.
pub(super) const MOST_OBSERVED_AFTER_A_STOP: u64 = 20_000_000;

/// Enough to tell another kind of file, however large, from a checkpoint.
const HEAD_BYTES: usize = 64;

/// The values of `game` as far as `heap`, or as far as the limit that is returned with them.
pub(super) fn compute(
    game: HeapGame,
    heap: u64,
    checkpoint: Option<&str>,
    files: &dyn Files,
    budget: &Budget,
) -> Result<(Sequence, Option<Stop>), Error> {
    let Some(name) = checkpoint else {
        let mut sequence = Sequence::new(game);
        let stop = sequence.reach(heap, budget).err();
        return Ok((sequence, stop));
    };
    let mut sequence = resume(game, name, files, budget)?;
    let _unsaved = Unsaved::new(budget);
    let mut stint = FIRST_STINT;
    loop {
        let mut draft = files.update(name)?;
        let stop = sequence.reach(heap, &budget.clone().with_time_limit(stint)).err();
        sequence.save(&mut draft)?;
        draft.commit()?;
        if stop != Some(Stop::Time) || budget.time_left() == Some(Duration::ZERO) {
            return Ok((sequence, stop));
        }
        stint = (stint + stint / 2).min(LONGEST_STINT);
    }
}

/// A repetition that `sequence` shows and does not prove. After a `stop`, there is no time to look
/// through a very long one.
pub(super) fn observed(sequence: &Sequence, stop: Option<Stop>) -> Option<Periodicity> {
    let has_time = stop.is_none() || sequence.computed() <= MOST_OBSERVED_AFTER_A_STOP;
    (has_time && sequence.periodicity().is_none()).then(|| sequence.observed_periodicity())?
}

fn resume(
    game: HeapGame,
    name: &str,
    files: &dyn Files,
    budget: &Budget,
) -> Result<Sequence, Error> {
    if name == "-" {
        return Err(Error::invalid("a checkpoint is read and written again, so it must be a file"));
    } else if !files.exists(name) {
        return Ok(Sequence::new(game));
    }
    let refusal = |cause| Error::from(FileError::invalid(name, cause));
    let mut source = files.open(name)?;
    if let Err(CheckpointError::Foreign) = Sequence::resume(game.clone(), source.peek(HEAD_BYTES)?)
    {
        return Err(refusal(CheckpointError::Foreign));
    }
    // The bytes and the table are both held for a moment.
    budget.check_memory(2 * source.store().map_or(0, |store| store.size()))?;
    let bytes = hold(source, u64::MAX, budget)?;
    budget.check_memory(bytes.as_ref().len() as u64)?;
    Sequence::resume(game, bytes.as_ref()).map_err(refusal)
}
