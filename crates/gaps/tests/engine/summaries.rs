use fastrand::Rng;
use hardnut_budget::Budget;
use hardnut_gaps::{Kind, Reading, Report, Scope, Summary};
use hardnut_input::InMemory;

use crate::outcome::{ids, lines, missing, reading, report, summarise};

const VERSION_1: &[u8] = include_bytes!("samples/version-1.gaps");
const VERSION_2: &[u8] = include_bytes!("samples/version-2.gaps");
const VERSION_3: &[u8] = include_bytes!("samples/version-3.gaps");

fn bytes_of(summary: &Summary) -> Vec<u8> {
    let mut bytes = Vec::new();
    summary.save("out", &mut bytes).unwrap();
    bytes
}

fn saved(inputs: &[impl AsRef<[u8]>], reading: &Reading) -> Vec<u8> {
    bytes_of(&summarise(inputs, reading).unwrap())
}

fn merged(inputs: &[Vec<u8>]) -> Result<Report, String> {
    Ok(Report::new(summarise(inputs, &Reading::default())?, Scope::default()).unwrap())
}

fn saved_like(model: &[u8], text: String) -> Vec<u8> {
    let files = InMemory::new().with("model", model.to_vec()).with("part", text);
    let reading = reading(|it| it.like = Some("model".into()));
    bytes_of(&Summary::read(&["part".into()], &files, &reading, &Budget::new()).unwrap())
}

#[test]
fn partitions_of_any_size_merge_exactly_in_any_tree() {
    let mut random = Rng::with_seed(1);
    for _ in 0..20 {
        let id = |random: &mut Rng| format!("{:03}/{}", random.u32(..120), random.u32(2025..2027));
        let rows: Vec<String> = (0..200).map(|_| id(&mut random)).collect();
        let model = saved(&[lines(&rows[..50])], &Reading::default());
        let mut parts = Vec::new();
        let mut rest = &rows[..];
        while !rest.is_empty() {
            let part = rest.split_off(..[0, 1, 1, 9][random.usize(..4)].min(rest.len())).unwrap();
            parts.push(saved_like(&model, lines(part)));
        }
        while parts.len() > 1 {
            random.shuffle(&mut parts);
            let some = parts.split_off(parts.len() - random.usize(2..=parts.len()));
            parts.push(saved(&some, &Reading::default()));
        }
        let whole = report(&lines(&rows), &Reading::default(), Scope::default());
        let merged = merged(&parts).unwrap();
        for kind in [Kind::Missing, Kind::Single, Kind::Duplicated] {
            assert_eq!(ids(&merged, kind), ids(&whole, kind));
        }
        assert_eq!(merged.summary().account().rows, 200);
    }
}

#[test]
fn a_summary_tells_how_raw_files_beside_it_are_read() {
    let summary = saved(
        &["n=10\nn=20"],
        &reading(|it| (it.pattern, it.step) = (Some("n=(.+)".into()), Some(10))),
    );
    assert_eq!(missing(&merged(&["x n=40".into(), summary]).unwrap()), ["30"]);
}

