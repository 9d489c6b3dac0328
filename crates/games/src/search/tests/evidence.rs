use std::collections::{BTreeMap, BTreeSet};

use hardnut_budget::Budget;

use super::random_game::RandomGame;
use crate::search::{Convention, Evidence, Outcome, Solver};

fn check_values(game: &RandomGame, facts: &[(usize, u64)], root: &[usize]) {
    let size = game.options.len();
    let mut listed = BTreeMap::new();
    for &(part, value) in facts {
        let worth = |leaves: &[usize]| {
            leaves.iter().try_fold(0, |total, part| Some(total ^ listed.get(&(part % size))?))
        };
        let reaches = |part, value| game.options_of(part).iter().any(|o| worth(o) == Some(value));
        assert!((0..value).all(|lower| reaches(part, lower)));
        for leaves in game.options_of(part) {
            let (known, unknown): (Vec<usize>, Vec<usize>) =
                leaves.iter().partition(|&&part| worth(&[part]).is_some());
            let missing = worth(&known).unwrap() ^ value;
            match unknown[..] {
                [] => assert_ne!(missing, 0),
                [part] => assert!(reaches(part, missing)),
                _ => panic!("several parts are not listed"),
            }
        }
        assert_eq!(listed.insert(part, value), None);
    }
    assert!(root.iter().all(|part| listed.contains_key(&(part % size))));
}

fn check_lost(game: &RandomGame, sums: &[Vec<usize>], root: &[usize], outcome: Outcome) {
    let is_won = |sum: &[usize], lost: &BTreeSet<Vec<usize>>| {
        let next = game.successors(sum);
        next.is_empty() || next.iter().any(|(.., sum)| lost.contains(sum))
    };
    let mut lost = BTreeSet::new();
    for sum in sums {
        let next = game.successors(sum);
        assert!(!next.is_empty() && next.iter().all(|(.., sum)| is_won(sum, &lost)));
        lost.insert(game.tidy(sum));
    }
    assert_eq!(is_won(root, &lost), outcome == Outcome::Win);
    assert_eq!(lost.contains(&game.tidy(root)), outcome == Outcome::Loss);
}

#[test]
fn evidence_follows_its_stated_rules() {
    let mut random = fastrand::Rng::with_seed(3);
    for round in 0..900 {
        let game = match round % 3 {
            0 => RandomGame::with_cycles(&mut random),
            kind => RandomGame::finite(&mut random, kind == 1),
        };
        let convention = if round % 2 == 0 { Convention::Normal } else { Convention::Misere };
        let root = game.random_sum(&mut random);
        let verdicts = game.verdicts(&root, convention);
        let budget = Budget::new().with_memory(1 << 24);
        match Solver::new(&game, convention, &budget).evidence(&root).unwrap() {
            Evidence::Values(facts) => check_values(&game, &facts, &root),
            Evidence::Lost(sums) => check_lost(&game, &sums, &root, verdicts[&game.tidy(&root)].0),
            Evidence::Cyclic => assert_eq!(game.grundy(&root), None),
        }
    }
}
