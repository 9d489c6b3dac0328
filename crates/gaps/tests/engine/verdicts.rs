//! Files of many kinds with a known answer, at sizes on both sides of the sample's, in any order.

use std::io::Cursor;

use fastrand::Rng;
use hardnut_budget::Budget;
use hardnut_gaps::{Reading, Report, Scope, Summary};
use hardnut_input::{Draft, Error, Files, Source};
use jiff::civil::date;
use jiff::{SignedDuration, ToSpan};

use crate::outcome::{lines, reading, summarise};

/// A table is sampled for 1,000 rows, and its ids for 20,000.
const SIZES: [i64; 3] = [40, 1100, 21_000];

/// The ids that are missing and the surplus rows, or the message.
type Outcome = Result<(u128, u128), String>;

fn outcome_of(summary: Result<Summary, String>) -> Outcome {
    let report = Report::new(summary?, Scope::default()).map_err(|error| error.to_string())?;
    Ok((report.totals().missing_count, report.totals().duplicate_count))
}

/// The outcomes of the rows that `make` gives: at each size, as they are, reversed and shuffled.
fn outcomes(header: &str, make: impl Fn(i64, &mut Rng) -> Vec<String>) -> Vec<Outcome> {
    let mut random = Rng::with_seed(1);
    let mut outcomes = Vec::new();
    for size in SIZES {
        let sorted = make(size, &mut random);
        let reversed = sorted.iter().rev().cloned().collect();
        let mut shuffled = sorted.clone();
        random.shuffle(&mut shuffled);
        for rows in [sorted, reversed, shuffled] {
            let text = format!("{header}\n{}", lines(rows));
            outcomes.push(outcome_of(summarise(&[text], &Reading::default())));
        }
    }
    outcomes
}

/// `row` spells each number below the size, but for one at a random place inside.
#[track_caller]
fn finds_the_one_missing(header: &str, row: impl Fn(i64, &mut Rng) -> String) {
    let make = |size, random: &mut Rng| {
        let absent = random.i64(size / 3..size * 2 / 3);
        (0..size).filter(|&number| number != absent).map(|number| row(number, random)).collect()
    };
    assert_eq!(outcomes(header, make), vec![Ok((1, 0)); 9], "{header}");
}

#[track_caller]
fn asks_for(flags: [&str; 2], header: &str, make: impl Fn(i64, &mut Rng) -> Vec<String>) {
    for outcome in outcomes(header, make) {
        let message = outcome.unwrap_err();
        assert!(flags.iter().all(|flag| message.contains(flag)), "{message}");
    }
}

fn day(number: i64) -> String {
    (date(2001, 1, 20) + number.days()).to_string()
}

fn time(millis: i64, format: &str) -> String {
    let start = date(2026, 1, 1).at(22, 0, 0, 0);
    (start + SignedDuration::from_millis(millis)).strftime(format).to_string()
}

fn word(random: &mut Rng) -> String {
    (0..9).map(|_| random.char('g'..='z')).collect()
}

const ISO: &str = "%F %T%.3f";
const MINUTE: i64 = 60_000;
const HOUR: i64 = 60 * MINUTE;

#[test]
fn the_counter_is_found_among_other_digits() {
    finds_the_one_missing("", |n, _| format!("INV/2026/{n:05}"));
    finds_the_one_missing("", |n, _| format!("{:05}/{}", n / 2, 2025 + n % 2));
    finds_the_one_missing("", |n, _| format!("T{}-{}", 1000 + (n % 7).pow(3), n / 7));
    finds_the_one_missing("", |n, _| format!("shot{:05}_cam{}.png", n / 4, n % 4));
}

#[test]
fn a_counter_that_varies_less_than_the_rest_is_still_found() {
    let make = |size: i64, _: &mut Rng| {
        let ids = (0..size / 8).flat_map(|till| (1..=8).map(move |receipt| (till, receipt)));
        ids.filter(|&id| id != (2, 5)).map(|(till, n)| format!("T{}-{n}", till * till)).collect()
    };
    assert_eq!(outcomes("", make), vec![Ok((1, 0)); 9]);
}

