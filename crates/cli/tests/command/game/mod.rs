//! `game solve`, `position`, `list` and `play`.

mod batch;
mod play;
mod position;

use std::fs;

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, hardnut, project_file};

/// A folder with a copy of the examples.
fn with_examples() -> Sandbox {
    let sandbox = Sandbox::new();
    let mut folders = vec!["examples".to_owned()];
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(project_file(&folder)).unwrap().map(Result::unwrap) {
            let name = format!("{folder}/{}", entry.file_name().display());
            match fs::read(entry.path()) {
                Ok(content) => sandbox.write(&name, content),
                Err(_) => folders.push(name),
            }
        }
    }
    sandbox
}

/// A move's `to`, ready for a command line.
fn arguments(to: &Value) -> String {
    let words = to.as_array().unwrap().iter().map(|word| format!("'{}'", word.as_str().unwrap()));
    words.collect::<Vec<_>>().join(" ")
}

#[test]
fn nim_is_answered_with_its_binary_columns() {
    let answer = hardnut("game solve nim 2 8 13 --json").exits(0).json();
    assert_eq!([&answer["outcome"], &answer["grundy"]], [&json!("win"), &json!(7)]);
    assert_eq!([&answer["more_moves"], &answer["complete"]], [false, true]);
    assert_eq!(answer["winning_moves"][0]["text"], "take 3 from heap 3");
    assert_eq!(answer["winning_moves"][0]["to"], json!(["nim", "2", "8", "10"]));
    assert_eq!(answer["reason"]["columns"]["rows"][2]["bits"], "1101");
    assert_eq!(answer["reason"]["columns"]["sums"], json!([0, 1, 1, 1]));
    hardnut("game solve nim 2 8 13").exits(0).prints("heap 3  13  1101\n  XOR      7  0111");
}

#[test]
fn the_list_of_moves_is_capped() {
    for (cap, listed, has_more) in [(0, 0, true), (2, 2, true), (3, 3, false), (4, 3, false)] {
        let answer = hardnut(&format!("game solve nim 1 1 1 --moves {cap} --json")).exits(0).json();
        assert_eq!(answer["winning_moves"].as_array().unwrap().len(), listed);
        assert_eq!(answer["more_moves"], has_more);
    }
}

#[test]
fn the_value_is_null_where_there_is_none_or_no_formula_for_it() {
    let sandbox = with_examples();
    for position in [
        "--misere nim 2 3",
        "moore:2 1 1 1",
        "wythoff 1000000000 5000000000",
        "graph examples/moves.txt@garden",
    ] {
        let answer = sandbox.run(&format!("game solve {position} --json")).exits(0).json();
        assert_eq!(answer["grundy"], Value::Null, "{position}");
    }
}

#[test]
fn every_listed_example_is_solved_proved_and_played() {
    let sandbox = with_examples();
    for game in hardnut("game list --json").exits(0).json()["games"].as_array().unwrap() {
        let example = game["example"].as_str().unwrap();
        let solve =
            |position: &str| sandbox.run(&format!("game solve {position} --json")).exits(0).json();
        let answer = solve(&format!("{example} + nim 1 --moves 1 --certificate proof"));
        sandbox.run("check proof").exits(0);
        for option in answer["winning_moves"].as_array().unwrap() {
            assert_eq!(solve(&arguments(&option["to"]))["outcome"], "loss", "{example}");
            let typed = format!("game position {example} + nim 1 --json --move {}", option["text"]);
            assert_eq!(sandbox.run(&typed).exits(0).json()["position"], option["to"], "{example}");
        }
    }
}

/// Requires two spellings of a position to get the same answer, moves and certificate.
fn assert_same_game(sandbox: &Sandbox, listed: &str, other: &str) {
    let [expected, found] = [listed, other].map(|position| {
        let solved = sandbox.run(&format!("game solve {position} --json --certificate proof"));
        let shown = sandbox.run(&format!("game position {position} --json"));
        (solved.exits(0).json(), shown.exits(0).json(), sandbox.read("proof"))
    });
    assert_eq!(found, expected, "{other}");
}

#[test]
fn every_listed_game_is_known_in_capitals() {
    let sandbox = with_examples();
    for game in hardnut("game list --json").exits(0).json()["games"].as_array().unwrap() {
        let example = game["example"].as_str().unwrap();
        let (name, position) = example.split_once(' ').unwrap();
        if !name.ends_with(".rules") {
            assert_same_game(&sandbox, example, &format!("{} {position}", name.to_uppercase()));
        }
    }
    assert_same_game(&sandbox, "lasker 3 + kayles 5", "Forked-Nim 3 + Kayles 5");
    sandbox.pipe("game play NIM 1", "take 1 from heap 1\n").exits(0).prints("You win");
    hardnut("game solve Nimm 3").refuses("there is no game called \"Nimm\"");
}

#[test]
fn multinim_is_moores_nim() {
    let sandbox = Sandbox::new();
    assert_same_game(&sandbox, "moore:2 2 8 13", "multinim:2 2 8 13");
    assert_same_game(&sandbox, "--misere moore:2 1 1 5", "--misere MultiNim:2 1 1 5");
    hardnut("game solve multinim 2 8 13").refuses("multinim needs a number, as in multinim:3");
    hardnut("game solve multinim:0 2").refuses("the number after multinim: must be at least 1");
    hardnut("game list").exits(0).prints("Also: multinim:K.");
}

