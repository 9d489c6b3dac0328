use std::io::Write;

use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};

use super::{check, gaps, lines, listed};
use crate::sandbox::Sandbox;

#[test]
fn several_files_of_any_packing_and_a_pipe_are_one_list() {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    gzip.write_all(b"id,note\n3,x\n").unwrap();
    let sandbox = Sandbox::new()
        .with("a", "1\n2")
        .with("b", gzip.finish().unwrap())
        .with("c", zstd::encode_all(&b"{\"id\":6}"[..], 1).unwrap());
    let run = sandbox.pipe("gaps a b - c --json", "2\n5\n");
    assert_eq!([listed(&run, "missing"), listed(&run, "duplicates")], ["4", "2*2"]);
    assert_eq!(sandbox.pipe("gaps --format ids", "3\n1\n").stdout, "2\n");
    sandbox.run("gaps a absent").refuses("absent");
}

#[test]
fn a_heading_that_two_columns_share_is_pointed_out() {
    let table = "id,till,id,till\n1,a,7,x\n2,a,9,x\n4,a,10,x\n";
    let first = gaps(table, "--column id --by till");
    assert_eq!(listed(&first, "missing"), "3");
    for note in [r#"1 and 3 are both headed "id""#, r#"2 and 4 are both headed "till""#] {
        assert!(first.stderr.contains(note), "{}", first.stderr);
    }
    let second = gaps(table, "--column 3");
    assert_eq!(listed(&second, "missing"), "8");
    assert!(!second.stderr.contains("both headed"), "{}", second.stderr);
}

#[test]
fn a_table_gives_the_same_answer_however_it_was_saved() {
    let table = "Register 2026\n\nDate,No,Amount\n2026-01-05,F07,1.50\n,,\n2026-01-05,F08,9.00\n\
                 2026-01-09,F10,2.25\n";
    for delimiter in [",", ";", "\t", "|"] {
        for ending in ["\n", "\r\n", "\r"] {
            let text = table.replace(',', delimiter).replace('\n', ending);
            check(&[
                (&text, "", "F09"),
                (&text, "--column 2", "F09"),
                (&text, "--column no", "F09"),
            ]);
        }
    }
    let utf16: Vec<u8> =
        format!("\u{feff}{table}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(listed(&gaps(utf16, "").notes("the ids are in column \"No\""), "missing"), "F09");
}

#[test]
fn spaces_part_columns_where_that_shows_a_sequence() {
    let listing = "total 12\n\
                   -rw-r--r-- 1 ana ana 81234 Mar  5 08:37 f_001.png\n\
                   -rw-r--r-- 1 ana ana  9299 Mar  5 08:37 f_002.png\n\
                   -rw-r--r-- 1 ana ana 70294 Mar  5 08:37 f_004.png\n";
    let log = "10:00:00 INFO seq=1\n10:00:23 WARN seq=2\n10:00:47 INFO seq=4\n";
    check(&[
        ("id name\n1 Ana\n2 Bo\n4 Cy\n", "", "3"),
        ("1 Ana\n2 Bo\n4 Ana\n", "", "3"),
        ("01 Intro.mp3\n02 The long road.mp3\n04 Rain.mp3\n", "", "03"),
        (listing, "", "f_003.png"),
        (listing, "--column 9", "f_003.png"),
        (log, "", "seq=3"),
        ("01 final.png\n03 final.png\n", "", "02 final.png"),
    ]);
}

#[test]
fn a_column_without_a_heading_keeps_all_its_ids() {
    check(&[(",name\n0,Ana\n1,Bo\n3,Cy\n", "", "2"), ("id2\n1\nid2\n3\n", "--column id2", "2")]);
}

#[test]
fn an_unclear_column_is_asked_for() {
    gaps("a,b,c\n1,10,x\n2,11,y\n4,12,z\n", "")
        .refuses("It may be \"a\" or \"b\". The columns are");
    gaps("it's,$(b)\n1,10\n2,11\n4,12\n", "").refuses(r"--column 'it'\''s' or --column '$(b)'");
    gaps("a,b\n1,2\n", "--column c")
        .refuses("there is no column \"c\"; the columns are \"a\", \"b\"");
    gaps("1 2 3 5\n", "").refuses("--pattern='-?[0-9]+'");
    for flag in ["--pattern='-?[0-9]+'", "--pattern '-?[0-9]+'"] {
        check(&[("1 2 3 5\n", flag, "4")]);
    }
}