#[test]
fn receipts_of_a_day_are_not_taken_for_days() {
    let make = |size: i64, random: &mut Rng| {
        let ids = (0..size / 8).flat_map(|date| (1..random.i64(5..12)).map(move |n| (date, n)));
        ids.filter(|&id| id != (2, 3)).map(|(date, n)| format!("R-{}-{n}", day(date))).collect()
    };
    assert_eq!(outcomes("", make), vec![Ok((1, 0)); 9]);
}

#[test]
fn other_kinds_of_counter_are_found() {
    finds_the_one_missing("", |n, _| format!("blk_{n:06x}.dat"));
    finds_the_one_missing("", |n, _| format!("0000000100000000{n:08X}"));
    finds_the_one_missing("", |n, _| format!("shot.{:06}.exr", n - 20));
    finds_the_one_missing("", |n, _| format!("log_{}.gz", day(n).replace('-', "")));
}

#[test]
fn series_that_are_one_are_joined() {
    finds_the_one_missing("", |n, random| format!("{n:05}_{}.sql", word(random)));
    finds_the_one_missing("", |n, random| {
        format!("V{n}__{}{}.sql", word(random), if n % 5 == 0 { "_v2" } else { "" })
    });
    finds_the_one_missing("", |n, random| {
        format!("IMG_{n:05}.{}", random.choice(["JPG", "MOV"]).unwrap())
    });
    let run_on = |size: i64, _: &mut Rng| {
        (0..size).filter(|&n| n != 15).map(|n| format!("B{}-{n:05}", 7 * (n / 8))).collect()
    };
    assert_eq!(outcomes("", run_on), vec![Ok((1, 0)); 9]);
}

#[test]
fn the_rhythm_is_found() {
    finds_the_one_missing("", |n, _| time(100 * n, ISO));
    finds_the_one_missing("", |n, _| time(5 * n, ISO));
    finds_the_one_missing("", |n, random| time(1000 * n + random.i64(0..300), ISO));
    finds_the_one_missing("", |n, random| time(HOUR * n + 1000 * random.i64(0..90), ISO));
    finds_the_one_missing("", |n, _| time(6 * HOUR * n, ISO));
    finds_the_one_missing("", |n, _| time(HOUR * n, "%FT%H"));
    finds_the_one_missing("", |n, _| time(HOUR * n, "%FT%T+05:30"));
    finds_the_one_missing("", |n, _| time(12 * 24 * HOUR / 20 * n, "%m/%d/%Y %H:%M"));
}

#[test]
fn a_change_of_rhythm_is_asked_about() {
    asks_for(["--every hour (", "--every 15min ("], "", |size, _| {
        let hourly = (0..size).map(|n| time(HOUR * n, ISO));
        hourly.chain((0..size).map(|n| time(HOUR * size + 15 * MINUTE * n, ISO))).collect()
    });
}

#[test]
fn the_column_is_found() {
    finds_the_one_missing("date,invoice,amount", |n, random| {
        format!("{},{},{}.50", day(n / 3), 1000 + n, random.u32(..900))
    });
    finds_the_one_missing("id,time,user", |n, random| {
        format!("{},{},{}", n + 1, time(977_000 * n + random.i64(0..9000), ISO), random.u32(..))
    });
    finds_the_one_missing("date,visitors", |n, random| format!("{},{}", day(n), random.u32(..)));
    finds_the_one_missing("size,file", |n, random| {
        format!("{},{n:05}_{}.sql", random.u32(..), word(random))
    });
    finds_the_one_missing("Date,Time,kWh", |n, _| time(30 * MINUTE * n, "%F,%H:%M,1.5"));
}

fn numbered_days(size: i64, _: &mut Rng) -> Vec<String> {
    (0..size).map(|row| format!("{row},{}", day(row + i64::from(row > 9)))).collect()
}

#[test]
fn row_numbers_hide_no_gap() {
    for heading in ["", "Unnamed: 0", "index"] {
        assert_eq!(outcomes(&format!("{heading},date"), numbered_days), vec![Ok((1, 0)); 9]);
    }
    asks_for(["--column n", "--column date"], "n,date", numbered_days);
}

