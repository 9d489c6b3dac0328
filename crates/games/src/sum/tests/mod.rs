//! Sums of every kind, held against brute force.

mod advice;
mod brute;
mod certificates;
mod huge;
mod misere;
mod random;
mod settings;
mod typed;

use std::collections::BTreeSet;

use hardnut_budget::Budget;
use hardnut_input::InMemory;

use super::{Analysis, Sum};
use crate::search::{Convention, Outcome};
use brute::Tree;
use random::Case;

const ALL: usize = usize::MAX;

fn read(position: &str, files: &InMemory) -> Sum {
    let sum = Sum::read(&[position.to_owned()], Convention::Normal, files, &Budget::new());
    sum.unwrap_or_else(|error| panic!("{position}: {error}"))
}

fn analyse(position: &str) -> Analysis {
    read(position, &InMemory::new()).analyse(20).unwrap()
}

fn best_positions(analysis: &Analysis) -> Vec<String> {
    analysis.best_moves.iter().map(|option| option.to.join(" ")).collect()
}

/// All that can follow a case, found by reading each move's `to` afresh.
fn tree(case: &Case) -> Option<Tree<String>> {
    let root = case.sum().arguments().join(" ");
    Tree::explore(root, case.is_misere, 400, |position| {
        let (moves, _) = read(position, &case.files).legal_moves(ALL).unwrap();
        Some(moves.iter().map(|option| option.to.join(" ")).collect())
    })
}

/// Checks some of the positions that can follow each of a run of random cases.
fn for_random_trees(
    seed: u64,
    make: fn(&mut fastrand::Rng) -> Case,
    check: fn(&Case, &Tree<String>, usize),
) {
    let mut random = fastrand::Rng::with_seed(seed);
    let cases = std::iter::repeat_with(|| make(&mut random));
    for (case, tree) in cases.filter_map(|case| tree(&case).map(|tree| (case, tree))).take(250) {
        let count = tree.positions.len();
        (0..count).step_by(1 + count / 6).for_each(|node| check(&case, &tree, node));
    }
}

fn agrees_with_brute_force(case: &Case, tree: &Tree<String>, node: usize) {
    let position = &tree.positions[node];
    let context = format!("{position}\n{}", case.graph);
    let sum = read(position, &case.files);
    let analysis = sum.analyse(ALL).unwrap();
    assert_eq!(analysis.outcome, Some(tree.outcomes[node]), "{context}");
    assert!(analysis.grundy.is_none() || analysis.grundy == tree.values[node], "{context}");
    assert!(analysis.stop.is_none() && !analysis.more_moves, "{context}");

    let aim = if tree.outcomes[node] == Outcome::Draw { Outcome::Draw } else { Outcome::Loss };
    let good = tree.options[node].iter().filter(|&&option| tree.outcomes[option] == aim);
    let mut expected: Vec<_> = good.map(|&option| tree.positions[option].clone()).collect();
    let mut listed = best_positions(&analysis);
    expected.sort();
    listed.sort();
    if aim == Outcome::Loss && sum.has_cycles().unwrap() {
        assert_eq!(listed.is_empty(), expected.is_empty(), "{context}");
        assert!(listed.iter().all(|position| expected.contains(position)), "{context}");
    } else {
        assert_eq!(listed, expected, "{context}");
    }
    sum.certify(&analysis).unwrap_or_else(|error| panic!("{error}: {context}"));
}

#[test]
fn single_games_agree_with_brute_force() {
    for_random_trees(1, Case::single, agrees_with_brute_force);
}

#[test]
fn sums_agree_with_brute_force() {
    for_random_trees(2, Case::mixed, agrees_with_brute_force);
}

#[test]
fn sums_with_cycles_agree_with_brute_force() {
    for_random_trees(3, Case::cyclic, agrees_with_brute_force);
}

#[test]
fn the_winning_moves_offered_end_the_game_whatever_the_opponent_does() {
    for_random_trees(4, Case::cyclic, |case, tree, node| {
        if node > 0 || tree.outcomes[0] == Outcome::Draw {
            return;
        }
        let play = Tree::explore(0, false, ALL, |&node| {
            if tree.outcomes[node] == Outcome::Loss {
                return Some(tree.options[node].clone());
            }
            let analysis = read(&tree.positions[node], &case.files).analyse(ALL).unwrap();
            let number = |position| tree.positions.get_index_of(position).unwrap();
            Some(best_positions(&analysis).iter().map(number).collect())
        });
        assert!(play.unwrap().values[0].is_some(), "{}\n{}", tree.positions[0], case.graph);
    });
}

#[test]
fn every_move_is_read_back_from_its_text_and_the_reply_is_perfect() {
    for_random_trees(5, Case::mixed, |case, tree, node| {
        let sum = read(&tree.positions[node], &case.files);
        let (moves, _) = sum.legal_moves(ALL).unwrap();
        let texts: BTreeSet<_> = moves.iter().map(|option| &option.text).collect();
        assert_eq!(texts.len(), moves.len());
        for option in &moves {
            assert_eq!(&sum.play(&option.text).unwrap().0, option);
        }
        let Some((reply, _)) = sum.reply().unwrap() else { return assert!(moves.is_empty()) };
        let after = tree.outcomes[tree.positions.get_index_of(&reply.to.join(" ")).unwrap()];
        let expected = match tree.outcomes[node] {
            Outcome::Win => Outcome::Loss,
            Outcome::Loss => Outcome::Win,
            Outcome::Draw => Outcome::Draw,
        };
        assert_eq!(after, expected, "{}", tree.positions[node]);
    });
}
