//! The checker against forgers.

use std::ops::ControlFlow;

use fastrand::Rng;
use hardnut_input::InMemory;
use hardnut_proof::game::{Options, Piece, Problem};
use hardnut_proof::{Watch, check};
use serde_json::{Value, json};

use super::{Case, Sum, Tree, read};

fn certificate(sum: &Sum) -> Value {
    let mut text = Vec::new();
    sum.certify(&sum.analyse(0).unwrap()).unwrap().write(&mut text).unwrap();
    serde_json::from_slice(&text).unwrap()
}

fn verdict(certificate: &Value) -> Result<String, String> {
    let mut watch = Watch::new(|report| match report {
        hardnut_proof::Report::Progress(_) => ControlFlow::Break(()),
        _ => ControlFlow::Continue(()),
    });
    check(&certificate.to_string(), &mut watch).map_err(|rejection| rejection.to_string())
}

/// The outcome and the value by the bare moves, with no theorem and no table.
fn brute_force(problem: &Problem) -> Option<(Value, Option<u64>)> {
    let watch = &mut Watch::none();
    let mut start: Vec<(usize, Piece)> = Vec::new();
    for (index, part) in problem.parts.iter().enumerate() {
        start.extend(part.rules().start(watch).ok()?.into_iter().map(|piece| (index, piece)));
    }
    let tree = Tree::explore(start, problem.misere, 400, |pieces| {
        let mut options = Vec::new();
        for (place, (index, piece)) in pieces.iter().enumerate() {
            for leaves in Options::of(piece, problem.parts[*index].rules(), watch).ok()? {
                let mut after = pieces.clone();
                after.splice(place..=place, leaves.into_iter().map(|piece| (*index, piece)));
                after.sort();
                options.push(after);
            }
        }
        Some(options)
    })?;
    Some((json!(tree.outcomes[0]), tree.values[0]))
}

/// Changes one thing somewhere inside `value`.
fn mutate(value: &mut Value, random: &mut Rng) {
    match value {
        Value::Array(items) if !items.is_empty() => {
            let [a, b] = [(); 2].map(|()| random.usize(..items.len()));
            match random.u8(..12) {
                0 => drop(items.remove(a)),
                1 => items.swap(a, b),
                2 => items.push(items[a].clone()),
                _ => mutate(&mut items[a], random),
            }
        }
        Value::Object(fields) if !fields.is_empty() => {
            let chosen = random.usize(..fields.len());
            mutate(fields.values_mut().nth(chosen).unwrap(), random);
        }
        Value::Bool(flag) => *flag ^= true,
        Value::Number(number) => *number = (number.as_u64().unwrap() ^ random.u64(1..4)).into(),
        _ => *value = json!(random.choice(["win", "loss", "draw", "Bouton", "Moore"])),
    }
}

#[test]
fn whatever_a_changed_certificate_still_proves_is_true() {
    let mut random = Rng::with_seed(1);
    let mut confirmed = 0;
    for round in 0..320 {
        let any_game = [Case::single, Case::mixed, Case::cyclic][round % 3];
        let case =
            if round < 240 { any_game(&mut random) } else { Case::misere_heaps(&mut random) };
        let valid = certificate(&case.sum());
        for _ in 0..if valid.to_string().len() < 1500 { 30 } else { 0 } {
            let mut forged = valid.clone();
            for _ in 0..random.u8(1..=2) {
                let part = random.choice(["problem", "proof"]).unwrap();
                mutate(&mut forged[part], &mut random);
            }
            // A forger would also try each claim.
            let outcome = random.choice(["win", "loss", "draw"]);
            forged["claim"]["outcome"] =
                if random.bool() { json!(outcome) } else { valid["claim"]["outcome"].clone() };
            if verdict(&forged).is_err() {
                continue;
            }
            let problem = serde_json::from_value(forged["problem"].clone()).unwrap();
            let Some((outcome, value)) = brute_force(&problem) else { continue };
            let claimed = forged["claim"]["grundy"].as_u64();
            assert_eq!(forged["claim"]["outcome"], outcome, "{forged}");
            assert!(claimed.is_none() || value.is_none() || claimed == value, "{forged}");
            confirmed += 1;
        }
    }
    assert!(confirmed > 200, "only {confirmed} changed certificates were accepted");
}

