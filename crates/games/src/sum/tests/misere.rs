//! Sums of heaps in misère play.

use hardnut_budget::Budget;
use hardnut_input::InMemory;
use hardnut_proof::game::Proof;

use super::huge::confirm;
use super::{Case, agrees_with_brute_force, analyse, best_positions, for_random_trees, read};
use crate::Reader;
use crate::search::{Convention, Outcome};

const HUGE: u64 = 10_u64.pow(18);
const KAYLES: &str = "row(n) -> row(a) + row(n - k - a) for k in 1..2 for a in 0..n - k";

#[test]
fn sums_of_heaps_agree_with_brute_force() {
    for_random_trees(6, Case::misere_heaps, agrees_with_brute_force);
}

#[test]
fn huge_heaps_are_solved_and_proved_with_their_moves() {
    for rest in ["", "4 9", "70 + kayles 27", "5 + nim 3 1", "8 + bachet:3 1000 + dawson-kayles 9"]
    {
        for heap in [HUGE, HUGE + 1, HUGE + 7] {
            confirm(&format!("--misere kayles {heap} {rest}"));
        }
    }
    assert_eq!(confirm(&format!("--misere kayles {HUGE} {HUGE}")), Outcome::Loss);
    assert_eq!(confirm("--misere subtract:1,3,4 1000000000000"), Outcome::Loss);
    // Both games are stated as the same subtraction set.
    confirm("--misere nim 2 + subtract:1,2 100");
    confirm(&format!("--misere subtract:2,5,7 {HUGE} 11 {HUGE} + 0.123 {HUGE}"));
}

#[test]
fn skipping_splits_loses_no_winning_move() {
    for heaps in ["300", "290 20", "333 25 4"] {
        let sum = read(&format!("--misere kayles {heaps}"), &InMemory::new());
        let (moves, _) = sum.legal_moves(usize::MAX).unwrap();
        let after = moves.iter().map(|option| sum.play(&option.text).unwrap().1);
        let lost = after.filter(|after| after.outcome().unwrap() == Outcome::Loss);
        let expected: Vec<_> = lost.map(|after| after.arguments().join(" ")).collect();
        assert_eq!(best_positions(&sum.analyse(usize::MAX).unwrap()), expected);
    }
}

#[test]
fn a_single_heap_needs_no_quotient() {
    // That of 0.3102 is out of reach.
    let lone = format!("--misere 0.3102 0 {HUGE}");
    confirm(&lone);
    assert!(analyse(&lone).reason.unwrap().steps[1].contains("the outcomes provably repeat"));
    confirm("--misere subtract:squares 5000");
}

#[test]
fn where_no_table_is_within_reach_the_search_answers() {
    for position in ["--misere 0.07 36 3", "--misere subtract:1000000000000 7000000000000"] {
        assert!(analyse(position).reason.unwrap().steps[0].contains("was searched"), "{position}");
    }
    assert_eq!(confirm("--misere subtract:1000000000000 7000000000000"), Outcome::Loss);
    assert_eq!(confirm(&format!("--misere kayles 12 + nim {HUGE}")), Outcome::Win);
}

#[test]
fn a_rule_file_is_solved_as_its_heap_game_and_proved_as_itself_while_that_is_quick() {
    let files = InMemory::new().with("k.rules", KAYLES);
    for (heaps, is_tabled) in [([12, 9], true), ([HUGE, 20], false), ([300, 299], false)] {
        let sum = read(&format!("--misere k.rules row({}) row({})", heaps[0], heaps[1]), &files);
        let analysis = sum.analyse(4).unwrap();
        let built_in = analyse(&format!("--misere kayles {} {}", heaps[0], heaps[1]));
        assert_eq!(analysis.outcome, built_in.outcome);
        assert_eq!(analysis.best_moves.len(), built_in.best_moves.len().min(4));
        for after in best_positions(&analysis) {
            assert_eq!(read(&after, &files).outcome().unwrap(), Outcome::Loss, "{after}");
        }
        let proof = sum.certify(&analysis).unwrap().proof;
        assert_eq!(matches!(proof, Proof::MisereTable { .. }), is_tabled);
    }
}

#[test]
fn the_lines_of_a_batch_share_tables_without_changing_an_answer() {
    let files = InMemory::new().with("g", "a b\nb a\nb end");
    let budget = Budget::new();
    let reader = Reader::new(&files, &budget);
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..300 {
        let game = random.choice(["kayles", "0.77", "0.07", "lasker", "0.31", "bachet:2"]).unwrap();
        let rest = random.choice(["", "3", "+ nim 2", "+ kayles 9", "+ graph g@a"]).unwrap();
        let line = format!("--misere {game} {} {rest}", random.u8(..12));
        let shared = reader.read(&[], &line, Convention::Normal).unwrap().analyse(9).unwrap();
        let alone = read(&line, &files).analyse(9).unwrap();
        assert_eq!(
            (shared.outcome, shared.best_moves),
            (alone.outcome, alone.best_moves),
            "{line}"
        );
    }
}
