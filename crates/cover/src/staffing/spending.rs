//! The budget of a question, in the unit of its costs.

use hardnut_input::table::{DecimalMark, Number, NumberError};
use hardnut_input::{Error, Message, Setting, message, quoted};

use super::NamedInstance;
use super::settings::ask_for_decimal_mark;
use super::units::Unit;

/// Signs and codes that may stand for the same currency.
const SYNONYMS: [&[&str]; 14] = [
    &["$", "US$", "USD"],
    &["$", "CAD"],
    &["$", "AUD"],
    &["€", "EUR"],
    &["£", "GBP"],
    &["¥", "JPY"],
    &["¥", "CNY"],
    &["₹", "INR"],
    &["Kč", "CZK"],
    &["zł", "PLN"],
    &["Ft", "HUF"],
    &["kr", "SEK"],
    &["kr", "NOK"],
    &["kr", "DKK"],
];

/// How the costs were written.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct CostStyle {
    /// What stood beside them or in their heading, or nothing.
    pub(super) unit: &'static str,
    pub(super) mark: Option<DecimalMark>,
}

impl NamedInstance {
    /// One such as `1,200` is read under `named`, or else under the decimal mark of the costs.
    pub(super) fn parse_budget(
        &mut self,
        text: &str,
        named: Option<DecimalMark>,
    ) -> Result<Number, Error> {
        let mut parsed = Number::parse(text, None);
        if matches!(parsed, Err(NumberError::Ambiguous(_)))
            && let Some(mark) = named.or(self.pending.cost_style.mark)
        {
            parsed = Number::parse(text, Some(mark));
            if named.is_none() {
                let is_decimal = text.contains('.') == (mark == DecimalMark::Point);
                let role = if is_decimal { "decimals" } else { "thousands" };
                let reading = format!("the mark in the budget {} sets off {role}", quoted(text));
                self.notes.push(message!("{reading}, as it would in a cost"));
            }
        }
        let cause = match parsed {
            Ok(budget) if budget.negative => message!("the budget ", quoted(text), " is negative"),
            Ok(budget) => return Ok(budget),
            Err(error @ NumberError::Ambiguous(_)) => ask_for_decimal_mark(&error),
            Err(error) => {
                message!("{error}; write it as a cost, as in ", Setting::text("budget", "1200.50"))
            }
        };
        Err(Error::invalid(&self.file, cause))
    }

    /// `budget` in the smallest unit of the costs, rounded down, and at most `u64::MAX`.
    pub(super) fn in_cost_units(&self, budget: Number) -> Result<u64, Error> {
        let invalid = |cause: Message| Error::invalid(&self.file, cause);
        let [from, to] = self.sizes_of_units(budget.unit).map_err(invalid)?;
        let digits = budget.digits.checked_mul(from.into());
        let digits = digits.ok_or_else(|| invalid("the budget has too many digits".into()))?;
        let decimals = self.labels.decimals;
        // A product that saturates is beyond 64 bits even after the division by `to`.
        let shifted = match decimals.checked_sub(budget.scale) {
            Some(zeros) => digits.saturating_mul(10u128.saturating_pow(zeros)),
            None => 10u128.checked_pow(budget.scale - decimals).map_or(0, |power| digits / power),
        };
        Ok((shifted / u128::from(to)).try_into().unwrap_or(u64::MAX))
    }

    /// The sizes of the budget's `unit` and of the costs', in a common one.
    fn sizes_of_units(&self, unit: &str) -> Result<[u32; 2], Message> {
        let of_costs = if self.vocabulary.in_seconds { "s" } else { self.pending.cost_style.unit };
        let are_synonyms = |words: &&[&str]| words.contains(&unit) && words.contains(&of_costs);
        let fault = match (Unit::named(unit), Unit::named(of_costs)) {
            _ if unit.is_empty() || unit == of_costs => return Ok([1, 1]),
            _ if !self.has_costs => "there are no costs".to_owned(),
            (Some(from), Some(to)) if from.dimension == to.dimension => {
                return Ok([from.size, to.size]);
            }
            // To drop the unit of `2h` would be to guess that the costs are hours.
            (Some(_), _) if of_costs.is_empty() => "the costs have no unit".to_owned(),
            _ if of_costs.is_empty() || SYNONYMS.iter().any(are_synonyms) => return Ok([1, 1]),
            _ => format!("the costs are in {of_costs}"),
        };
        Err(message!("the budget is in {unit}, but {fault}; write it as the costs are written"))
    }
}
