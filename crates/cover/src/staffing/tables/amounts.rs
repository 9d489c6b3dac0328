//! Fields of costs, weights and needs.

use hardnut_input::table::{CellKind, DecimalMark, Delimiter, Number, NumberError};
use hardnut_input::{Error, Message, Setting, message, quoted};

use super::grid::Grid;
use crate::staffing::rules::whole_number;
use crate::staffing::settings::ask_for_decimal_mark;
use crate::staffing::spending::CostStyle;
use crate::staffing::units::Unit;

/// Reads numbers that must agree on their decimal mark and their unit.
pub(super) struct Amounts {
    mark: Option<DecimalMark>,
    unit: &'static str,
    /// Says how a number was read, if only the file's delimiter settled that.
    pub(super) note: Option<Message>,
}

impl Amounts {
    /// For the numbers in `fields`. Unless the user named a `mark`, the first one shown counts.
    pub(super) fn new(grid: &Grid, fields: &[usize], mark: Option<DecimalMark>) -> Self {
        let shown_in = |&field: &usize| {
            let records = 0..grid.records().end;
            let typed = records.filter(|&record| grid.kind(record, field) == CellKind::Text);
            let texts = typed.map(|record| grid.text(record, field));
            texts.filter(|text| text.contains(['.', ','])).find_map(DecimalMark::shown_by)
        };
        Self { mark: mark.or_else(|| fields.iter().find_map(shown_in)), unit: "", note: None }
    }

    /// The cost or the weight in a cell, as `noun` says, or `None` if the cell is blank.
    pub(super) fn amount(
        &mut self,
        noun: &str,
        grid: &Grid,
        record: usize,
        field: usize,
    ) -> Result<Option<Number>, Error> {
        let text = grid.checked(record, field)?;
        let invalid = |cause: String| grid.invalid(record, field, cause);
        if grid.is_cut_at_comma(record, field) {
            let advice = format!("put quotes around a {noun} that holds a comma");
            return Err(invalid(format!("the row is too long; {advice}")));
        }
        if text.is_empty() {
            return Ok(None);
        }
        let amount = self.number(text, grid, record, field).map_err(|error| match error {
            NumberError::Ambiguous(_) => grid.invalid(record, field, ask_for_decimal_mark(&error)),
            _ => invalid(format!("{error}; a {noun} is written as in 1200 or 12.50")),
        })?;
        if amount.negative {
            return Err(invalid(format!("the {noun} {} is negative", quoted(text))));
        }
        match (self.unit, amount.unit) {
            ("", unit) => self.unit = unit,
            (unit, other) if other.is_empty() || other == unit => {}
            (unit, other) => {
                return Err(invalid(format!("this {noun} is in {other}, and another in {unit}")));
            }
        }
        Ok(Some(amount))
    }

    /// The number `text`, which stands in the given cell.
    pub(super) fn number(
        &mut self,
        text: &str,
        grid: &Grid,
        record: usize,
        field: usize,
    ) -> Result<Number, NumberError> {
        match grid.kind(record, field) {
            CellKind::Number => Number::parse(text, Some(DecimalMark::Point)),
            _ => self.parse(text, grid.delimiter),
        }
    }

    /// How the costs in `field` were written, once they have been read.
    pub(super) fn style(&self, grid: &Grid, field: usize) -> CostStyle {
        let heading = grid.heading(field);
        let currency = || {
            let last = heading.rsplit([' ', '_', '(', ')', '[', ']']).find(|it| !it.is_empty())?;
            Some(Number::parse(&format!("1 {}", last.to_uppercase()), None).ok()?.unit)
        };
        let in_heading = || Unit::of_heading(heading).map(|unit| unit.symbol).or_else(currency);
        let is_between_commas = grid.delimiter == Some(Delimiter::Byte(b','));
        CostStyle {
            unit: if self.unit.is_empty() { in_heading().unwrap_or("") } else { self.unit },
            mark: self.mark.or(is_between_commas.then_some(DecimalMark::Point)),
        }
    }

    /// Where the decimal mark is a comma, cells are not separated by commas.
    fn parse(&mut self, text: &str, delimiter: Option<Delimiter>) -> Result<Number, NumberError> {
        let parsed = Number::parse(text, self.mark);
        if !matches!(parsed, Err(NumberError::Ambiguous(_)))
            || delimiter != Some(Delimiter::Byte(b','))
        {
            return parsed;
        }
        let number = Number::parse(text, Some(DecimalMark::Point))?;
        if text.contains('.') && !number.unit.is_empty() {
            // No price has three decimals.
            return parsed;
        }
        self.note.get_or_insert_with(|| {
            let role = if text.contains('.') { "decimals" } else { "thousands" };
            let reading = format!("the mark in {} was taken to set off {role}", quoted(text));
            let comma = Setting::text("decimal_mark", "comma");
            message!("{reading}, as is usual between commas; if not, add ", comma)
        });
        Ok(number)
    }
}

/// The need in a cell: a whole number of holders.
pub(super) fn need(grid: &Grid, record: usize, field: usize) -> Result<u32, Error> {
    let text = grid.checked(record, field)?;
    whole_number(text).ok_or_else(|| {
        let cause = format!("expected a need, such as 2, but found {}", quoted(text));
        grid.invalid(record, field, cause)
    })
}
