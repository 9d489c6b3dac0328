use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::sandbox::{Run, Sandbox};

fn play(arguments: &str, typed: &str) -> Run {
    Sandbox::new().pipe(&format!("game play {arguments}"), typed).exits(0)
}

#[test]
fn following_the_hint_wins() {
    play("nim 1 2", "hint\n2 1\n2 1\n")
        .prints("You can win: take 1 from heap 2")
        .prints("The computer plays: take 1 from heap 1")
        .prints("You win!");
}

#[test]
fn the_rules_of_each_game_are_told_once() {
    let run = play("bachet:2 4 + chomp 2x2 + chomp 1x2", "").prints("bachet:K: Take from 1 to K");
    assert_eq!(run.stdout.matches("chomp: Bite off").count(), 1);
}

#[test]
fn the_computer_can_start_and_wins_when_it_can() {
    play("nim 5 --first computer", "").prints("take 5 from heap 1").prints("The computer wins.");
    play("--misere nim 5 --first computer", "1\n").prints("take 4").prints("so it wins");
}

#[test]
fn undo_takes_back_both_moves() {
    let run = play("nim 3 3", "undo\n1 1\nundo\nquit\nhint\n").prints("no move to take back");
    assert_eq!(run.stdout.matches("heap 1  3  ●●●\n  heap 2  3").count(), 2);
    assert!(!run.stdout.contains("hint\n"));
}

#[test]
fn an_illegal_move_is_explained_and_the_game_goes_on() {
    play("bachet:2 4 + chomp 2x2", "1: 3\n1: 2\n")
        .prints("from 1 to 2")
        .prints("The computer plays");
}

#[test]
fn the_time_limit_is_for_each_move() {
    let run = play("--misere lasker 1000000 --time-limit 0.05", "1 1\n1 1\nhint\n");
    assert_eq!(
        run.prints("No good move").stdout.matches("time limit ran out), so it guesses").count(),
        2
    );
}

#[test]
fn each_line_is_answered_before_the_next_is_typed() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("game play nim 1 2");
    let mut game = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut keyboard = game.stdin.take().unwrap();
    let mut screen = BufReader::new(game.stdout.take().unwrap()).lines().map(Result::unwrap);
    let (answered, waiting) = std::sync::mpsc::channel::<()>();
    keyboard.write_all(b"2\n").unwrap();
    // Closing the input late, rather than never, makes a fault fail instead of hang.
    let typist = std::thread::spawn(move || {
        let answer = waiting.recv_timeout(std::time::Duration::from_secs(20));
        drop(keyboard);
        answer
    });
    assert!(screen.any(|line| line.starts_with("Not allowed")));
    let _ = answered.send(());
    assert_eq!(typist.join().unwrap(), Ok(()));
    assert!(game.wait().unwrap().success());
}
