//! Positions too large to search, and published values.

use std::time::Duration;

use hardnut_budget::{Budget, Stop};
use hardnut_input::InMemory;

use super::{ALL, Sum, analyse, best_positions, read};
use crate::part::independent_heaps::HeapRules;
use crate::part::{LARGEST_NUMBER, leading};
use crate::search::{Convention, Outcome};
use crate::{Error, Tabulation};

/// The checker's own theorem must confirm the outcome, and that each move listed wins.
pub(super) fn confirm(position: &str) -> Outcome {
    let certified = |position: &str| {
        let sum = read(position, &InMemory::new());
        let analysis = sum.analyse(3).unwrap();
        sum.certify(&analysis).unwrap_or_else(|error| panic!("{position}: {error}"));
        assert_eq!(analysis.stop, None, "{position}");
        analysis
    };
    let analysis = certified(position);
    assert_eq!(analysis.best_moves.is_empty(), analysis.outcome == Some(Outcome::Loss));
    for after in best_positions(&analysis) {
        assert_eq!(certified(&after).outcome, Some(Outcome::Loss), "{position} to {after}");
    }
    analysis.outcome.unwrap()
}

#[test]
fn closed_forms_hold_up_to_the_largest_heap() {
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..60 {
        let mut heap = || match round % 3 {
            0 => LARGEST_NUMBER - random.u64(..9),
            _ => random.u64(2..=LARGEST_NUMBER),
        };
        let [a, b, c] = [(); 3].map(|()| heap());
        for position in [
            format!("--misere nim {a} {b} + bachet:{c} {a} {b}"),
            format!("reverse-nim:{LARGEST_NUMBER} {a} {b} + poisoned-chocolate {a}x{b}@2,{b}"),
            format!("lasker {a} {b} {c}"),
            format!("moore:2 {a} {b} {c} 7 1"),
            format!("--misere moore:3 {a} {b} {c} 7 1"),
            format!("moore:2 {a} {b} + nim 0"),
            format!("moore:5 {} {} + moore:1 {b} {c}", a / 2, b / 2),
            format!("wythoff {a} {b}"),
            format!("staircase {a} {b} {c}"),
            format!("fibonacci-nim {a}/{}", b >> round),
        ] {
            confirm(&position);
        }
    }
}

#[test]
fn a_huge_nim_heap_joins_any_small_sum() {
    for rest in
        ["--misere lasker 9 + wythoff 2 3", "moore:2 3 4 5", "--misere staircase 2 2 + nim 3"]
    {
        assert_eq!(confirm(&format!("{rest} + nim {LARGEST_NUMBER}")), Outcome::Win);
    }
    assert_eq!(
        best_positions(&analyse("wythoff 0 1000000000000 + nim 3")),
        ["wythoff 0 3 + nim 3"]
    );
    let files = InMemory::new().with("g", "a b\nb a\nb end\nloop loop");
    let outcome = |position| read(position, &files).analyse(1).unwrap().outcome.unwrap();
    assert_eq!(outcome("graph g@a + nim 1000000000000000000"), Outcome::Win);
    assert_eq!(outcome("graph g@loop + nim 1000000000000000000"), Outcome::Draw);
}

#[test]
fn a_sum_keeps_the_outcome_that_theory_gives_when_the_rest_is_too_large() {
    let analysis = analyse("moore:2 1000000000 5000000 77777777777 + nim 5 5");
    assert_eq!((analysis.outcome, analysis.stop), (Some(Outcome::Win), Some(Stop::Memory)));
    assert_eq!(best_positions(&analysis), ["moore:2 5000000 5000000 5000000 + nim 5 5"]);
    let analysis = analyse("moore:2 1000000000 5000000 77777777777 + nim 5");
    assert_eq!((analysis.outcome, analysis.stop), (None, Some(Stop::Memory)));
}

#[test]
fn a_mirror_wins_a_large_board_of_cram_and_is_followed_to_the_end() {
    for board in ["10x11", "9x6", "2x999", "300x301", "10x11 + cram 4x4"] {
        let position = format!("cram {board}");
        assert_eq!(confirm(&position), Outcome::Win);
        let analysis = analyse(&position);
        assert!(analysis.grundy.is_none() && analysis.other_moves_unknown, "{board}");
    }
    let mut random = fastrand::Rng::with_seed(2);
    let mut sum = read("cram 10x11", &InMemory::new());
    loop {
        (_, sum) = sum.reply().unwrap().expect("the first player always has a move");
        let Some(option) = random.choice(sum.legal_moves(ALL).unwrap().0) else { break };
        (_, sum) = sum.play(&option.text).unwrap();
    }
}

