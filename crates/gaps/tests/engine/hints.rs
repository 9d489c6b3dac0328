use hardnut_gaps::{Reading, Scope};

use crate::outcome::{lines, missing, reading, report, summarise};

fn notes(text: &str, reading: &Reading) -> String {
    report(text, reading, Scope::default()).summary().account().notes.join("\n")
}

#[test]
fn commas_that_may_mark_thousands_are_not_taken_for_columns() {
    for unclear in ["1,998\n1,999\n2,001\n", "1,000,001\n1,000,003\n"] {
        let error = summarise(&[unclear], &Reading::default()).err().unwrap();
        assert!(error.contains("line 1: the commas may mark thousands"), "{error}");
    }
    let amounts = report("1,250\n2,120\n4,990\n", &Reading::default(), Scope::default());
    assert_eq!(missing(&amounts), ["3"]);
    let second = reading(|it| it.column = Some("2".into()));
    assert_eq!(missing(&report("1,101\n1,103\n", &second, Scope::default())), ["102"]);
}

#[test]
fn a_common_step_is_pointed_out_until_it_is_given() {
    let tens = "15\n25\n45\n55\n";
    assert!(notes(tens, &Reading::default()).contains("add --step 10"));
    assert_eq!(notes(tens, &reading(|it| it.step = Some(10))), "");
    assert_eq!(notes("15\n25\n45\n56\n", &Reading::default()), "");
}

#[test]
fn dates_that_avoid_weekends_are_pointed_out() {
    let january = |days: &[u8]| lines(days.iter().map(|day| format!("2026-01-{day:02}")));
    let hints = |days| notes(&january(days), &Reading::default()).contains("--every weekday");
    assert!(hints(&[5, 6, 7, 8, 9, 12, 13, 15, 16, 19]));
    assert!(!hints(&[5, 6, 7, 8, 9, 12, 13, 15, 16, 17]));
}

#[test]
fn series_that_differ_only_in_case_or_punctuation_are_pointed_out() {
    for slip in ["inv-002", "INV 002", "INV002"] {
        let notes = notes(&lines(["INV-001", slip, "INV-003"]), &Reading::default());
        assert!(notes.contains("count as two series"), "{slip}: {notes}");
    }
    assert_eq!(notes("INV-001\nCN-002\nINV-003\n", &Reading::default()), "");
}
