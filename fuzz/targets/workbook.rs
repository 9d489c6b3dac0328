//! A workbook's sheet, text and styles, separated by line feeds, in a sound archive.
#![no_main]

use std::io::{Cursor, Write};

use hardnut_fuzz::{INPUT, ask, input, one_of};
use serde_json::json;
use zip::write::SimpleFileOptions;

const BOOK: &[u8] = br#"<workbook><sheet name="S" r:id="a"/></workbook>"#;
const LINKS: &[u8] = br#"<Relationship Id="a" Type="x/worksheet" Target="/sheet.xml"/>
    <Relationship Id="b" Type="x/sharedStrings" Target="/text.xml"/>
    <Relationship Id="c" Type="x/styles" Target="/styles.xml"/>"#;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let fuzzed = ["sheet.xml", "text.xml", "styles.xml"].into_iter();
    let fuzzed = fuzzed.zip(bytes.splitn(3, |&byte| byte == b'\n'));
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::STORE);
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, content) in
        fuzzed.chain([("xl/workbook.xml", BOOK), ("xl/_rels/workbook.xml.rels", LINKS)])
    {
        zip.start_file(path, stored).unwrap();
        zip.write_all(content).unwrap();
    }
    let files = input(zip.finish().unwrap().get_ref());
    ask(one_of(bytes, &["cover", "gaps"]), json!({"files": [INPUT]}), &files);
});
