//! The rules of the games in play, and the short ways to type their moves.

use std::io;

use hardnut::game::{Drawing, Listing, Picture, Shown};

use super::screen;

const COMMANDS: &str = "hint, moves, undo, help, quit";

/// What to type, with a capital for each number or name, and what it means.
///
/// The games read these themselves. A test types each form that `help` prints into its game.
type Form = (&'static str, &'static str);

const TAKE: Form = ("H N", "take N from heap H");
const LEAVE: Form = ("H -> M", "leave M in heap H");
const TAKE_FROM_LAST: Form = ("N", "take N, if only one heap has a move");
const SPLIT: Form = ("H -> A B", "leave two heaps, of A and B, in place of heap H");
const IN_A_PART: Form = ("P: MOVE", "make MOVE in part P; needed only if it fits several");

/// The short forms of the game that `game list` calls `name`.
fn short_forms(name: &str) -> &'static [Form] {
    match name {
        "nim" | "bachet:K" | "subtract:SET" => &[TAKE, LEAVE, TAKE_FROM_LAST],
        "lasker" | "kayles" | "dawson-chess" | "dawson-kayles" => {
            &[TAKE, LEAVE, TAKE_FROM_LAST, SPLIT]
        }
        "0.DDD" => {
            &[TAKE, LEAVE, TAKE_FROM_LAST, ("H -> A B", "leave two heaps, if the code allows")]
        }
        "grundy" => &[SPLIT],
        "reverse-nim:N" => &[("H A", "add A to heap H"), ("H -> M", "raise heap H to M")],
        "moore:K" => &[TAKE, ("H N, G M", "also take M from heap G, and so on for up to K heaps")],
        "wythoff" => &[TAKE, ("both N", "take N from both heaps")],
        "staircase" => &[("S N", "move N down from step S")],
        "fibonacci-nim" => &[("N", "take N")],
        "poisoned-chocolate" => &[
            ("SIDE N", "eat N rows or columns from the top, bottom, left or right"),
            ("SIDE", "eat one from that side"),
        ],
        "nut-chocolate" => &[("r", "eat the bottom row"), ("c", "eat the rightmost column")],
        "chomp" => &[("R C", "bite at row R, column C")],
        "cram" => &[("R,C S,D", "cover row R, column C and row S, column D")],
        "graph" => &[("V", "move to the vertex V")],
        "node-kayles" => &[("V", "choose the vertex V")],
        "hackenbush" => &[("U V", "cut an edge between U and V"), ("N", "cut edge N")],
        "FILE.rules" => &[
            ("TERMS", "move to TERMS"),
            ("V = N", "make the move whose variable V is N; commas join several"),
        ],
        _ => &[],
    }
}

/// Those of `all` that are played in `position`, each once.
pub(super) fn games_in_play(all: &[Listing], position: &Shown) -> Vec<Listing> {
    let names: Vec<_> = position.parts.iter().map(|part| listed_name(all, part)).collect();
    all.iter().filter(|game| names.contains(&game.name)).copied().collect()
}

/// What `game list` calls the game of `part`: `bachet:K` for `bachet:3`.
fn listed_name(all: &[Listing], part: &Drawing) -> &'static str {
    let family = part.position[0].split(':').next();
    match all.iter().find(|game| game.name.split(':').next() == family) {
        Some(game) => game.name,
        // Only octal codes and rule files have names of their own, and a rule file draws no heaps.
        None if matches!(part.picture, Picture::Heaps { .. }) => "0.DDD",
        None => "FILE.rules",
    }
}

pub(super) fn tell_rules(games: &[Listing], position: &Shown) -> io::Result<()> {
    for game in games {
        screen::say(&format!("{}: {}", game.name, game.rules))?;
    }
    let fate = if position.misere { "wins" } else { "loses" };
    screen::say(&format!("The player who cannot move {fate}."))?;
    if let Some(example) = position.moves.first() {
        screen::say(&format!("Type a move such as \"{}\", or: {COMMANDS}.", example.text))?;
    }
    Ok(())
}

pub(super) fn tell_short_forms(games: &[Listing], position: &Shown) -> io::Result<()> {
    for game in games {
        list_forms(game.name, short_forms(game.name))?;
    }
    if position.parts.len() > 1 {
        list_forms("a sum", &[IN_A_PART])?;
    }
    Ok(())
}

fn list_forms(game: &str, forms: &[Form]) -> io::Result<()> {
    let Some(width) = forms.iter().map(|(typed, _)| typed.len()).max() else { return Ok(()) };
    screen::say(&format!("Short forms in {game}:"))?;
    forms.iter().try_for_each(|(typed, meaning)| screen::define(typed, width, meaning))
}
