use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::sandbox::{Run, Sandbox, hardnut};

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

/// A game as `game list` names it, a position, what the capitals in its short forms are to stand
/// for, and the move that each form then means.
const SHORT_FORMS: &[(&str, &str, &str, &[&str])] = &[
    ("nim", "nim 0 9", HEAP, TAKINGS),
    ("bachet:K", "bachet:3 0 9", HEAP, TAKINGS),
    ("subtract:SET", "subtract:1,2 0 9", HEAP, TAKINGS),
    ("lasker", "lasker 0 9", "H=2 N=1 M=7 A=5 B=4", &[TAKE_1, TAKE_2, TAKE_1, SPLIT]),
    ("grundy", "grundy 0 9", "H=2 A=5 B=4", &[SPLIT]),
    ("kayles", "kayles 0 9", HEAP, &[TAKE_1, TAKE_2, TAKE_1, TAKE_2_AND_SPLIT]),
    ("0.DDD", ".37 0 9", HEAP, &[TAKE_1, TAKE_2, TAKE_1, TAKE_2_AND_SPLIT]),
    (
        "dawson-kayles",
        "dawson-kayles 0 9",
        "H=2 N=2 M=7 A=4 B=3",
        &[TAKE_2, TAKE_2, TAKE_2, TAKE_2_AND_SPLIT],
    ),
    (
        "dawson-chess",
        "dawson-chess 0 9",
        "H=2 N=3 M=7 A=4 B=2",
        &[TAKE_3, TAKE_2, TAKE_3, "take 3 from heap 2, leaving 2 and 4"],
    ),
    ("reverse-nim:N", "reverse-nim:9 1 4", "H=2 A=3 M=9", &["add 3 to heap 2", "add 5 to heap 2"]),
    (
        "moore:K",
        "moore:2 5 5 5",
        "H=2 N=1 G=3 M=4",
        &[TAKE_1, "take 1 from heap 2 and 4 from heap 3"],
    ),
    ("wythoff", "wythoff 4 9", HEAP, &[TAKE_1, "take 1 from both heaps"]),
    ("staircase", "staircase 1 5", "S=2 N=3", &["move 3 down from step 2"]),
    ("fibonacci-nim", "fibonacci-nim 9", "N=3", &["take 3"]),
    (
        "poisoned-chocolate",
        "poisoned-chocolate 5x7@2,3",
        "SIDE=left N=2",
        &["eat 2 columns from the left", "eat 1 column from the left"],
    ),
    ("nut-chocolate", "nut-chocolate bar", "", &["eat row 2", "eat column 3"]),
    ("chomp", "chomp 3x4", "R=2 C=3", &["bite at row 2, column 3"]),
    ("cram", "cram 3x4", "R=2 C=3 S=2 D=4", &["cover (2,3) and (2,4)"]),
    ("graph", "graph edges@a", "V=b", &["move to b"]),
    ("node-kayles", "node-kayles edges", "V=b", &["choose b"]),
    (
        "hackenbush",
        "hackenbush edges@a",
        "U=c V=b N=1",
        &["cut edge 2, from b to c", "cut edge 1, from a to b"],
    ),
    ("FILE.rules", "halve.rules p:8", "TERMS=p(4) V=k N=4", &["move to p(4)", "move to p(2)"]),
];
const HEAP: &str = "H=2 N=1 M=7 A=4 B=3";
const TAKINGS: &[&str] = &[TAKE_1, TAKE_2, TAKE_1];
const TAKE_1: &str = "take 1 from heap 2";
const TAKE_2: &str = "take 2 from heap 2";
const TAKE_3: &str = "take 3 from heap 2";
const SPLIT: &str = "split heap 2 into 4 and 5";
const TAKE_2_AND_SPLIT: &str = "take 2 from heap 2, leaving 3 and 4";

/// The moves that are made by typing each form that `help` lists for `game`.
fn moves_by_short_forms(game: &str, position: &str, capitals: &str) -> Vec<String> {
    let sandbox = Sandbox::new()
        .with("bar", "2 3\n1 1 2\n1 1 2\n")
        .with("edges", "a b\nb c\n")
        .with("halve.rules", "p(n) -> p(n / k) for k in {2, 4} if n > 0\n");
    let help = sandbox.pipe(&format!("game play {position}"), "help\n").exits(0).stdout;
    let heading = format!("Short forms in {game}:");
    let below = help.lines().skip_while(|line| *line != heading).skip(1);
    let make = |entry: &str| {
        let (form, _meaning) = entry.split_once("  ").unwrap();
        let bindings = capitals.split(' ').filter_map(|binding| binding.split_once('='));
        let typed = bindings.fold(form.to_owned(), |text, (name, value)| text.replace(name, value));
        let after = sandbox.run(&format!("game position {position} --move '{typed}' --json"));
        after.exits(0).json()["played"]["text"].as_str().unwrap().to_owned()
    };
    below.map_while(|line| line.strip_prefix("  ")).map(make).collect()
}

#[test]
fn every_short_form_in_the_help_makes_its_move() {
    for &(game, position, capitals, moves) in SHORT_FORMS {
        assert_eq!(moves_by_short_forms(game, position, capitals), moves, "{game}");
    }
    let in_a_sum = moves_by_short_forms("a sum", "nim 5 + nim 5", "P=2 MOVE=3");
    assert_eq!(in_a_sum, ["part 2: take 3 from heap 1"]);

    let list = hardnut("game list --json").json();
    let games = list["games"].as_array().unwrap().iter();
    let listed: BTreeSet<_> = games.map(|game| game["name"].as_str().unwrap()).collect();
    assert_eq!(listed, SHORT_FORMS.iter().map(|(game, ..)| *game).collect());
}

