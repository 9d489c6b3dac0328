//! A position's arguments, and on a second line a typed move. The whole is also a batch.
#![no_main]

use hardnut::InMemory;
use hardnut_fuzz::{PROOF, ask, one_of};
use serde_json::json;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let files = InMemory::new()
        .with("bar", include_str!("../../examples/bar.txt"))
        .with("house", include_str!("../../examples/house.txt"))
        .with("moves", include_str!("../../examples/moves.txt"))
        .with("my.rules", include_str!("../../examples/rules/wythoff.rules"))
        .with("row.rules", include_str!("../../examples/rules/treblecross.rules"))
        .with("coins.rules", include_str!("../../examples/rules/silver-dollar.rules"))
        .with("batch", text.to_owned());
    ask("game solve", json!({"batch": "batch", "moves": 1}), &files);
    let (position, typed) = text.split_once('\n').unwrap_or((text, ""));
    let position: Vec<_> = position.split(' ').collect();
    let misere = one_of(text.as_bytes(), &[false, true]);
    ask("game position", json!({"position": position, "move": typed}), &files);
    let request = json!({"position": position, "misere": misere, "certificate": PROOF});
    ask("game solve", request, &files);
    let game = position[0];
    ask("game quotient", json!({"game": game, "to": 20, "certificate": PROOF}), &files);
    ask("game values", json!({"game": game, "to": 9, "misere": true}), &files);
    ask("game survey", json!({"games": position, "to": 20}), &InMemory::new());
});
