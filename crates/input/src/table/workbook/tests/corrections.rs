//! Cells that calamine alone would misread.

use std::io::Read;

use super::*;

/// A workbook of one row, which holds 46110.5 in each of the formats.
fn in_formats(codes: &[&str]) -> Vec<u8> {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet();
    for (column, code) in (0..).zip(codes) {
        sheet.write_with_format(0, column, 46110.5, &Format::new().set_num_format(*code)).unwrap();
    }
    book.save_to_buffer().unwrap()
}

fn replaced(bytes: &[u8], old: &[u8], new: &[u8]) -> Vec<u8> {
    match memchr::memmem::find(bytes, old) {
        Some(start) => [&bytes[..start], new, &bytes[start + old.len()..]].concat(),
        None => bytes.to_vec(),
    }
}

/// The archive with the first `old` replaced in each part and in each name.
fn edited(bytes: &[u8], old: &[u8], new: &[u8]) -> Vec<u8> {
    let mut original = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let mut copy = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..original.len() {
        let mut part = original.by_index(index).unwrap();
        let name = String::from_utf8(replaced(part.name_raw(), old, new)).unwrap();
        let mut content = Vec::new();
        part.read_to_end(&mut content).unwrap();
        copy.start_file(name, SimpleFileOptions::default()).unwrap();
        copy.write_all(&replaced(&content, old, new)).unwrap();
    }
    copy.finish().unwrap().into_inner()
}

#[test]
fn a_format_tells_numbers_from_dates_wherever_the_styles_are_kept() {
    let units = ["#,##0.00 EUR", "0.00 USD", "0 days", "0.0 h", "0 mm", "0 kg", "General EUR"];
    let prefixes = ["USD 0.00", "DM #,##0", "Rs.0", "S0000", "Class 0", "\"dd\" 0 m;0 m"];
    let plain = ["General", "0.00E+00", "[Red]0.00", "0 \"days\""];
    let dates = ["yyyy-mm-dd", "d/m/yy;@", "\"No. 0\" d", "[$-409]h:mm AM/PM", "h:mm", "d-mmm"];
    let with_digits = ["mm:ss.00", "yyyy-mm-ddThh:mm:ss.000Z", "dd.mm.yyyy 00:00", "h:00"];
    for (codes, expected) in [
        ([&units[..], &prefixes, &plain].concat(), "46110.5"),
        ([&dates[..], &with_digits].concat(), "2026-03-29T12:00:00"),
        (vec!["[h]:mm:ss", "[mm]:ss.0", "[s].00"], "1106652:00:00"),
    ] {
        let usual = in_formats(&codes);
        for bytes in [edited(&usual, b"styles.xml", b"styles2.xml"), usual] {
            let table = open(bytes, None).unwrap();
            for (column, code) in codes.iter().enumerate() {
                assert_eq!(table.sample()[0].cell(column), expected, "{code}");
            }
        }
    }
}

#[test]
fn a_number_with_a_unit_is_no_date_in_xls_and_xlsb() {
    let date = r"yyyy\-mm\-dd";
    let amount = "#,##0.00 EUR";
    let wide = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    for bytes in [
        replaced(include_bytes!("sample.xls"), date.as_bytes(), amount.as_bytes()),
        edited(include_bytes!("sample.xlsb"), &wide(date), &wide(amount)),
    ] {
        let rows = rows_of(&mut open(bytes, None).unwrap()).unwrap();
        assert_eq!(rows[0], "3:Zürich|1|46110|09:30:00|30:00:00|0.3");
        assert!(rows[1].contains("|2026-03-29T01:00:00|"), "{}", rows[1]);
    }
}

#[test]
fn an_inline_string_may_be_held_as_a_value() {
    let rows = r#"<row><c t="inlineStr"><v>a &amp; &#66;</v> </c><c><v>7</v></c></row>
        <row r="3"><c r="B3" t="inlineStr"><v>no</v><is><t>c</t></is></c>
        <c t="inlineStr"><is><t>d</t></is><v>d</v></c><c t="inlineStr"><v>8</v></c></row>"#;
    let rows = rows_of(&mut open(with_rows(rows), None).unwrap()).unwrap();
    assert_eq!(rows, ["1:a & B|7", "3:|c|d|8"]);

    let formula = r#"<row><c t="inlineStr"><f>A2</f><v></v></c></row>"#;
    let table = open(with_rows(formula), None).unwrap();
    assert_eq!(table.sample()[0].checked(0), Err(CellFault::Uncalculated("=A2".into())));
}