#[test]
fn a_board_that_is_searched_keeps_its_value_and_after_a_limit_its_mirror() {
    for (board, value) in [("4x5", 2), ("2x35", 1), ("1x40", 3)] {
        let analysis = analyse(&format!("cram {board}"));
        assert_eq!((analysis.grundy, analysis.other_moves_unknown), (Some(value), false));
    }
    let budget = Budget::new().with_memory(1 << 18);
    let sum = Sum::read(&["cram 6x7".into()], Convention::Normal, &InMemory::new(), &budget);
    let analysis = sum.unwrap().analyse(20).unwrap();
    assert_eq!((analysis.outcome, analysis.stop), (Some(Outcome::Win), Some(Stop::Memory)));
    assert_eq!(analysis.best_moves[0].text, "cover (3,4) and (4,4)");
}

#[test]
fn limits_end_a_search_in_the_middle_of_its_moves() {
    let stop = |position: &str, budget: Budget| {
        let sum = Sum::read(&[position.into()], Convention::Misere, &InMemory::new(), &budget);
        sum.unwrap().analyse(1).unwrap().stop
    };
    let position = "lasker 1000000000000000000";
    assert_eq!(stop(position, Budget::new().with_memory(1 << 20)), Some(Stop::Memory));
    assert_eq!(stop(position, Budget::new().with_time_limit(Duration::ZERO)), Some(Stop::Time));
}

#[test]
fn searched_parts_share_the_memory() {
    let stop = |position: &str| {
        let budget = Budget::new().with_memory(8 << 20);
        let sum = Sum::read(&[position.into()], Convention::Normal, &InMemory::new(), &budget);
        sum.unwrap().analyse(0).unwrap().stop
    };
    // Its table takes 5 bytes for each pair of heaps.
    assert_eq!(stop("wythoff 1000 1000 + nim 3 + lasker 4"), None);
    assert_eq!(stop("wythoff 1000 1000 + wythoff 1000 1001"), Some(Stop::Memory));
    assert_eq!(stop(&["cram 3x3"; 1000].join(" + ")), None);
}

#[test]
fn a_list_of_long_positions_counts_as_memory() {
    let budget = Budget::new().with_memory(1 << 20);
    let sum = Sum::read(&["cram 300x300".into()], Convention::Normal, &InMemory::new(), &budget);
    assert!(matches!(sum.unwrap().legal_moves(20), Err(Error::Stopped(Stop::Memory))));
}

#[test]
fn lasker_finds_every_move_to_every_value() {
    let rules = crate::rulesets::Lasker;
    let budget = Budget::new();
    for (heap, value) in (0..70).flat_map(|heap| (0..140).map(move |value| (heap, value))) {
        let mut expected = leading(|visit| rules.options(heap, visit), ALL).unwrap();
        let worth = |heap| rules.value(heap, &budget).unwrap();
        expected.retain(|leaves| leaves.heaps().fold(0, |sum, heap| sum ^ worth(heap)) == value);
        let found = leading(|visit| rules.options_to(heap, value, &budget, visit), ALL).unwrap();
        assert_eq!(found.len(), expected.len(), "{heap} to {value}");
        assert!(expected.iter().all(|leaves| found.contains(leaves)), "{heap} to {value}");
    }
}

#[test]
fn published_values() {
    assert_eq!(confirm("wythoff 1618033988749894848 2618033988749894848"), Outcome::Loss);
    assert_eq!(confirm("wythoff 1618033988749894849 2618033988749894849"), Outcome::Win);
    assert_eq!(best_positions(&analyse("fibonacci-nim 20")), ["fibonacci-nim 18/4"]);
    assert_eq!(best_positions(&analyse("moore:2 2 8 13")), ["moore:2 2 2 2"]);
    assert_eq!(best_positions(&analyse("--misere bachet:2 3")), ["--misere bachet:2 1"]);
    let is_lost = |pins: &u8| confirm(&format!("--misere kayles {pins}")) == Outcome::Loss;
    assert_eq!(Vec::from_iter((1..=21).filter(is_lost)), [1, 4, 9, 12, 20]);
    let staircases =
        ["0 2 1", "1 1 1 1", "5 3"].map(|steps| confirm(&format!("staircase {steps}")));
    assert_eq!(staircases, [Outcome::Win, Outcome::Loss, Outcome::Win]);
    let Some(Tabulation::Pairs(mut value)) = Tabulation::of("wythoff", &Budget::new()).unwrap()
    else {
        panic!("Wythoff's game has two heaps")
    };
    let row: Vec<_> = (0..12).map(|heap| value(3, heap).unwrap()).collect();
    assert_eq!(row, [3, 4, 5, 6, 2, 0, 1, 9, 10, 12, 8, 7]);
}

#[test]
fn long_graphs_need_no_deep_recursion() {
    let path: String = (0..100_000).map(|vertex| format!("{vertex} {}\n", vertex + 1)).collect();
    let files = InMemory::new().with("ring", format!("{path}49999 1")).with("path", path);
    let analyse = |position| read(position, &files).analyse(1).unwrap();
    assert_eq!(analyse("graph path@1").grundy, Some(1));
    assert_eq!(analyse("graph ring@0").outcome, Some(Outcome::Loss));
    let stalk = analyse("hackenbush path@0 + nim 99990");
    assert_eq!(stalk.best_moves[0].text, "part 1: cut edge 99991, from 99990 to 99991");
}
