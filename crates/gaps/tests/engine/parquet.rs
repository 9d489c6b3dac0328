//! Parquet files against the same ids as text.

use std::sync::Arc;

use fastrand::Rng;
use hardnut_budget::Budget;
use hardnut_gaps::{Kind, Omission, Reading, Report, Scope, Summary, fetch_rows};
use hardnut_input::InMemory;
use parquet::basic::Compression;
use parquet::data_type::{
    ByteArray, ByteArrayType, DataType, DoubleType, FixedLenByteArrayType, FloatType, Int32Type,
    Int64Type,
};
use parquet::file::properties::WriterProperties;
use parquet::file::writer::{SerializedFileWriter, SerializedRowGroupWriter};
use parquet::schema::parser::parse_message_type;

use crate::outcome::{ids, lines, missing, reading, report, summarise};

type Group<'a> = SerializedRowGroupWriter<'a, Vec<u8>>;

fn file(fields: &str, groups: usize, mut fill: impl FnMut(&mut Group<'_>, usize)) -> Vec<u8> {
    let schema = parse_message_type(&format!("message table {{ {fields} }}")).unwrap();
    let properties = WriterProperties::builder().set_compression(Compression::SNAPPY).build();
    let mut writer =
        SerializedFileWriter::new(Vec::new(), Arc::new(schema), Arc::new(properties)).unwrap();
    for index in 0..groups {
        let mut group = writer.next_row_group().unwrap();
        fill(&mut group, index);
        group.close().unwrap();
    }
    writer.into_inner().unwrap()
}

fn put<T: DataType>(group: &mut Group<'_>, cells: impl IntoIterator<Item = Option<T::T>>) {
    let cells: Vec<_> = cells.into_iter().collect();
    let levels: Vec<i16> = cells.iter().map(|cell| cell.is_some().into()).collect();
    let values: Vec<_> = cells.into_iter().flatten().collect();
    let mut column = group.next_column().unwrap().unwrap();
    column.typed::<T>().write_batch(&values, Some(&levels), Some(&vec![0; levels.len()])).unwrap();
    column.close().unwrap();
}

fn column<T: DataType>(field: &str, values: &[T::T]) -> Vec<u8> {
    file(field, 1, |group, _| put::<T>(group, values.iter().cloned().map(Some)))
}

fn read(bytes: &[u8], reading: &Reading) -> Result<Report, String> {
    Report::new(summarise(&[bytes], reading)?, Scope::default()).map_err(|error| error.to_string())
}

#[test]
fn each_type_is_spelled_as_text_would_be() {
    let texts = ["A-09", "A-11"].map(ByteArray::from);
    let decimals = [vec![0xff, 0x38], vec![0, 0]].map(|bytes| ByteArray::from(bytes).into());
    let hours = [0, 7_200_000];
    for (bytes, expected) in [
        (column::<Int32Type>("required int32 id;", &[-3, -1]), "-2"),
        (column::<Int32Type>("required int32 id (UINT_32);", &[-3, -1]), "4294967294"),
        (column::<Int64Type>("optional int64 id (UINT_64);", &[-3, -1]), "18446744073709551614"),
        (column::<Int64Type>("required int64 id (DECIMAL(12,3));", &[7000, 9000]), "8"),
        (
            column::<FixedLenByteArrayType>(
                "required fixed_len_byte_array(2) id (DECIMAL(4,2));",
                &decimals,
            ),
            "-1",
        ),
        (column::<DoubleType>("optional double id;", &[1e15, 1e15 + 2.0]), "1000000000000001"),
        (column::<ByteArrayType>("optional binary id (UTF8);", &texts), "A-10"),
        (column::<Int32Type>("required int32 day (DATE);", &[-2, 0]), "1969-12-31"),
        (
            column::<Int64Type>("required int64 at (TIMESTAMP(MILLIS,true));", &hours),
            "1970-01-01T01:00:00Z",
        ),
        (
            column::<Int64Type>("required int64 at (TIMESTAMP(MILLIS,false));", &hours),
            "1970-01-01T01:00:00",
        ),
    ] {
        let every = expected.contains('T').then(|| "hour".parse().unwrap());
        assert_eq!(missing(&read(&bytes, &reading(|it| it.every = every)).unwrap()), [expected]);
    }
}

#[test]
fn row_groups_with_nulls_are_read_like_their_csv() {
    let mut random = Rng::with_seed(1);
    let rows: Vec<(&str, Option<i64>)> = (0..25_000)
        .map(|row| {
            (["a", "b"][random.usize(..2)], (row != 20_000).then(|| random.i64(..=0) % 9000))
        })
        .collect();
    let bytes = file("required binary shop (UTF8); optional int64 id;", 3, |group, index| {
        let rows = &rows[[0..10_000, 0..0, 10_000..25_000][index].clone()];
        put::<ByteArrayType>(group, rows.iter().map(|(shop, _)| Some((*shop).into())));
        put::<Int64Type>(group, rows.iter().map(|(_, id)| *id));
    });
    let filled = rows.iter().filter_map(|(shop, id)| Some(format!("{shop},{}", (*id)?)));
    let text = format!("shop,id\n{}", lines(filled));
    for by in [None, Some("shop".to_owned())] {
        let mut reading = reading(|it| it.by = Vec::from_iter(by));
        let error = read(&bytes, &reading).err().unwrap();
        assert!(error.starts_with("0, line 20001: the id is empty"), "{error}");
        reading.skip_bad = true;
        let ours = read(&bytes, &reading).unwrap();
        let plain = report(&text, &reading, Scope::default());
        assert_eq!(ours.totals(), plain.totals());
        assert_eq!(ids(&ours, Kind::Duplicated), ids(&plain, Kind::Duplicated));
    }
}

#[test]
fn what_is_no_exact_id_is_refused() {
    for (bytes, cause) in [
        (column::<FloatType>("required float id;", &[1.0, 16_777_216.0]), "may have been rounded"),
        (column::<DoubleType>("required double id;", &[1.0, 2.5]), "not a whole number"),
        (column::<DoubleType>("required double id;", &[1.0, f64::NAN]), "the id is empty"),
        (column::<Int32Type>("required int32 id (DATE);", &[1, i32::MAX]), "outside the years"),
        (column::<Int32Type>("repeated int32 id;", &[1, 2]), "one number, text or date in each"),
    ] {
        let error = read(&bytes, &Reading::default()).err().unwrap();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_packed_file_is_read_through_a_temporary_one() {
    let mut random = Rng::with_seed(2);
    let numbers: Vec<i64> = (0..50_000).map(|_| random.i64(..)).collect();
    let packed = zstd::encode_all(&column::<Int64Type>("required int64 id;", &numbers)[..], 1);
    let report = read(&packed.unwrap(), &Reading::default()).unwrap();
    assert_eq!(report.totals().present_count, 50_000);
    assert!(report.summary().stats().peak_temp_files > 0);
}

#[test]
fn a_changed_value_fails_the_checksum_of_its_page() {
    // The ids 1001 to 1003, from pyarrow with write_page_checksum, which the crate cannot write.
    let mut bytes = include_bytes!("samples/checksummed.parquet").to_vec();
    assert_eq!(read(&bytes, &Reading::default()).unwrap().summary().account().rows, 3);
    let value = bytes.windows(8).position(|word| word == 1002i64.to_le_bytes()).unwrap();
    bytes[value] += 5;
    let error = read(&bytes, &Reading::default()).err().unwrap();
    assert!(error.contains("checksum"), "{error}");
}

#[test]
fn damage_is_an_error_or_harmless_and_never_a_crash() {
    let whole = file("optional binary name (UTF8); optional int64 id;", 2, |group, index| {
        put::<ByteArrayType>(group, (0..40).map(|row| (row % 7 > 0).then(|| "shop".into())));
        put::<Int64Type>(group, (0..40).map(|row| Some(40 * index as i64 + row)));
    });
    for length in (5..whole.len()).step_by(7) {
        let error = read(&whole[..length], &Reading::default()).err().unwrap();
        assert!(error.starts_with("0: this Parquet file is damaged or cut short"), "{error}");
    }
    let mut random = Rng::with_seed(3);
    for _ in 0..3000 {
        let mut bytes = whole.clone();
        bytes[random.usize(5..whole.len())] = random.u8(..);
        match read(&bytes, &Reading::default()) {
            Ok(report) => assert!(report.summary().account().rows <= 80),
            Err(error) => assert!(error.starts_with('0') || error.contains("no ids"), "{error}"),
        }
    }
}

#[test]
fn fractions_of_a_second_and_times_of_day_are_kept() {
    let ticks = column::<Int64Type>("required int64 at (TIMESTAMP(MILLIS,true));", &[0, 100, 300]);
    assert_eq!(missing(&read(&ticks, &Reading::default()).unwrap()), ["1970-01-01T00:00:00.200Z"]);
    let split = file("required int32 d (DATE); required int32 t (TIME_MILLIS);", 1, |group, _| {
        put::<Int32Type>(group, [0, 0, 1].map(Some));
        put::<Int32Type>(group, [22, 23, 1].map(|hour| Some(hour * 3_600_000)));
    });
    for column in [None, Some("d".to_owned())] {
        let report = read(&split, &reading(|it| it.column = column)).unwrap();
        assert_eq!(missing(&report), ["1970-01-02T00:00:00"]);
    }
}

#[test]
fn the_zones_and_periods_of_pandas_are_kept() {
    // From pandas: the first, second and fourth of each range that starts on 28 March 2026.
    let bytes = include_bytes!("samples/pandas.parquet");
    let by = |column: &str| read(bytes, &reading(|it| it.column = Some(column.into())));
    for (column, expected) in [
        ("paris", "2026-03-30"),
        ("hour", "2026-03-28T02:00:00"),
        ("day", "2026-03-30"),
        ("week", "2026-W15"),
        ("month", "2026-05"),
        ("quarter", "2026-Q3"),
        ("year", "2028"),
    ] {
        assert_eq!(missing(&by(column).unwrap()), [expected], "{column}");
    }
    assert!(by("fiscal").err().unwrap().contains("periods of the kind \"Q-MAR\""));
}

/// Ids from 0 in `groups` of a thousand, beside their halves. Those that `is_null` picks are null.
fn in_groups(groups: usize, is_null: impl Fn(i64) -> bool) -> Vec<u8> {
    file("optional int64 id; optional double half;", groups, |group, index| {
        let ids = (0..1000).map(|row| index as i64 * 1000 + row);
        put::<Int64Type>(group, ids.clone().map(|id| (!is_null(id)).then_some(id)));
        put::<DoubleType>(group, ids.map(|id| Some(id as f64 / 2.0)));
    })
}

#[test]
fn the_first_bad_row_is_reported_whichever_thread_meets_one_first() {
    let bytes = in_groups(40, |id| id > 20_000 && id % 1000 == 7);
    let error = read(&bytes, &reading(|it| it.column = Some("id".into()))).err().unwrap();
    assert!(error.contains(" 20008: "), "{error}");
}

#[test]
fn the_rows_behind_a_gap_come_from_any_group() {
    let files = InMemory::new().with("ids", in_groups(40, |id| id == 31_000));
    let reading = reading(|it| {
        it.column = Some("id".into());
        it.skip_blank = true;
        it.keeps_rows = true;
    });
    let budget = Budget::new().with_threads(3);
    let summary = Summary::read(&["ids".into()], &files, &reading, &budget).unwrap();
    let mut report = Report::new(summary, Scope::default()).unwrap();
    fetch_rows(&mut report, &files, &["half".into()], true).unwrap();
    let mut walk = report.walk().unwrap();
    let series = walk.next_series().unwrap().unwrap();
    let gap = walk.findings(&series, Kind::Missing).next().unwrap().unwrap();
    let mut rows = report.rows().unwrap();
    let blank = rows.omitted(Omission::Blank);
    let all = rows.behind(&series, &gap).chain(blank).map(Result::unwrap);
    let all: Vec<String> = all.map(|row| format!("{}: {}", row.line, row.cells[0].text)).collect();
    assert_eq!(all, ["31000: 15499.5", "31002: 15500.5", "31001: 15500"]);
}
