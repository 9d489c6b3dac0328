//! The readers of functions and S-boxes.

use super::reading::{assert_refused, source};
use super::*;

fn read(text: &str, outputs: &[&str]) -> Result<Reading<Function>, hardnut_input::Error> {
    let outputs = Vec::from_iter(outputs.iter().copied().map(String::from));
    read_function(source(text), &outputs, Form::Dnf, &Budget::new())
}

/// For each output, its values on 00…0, 00…1, …, 11…1.
fn columns(function: &Function) -> String {
    let inputs = function.inputs.len();
    let column = |output| -> String {
        let rows = (0..1 << inputs).map(|number: Bits| number.reverse_bits() >> (128 - inputs));
        rows.map(|row| function.value(row, output).digit()).collect()
    };
    Vec::from_iter((0..function.outputs.len()).map(column)).join(" ")
}

#[track_caller]
fn assert_reads(texts: &[&str], expected: &str) {
    for text in texts {
        assert_eq!(columns(&read(text, &[]).unwrap().content), expected, "{text}");
    }
}

#[test]
fn every_spelling_gives_its_rows_that_do_not_matter() {
    assert_reads(
        &[
            "F(a,b) = m(1) + d(2,3)",
            "F(a,b) = Σm(1) + Σd(2-3)",
            "F(a,b) = ∑ m(1), d(3 2)",
            "F(a,b) = d(2,3) + Σ(1)",
            "F(a,b) = M(0) * D(2,3)",
            "F(a,b) = ΠM(0)·d(2,3)",
            "F = table 01x-",
            "a b allowed\n0 0 0\n0 1 1\n1 0 x\n1 1 X",
            "a,b,F\r\n1,0,-\r\n0,0,0\r\n0,1,1\r\n1,1,\"x\"\r\n",
            "a b | f\n----+--\n0 0 | 0\n0 1 | 1\n1 0 | -\n1 1 |x",
            "10 x\n00 0\n01 1\n11 -",
            ".i 2\n.o 1\n-1 1\n1- -",
            "A title\n.i 2 .o 1\n.type fr\n.p 2\n00|0# why\n0 1 1\n11 -\n.end\n# done",
            ".i 2\n.o 1\n.type fdr\n00 0\n01 4\n10 2\n11 ~",
            ".i 2\n.o 1\n.type dr\n00 0\n10 -\n12 -",
        ],
        "01--",
    );
    assert_reads(
        &[".i 2\n.o 1\n.type f\n01 1\n1- -", ".i 2\n.o 1\n.type r\n1- 0\n-0 0\n00 1"],
        "0100",
    );
    assert_reads(&["F(a) = m()", ".i 1\n.o 1\n.e"], "00");
    assert_reads(&["1 | x"], "11");
}

#[test]
fn several_outputs_come_from_a_pla_file_from_definitions_or_from_named_columns() {
    let pla = ".i 2\n.o 2\n.ilb a\n b\n.ob s c\n.phase 11\n01 10\n1\n0 1\n3\n11 ~1\n";
    let table = "s,a,b,c\n0,0,0,0\n1,0,1,0\n1,1,0,0\n0,1,1,1";
    for (text, outputs) in [(pla, &[][..]), ("s = a ^ b\nc = b & a", &[]), (table, &["C", "s"])] {
        let function = read(text, outputs).unwrap().content;
        assert_eq!(columns(&function), "0110 0001", "{text}");
        assert_eq!([function.inputs, function.outputs], [["a", "b"], ["s", "c"]]);
    }
    let cubes = read("a b | f g\n----+----\n0 - | 1 0\n1 0 | 0 1\n1 1 | x -", &["f", "g"]);
    assert_eq!(columns(&cubes.unwrap().content), "110- 001-");
    assert_eq!(
        read(pla, &[]).unwrap().notes,
        ["The term on line 8 of f was read on across lines."]
    );
}

#[test]
fn a_row_that_a_file_of_all_three_sets_leaves_out_gets_a_note() {
    let notes = |last| read(&format!(".i 1\n.o 2\n.type fdr\n0 10\n1 {last}"), &[]).unwrap().notes;
    assert_eq!(notes("0~"), ["Rows that are left out, such as 1, were taken not to matter."]);
    assert!(notes("0-").is_empty());
}

