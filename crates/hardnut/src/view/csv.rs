use std::io::{self, Write};

/// Room for a finding with a row beside it, so that a record seldom has to grow.
const USUAL_BYTES_OF_A_RECORD: usize = 256;

/// Writes one record. A cell that a spreadsheet would run as a formula gets a leading apostrophe.
pub(crate) fn write_csv_row(
    cells: impl IntoIterator<Item = impl AsRef<str>>,
    out: &mut dyn Write,
) -> io::Result<()> {
    // A list may have millions of rows, and one write of each takes far less than one of each cell.
    let mut record = String::with_capacity(USUAL_BYTES_OF_A_RECORD);
    for (index, cell) in cells.into_iter().enumerate() {
        let cell = cell.as_ref();
        let separator = if index == 0 { "" } else { "," };
        let guard = if is_formula(cell) { "'" } else { "" };
        // Where the list separator is a semicolon, an unquoted one would start a new cell.
        if cell.bytes().any(|byte| matches!(byte, b',' | b';' | b'"' | b'\t' | b'\n' | b'\r')) {
            record.extend([separator, "\"", guard, &cell.replace('"', "\"\""), "\""]);
        } else {
            record.extend([separator, guard, cell]);
        }
    }
    record.push('\n');
    out.write_all(record.as_bytes())
}

fn is_formula(cell: &str) -> bool {
    let is_number = |digits: &str| digits.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    cell.starts_with(['\t', '\r'])
        || (cell.trim_start().starts_with(['=', '+', '-', '@'])
            && !cell.strip_prefix('-').is_some_and(is_number))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_become_text_and_numbers_stay_numbers() {
        let mut out = Vec::new();
        write_csv_row(["=1+1", "-5", "-5+A1", " @x", "a,\"b\"", ""], &mut out).unwrap();
        assert_eq!(out, b"'=1+1,-5,'-5+A1,' @x,\"a,\"\"b\"\"\",\n");
    }
}
