use std::cell::Cell;

use hardnut_budget::{Budget, Stop};

use crate::search::{Convention, Game, Halt, Moves, Outcome, SearchError, Solver};

type Listed = Result<(), Halt<&'static str>>;

/// A game on numbers, given by a closure.
struct Rule<'a> {
    moves: &'a dyn Fn(u64, &mut Moves<'_, Rule<'a>>) -> Listed,
    promises_to_end: bool,
    heap_bytes: usize,
}

impl<'a> Rule<'a> {
    fn new(moves: &'a dyn Fn(u64, &mut Moves<'_, Rule<'a>>) -> Listed) -> Self {
        Self { moves, promises_to_end: false, heap_bytes: 0 }
    }
}

impl Game for Rule<'_> {
    type Position = u64;
    type Error = &'static str;

    fn moves(&self, &position: &u64, moves: &mut Moves<'_, Self>) -> Listed {
        (self.moves)(position, moves)
    }

    fn heap_bytes(&self, _: &u64) -> usize {
        self.heap_bytes
    }

    fn always_ends(&self) -> bool {
        self.promises_to_end
    }
}

fn count_down(n: u64, moves: &mut Moves<'_, Rule<'_>>) -> Listed {
    if n > 0 { moves.to(n - 1) } else { Ok(()) }
}

/// The outcome of `start` by each method of search.
fn outcomes(
    mut rule: Rule<'_>,
    start: u64,
    budget: &Budget,
) -> Vec<Result<Outcome, SearchError<&'static str>>> {
    let mut outcomes = Vec::new();
    for promises_to_end in [false, true] {
        rule.promises_to_end = promises_to_end;
        for convention in [Convention::Normal, Convention::Misere] {
            outcomes.push(Solver::new(&rule, convention, budget).outcome(&[start]));
        }
    }
    outcomes
}

#[test]
fn a_long_game_does_not_overflow_the_call_stack() {
    let found = outcomes(Rule::new(&count_down), 100_001, &Budget::new());
    assert_eq!(found, [Outcome::Win, Outcome::Loss, Outcome::Win, Outcome::Loss].map(Ok));
}

#[test]
fn an_endless_game_ends_at_the_memory_limit() {
    let budget = Budget::new().with_memory(1 << 20);
    let found = outcomes(Rule::new(&|n, moves| moves.to(n + 1)), 0, &budget);
    assert_eq!(found, vec![Err(Stop::Memory.into()); 4]);
    let with_cycles = Rule::new(&|n, moves| moves.to(n + 1).and_then(|()| moves.to(n)));
    let found = Solver::new(with_cycles, Convention::Normal, &budget).outcome(&[0]);
    assert_eq!(found, Err(Stop::Memory.into()));
}

#[test]
fn what_positions_own_counts_as_memory() {
    let budget = Budget::new().with_memory(1 << 20);
    assert!(outcomes(Rule::new(&count_down), 1000, &budget).iter().all(Result::is_ok));
    let heavy = Rule { heap_bytes: 2000, ..Rule::new(&count_down) };
    assert_eq!(outcomes(heavy, 1000, &budget), vec![Err(Stop::Memory.into()); 4]);
}

#[test]
fn a_limit_stops_the_moves_of_one_position() {
    let budget = Budget::new();
    budget.cancel();
    let stopped = vec![Err(Stop::Cancelled.into()); 4];
    let endless = Rule::new(&|n, moves| (0..n).try_for_each(|_| moves.to_sum([1; 0])));
    let mut solver = Solver::new(endless, Convention::Normal, &budget);
    assert_eq!(solver.grundy(&[u64::MAX]), Err(Stop::Cancelled.into()));
    let idle = Rule::new(&|n, moves| (0..n).try_for_each(|_| moves.spend(1)));
    assert_eq!(outcomes(idle, u64::MAX, &budget), stopped);
    let careless = Rule::new(&|_, moves| moves.spend(u64::MAX).or(Ok(())));
    assert_eq!(outcomes(careless, 1, &budget), stopped);
}

#[test]
fn the_games_error_comes_back_and_leaves_the_solver_usable() {
    for has_cycle in [false, true] {
        let is_broken = Cell::new(true);
        let moves = |n, moves: &mut Moves<'_, Rule<'_>>| {
            if n == 3 && is_broken.replace(false) {
                Err("three")?;
            }
            count_down(n, moves)?;
            if has_cycle && n == 9 { moves.to(9) } else { Ok(()) }
        };
        let mut solver = Solver::new(Rule::new(&moves), Convention::Normal, &Budget::new());
        assert_eq!(solver.outcome(&[9]), Err(SearchError::Game("three")));
        let evaluation = solver.evaluate(&[9]).unwrap();
        assert_eq!(evaluation.outcome, Outcome::Win);
        assert_eq!(evaluation.grundy, (!has_cycle).then_some(1));
    }
}