#[test]
fn each_kind_of_forgery_is_named() {
    let files = InMemory::new().with("g", "a b\na c\nb c\nx y\ny x\ny b");
    let table = "/proof/parts/0/table/values";
    let cycles = "/proof/parts/0/cycles";
    let numbers = "/proof/parts/0/theorem/numbers";
    let rule = "/problem/parts/0/take-and-break/rule";
    let heaps = "/problem/parts/0/take-and-break/heaps";
    let lone = "--misere subtract:1,3,4 100";
    for (position, path, forgery, reason) in [
        ("chomp 3x4", "/claim/grundy", json!(8), "and the Grundy value is 9"),
        ("chomp 3x4", "/problem/parts/0/chomp/rows", json!(vec![99; 99]), "too many moves"),
        ("chomp 3x4", "/problem/parts/0/chomp/rows", json!([u64::MAX, 9]), "too many moves"),
        ("cram 10x11", numbers, json!([4, 4, 5, 4]), "no theorem called"),
        ("cram 10x11", numbers, json!([4, 5, 4, 5]), "no theorem called"),
        ("cram 10x11", numbers, json!([4, 5, 5, u64::MAX]), "no theorem called"),
        ("cram 10x11", "/problem/parts/0/cram/rows/0", json!("x.........."), "no theorem called"),
        ("cram 10x11", "/claim/outcome", json!("loss"), "the player to move wins"),
        (lone, "/proof/misere-theorem/numbers", json!([6, 0]), "one period before it"),
        (lone, "/proof/misere-theorem/numbers", json!([0, 9]), "at least 1"),
        (lone, heaps, json!([100, 1]), "no theorem called"),
        (lone, rule, json!({"octal": "0.77"}), "no theorem called"),
        (lone, rule, json!("subtract-squares"), "no theorem can prove"),
        ("--misere kayles 5 4", heaps, json!([5, 6]), "no class to a heap of 6"),
        ("--misere kayles 5 4", rule, json!({"octal": "0.07"}), "no class to a heap of 5"),
        (
            "--misere kayles 5 + nim 2",
            "/problem/parts/1/nim/heaps",
            json!([3]),
            "no class to a heap",
        ),
        (
            "--misere kayles 5 + nim 2",
            "/problem/parts/1",
            json!({"lasker": {"heaps": [2]}}),
            "form",
        ),
        ("--misere kayles 999", "/proof/misere-quotient/maps/0/period", json!(99), "do not fit"),
        ("--misere kayles 999", "/proof/misere-quotient/maps/0/period", json!(11), "lost class"),
        ("nim 2 5", "/claim/grundy", json!(6), "and the Grundy value is 7"),
        ("nim 2 5", "/claim/grundy", json!(null), "not what the proof shows"),
        ("nim 2 5", "/claim/outcome", json!("loss"), "the player to move wins"),
        ("nim 2 5", "/problem/misere", json!(true), "does not have the form"),
        ("nim 2 5", "/problem/parts", json!([]), "it has no parts"),
        ("lasker 3", "/proof/parts/0/theorem/name", json!("Bouton"), "no theorem called"),
        ("wythoff 3 4 + nim 0", "/problem/parts/1/nim/heaps", json!([1]), "does not settle"),
        ("bachet:3 5", "/problem/parts/0/bachet/most", json!(u64::MAX), "out of range"),
        ("graph g@a", "/problem/parts/0/graph/token", json!(9), "a vertex is out of range"),
        ("graph g@a", table, json!([[[2], 0], [[1], 1], [[0], 3]]), "no move from it to 2"),
        ("graph g@a", table, json!([[[2], 0], [[1], 1], [[0], 1]]), "not rule out a move"),
        ("graph g@a", table, json!([[[1], 1], [[2], 0], [[0], 2]]), "not rule out a move"),
        ("graph g@a", table, json!([[[2], 0], [[2], 0]]), "lists [2] twice"),
        ("graph g@b", table, json!([[[2], 0], [[1], 1], [[77], 0]]), "never uses"),
        ("graph g@b", table, json!([]), "does not settle"),
        ("graph g@x", cycles, json!({"values": [], "endless": [[0, 1, 3]]}), "is endless"),
        ("--misere lasker 3 + nim 9", "/proof/misere-table/largest_heap_to", json!(9), "form"),
    ] {
        let mut certificate = certificate(&read(position, &files));
        if position.starts_with("wythoff") {
            certificate["proof"]["parts"][0] = json!({"theorem": {"name": "Wythoff"}});
        } else {
            verdict(&certificate).unwrap();
        }
        *certificate.pointer_mut(path).expect(path) = forgery;
        let rejection = verdict(&certificate).expect_err(reason);
        assert!(rejection.contains(reason), "{position}: {rejection}");
    }
}

#[test]
fn only_a_proof_that_version_1_lacks_has_version_2() {
    for (position, version) in [
        ("cram 4x4", 1),
        ("--misere lasker 3", 1),
        ("kayles 999", 1),
        ("chomp 2x2", 2),
        ("cram 10x11", 2),
        ("--misere kayles 3", 2),
        ("--misere subtract:1,2 99", 2),
    ] {
        assert_eq!(
            certificate(&read(position, &InMemory::new()))["version"],
            version,
            "{position}"
        );
    }
}

#[test]
fn searched_boards_are_proved_with_their_values() {
    let too_wide_for_a_word = "cram 1x40";
    for (position, value) in
        [("chomp 6x5", 21), ("chomp 5x6", 21), ("cram 4x5", 2), (too_wide_for_a_word, 3)]
    {
        let text = certificate(&read(position, &InMemory::new())).to_string();
        let statement = check(&text, &mut Watch::none()).unwrap();
        assert!(statement.ends_with(&format!("the Grundy value is {value}.")), "{statement}");
    }
}

#[test]
fn a_finite_position_cannot_be_passed_off_as_a_draw() {
    let files = InMemory::new().with("g", "a b\nb a\nb end");
    let mut forged = certificate(&read("graph g@a", &files));
    forged["claim"]["outcome"] = json!("draw");
    forged["proof"]["parts"][0]["cycles"] =
        json!({"values": [[[0, 1, 2], 0]], "endless": [[0, 1, 0], [0, 1, 1]]});
    assert_eq!(verdict(&forged).unwrap_err(), "the table does not show that [0, 1, 0] is endless");
}