#[test]
fn a_column_that_is_a_sequence_only_at_first_loses() {
    let make = |size: i64, _: &mut Rng| {
        let rows = (0..size).filter(|&n| n != 9);
        rows.map(|n| format!("{},{}", 500 + n % (size / 3), 9000 + n)).collect()
    };
    assert_eq!(outcomes("seat,ticket", make), vec![Ok((1, 0)); 9]);
}

#[test]
fn whether_a_label_is_a_slip_depends_on_all_the_rows() {
    let two_series = |size: i64, _: &mut Rng| {
        let plain = (0..size).map(|n| n.to_string());
        plain.chain((0..size / 4).filter(|&n| n != 3).map(|n| format!("A{n}"))).collect()
    };
    assert_eq!(outcomes("", two_series), vec![Ok((1, 0)); 9]);
    asks_for(["\"12x\"", "not a plain number"], "", |size, _| {
        (0..size).map(|n| n.to_string()).chain(["12x".to_owned()]).collect()
    });
}

#[test]
fn a_reading_that_could_show_no_gap_is_no_pass() {
    asks_for(["alone in their series", "--ignore-suffix (1 missing"], "", |size, random| {
        let names = (0..size / 2).filter(|&n| n != 7).map(|n| format!("{n:05}_{}", word(random)));
        names.flat_map(|name| ["up", "down"].map(|way| format!("{name}.{way}.sql"))).collect()
    });
}

#[test]
fn ids_that_start_late_in_a_log_are_judged_too() {
    let pattern = reading(|it| it.pattern = Some("got (.+)".into()));
    for ids in [
        ["2026-01-30", "2026-01-31", "2026-02-02"],
        ["1/R2026", "2/R2026", "4/R2026"],
        ["1_a", "2_b", "4_c"],
    ] {
        for idle_lines in [1, 200_000] {
            let log =
                "idle\n".repeat(idle_lines) + &lines(ids.iter().map(|id| format!("got {id}")));
            assert_eq!(outcome_of(summarise(&[log], &pattern)), Ok((1, 0)), "{ids:?}");
        }
    }
}

/// One input that can be read only once.
struct Pipe(String);

impl Files for Pipe {
    fn open(&self, name: &str) -> Result<Source, Error> {
        Ok(Source::from_reader(name, Cursor::new(self.0.clone())))
    }

    fn exists(&self, _: &str) -> bool {
        true
    }

    fn create(&self, name: &str) -> Result<Box<dyn Draft>, Error> {
        Err(Error::invalid(name, "nothing is written"))
    }
}

#[test]
fn a_long_pipe_is_read_like_a_file() {
    let text = format!(",date\n{}", lines(numbered_days(100_000, &mut Rng::new())));
    assert!(text.len() > 1 << 20);
    let summary = Summary::read(&["-".into()], &Pipe(text), &Reading::default(), &Budget::new());
    assert_eq!(outcome_of(summary.map_err(|error| error.to_string())), Ok((1, 0)));
}

#[test]
fn ordinary_files_are_read_once() {
    let register = (0..30_000).map(|n| format!("{},INV/2026/{n:05},{}", day(n / 3), n * n % 977));
    let times = (0..30_000).map(|n| time(MINUTE * n, ISO));
    let grid = (0..30_000).map(|n| format!("doc{}_v{}", n / 2, n % 2));
    for text in [format!("date,no,customer\n{}", lines(register)), lines(times), lines(grid)] {
        assert_eq!(summarise(&[text], &Reading::default()).unwrap().stats().reads, 30_000);
    }
}

#[test]
fn names_are_kept_where_the_ids_are_only_a_part() {
    let part = summarise(&["1_a\n2_b\n4_c\n"], &reading(|it| it.is_part = true)).unwrap();
    let mut scope = Scope::default();
    scope.expected = Some(crate::outcome::list("1_a\n2_x\n4_c\n"));
    assert_eq!(crate::outcome::missing(&Report::new(part, scope).unwrap()), ["2_x"]);
}