#[test]
fn sums_and_conditionals_have_their_usual_values() {
    assert_reads(
        &["a+b+c <= 1", "2 > a + b + c", "!a + !b + !c ≥ 2", "1 - a - b >= c"],
        "11101000",
    );
    assert_reads(
        &["a + b + c == 1", "(a+b+c >= 1) & (a+b+c < 2)", "(a ^ b) + c + 2*(a & b) == 1"],
        "01101000",
    );
    assert_reads(&["a + b - c == 0", "a + b == 1*c + 0"], "10010100");
    assert_reads(&["s ? a : b", "s & 1 ? a | 0 : b", "s ? a : b ? 1 : 0"], "01010011");
    assert_reads(&["a <= b", "2*a + b != 2"], "1101");
}

#[test]
fn bad_functions_are_refused_with_their_place() {
    let many_summands = format!("a{} <= 2", "+a".repeat(5000));
    let deep = format!("{}a", "a ? a : ".repeat(200));
    for (text, message) in [
        ("F = m(1,3)", "minterms need their variables"),
        ("m(1,3) + d(2)", "minterms need their variables"),
        ("F(a,b) = m(1,4)", "column 14: \"4\" is no row; they are numbered from 0 to 3"),
        ("F(a,b) = m(01,10)", "\"01\" is no row"),
        ("F(a,b) = m(1) + d(0-1)", "1 is listed twice"),
        ("F(a,b) = m(3-1)", "runs backwards"),
        ("F(a,b) = m(1) + M(2)", "not both"),
        ("F(a,b) = m(1) + a", "expected m(…)"),
        ("F(a,b) = m(1,", "but the line ends"),
        ("a + b", "for \"or\", write a | b"),
        ("y == a + b", "write y == (a | b)"),
        ("a'b + c", "expected an operator, as in !a & b | c"),
        ("a,F\n0,1\n1,1", "say so with --outputs F"),
        ("a*b + c", "for \"and\", write a & b"),
        ("a + b <= 1 & c", "needs brackets"),
        ("a + b & c <= 2", "needs brackets"),
        ("a ^ b + c <= 1", "needs brackets"),
        ("1 <= a + b <= 2", "needs brackets"),
        ("y == s ? a : b", "needs brackets"),
        ("y <-> s ? a : b", "needs brackets"),
        ("s ? a", "expected \":\""),
        (&many_summands, "at most 4096 summands"),
        (&deep, "nest at most 100 deep"),
        ("a f\n0 x\n0 1\n1 0", "0 is listed with both values"),
        ("a f\n0 x", "no row for 1"),
        ("0 0 | 1 0", "takes several with --outputs"),
        ("CH(x,y)", "has 2 variables, but its tuples have 3"),
        ("001,010\n100,111", "it holds 2 relations"),
        ("f = a\nf = a & b", "\"a\" is not a built-in relation"),
        ("f = !a\nf = a & b", "two outputs are called \"f\""),
        ("t = a & b\nf = t | c", "\"t\" is both an output and an input"),
    ] {
        assert_refused(read(text, &[]), message);
    }
}

#[test]
fn bad_pla_files_are_refused_with_their_line() {
    for (rest, message) in [
        ("0 1\n01 1\n", "line 3: this term has 2 digits, but .i is 2 and .o is 1"),
        ("01 1\n01", "line 4: this term has 2 digits"),
        ("01 11", "line 3: this term has 4 digits"),
        ("0x 1", "line 3, column 2: an input is 0, 1 or -, not \"x\""),
        ("01 x", "an output is 0, 1, - or ~"),
        (".p 3\n01 1", ".p promises 3 terms, but the file ends after 1"),
        (".e\n01 1", "line 4: there is more after .e"),
        (".ilb a\n01 1", "line 3: .ilb has 1 names, but .i is 2"),
        (".ob f g", ".ob has 2 names"),
        (".ilb a a", "\"a\" is listed twice"),
        (".ilb a \u{1b}b", "control character"),
        (".i 2", ".i is given twice"),
        ("01 1\n.type fr", ".type comes before the terms"),
        (".type esop", ".type \"esop\" is not supported"),
        (".type fr\n0- 1\n11 0\n-1 0", "line 6: \"f1\" has another value on 01 than in line 4"),
        (".type dr\n00 0\n-0 -", "line 5: \"f1\" has another value on 00 than in line 4"),
        (".type fr\n00 3", "reads 3 as 0"),
        (".phase 0", "\".phase\" is not supported"),
        (".mv 3 2 4", "\".mv\" is not supported"),
        (".pair 1 (0 1)", "\".pair\" is not supported"),
        (".kiss", "\".kiss\" is not supported"),
        (".names a b", "\".names\" is not supported"),
    ] {
        assert_refused(read(&format!(".i 2\n.o 1\n{rest}"), &[]), message);
    }
    assert_refused(read(".i 129", &[]), "from 1 to 128 inputs");
    assert_refused(read(".i two", &[]), ".i takes one number");
    assert_refused(read("01 1\n.i 2\n.o 1", &[]), "line 1: .i and .o must give");
    assert_refused(read(".i 2", &[]), "there is no .o");
}