#[test]
fn summaries_that_were_read_differently_are_refused() {
    let plain = |text: &str| saved(&[text], &Reading::default());
    let wrapped = |text: &str| saved(&[text], &reading(|it| it.wrap = Some(16)));
    for (pair, cause) in [
        (
            [plain("1"), saved(&["1"], &reading(|it| it.step = Some(2)))],
            "with --step 2, while 0 was made with no --step",
        ),
        ([wrapped("1"), plain("1")], "with no --wrap"),
        ([plain("1/2026\n2/2026"), plain("3/2026")], "another run of the digits"),
        ([plain("3/2026"), plain("1/2026\n2/2026")], "another run of the digits"),
        ([plain("2026-01-01"), plain("7")], "no --every"),
        ([wrapped("1"), wrapped("2")], "partition by series"),
    ] {
        let error = merged(&pair).err().unwrap();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(missing(&merged(&[wrapped("A15\nA1"), wrapped("B1")]).unwrap()), ["A0"]);
}

#[test]
fn any_damage_is_noticed() {
    let flipped = (0..8 * VERSION_1.len()).map(|bit| {
        let mut bytes = VERSION_1.to_vec();
        bytes[bit / 8] ^= 1 << (bit % 8);
        bytes
    });
    let cut = (1..VERSION_1.len()).map(|length| VERSION_1[..length].to_vec());
    for bytes in flipped.step_by(3).chain(cut).chain([VERSION_1.repeat(2)]) {
        let error = merged(&[bytes]).err().unwrap();
        assert!(error.contains("damaged"), "{error}");
    }
}

/// A summary with these contents of its chunks, and checksums that are right.
fn forged(chunks: [&[u8]; 3]) -> Vec<u8> {
    let mut bytes = VERSION_1[..12].to_vec();
    let mut checked = bytes.clone();
    for chunk in chunks {
        let packed = zstd::bulk::compress(chunk, 1).unwrap();
        let framed = [&(packed.len() as u32).to_le_bytes()[..], &packed].concat();
        checked.extend(&framed);
        bytes.extend(framed.into_iter().chain(crc32fast::hash(&checked).to_le_bytes()));
    }
    bytes
}

#[test]
fn a_forged_tape_is_refused_or_adds_up() {
    let length = u32::from_le_bytes(VERSION_1[12..16].try_into().unwrap()) as usize;
    let header = zstd::bulk::decompress(&VERSION_1[16..16 + length], 1 << 16).unwrap();
    let mut random = Rng::with_seed(2);
    let mut accepted = 0;
    for _ in 0..1500 {
        let mut tape = b"\x05\0\0A\0\0\0\x0b\x03\x06\x01\0\x05\0\0B\0\0\x18\x09\0".to_vec();
        let at = random.usize(..tape.len());
        match random.usize(..3) {
            0 => tape[at] = random.u8(..),
            1 => tape.truncate(at + 1),
            _ => drop(tape.splice(at..at, vec![0xff; random.usize(1..14)])),
        }
        match merged(&[forged([&header, &tape, b""])]) {
            Err(error) => assert!(error.starts_with("0: this summary"), "{error}"),
            Ok(report) => {
                let totals = report.totals();
                assert_eq!(
                    totals.present_count + totals.duplicate_count,
                    report.summary().account().rows.into()
                );
                accepted += 1;
            }
        }
    }
    assert!(accepted > 100);
}

#[test]
fn version_1_still_opens() {
    let report = merged(&[VERSION_1.to_vec()]).unwrap();
    assert_eq!(missing(&report), ["INV-003", "INV-005", "INV-006"]);
    assert_eq!(ids(&report, Kind::Duplicated), [("INV-002".into(), 2)]);
}

#[test]
fn version_2_opens_and_is_written_only_where_it_is_needed() {
    let report = merged(&[VERSION_2.to_vec(), "blk-0F_e.dat".into()]).unwrap();
    assert_eq!(missing(&report), ["blk-0B", "blk-0D", "blk-0E"]);
    let version = |text: &str| saved(&[text], &Reading::default())[8];
    assert_eq!(["INV-1\nINV-3", "2026-01-01\n2026-01-03"].map(version), [1, 1]);
    let newer =
        ["0x1\n0x3", "1_a\n2_b", "f.-1\nf.0", "2026-01-01 10:00:00.1\n2026-01-01 10:00:00.2"];
    assert_eq!(newer.map(version), [2; 4]);
}

#[test]
fn version_3_opens_and_is_written_only_where_it_is_needed() {
    let more = "at,site,till,kind\n2026-04-14 09:59:58,n,1,sale\n2026-04-14 09:00:00,n,1,test\n";
    let report = merged(&[VERSION_3.to_vec(), more.into()]).unwrap();
    assert_eq!(missing(&report), ["2026-04-13T10:00:00", "2026-04-14T09:00:00"]);
    assert_eq!(report.summary().account().filtered, 2);
    let version = |set: fn(&mut Reading)| {
        let mut reading = reading(set);
        reading.column = Some("at".into());
        reading.every = "hour".parse().ok();
        saved(&[more], &reading)[8]
    };
    assert_eq!(version(|it| it.by = vec!["site".into()]), 1);
    let newer: [fn(&mut Reading); 7] = [
        |it| it.by = vec!["site".into(), "till".into()],
        |it| it.by = vec!["year:at".into()],
        |it| it.conditions = vec!["kind=sale".into()],
        |it| it.ignored_rows = vec!["Total".into()],
        |it| it.skip_blank = true,
        |it| it.tolerance = "5s".parse().ok(),
        |it| it.hours = vec!["09:00-11:00".into()],
    ];
    assert_eq!(newer.map(version), [3; 7]);
}

#[test]
fn a_counter_that_all_the_parts_together_contradict_is_asked_for() {
    let model = saved(&["a1-b1\na2-b1"], &Reading::default());
    let rest = saved_like(&model, lines((2..40).map(|n| format!("a1-b{n}"))));
    let whole = summarise(&[model, rest], &Reading::default()).unwrap();
    let error = Report::new(whole, Scope::default()).err().unwrap().to_string();
    assert!(error.ends_with("--counter 1 or --counter 2"), "{error}");
}

#[test]
fn a_minus_sign_is_not_merged_with_a_hyphen() {
    let [signed, negative] =
        ["f.-1\nf.0", "f.-4\nf.-3"].map(|it| saved(&[it], &Reading::default()));
    for pair in [[signed.clone(), negative.clone()], [negative, signed.clone()]] {
        assert!(merged(&pair).err().unwrap().contains("minus sign"));
    }
    let alike = saved_like(&signed, "f.-4\nf.-3".into());
    assert_eq!(missing(&merged(&[signed, alike]).unwrap()), ["f.-2"]);
}
