//! The first sheet: the verdict, the question, the inputs and the counts.

use rust_xlsxwriter::XlsxError;

use super::super::found::Found;
use super::super::text::headline;
use super::sheet::Sheet;
use super::value::Value;
use crate::view::counted;
use crate::{Answer, Setting, SettingValue};

/// `remarks` say which of the other sheets are cut.
pub(super) fn write(found: &Found, remarks: &[String], sheet: &mut Sheet) -> Result<(), XlsxError> {
    sheet.sentence("Test of a sequence for missing and repeated ids", true)?;
    let version = concat!("Made by hardnut ", env!("CARGO_PKG_VERSION"));
    let time = jiff::Timestamp::now().strftime("%Y-%m-%d at %H:%M UTC").to_string();
    sheet.sentence(&format!("{version} on {time}"), false)?;

    section("Verdict", sheet)?;
    sheet.sentence(&verdict(found), true)?;
    remarks.iter().try_for_each(|remark| sheet.sentence(remark, false))?;

    section("Question", sheet)?;
    write_question(found, sheet)?;

    sheet.row([])?;
    sheet.headings(["Input", "SHA-256", "Bytes", "Read for"])?;
    for input in &found.account.inputs {
        let [name, hash, role] = [&input.name, &input.sha256, input.role].map(Value::Text);
        sheet.row([name, hash, Value::count(input.bytes), role])?;
    }
    if found.account.inputs.is_empty() {
        sheet.sentence(
            "Rows were not asked for, so this workpaper has no rows and no hashes.",
            false,
        )?;
    }

    section("Counts", sheet)?;
    for (name, count) in counts(found) {
        // A float would round the size of a gap that spans most of 64 bits.
        sheet.row([Value::Text(name), Value::of(&count.to_string(), super::CellType::Number)])?;
    }

    let notes = found.notes();
    if !notes.is_empty() {
        section("Notes", sheet)?;
    }
    notes.iter().try_for_each(|note| sheet.sentence(note, false))
}

fn section(title: &str, sheet: &mut Sheet) -> Result<(), XlsxError> {
    sheet.row([])?;
    sheet.headings([title, ""])
}

fn verdict(found: &Found) -> String {
    let rows = counted(found.rows, "id");
    match (&found.report, found.complete) {
        (Some(_), _) if found.has_findings() => format!("Exceptions: {}", headline(found)),
        (Some(_), _) => format!("No exceptions: {}", headline(found)),
        (None, true) => format!("None. A summary of {rows} was saved."),
        (None, false) => format!("None. A limit stopped the test after {rows}."),
    }
}

/// The command that would ask it again, and what was found out for what that leaves open.
fn write_question(found: &Found, sheet: &mut Sheet) -> Result<(), XlsxError> {
    let operand = |file: &String| {
        // A flag's value is quoted for a shell, and set apart from a flag if it looks like one.
        let flag = Setting::text(
            "file",
            file.strip_prefix('-').map_or(file.clone(), |_| format!("./{file}")),
        );
        if file == "-" { file.clone() } else { flag.flag()["--file ".len()..].to_owned() }
    };
    let words = found.question.files.iter().map(operand);
    let words = words.chain(found.question.settings.iter().map(Setting::flag));
    sheet.sentence(&format!("hardnut gaps {}", Vec::from_iter(words).join(" ")), false)?;
    if let Some(column) = &found.account.column {
        sheet.row([Value::Text("Column of the ids"), Value::Text(column)])?;
    }
    for setting in found.question.settings.iter().filter(|it| it.name != "column") {
        let value = match &setting.value {
            Some(SettingValue::Text(text)) => text.clone(),
            Some(SettingValue::Number(number)) => number.to_string(),
            _ => "yes".to_owned(),
        };
        let name = super::capitalised(&setting.name.replace('_', " "));
        sheet.row([Value::Text(&name), Value::Text(&value)])?;
    }
    Ok(())
}

/// Those that most files lack are there only if they are above 0.
fn counts(found: &Found) -> Vec<(&'static str, u128)> {
    let Found { counts, account, report, .. } = found;
    let Some(report) = report else { return vec![("Ids read", found.rows.into())] };
    let mut all = vec![
        ("Ids read", found.rows.into()),
        ("Series", report.series_count().into()),
        ("Present", counts.present_count),
        ("Missing", counts.missing_count),
        ("Gaps", counts.gap_count),
        ("Duplicated ids", counts.duplicated_id_count),
        ("Surplus rows", counts.duplicate_count),
    ];
    let rare = [
        ("Absent, and allowed or voided", counts.allowed_count),
        ("Voided but present", counts.voided_present_count),
        ("Out of order", counts.out_of_order_count),
        ("Rows out of range", counts.out_of_range_count),
        ("Rows off step", counts.off_step_count),
        ("Rows not expected", counts.unexpected_count),
        ("Rows of known findings", counts.known_count),
        ("Rows skipped as unreadable", account.skipped.into()),
        ("Rows with a blank id", account.blank.into()),
        ("Rows ignored", account.ignored.into()),
        ("Rows outside the conditions", account.filtered.into()),
        ("Lines without an id", account.passed_over.into()),
    ];
    all.extend(rare.into_iter().filter(|&(_, count)| count > 0));
    all
}
