//! Many games at once, one to a thread.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use hardnut_budget::{Budget, Stop};

use super::{HeapGame, NameError, Periodicity, Sequence};

/// Six question marks.
const MAX_GAMES: usize = 1 << 18;

/// What a survey learnt about one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The period, if it was proved.
    pub periodicity: Option<Periodicity>,
    /// How many heaps were computed.
    pub computed: u64,
    /// The largest of their values.
    pub largest: u64,
    /// The limit that ended the work on this game early.
    pub stop: Option<Stop>,
}

/// The names that `patterns` stand for, in order, where `?` in a code is any digit.
///
/// There may be 262,144 at most. Before the point, `?` is 0 or 4.
pub fn expand_patterns(patterns: &[impl AsRef<str>]) -> Result<Vec<String>, NameError> {
    let mut all = Vec::new();
    for pattern in patterns.iter().map(AsRef::as_ref) {
        // A pattern that is wrong, or too long, is refused before it is multiplied.
        pattern.replace('?', "4").parse::<HeapGame>().map_err(|error| match error {
            NameError::Code(_) => NameError::Code(pattern.to_owned()),
            error => error,
        })?;
        let mut names = vec![pattern.to_owned()];
        for (at, _) in pattern.match_indices('?') {
            let digits = if at == 0 { "04" } else { "01234567" };
            if all.len() + names.len() * digits.len() > MAX_GAMES {
                return Err(NameError::TooManyGames(MAX_GAMES));
            }
            let filled = |name: &str, digit| format!("{}{digit}{}", &name[..at], &name[at + 1..]);
            names = names.iter().flat_map(|name| digits.chars().map(|d| filled(name, d))).collect();
        }
        all.append(&mut names);
    }
    Ok(all)
}

/// Computes each game to its period or to heap `to`, on the budget's threads, which share its
/// memory equally. The findings are in the order of `games`.
pub fn survey(games: &[HeapGame], to: u64, budget: &Budget) -> Vec<Finding> {
    let threads = budget.threads().min(games.len()).max(1);
    let share = budget.clone().with_memory(budget.memory() / threads as u64);
    let next = AtomicUsize::new(0);
    let work = || {
        let claimed = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let examined = claimed.take_while(|&index| index < games.len()).map(|index| {
            let progress = format!("game {} of {}", index + 1, games.len());
            budget.report(progress, Some(index as f64 / games.len() as f64));
            (index, examine(&games[index], to, &share))
        });
        examined.collect::<Vec<_>>()
    };
    let mut findings: Vec<_> = thread::scope(|scope| {
        let workers: Vec<_> = (1..threads).map(|_| scope.spawn(work)).collect();
        let mut findings = work();
        for worker in workers {
            findings.extend(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        findings
    });
    findings.sort_unstable_by_key(|&(index, _)| index);
    findings.into_iter().map(|(_, finding)| finding).collect()
}

fn examine(game: &HeapGame, to: u64, budget: &Budget) -> Finding {
    let mut sequence = Sequence::new(game.clone());
    let stop = budget.check().and_then(|()| sequence.reach_reporting(to, budget, |_| ())).err();
    let (periodicity, computed) = (sequence.periodicity(), sequence.computed());
    Finding { periodicity, computed, largest: sequence.largest(), stop }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_question_mark_is_any_digit_that_may_stand_there() {
        assert_eq!(expand_patterns(&["?.3"]).unwrap(), ["0.3", "4.3"]);
        let names = expand_patterns(&["0.?1?"]).unwrap();
        assert_eq!((names.len(), &*names[1], &*names[63]), (64, "0.011", "0.717"));
        assert_eq!(expand_patterns(&["0.???????"]), Err(NameError::TooManyGames(MAX_GAMES)));
    }

    #[test]
    fn threads_change_nothing() {
        let games: Vec<HeapGame> =
            expand_patterns(&["0.1?"]).unwrap().iter().map(|name| name.parse().unwrap()).collect();
        let [one, three] = [1, 3].map(|n| survey(&games, 1000, &Budget::new().with_threads(n)));
        assert_eq!(one, three);
        assert_eq!(one[5].periodicity.map(|proved| proved.period), Some(10));
        assert_eq!((one[6].periodicity, one[6].computed), (None, 1001));
    }
}