#[test]
fn the_help_has_only_the_games_in_play() {
    let run = play("0.137 9", "help\n").prints("0.DDD: Any octal game");
    assert_eq!(run.stdout.matches("Short forms in").count(), 1);
}

#[cfg(target_os = "linux")]
mod in_a_terminal {
    use std::fs::File;
    use std::io::{Read, Write};
    use std::process::Child;
    use std::sync::mpsc::{self, Receiver};
    use std::time::Duration;

    use rustix::pty::{OpenptFlags, ioctl_tiocgptpeer, openpt, unlockpt};
    use rustix::termios::{LocalModes, Winsize, tcgetattr, tcsetwinsize};

    use crate::sandbox::Sandbox;

    const PROMPT: &str = "your move> ";
    const UP: &str = "\x1b[A";
    const LEFT: &str = "\x1b[D";
    /// Only so that a fault fails instead of hanging.
    const PATIENCE: Duration = Duration::from_secs(60);

    /// A game in a pseudo-terminal.
    struct Window {
        game: Child,
        keyboard: File,
        screen: Receiver<u8>,
        _folder: Sandbox,
    }

    impl Window {
        fn open(position: &str, columns: u16) -> Self {
            let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
            let keyboard = File::from(openpt(flags).unwrap());
            unlockpt(&keyboard).unwrap();
            let size = Winsize { ws_row: 24, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0 };
            tcsetwinsize(&keyboard, size).unwrap();
            let terminal = || ioctl_tiocgptpeer(&keyboard, flags).unwrap();
            let folder = Sandbox::new();
            let mut command = folder.command(&format!("game play {position}"));
            command.env("TERM", "xterm").env("NO_COLOR", "1");
            command.stdin(terminal()).stdout(terminal()).stderr(terminal());
            let game = command.spawn().unwrap();

            let (shown, screen) = mpsc::channel();
            let output = std::io::BufReader::new(keyboard.try_clone().unwrap());
            std::thread::spawn(move || {
                output.bytes().map_while(Result::ok).try_for_each(|byte| shown.send(byte))
            });
            Self { game, keyboard, screen, _folder: folder }
        }

        /// What appears up to and including `text`.
        #[track_caller]
        fn wait_for(&self, text: &str) -> String {
            let mut seen = Vec::new();
            while !seen.ends_with(text.as_bytes()) {
                match self.screen.recv_timeout(PATIENCE) {
                    Ok(byte) => seen.push(byte),
                    Err(_) => panic!("no {text:?} in {:?}", String::from_utf8_lossy(&seen)),
                }
            }
            String::from_utf8_lossy(&seen).into_owned()
        }

        fn type_at_prompt(&mut self, keys: impl AsRef<[u8]>) {
            self.wait_for(PROMPT);
            self.keyboard.write_all(keys.as_ref()).unwrap();
        }

        /// Asserts too that the terminal is left as it was found.
        fn exit_code(mut self) -> Option<i32> {
            let code = self.game.wait().unwrap().code();
            let modes = tcgetattr(&self.keyboard).unwrap().local_modes;
            assert!(modes.contains(LocalModes::ECHO | LocalModes::ICANON | LocalModes::ISIG));
            code
        }
    }

    impl Drop for Window {
        fn drop(&mut self) {
            let _ = self.game.kill();
        }
    }

    #[test]
    fn an_earlier_line_is_recalled_and_edited() {
        let mut window = Window::open("nim 1 2", 80);
        window.type_at_prompt("7 1\r");
        window.wait_for("there is no heap 7");
        window.type_at_prompt(format!("{UP}{LEFT}{LEFT}\x7f2\r"));
        window.wait_for("The computer plays: take 1 from heap 1");
        window.type_at_prompt("\x04");
        assert_eq!(window.exit_code(), Some(0));
    }

    #[test]
    fn pasted_lines_are_obeyed_one_by_one() {
        let mut window = Window::open("nim 1 2", 80);
        window.type_at_prompt("2 1\r2 1\r");
        window.wait_for("You win!");
        assert_eq!(window.exit_code(), Some(0));
    }

    #[test]
    fn a_key_that_is_not_utf_8_does_not_end_the_game() {
        let mut window = Window::open("nim 1 2", 80);
        window.type_at_prompt(b"\xff");
        window.wait_for("Not allowed");
        window.type_at_prompt("quit\r");
        assert_eq!(window.exit_code(), Some(0));
    }

    #[test]
    fn ctrl_c_exits_130() {
        let mut window = Window::open("nim 1 2", 80);
        window.type_at_prompt("2\x03");
        window.wait_for("Not complete");
        assert_eq!(window.exit_code(), Some(130));
    }

    #[test]
    fn text_is_wrapped_at_words_and_a_board_is_not() {
        const COLUMNS: u16 = 24;
        let window = Window::open("chomp 2x15", COLUMNS);
        let opening = window.wait_for("■\r\n\r\n");
        let piped = super::play("chomp 2x15", "").stdout;
        let (text, board) = opening.split_once("\r\n\r\n").unwrap();
        let (piped_text, piped_board) = piped.split_once("\n\n").unwrap();

        assert!(text.lines().all(|line| line.len() <= COLUMNS.into()), "{text}");
        assert!(text.split_whitespace().eq(piped_text.split_whitespace()), "{text}");
        assert!(board.lines().any(|line| line.chars().count() > COLUMNS.into()), "{board}");
        assert!(piped_board.starts_with(&board.replace('\r', "")), "{board}");
    }
}
