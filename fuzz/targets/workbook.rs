//! A workbook of any format. An xls file is taken as it is; any other bytes become parts of a sound
//! archive, since a fuzzer would not get past the checksums.
#![no_main]

use std::io::{Cursor, Write};

use hardnut_fuzz::{INPUT, ask, input, one_of};
use serde_json::json;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

const XLSX_BOOK: &[u8] = br#"<workbook><sheet name="S" r:id="a"/></workbook>"#;
/// The records of the sheet `S` with the link `a`, of the end of the sheets, and of the end.
const XLSB_BOOK: &[u8] =
    b"\x9c\x01\x14\0\0\0\0\x01\0\0\0\x01\0\0\0a\0\x01\0\0\0S\0\x90\x01\0\x84\x01\0";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let workbook = match bytes {
        [0xd0, 0xcf, ..] => bytes.to_vec(),
        _ if bytes.starts_with(b"<table:") => ods(bytes),
        [b'<', ..] => package("xml", XLSX_BOOK, bytes),
        _ => package("bin", XLSB_BOOK, bytes),
    };
    ask(one_of(bytes, &["cover", "gaps"]), json!({"files": [INPUT]}), &input(&workbook));
});

fn ods(content: &[u8]) -> Vec<u8> {
    archive(&[
        ("mimetype", b"application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", b"<manifest/>"),
        ("content.xml", content),
    ])
}

/// `fuzzed` holds the sheet, the shared text and the styles, separated by line feeds.
fn package(extension: &str, book: &[u8], fuzzed: &[u8]) -> Vec<u8> {
    let link = |kind: &str, target: &str| {
        let link = format!(r#"Id="a" Type="x/relationships/{kind}" Target="{target}.{extension}""#);
        format!("<Relationships><Relationship {link}/></Relationships>")
    };
    let root = link("officeDocument", "xl/workbook");
    let links = link("worksheet", "worksheets/sheet");
    let links_path = format!("xl/_rels/workbook.{extension}.rels");
    let paths = ["workbook", "worksheets/sheet", "sharedStrings", "styles"]
        .map(|name| format!("xl/{name}.{extension}"));
    let contents = [book].into_iter().chain(fuzzed.splitn(3, |&byte| byte == b'\n'));
    let mut parts = vec![("_rels/.rels", root.as_bytes()), (&links_path, links.as_bytes())];
    parts.extend(paths.iter().map(String::as_str).zip(contents));
    archive(&parts)
}

fn archive(parts: &[(&str, &[u8])]) -> Vec<u8> {
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::STORE);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for &(path, content) in parts {
        zip.start_file(path, stored).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}
