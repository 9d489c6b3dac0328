//! Limits hold in every phase, and a run that they cut short damages nothing.

use std::io::Write;
use std::process::Stdio;
use std::time::Duration;
use std::{fs, thread};

use crate::sandbox::Sandbox;

const ALLOWANCE_MEGABYTES: u64 = 32;
/// A release build keeps up to 9 MB of code in memory. This one keeps 13 to 16, as the system's
/// cache happens to have it, so its code counts as a fixed size.
const CODE_MEGABYTES: u64 = 12;

const LARGE_MOVES: &str = "each(n) -> sum(one(i) for i in 1..n)
                           copies(n) -> n * one(1)
                           one(n) -> end";

fn lines(count: u32, line: impl FnMut(u32) -> String) -> String {
    (0..count).map(line).collect::<Vec<_>>().join("\n")
}

/// The exit code, and the most megabytes that the process was seen to have held.
fn measured(sandbox: &Sandbox, arguments: &str) -> (i32, u64) {
    let mut command = sandbox.command(arguments);
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let mut peak: u64 = 0;
    let mut code = 0;
    loop {
        if let Some(status) = child.try_wait().unwrap() {
            let data = (peak - code) >> 10;
            assert!(data > 0, "{arguments}: it was never measured");
            return (status.code().unwrap(), data + CODE_MEGABYTES);
        }
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let kilobytes = |field| {
            let value = status.lines().find_map(|line| line.strip_prefix(field));
            value.map_or(0, |value| value.trim_end_matches("kB").trim().parse().unwrap())
        };
        peak = peak.max(kilobytes("VmHWM:"));
        code = code.max(kilobytes("RssFile:"));
        thread::sleep(Duration::from_millis(1));
    }
}

#[test]
fn an_endless_input_ends_at_the_time_limit() {
    for (arguments, line) in [
        ("gadget classify -", "0101\n"),
        ("gadget encode -", "\n"),
        ("gadget find - --using ONE", "\n"),
        ("gadget reduce - --using ONE", "c\n"),
        ("contest spring-cleaning", "\n"),
        ("contest nut-chocolate", "\n"),
        ("game solve graph /dev/stdin@a", "\n"),
        ("check -", " "),
    ] {
        let sandbox = Sandbox::new();
        let mut command = sandbox.command(&format!("{arguments} --time-limit 0.05"));
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let mut pipe = child.stdin.take().unwrap();
        let block = line.repeat(1000);
        while pipe.write_all(block.as_bytes()).is_ok() {}
        let output = child.wait_with_output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(3), "{arguments}: {message}");
        assert!(message.contains("the time limit ran out"), "{arguments}: {message}");
    }
}

#[test]
fn a_reader_that_never_reads_does_not_outlast_the_time_limit() {
    let sandbox = Sandbox::new().with("ids", "1\n1000000000000\n");
    let mut command = sandbox.command("gaps ids --format ids --time-limit 0.2");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(3));
}

#[test]
fn memory_stays_within_the_cap_and_the_allowance() {
    let mut random = fastrand::Rng::with_seed(1);
    let sandbox = Sandbox::new()
        .with("path", lines(300_000, |n| format!("v{n} v{}", n + 1)))
        .with("loners.csv", "name,skills\n".to_owned() + &lines(200_000, |n| format!("p{n},s{n}")))
        .with("series", lines(400_000, |n| format!("till{n:x}z-{}", n % 7)))
        .with("large.rules", LARGE_MOVES)
        .with("ids", lines(3_000_000, |_| random.u64(..1 << 40).to_string()));
    sandbox.run("game solve graph path@v0 --certificate path.proof").exits(0);
    for (arguments, cap, code) in [
        // Its rows take 28 MB, and the command's own gauge counts all of this build's code.
        ("game survey 0.?????? --to 10", 24, 0),
        ("game solve graph path@v0 --certificate other.proof", 50, 3),
        ("check path.proof", 30, 3),
        ("cover loners.csv --json --with-problem", 100, 3),
        ("game solve large.rules each:999999", 40, 3),
        ("game solve large.rules each:999999 --misere", 200, 3),
        ("game solve large.rules copies:999999 --misere", 40, 3),
        ("game solve cram 1000x999 --certificate cram.proof", 32, 3),
        ("gaps ids --expected ids", 16, 0),
        ("gaps series --max-series 1", 4, 0),
    ] {
        let (exit, peak) = measured(&sandbox, &format!("{arguments} --memory {cap}M --threads 2"));
        assert_eq!(exit, code, "{arguments}");
        assert!(peak <= cap + ALLOWANCE_MEGABYTES, "{arguments}: {peak} MB");
    }
}

#[test]
fn prime_clauses_that_would_not_fit_as_an_answer_are_refused_before_the_search() {
    let mut sbox = Vec::from_iter(0..256);
    fastrand::Rng::with_seed(1).shuffle(&mut sbox);
    let sandbox = Sandbox::new().with("sbox", format!("{sbox:?}"));
    let arguments = "gadget encode --sbox sbox --propagation-complete --time-limit 20 --memory 16M";
    let run = sandbox.run(arguments).exits(3).notes("the memory limit was reached");
    assert!(run.stdout.is_empty());
}

#[test]
fn a_guess_fills_only_as_much_of_its_table_as_it_reaches() {
    let arguments = "game guess grundy --to 100000000 --time-limit 0.3 --memory 4G";
    let (exit, peak) = measured(&Sandbox::new(), arguments);
    assert_eq!(exit, 3);
    assert!(peak <= 100, "{peak} MB");
}

#[test]
fn a_format_that_cannot_say_it_is_cut_short_leaves_the_earlier_file() {
    let sandbox = Sandbox::new().with("ids", "1\n1000000000000\n").with("out", "earlier");
    for arguments in [
        "gaps ids --format ids --time-limit 0",
        "gaps ids --format ids --time-limit 0.1",
        "gaps ids --format csv --time-limit 0",
        "game values 0.007 --to 1000000000 --format csv --time-limit 0.1",
        "game values 0.007 --to 1000000000 --format bfile --time-limit 0.1",
        "game survey 0.007 --to 1000000000 --format csv --time-limit 0.1",
        "cover ids --format csv --time-limit 0",
    ] {
        sandbox.run(&format!("{arguments} -o out")).exits(3).notes("out was left as it was");
        assert_eq!(sandbox.read("out"), "earlier", "{arguments}");
    }
    sandbox.run("gaps ids --json --time-limit 0 -o out").exits(3);
    assert!(sandbox.read("out").contains(r#""complete":false"#));
    assert_eq!(sandbox.listing(), ["ids", "out"]);
}