#[test]
fn tables_and_periods_take_a_name_in_any_case() {
    for (listed, other) in [
        ("nim", "NIM"),
        ("bachet:3", "Bachet:3"),
        ("moore:2", "MULTINIM:2"),
        ("wythoff", "Wythoff"),
        ("staircase", "Staircase"),
        ("fibonacci-nim", "Fibonacci-Nim"),
        ("grundy", "Grundy"),
        ("subtract:squares", "Subtract:SQUARES"),
    ] {
        let [expected, found] = [listed, other]
            .map(|name| hardnut(&format!("game values {name} --format csv")).exits(0).stdout);
        assert_eq!(found, expected, "{other}");
    }
    let sandbox = Sandbox::new();
    sandbox.run("game period kayles --certificate lower").exits(0);
    sandbox.run("game period KAYLES --certificate upper").exits(0);
    assert_eq!(sandbox.read("upper"), sandbox.read("lower"));
    assert_eq!(hardnut("game survey Kayles --json").exits(0).json()["games"][0]["period"], 12);
}

#[test]
fn the_name_of_a_rule_file_keeps_its_case() {
    for name in ["Nim.RULES", "Games/Nim", "Bachet:3.rules", "multinim:2.rules", "Subtract:1.rules"]
    {
        let sandbox = Sandbox::new().with(name, "pile(n) -> pile(n - 2)");
        let answer = sandbox.run(&format!("game solve {name} pile:3 --json")).exits(0).json();
        assert_eq!(answer["winning_moves"][0]["to"], json!([name, "pile(1)"]));
        let table = sandbox.run(&format!("game values {name} --to 4 --json")).exits(0).json();
        assert_eq!(table["values"], json!([0, 0, 1, 1, 0]));
    }
}

#[test]
fn misere_nim_says_to_leave_an_odd_number_of_single_tokens() {
    let answer = hardnut("game solve nim 1 1 5 --misere --json").exits(0).json();
    assert_eq!(answer["winning_moves"][0]["to"], json!(["--misere", "nim", "1", "1", "1"]));
    let conclusion = answer["reason"]["conclusion"].as_str().unwrap();
    assert!(conclusion.ends_with("down to 1, to leave an odd number of single tokens."));
}

#[test]
fn a_misere_move_keeps_its_flag() {
    let answer = hardnut("game solve --misere lasker 6 + kayles 5 --json").exits(0).json();
    let to = &answer["winning_moves"][0]["to"];
    assert_eq!(to[0], "--misere");
    assert_eq!(hardnut(&format!("game solve {} --json", arguments(to))).json()["outcome"], "loss");
}

#[test]
fn a_limit_gives_an_unknown_outcome_and_keeps_an_earlier_certificate() {
    let sandbox = Sandbox::new().with("proof", "earlier");
    for limit in ["--time-limit 0.05", "--memory 1M"] {
        let command =
            format!("game solve --misere lasker 1000000 {limit} --certificate proof --json");
        let answer = sandbox.run(&command).exits(3).notes("No certificate was written").json();
        assert_eq!([&answer["outcome"], &answer["complete"]], [&json!("unknown"), &json!(false)]);
        assert_eq!(sandbox.read("proof"), "earlier");
    }
}

#[test]
fn bad_positions_are_refused() {
    hardnut("game solve nim 3 -4").refuses("a heap must be a whole number");
    hardnut("game solve chess").refuses("there is no game called \"chess\"");
    Sandbox::new().with("g", "a b\na b c").run("game solve graph g@a").refuses("g, line 2");
}

#[test]
fn names_cannot_drive_the_terminal() {
    let sandbox = Sandbox::new().with("g", "start \x1b[2J'x\n");
    for command in ["solve", "position", "play"] {
        let run = sandbox.pipe(&format!("game {command} graph g"), "hint\nmoves\n").exits(0);
        assert!(!run.prints("\\u{1b}[2J").stdout.contains('\x1b'));
    }
}

#[test]
fn a_certificate_of_version_1_still_opens_and_a_changed_claim_is_rejected() {
    let sample = include_str!("version-1.json");
    let sandbox =
        Sandbox::new().with("good", sample).with("bad", sample.replace("\"win\"", "\"loss\""));
    sandbox.run("check good").exits(0).prints("the player to move wins");
    sandbox.run("check bad").exits(1).prints("not what the proof shows");
}

#[test]
fn each_proof_that_came_with_version_2_still_opens() {
    for sample in include_str!("version-2.jsonl").lines() {
        let sandbox =
            Sandbox::new().with("good", sample).with("bad", sample.replace("\"win\"", "\"loss\""));
        sandbox.run("check good").exits(0).prints("the player to move wins");
        sandbox.run("check bad").exits(1).prints("not what the proof shows");
    }
}

#[test]
fn a_mirror_gives_one_winning_move_and_says_that_others_are_unknown() {
    let answer = hardnut("game solve cram 10x11 --json").exits(0).json();
    assert_eq!(answer["winning_moves"][0]["text"], "cover (5,6) and (6,6)");
    assert_eq!(answer["other_moves_unknown"], true);
    hardnut("game solve cram 10x11").prints("Others may win too");
}

#[test]
fn coloured_hackenbush_is_refused_as_not_impartial() {
    let solve = |edges| Sandbox::new().with("bush", edges).run("game solve hackenbush bush");
    for edges in [
        "ground a red\na b blue\n",
        "ground,a,R\n",
        "ground -- a [color=blue]\n",
        "ground a {'color': 'green'}\na b {'weight': 1, 'color': 'red'}\n",
    ] {
        let refused = solve(edges).exits(2).notes("only impartial games are solved");
        assert!(!refused.stderr.contains("remove"), "{}", refused.stderr);
    }
    solve("ground a {'color': 'green'}\na b {'weight': 1}\n").exits(0);
}
