//! Files as people save them: encodings, packing, and kinds that are not data.

use crate::sandbox::{Run, Sandbox};

fn run(arguments: &str, content: impl AsRef<[u8]>) -> Run {
    Sandbox::new().with("a", content).run(arguments)
}

#[track_caller]
fn assert_only_missing(run: Run, id: &str) -> Run {
    let answer = run.json();
    assert_eq!((&answer["missing_count"], &answer["duplicate_count"]), (&1.into(), &0.into()));
    run.exits(0).prints(&format!("\"{id}\""))
}

#[test]
fn a_stray_byte_never_changes_the_ids() {
    const LINES: usize = 40_000;
    for place in [1, LINES / 2, LINES - 1] {
        let mut log = Vec::new();
        for number in (1..=LINES).filter(|&number| number != 7) {
            let user: &[u8] = match number {
                _ if number == place => b"Jos\xe9",
                30_000 => "voilà".as_bytes(),
                _ => b"somebody",
            };
            log.extend([b"INFO ", user, format!(" seq={number}\n").as_bytes()].concat());
        }
        for between in [".*", r" \S+ ", "[^=]*"] {
            let run = run(&format!("gaps a --json --pattern 'INFO{between}seq=([0-9]+)'"), &log);
            assert_only_missing(run, "7").notes("--encoding");
        }
    }
}

#[test]
fn names_that_differ_in_one_accent_stay_apart_however_late_they_come() {
    let early: String = (1..100_000).map(|id| format!("B,{id}\n")).collect();
    let table = [b"till,id\n", early.as_bytes(), b"Caf\xe9,1\nCaf\xe8,1\nCaf\xe9,3\n"].concat();
    assert_only_missing(run("gaps a --json --by till --column id", table), "2").prints("Café");
}

#[test]
fn a_guessed_encoding_is_named_and_a_given_one_is_not() {
    let text = b"\xc8\xec\xff,id\n\xcc\xe0\xf0\xe8\xff,1\n\xcc\xe0\xf0\xe8\xff,3\n";
    let guessed = run("gaps a --json --by 1 --column id", text);
    assert_only_missing(guessed, "2").prints("Мария").notes("windows-1251");
    let given = run("gaps a --json --by Имя --column id --encoding cp1251", text);
    assert!(!assert_only_missing(given, "2").stderr.contains("--encoding"));
    run("cover a", b"name,skills\nJos\xe9,Math\n").prints("José").notes("--encoding");
}

#[test]
fn text_is_read_as_programs_write_it() {
    for text in [
        "id\r\n1\r\n2\r\n4\r\n\x1a",
        "note,id,q\n\"High St\nLeeds, L1, UK\n\",2,x\n\"Low St\nYork, Y1, UK\n\",4,y\n",
        "{\"id\":2,\"v\":NaN}\n{\"v\":[-Infinity,Infinity],\"w\":\"\\\"NaN\",\"id\":4}\n",
        "\"id\" \"qty\"\n\"1\" 2 7\n\"2\" 4 7\n",
    ] {
        assert_only_missing(run("gaps a --json --column id", text), "3");
    }
    run("gaps a --column id", "{\"id\":1}\n{\"id\":NaN}\n").refuses("\"NaN\"");
    run("cover a", "name,skills\r\nAna,Math\r\n\x1a").exits(0).prints("Ana");
}

#[test]
fn files_that_are_not_text_are_named() {
    for command in
        ["gaps a", "gaps a --pattern ([0-9]+)", "cover a", "check a", "gadget classify ./a"]
    {
        for (start, kind) in [
            (&b"BZh91AY&SY\x01"[..], "bzip2"),
            (b"\xfd7zXZ\0\0", "xz"),
            (b"\x04\x22\x4d\x18", "lz4"),
            (b"7z\xbc\xaf\x27\x1c", "7z"),
            (b"%PDF-1.7\n", "PDF"),
            (b"SQLite format 3\0", "database"),
        ] {
            run(command, start).refuses(kind);
        }
        if !command.starts_with("gaps") {
            Sandbox::new().with("a/b", "").run(command).refuses("folder");
        }
    }
    assert_only_missing(run("gaps a --json", "BZh91\nBZh93\n"), "BZh92");
}

#[test]
fn the_footer_of_psql_is_never_an_id() {
    for table in ["id\n1\n3\n", " id \n----\n  1\n  3\n", " n | id\n---+---\n a |  1\n b |  3\n"] {
        let text = format!("{table}(2 rows)\n\n");
        for command in ["gaps a", "gaps a --column id", "gaps a --pattern ([0-9]+)", "cover a"] {
            run(command, &text).refuses("psql");
        }
        assert_only_missing(run("gaps a --json --skip-bad", &text), "2");
    }
    assert_only_missing(run("gaps a --json --pattern A[0-9]+", "A1\nA3\n(2 rows)\n"), "A2");
}
