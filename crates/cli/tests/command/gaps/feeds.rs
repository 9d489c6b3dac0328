//! Watching a feed: what is known already, what is not yet due, and what came a little early.

use super::{check, gaps, lines, listed};
use crate::sandbox::Sandbox;

#[test]
fn after_yesterdays_findings_only_new_ones_fail() {
    let yesterday = "host,seq\n=a,1\n=a,3\n=a,3\nb,1\nb,2\n";
    let sandbox = Sandbox::new().with("feed", yesterday);
    let ask = "gaps feed --column seq --by host";
    for flags in ["", "--rows"] {
        sandbox.write("feed", yesterday);
        sandbox.run(&format!("{ask} {flags} --format csv -o known.csv --fail")).exits(1);
        let again = format!("{ask} --allow known.csv --fail --json");
        let answer = sandbox.run(&again).exits(0).json();
        assert_eq!([&answer["allowed_count"], &answer["known_count"]], [1, 1]);
        // The same id in another group, and one more copy, are news.
        for news in ["c,1\nc,3\n", "=a,3\n"] {
            sandbox.write("feed", format!("{yesterday}{news}"));
            sandbox.run(&again).exits(1);
        }
    }
}

#[test]
fn findings_may_have_been_through_a_spreadsheet() {
    let known = "Remark;Times;Last;First;Run;Series;Finding\nseen;2.0;A3;A3;1.0;A#;Duplicated\n";
    let sandbox = Sandbox::new().with("feed", "A3\nA3\n").with("known", known);
    sandbox.run("gaps feed --allow known --fail").exits(0);
    sandbox.write("known", format!("{known}{known}"));
    sandbox.run("gaps feed --allow known --fail").exits(0);
    sandbox.write("known", format!("{known}Remark;Times;First;Last;Run;Series;Finding\n"));
    sandbox.run("gaps feed --allow known").refuses("line 3: this header has other columns");
    sandbox.write("known", known.replace("Run", "Turn"));
    sandbox.run("gaps feed --allow known").refuses("line 2: \"\" in column \"run\"");
}

#[test]
fn a_last_line_without_its_newline_is_pointed_out() {
    for (text, flags) in [("11\n12\n1", ""), ("n=11\nn=12\nn=1", "--pattern n=([0-9]+)")] {
        gaps(text, flags).exits(0).notes("newline");
        assert!(!gaps(format!("{text}\n"), flags).stderr.contains("newline"));
    }
}

#[test]
fn a_rhythm_is_found_through_jitter() {
    let minutes = (1..50).filter(|&minute| minute != 20);
    let times = minutes.map(|minute| match minute % 3 {
        0 => format!("2026-04-13 10:{:02}:58", minute - 1),
        late => format!("2026-04-13 10:{minute:02}:0{late}"),
    });
    let times = lines(times);
    let run = gaps(&times, "").exits(0).notes("--tolerance");
    assert_eq!(listed(&run, "missing"), "2026-04-13T10:20:00");
    check(&[(&times, "--every minute --tolerance 2s", "2026-04-13T10:20:00")]);
    assert_ne!(gaps(&times, "--every minute --tolerance 1s").json()["duplicate_count"], 0);
    gaps(&times, "--every minute --tolerance 1min").refuses("--tolerance");
    gaps("1\n2\n", "--tolerance 5s").exits(2);
}

#[test]
fn nothing_is_due_outside_the_hours() {
    // From a Friday to a Monday, over the night on which New York's clocks go forward.
    let candles = "2026-03-06T20:00Z\n2026-03-09T14:00Z\n";
    let market = "--every 30min --tz America/New_York --hours 'Mon-Fri 09:30-16:00'";
    check(&[(candles, market, "2026-03-06T15:30:00-05:00 2026-03-09T09:30:00-04:00")]);
    assert_eq!(gaps(candles, market).json()["missing_count"], 2);
    let with_saturday = format!("{market} --hours 'Sat 10:00-11:00'");
    assert_eq!(gaps(candles, &with_saturday).json()["missing_count"], 4);
    gaps(candles, "--every 30min --hours 'Mon-Fri 09:30-16:00'").refuses("--tz");
    gaps(candles, "--every 30min --tz UTC --hours 'Mon-Fry 09:30-16:00'").refuses("--hours");
}

#[test]
fn a_summary_carries_the_hours_the_tolerance_and_the_conditions() {
    let feed = "at,kind\n2026-04-13 08:59:58,a\n2026-04-13 10:00:00,b\n2026-04-14 09:00:00,a\n";
    let sandbox = Sandbox::new().with("feed", feed);
    let flags = "--column at --every hour --tolerance 5s --hours 09:00-11:00 --where kind=a";
    let direct = sandbox.run(&format!("gaps feed {flags} --json --save s.gaps"));
    let merged = sandbox.run("gaps s.gaps --json");
    assert_eq!(listed(&merged, "missing"), "2026-04-13T10:00:00");
    assert_eq!(merged.json()["series"], direct.json()["series"]);
    assert_eq!(merged.json()["filtered_count"], 1);
    assert_eq!(sandbox.run("gaps feed --like s.gaps --json").json()["rows"], 2);
    sandbox.run("gaps s.gaps feed --where kind=b").refuses("where");
}