#[test]
fn bad_tables_with_named_outputs_are_refused() {
    for (text, message) in [
        ("a,g\n0,1", "there is no column \"f\""),
        ("a,f\n0,1", "no row for 1"),
        ("a,f\n0,1\n-,x", "line 3: \"f\" has another value on 0 than in line 2"),
        ("a,f\n0,\n1,1", "line 2: this row has 1 cells"),
        ("a,f\n#N/A,1", "line 2: #N/A is a spreadsheet's error"),
        ("a,f\n0,2", "\"2\" is not 0, 1, x or -"),
        ("f\n1", "from 1 to 128 inputs"),
        (".i 1\n.o 1", "says by itself"),
    ] {
        assert_refused(read(text, &["f"]), message);
    }
}

#[test]
fn only_the_minimiser_takes_what_is_no_relation() {
    assert_refused(read_relations(source("ONE\nF(a) = d(1)")), "line 2: rows that do not matter");
    assert_refused(read_relations(source("0 | 1\n1 | x")), "line 2: rows that do not matter");
    assert_refused(read_relations(source("# mine\n.i 2")), "line 2: this is a PLA file");
}

const PRESENT: [u8; 16] = [12, 5, 6, 11, 9, 0, 10, 13, 3, 14, 15, 8, 4, 7, 1, 2];

#[test]
fn every_spelling_gives_its_sbox() {
    for text in [
        "C56B90AD3EF84712",
        "0xc56b90ad 3ef84712\n",
        "0C05060B09000A0D030E0F0804070102",
        "c 5 6 b 9 0 a d\n3 e f 8 4 7 1 2",
        "S = [12, 5, 6, 11, 9, 0, 10, 13, 3, 14, 15, 8, 4, 7, 1, 2]  # 16 of them",
        "static const uint8_t s[16] = {\r\n/* 0 1 2 3 */ 0xC,0x5,0x6,0xB, // 4\r\n9,0,10,13,3,14,15,8,4,7,1,2,\n};",
    ] {
        assert_eq!(read_sbox(source(text)).unwrap().content, Sbox::new(PRESENT.into()).unwrap());
    }
    let narrowing = read_sbox(source(&"C56B90AD3EF84712".repeat(4))).unwrap();
    assert_eq!(narrowing.notes, ["Read an S-box from 6 bits to 4, which is no permutation."]);
}

#[test]
fn bad_sboxes_are_refused() {
    for (text, message) in [
        ("C56B90AD3EF8471", "this has 15"),
        ("", "this has 0"),
        ("1, 0,\n256, 3", "line 2: \"256\" is no entry"),
        ("1, 200, -1, 3", "\"-1\" is no entry"),
        ("200, 0, 2\nsbox", "line 2: \"sbox\" is no entry"),
        ("0 1 2 3 4 5 6 7\n7 6 0 4 2 5 1 3", "give only the outputs"),
        ("0,7\n1,6\n2,0\n3,4\n4,2\n5,5\n6,1\n7,3", "give only the outputs"),
    ] {
        assert_refused(read_sbox(source(text)), message);
    }
}

#[test]
fn the_tables_of_an_sbox_have_their_published_counts() {
    let present = Sbox::new(PRESENT.into()).unwrap();
    let size = |table, count| present.relation(table, count).unwrap().relation.tuples().count();
    let differences = [None, Some(2), Some(4), Some(16)].map(|it| size(SboxTable::Differences, it));
    assert_eq!(differences, [97, 72, 24, 1]);
    let approximations =
        [None, Some(2), Some(4), Some(8)].map(|it| size(SboxTable::Approximations, it));
    assert_eq!(approximations, [133, 96, 36, 1]);
    let graph = present.relation(SboxTable::Graph, None).unwrap();
    assert_eq!(graph.columns.join(" "), "x3 x2 x1 x0 y3 y2 y1 y0");
    assert_eq!(graph.relation.spelled()[..2], ["00001100", "00010101"]);
    let absent = present.relation(SboxTable::Differences, Some(6)).unwrap_err();
    assert_eq!(absent.to_string(), "no entry of the table is 6; they are [0, 2, 4, 16]");
}
