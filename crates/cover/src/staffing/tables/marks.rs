//! What a cell says about holding a skill.

use hardnut_input::table::{DecimalMark, Number};

use crate::staffing::names::folded;

const YES: [&str; 16] =
    ["x", "yes", "y", "true", "✓", "✔", "☑", "✅", "√", "×", "•", "●", "ja", "oui", "sí", "áno"];
const NO: [&str; 14] =
    ["no", "n", "false", "-", "–", "—", "✗", "✘", "❌", "☐", "none", "nein", "non", "nie"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Blank,
    Yes,
    No,
    /// A number, rounded down, and whether that left it as it was.
    Level {
        whole: u64,
        is_exact: bool,
    },
    Meaningless,
}

impl Mark {
    pub(super) fn of(text: &str) -> Self {
        match text.as_bytes() {
            [] => return Self::Blank,
            b"x" => return Self::Yes,
            &[digit @ b'0'..=b'9'] => {
                return Self::Level { whole: (digit - b'0').into(), is_exact: true };
            }
            _ => {}
        }
        // A variation selector may follow a tick, to ask for its emoji.
        let word = folded(text.trim_end_matches(['\u{fe0f}', '\u{fe0e}']));
        if YES.contains(&word.as_str()) {
            Self::Yes
        } else if NO.contains(&word.as_str()) {
            Self::No
        } else {
            level(&word).unwrap_or(Self::Meaningless)
        }
    }

    /// Whether it says yes, where 1 and 0 stand for yes and no. `None` if it says neither.
    pub(super) fn as_answer(self) -> Option<bool> {
        match self {
            Self::Yes | Self::Level { whole: 1, is_exact: true } => Some(true),
            Self::Blank | Self::No | Self::Level { whole: 0, is_exact: true } => Some(false),
            Self::Level { .. } | Self::Meaningless => None,
        }
    }

    pub(super) fn level(self) -> Option<u64> {
        match self {
            Self::Level { whole, .. } => Some(whole),
            _ => None,
        }
    }
}

/// No level is in the thousands, so a lone point or comma sets off decimals.
fn level(text: &str) -> Option<Mark> {
    let mark = if text.contains(',') { DecimalMark::Comma } else { DecimalMark::Point };
    let number =
        Number::parse(text, Some(mark)).ok().filter(|n| !n.negative && n.unit.is_empty())?;
    let whole = 10u128.checked_pow(number.scale).map_or(0, |divisor| number.digits / divisor);
    Some(Mark::Level { whole: whole.try_into().ok()?, is_exact: number.scale == 0 })
}
