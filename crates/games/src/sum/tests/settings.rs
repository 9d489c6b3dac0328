//! Refusals name their settings, and leave the spelling to the front end.

use hardnut_budget::Budget;
use hardnut_input::{InMemory, Source};

use super::Sum;
use crate::Error;
use crate::rules::{RuleFile, TermTable};
use crate::search::Convention;

fn with_keywords(error: &Error) -> String {
    error.message().worded(|setting| format!("{}=", setting.name))
}

#[test]
fn a_table_of_several_terms_asks_for_the_setting() {
    let text = "pile(n) -> pile(n - 1)\nrow(n) -> row(n - 2)";
    let rules = RuleFile::read(Source::from_bytes("two.rules", text)).unwrap();
    let error = TermTable::new(&rules, None, &Budget::new()).unwrap_err();
    assert!(error.to_string().ends_with("choose one, as in --term pile"), "{error}");
    assert!(with_keywords(&error).ends_with("choose one, as in term="), "{error}");
}

#[test]
fn a_bar_that_was_not_kept_names_the_setting_even_inside_another_refusal() {
    const ROWS: usize = 20_000;
    let files = InMemory::new().with("bar", format!("{ROWS} 1\n{}", "2\n".repeat(ROWS)));
    let budget = Budget::new().with_memory(1 << 20);
    let position = "nim 0 + nut-chocolate bar".to_owned();
    let mut sum = Sum::read(&[position], Convention::Normal, &files, &budget).unwrap();
    // Eat rows up to the first that was not kept.
    let error = loop {
        match sum.read_move("row") {
            Ok((index, option)) => sum = sum.after(index, &option),
            Err(error) => break error,
        }
    };
    assert!(error.to_string().ends_with("a quarter of --memory if that is less"), "{error}");
    let worded = with_keywords(&error);
    assert!(worded.contains("; in part 2, misère play"), "{worded}");
    assert!(worded.ends_with("a quarter of memory= if that is less"), "{worded}");
}
