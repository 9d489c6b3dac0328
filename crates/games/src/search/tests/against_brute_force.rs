use std::ops::ControlFlow;

use hardnut_budget::Budget;

use super::random_game::RandomGame;
use crate::search::{Convention, Options, Outcome, Solver, solve};

/// Asks one solver about several sums, so that what it remembers is tested too.
fn compare(game: &RandomGame, convention: Convention, random: &mut fastrand::Rng) {
    let mut solver = Solver::new(game, convention, &Budget::new().with_memory(1 << 24));
    for _ in 0..4 {
        let sum = game.random_sum(random);
        let context = format!("{sum:?} in {convention:?} play of {game:?}");
        let verdicts = game.verdicts(&sum, convention);
        let (outcome, distance) = verdicts[&game.tidy(&sum)];
        let grundy = game.grundy(&sum);

        assert_eq!(solver.outcome(&sum).unwrap(), outcome, "{context}");
        let guess = random.u64(0..4);
        let is_guess = grundy.map(|value| value == guess);
        assert_eq!(solver.has_grundy(&sum, guess).unwrap(), is_guess, "{context}");

        let mut listed = Vec::new();
        let list = |found: crate::search::Move<usize>| {
            assert_eq!(found.leaves, game.options_of(sum[found.part])[found.index as usize]);
            listed.push((found.part, found.index));
            ControlFlow::Continue(())
        };
        solver.winning_moves(&sum, list).unwrap();
        let winning = game.successors(&sum).into_iter().filter(|(.., next)| {
            verdicts[next].0 == Outcome::Loss && (grundy.is_some() || verdicts[next].1 < distance)
        });
        let winning: Vec<_> = winning.map(|(part, index, _)| (part, index)).collect();
        assert_eq!(listed, winning, "{context}");

        let evaluation = solver.evaluate(&sum).unwrap();
        assert_eq!(evaluation.outcome, outcome, "{context}");
        assert_eq!(evaluation.grundy, grundy.filter(|_| convention == Convention::Normal));
        if grundy.is_none() {
            assert_eq!(evaluation.distance, distance, "{context}");
        }
    }
}

#[test]
fn finite_games_agree_with_and_without_pruning() {
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..300 {
        let game = RandomGame::finite(&mut random, round % 2 == 0);
        compare(&game, Convention::Normal, &mut random);
        compare(&game, Convention::Misere, &mut random);
    }
}

#[test]
fn games_with_cycles_agree() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..400 {
        let game = RandomGame::with_cycles(&mut random);
        compare(&game, Convention::Normal, &mut random);
        compare(&game, Convention::Misere, &mut random);
    }
}

#[test]
fn large_values_and_long_lists_of_moves_are_exact() {
    let options: Vec<_> = (0..300).map(|heap| (0..heap).map(|left| vec![left]).collect()).collect();
    for promises_to_end in [false, true] {
        let nim = RandomGame { options: options.clone(), promises_to_end };
        let mut solver = Solver::new(&nim, Convention::Normal, &Budget::new());
        assert_eq!(solver.has_grundy(&[200], 70), Ok(Some(false)));
        assert_eq!(solver.has_grundy(&[250], 1 << 40), Ok(Some(false)));
        assert_eq!(solver.grundy(&[299, 64]), Ok(Some(299 ^ 64)));
    }
}

#[test]
fn the_list_of_moves_says_when_it_was_capped() {
    let game = RandomGame { options: vec![vec![], vec![vec![0]; 3]], promises_to_end: false };
    for (cap, listed, more) in [(0, 0, true), (2, 2, true), (3, 3, false), (4, 3, false)] {
        let options = Options::default().with_max_moves(cap);
        let solution = solve(&game, 1, &options, &Budget::new()).unwrap();
        assert_eq!((solution.winning_moves.len(), solution.more_moves), (listed, more));
    }
}