#[test]
fn a_workbook_is_read_as_stored() {
    let workbook = |last: f64| {
        let mut book = Workbook::new();
        let sheet = book.add_worksheet();
        let padded = Format::new().set_num_format("00000");
        let dated = Format::new().set_num_format("d.m.yyyy");
        sheet.write(0, 0, "Sales").unwrap().write_row(2, 1, ["Day", "Invoice no"]).unwrap();
        for (row, day, id) in [(3, 1, 101.0), (4, 1, 102.0), (6, 3, last)] {
            let day = ExcelDateTime::from_ymd(2026, 3, day).unwrap();
            sheet.write_with_format(row, 1, &day, &dated).unwrap();
            sheet.write_with_format(row, 2, id, &padded).unwrap();
        }
        book.save_to_buffer().unwrap()
    };
    for (flags, missing) in [("", "103"), ("--column 3", "103"), ("--column day", "2026-03-02")] {
        assert_eq!(listed(&gaps(workbook(104.0), flags), "missing"), missing);
    }
    gaps(workbook(1.2e16), "--column 'Invoice no'").refuses("line 7: a workbook keeps only 15");
}

#[test]
fn json_lines_are_read_at_a_path() {
    let events = "{\"e\":{\"seq\":9007199254740993},\"k\":\"a\"}\n{\"note\":\"idle\"}\n\n\
                  {\"k\":\"a\",\"e\":{\"seq\":9007199254740995}}\n";
    for flags in ["", "--column e.seq", "--column e.seq --by k"] {
        let run = gaps(events, flags).notes("passed over 1 line");
        assert_eq!(listed(&run, "missing"), "9007199254740994");
    }
    gaps("{\"id\":1}\n{\"id\":2", "").refuses("line 2: the line is not a JSON object");
    gaps(format!("// export\n{events}"), "--column e.seq")
        .refuses("line 1: the line is not a JSON object");
    gaps("[{\"id\":1},\n{\"id\":3}]", "").refuses("one JSON array");
}

#[test]
fn a_pattern_finds_ids_in_any_text() {
    let xml = "<InvoiceNo>FT A/1</InvoiceNo>\n<InvoiceNo>NC A/2</InvoiceNo>\n<InvoiceNo>FT A/3</InvoiceNo>\n";
    let log = "x msgnum:00000002:\nrestarting\nx msgnum:00000000:\n";
    check(&[
        (xml, "--pattern '<InvoiceNo>([^<]+)<'", "FT A/2"),
        (&xml.replace('\n', ""), "--pattern '<InvoiceNo>([^<]+)<'", "FT A/2"),
        (log, "--pattern msgnum:([0-9]+) --from 0 --to 3", "00000001 00000003"),
        ("p0@1\np1@2\np0@3\n", "--pattern (?P<series>p.)@(?P<n>.+)", "2"),
        ("who,what\na,no. 1\nb,no. 3\n", "--column what --pattern [0-9]+", "2"),
    ]);
    assert_eq!(gaps(log, "--pattern msgnum:([0-9]+)").json()["passed_over"], 1);
    gaps(log, "--pattern seq=([0-9]+)").refuses("no ids were read (lines without one: 3)");
    gaps(log, "--pattern (").refuses("unclosed group");
}

#[test]
fn bad_rows_stop_the_run_or_are_counted() {
    let table = "id,note\n1,a\nn/a,b\n2,c\n,d\n3,e\n";
    gaps(table, "--column id").refuses("ids, line 3: \"n/a\" has no digits");
    let run =
        gaps(table, "--column id --skip-bad").exits(0).notes("skipped 2 rows").notes("line 3");
    assert_eq!(run.json()["skipped"], 2);
    gaps(table, "--column id --skip-bad --fail").exits(1);
}

#[test]
fn a_row_of_totals_is_pointed_out() {
    let table = "name,id,sum\nAna,1,2.50\nBo,2,3.50\n";
    gaps(format!("{table}Total,,6.00\n"), "")
        .refuses("the id is empty; if the row is a total, add --ignore-row Total");
    gaps(format!("{table}Total:,3,6.00\n\n"), "")
        .exits(0)
        .notes("if it is a total, add --ignore-row Total");
}

#[test]
fn input_past_a_limit_is_refused() {
    let endless_line = zstd::encode_all(&vec![b'7'; 17 << 20][..], 1).unwrap();
    gaps(endless_line, "").refuses("longer than the limit of 16M");
    gaps(format!("A1\n{}2\n", "A".repeat(2048)), "").refuses("limit of 2048 bytes");
    let nested =
        format!("{}{}", lines((1..9).map(|id| format!("{{\"id\":{id}}}"))), "[".repeat(50_000));
    gaps(nested, "").refuses("line 9: the line is not a JSON object");
    gaps("1", "--pattern (a{1000}){1000}").refuses("size limit");
}

#[test]
fn parquet_is_told_from_ids_that_start_like_it() {
    gaps(b"PAR1\x15\x04", "").refuses("Parquet");
    check(&[("PAR1\nPAR3\n", "", "PAR2")]);
}
