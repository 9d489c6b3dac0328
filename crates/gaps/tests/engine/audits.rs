//! Random ledgers, against a plain model of their findings and of the rows behind those.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use hardnut_budget::Budget;
use hardnut_gaps::{Kind, Reading, Report, Scope, Summary, check_order, fetch_rows};
use hardnut_input::InMemory;

use crate::outcome::{lines, list, reading};

const KINDS: [Kind; 4] = [Kind::Missing, Kind::Duplicated, Kind::VoidedPresent, Kind::OutOfOrder];

struct Entry {
    shop: char,
    prefix: char,
    number: i128,
    amount: u32,
    is_test: bool,
}

/// The series, the kind, the first and last id, and the lines of the rows.
type Finding = (String, &'static str, i128, i128, Vec<u64>);

fn ledger(random: &mut Rng, rows: usize) -> Vec<Entry> {
    let entry = |_| {
        let number = random.u32(1..=rows as u32 / 3 + 2);
        Entry {
            shop: random.char('n'..='o'),
            prefix: random.char('A'..='B'),
            number: number.into(),
            amount: number + random.u32(..3),
            is_test: random.u8(..8) == 0,
        }
    };
    (0..rows).map(entry).collect()
}

/// In each form, the first entry is on line 2.
fn written(ledger: &[Entry], form: usize) -> (String, Reading) {
    let line = |it: &Entry| {
        let Entry { shop, prefix, number, amount, is_test } = it;
        match form {
            0 => format!("{shop},{prefix}{number},{amount},{is_test}"),
            1 => format!(
                r#"{{"shop":"{shop}","id":"{prefix}{number}","sum":{amount},"test":{is_test}}}"#
            ),
            _ => format!("{shop}: {prefix}{number} for {amount}, {is_test}"),
        }
    };
    let reading = reading(|it| {
        it.by = vec!["shop".into()];
        it.conditions = vec!["test!=true".into()];
        it.order_by = Some("sum".into());
        it.counter = Some(1);
        it.keeps_rows = true;
        match form {
            0 | 1 => it.column = Some("id".into()),
            _ => it.pattern = Some(r"(?<shop>.): (?<n>\w+) for (?<sum>\d+), (?<test>\w+)".into()),
        }
    });
    let header = if form == 0 { "shop,id,sum,test\n" } else { "\n" };
    (header.to_owned() + &lines(ledger.iter().map(line)), reading)
}

fn modelled(ledger: &[Entry], voided: &BTreeSet<i128>) -> BTreeSet<Finding> {
    let mut all: BTreeMap<String, BTreeMap<i128, Vec<(u64, u32)>>> = BTreeMap::new();
    for (line, entry) in (2..).zip(ledger).filter(|(_, entry)| !entry.is_test) {
        let series = all.entry(format!("{} {}#", entry.shop, entry.prefix)).or_default();
        series.entry(entry.number).or_default().push((line, entry.amount));
    }
    let mut findings = BTreeSet::new();
    for (name, rows) in &all {
        let mut add = |kind: Kind, first, last, lines: Vec<u64>| {
            findings.insert((name.clone(), kind.label(), first, last, lines));
        };
        let lines_of = |ids: &[i128]| ids.iter().flat_map(|id| &rows[id]).map(|it| it.0).collect();
        let least = |id: i128| rows[&id].iter().map(|it| it.1).min();
        let present: Vec<i128> = rows.keys().copied().collect();
        for &id in present.iter().filter(|id| rows[id].len() > 1) {
            add(Kind::Duplicated, id, id, lines_of(&[id]));
        }
        for &id in present.iter().filter(|id| voided.contains(id)) {
            add(Kind::VoidedPresent, id, id, lines_of(&[id]));
        }
        for pair in present.windows(2) {
            let &[low, high] = pair else { unreachable!() };
            if least(low) > least(high) {
                add(Kind::OutOfOrder, low, high, lines_of(pair));
            }
            let absent: Vec<i128> = (low + 1..high).filter(|id| !voided.contains(id)).collect();
            for gap in absent.chunk_by(|a, b| a + 1 == *b) {
                add(
                    Kind::Missing,
                    gap[0],
                    gap[gap.len() - 1],
                    vec![rows[&low][0].0, rows[&high][0].0],
                );
            }
        }
    }
    findings
}

fn found(text: String, reading: &Reading, voided: &str, budget: &Budget) -> BTreeSet<Finding> {
    let files = InMemory::new().with("ledger", text);
    let mut summary = Summary::read(&["ledger".into()], &files, reading, budget).unwrap();
    check_order(&mut summary, &files).unwrap();
    let mut scope = Scope::default();
    scope.voided = Some(list(voided));
    let mut report = Report::new(summary, scope).unwrap();
    fetch_rows(&mut report, &files, &[], true).unwrap();

    let mut findings = BTreeSet::new();
    let mut rows = report.rows().unwrap();
    let mut walk = report.walk().unwrap();
    while let Some(series) = walk.next_series().unwrap() {
        let name = format!("{} {}", series.keys[0], series.name);
        for kind in KINDS {
            let listed: Vec<_> = match kind {
                Kind::Duplicated => walk.each_id(&series, kind).collect(),
                _ => walk.findings(&series, kind).collect(),
            };
            for finding in listed.into_iter().map(Result::unwrap) {
                let lines = rows.behind(&series, &finding).map(|row| row.unwrap().line).collect();
                findings.insert((name.clone(), kind.label(), finding.first, finding.last, lines));
            }
        }
    }
    findings
}

fn compare(seed: u64, rows: usize, budget: &Budget) -> usize {
    let mut random = Rng::with_seed(seed);
    let ledger = ledger(&mut random, rows);
    // No two are neighbours, so each that is present is a finding of its own.
    let voided = (1..rows as i128).step_by(2).filter(|_| random.u8(..4) == 0).collect();
    let (text, reading) = written(&ledger, seed as usize % 3);
    let expected = modelled(&ledger, &voided);
    let found = found(text, &reading, &lines(&voided), budget);
    let differences: Vec<_> = found.symmetric_difference(&expected).take(5).collect();
    assert!(differences.is_empty(), "seed {seed}: {differences:?}");
    BTreeSet::from_iter(found.iter().map(|finding| finding.1)).len()
}

#[test]
fn findings_and_their_rows_are_those_of_the_model() {
    let kinds = (0..150).map(|seed| compare(seed, 12 + seed as usize, &Budget::new()));
    assert_eq!(kinds.max(), Some(KINDS.len()));
}

#[test]
fn they_are_the_same_on_several_threads_and_through_temporary_files() {
    for seed in 0..3 {
        let budget = Budget::new().with_threads(3).with_memory(24 << 20);
        assert_eq!(compare(seed, 60_000, &budget), KINDS.len());
    }
}
