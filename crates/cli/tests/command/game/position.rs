use serde_json::json;

use crate::sandbox::hardnut;

#[test]
fn a_bar_is_drawn_as_data_with_the_square_that_each_move_touches() {
    let shown =
        hardnut("game position poisoned-chocolate 2x2@1,1 --moves 1 --json").exits(0).json();
    let cells = json!([["poison", "free"], ["free", "free"]]);
    assert_eq!(shown["parts"][0]["picture"], json!({"kind": "grid", "cells": cells}));
    assert_eq!(shown["moves"][0]["touches"], json!([{"kind": "cell", "row": 2, "column": 1}]));
    assert_eq!([&shown["over"], &shown["more_moves"]], [false, true]);
}

#[test]
fn a_move_is_followed_by_the_perfect_reply() {
    let shown = hardnut("game position nim 2 2 --move '1 2' --reply --json").exits(0).json();
    assert_eq!(shown["played"]["text"], "take 2 from heap 1");
    assert_eq!(shown["reply"]["text"], "take 2 from heap 2");
    assert_eq!(shown["position"], json!(["nim", "0", "0"]));
    assert_eq!([&shown["over"], &shown["result"]], [&json!(true), &json!("loss")]);
}

#[test]
fn an_illegal_move_is_refused() {
    hardnut("game position nim 2 2 --move '1 3'").refuses("heap 1 has only 2");
}

#[test]
fn a_reply_that_runs_out_of_time_leaves_the_position() {
    let command = "game position --misere lasker 1000000 --reply --time-limit 0.05 --json";
    let shown = hardnut(command).exits(3).json();
    assert_eq!(shown["position"], json!(["--misere", "lasker", "1000000"]));
    assert_eq!([&shown["reply"], &shown["complete"]], [&json!(null), &json!(false)]);
}
