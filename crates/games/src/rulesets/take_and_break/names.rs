//! From what a user calls a heap game to its rules.

use std::str::FromStr;

use hardnut_input::quoted;

use super::game::{Family, HeapGame};

/// The most digits after the point of an octal code.
pub(super) const MAX_DIGITS: usize = 1000;

const NAMED_CODES: [(&str, &str); 3] =
    [("kayles", "0.77"), ("dawson-chess", "0.137"), ("dawson-kayles", "0.07")];

/// Why a name is not that of a heap game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NameError {
    /// It does not look like one; it may well be another game's.
    #[error(
        "{} is not an octal or subtraction game; write a code such as 0.137, or kayles, \
         dawson-chess, dawson-kayles, grundy or subtract:1,3,4", quoted(.0)
    )]
    Unknown(String),
    /// It begins like an octal code.
    #[error(
        "{} is not an octal code; a code is 0 or 4, a point, and digits from 0 to 7, as in 0.137",
        quoted(.0)
    )]
    Code(String),
    /// The code is too long.
    #[error("an octal code may have at most {MAX_DIGITS} digits after its point")]
    TooManyDigits,
    /// What follows `subtract:` is no set.
    #[error(
        "{} is not a subtraction set; write positive numbers as in subtract:1,3,4, or \
         subtract:squares, subtract:primes, subtract:powers (of 2) or subtract:powers-of-3",
        quoted(.0)
    )]
    Set(String),
    /// A survey's patterns stand for more codes than this.
    #[error("a survey takes at most {0} games; write fewer question marks")]
    TooManyGames(usize),
}

impl FromStr for HeapGame {
    type Err = NameError;

    fn from_str(name: &str) -> Result<Self, NameError> {
        let named = NAMED_CODES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        let name = named.map_or(name, |(_, code)| code);
        let (start, set) = name.split_once(':').unwrap_or((name, ""));
        let family = if start.eq_ignore_ascii_case("subtract") {
            subtraction(&set.to_ascii_lowercase()).ok_or_else(|| NameError::Set(set.to_owned()))?
        } else if name.eq_ignore_ascii_case("grundy") {
            Family::Grundy
        } else if looks_like_a_code(name) {
            octal(name)?
        } else {
            return Err(NameError::Unknown(name.to_owned()));
        };
        Ok(Self(family))
    }
}

fn looks_like_a_code(name: &str) -> bool {
    name.trim_start_matches('.').starts_with(|c: char| c.is_ascii_digit())
}

fn octal(code: &str) -> Result<Family, NameError> {
    let invalid = || NameError::Code(code.to_owned());
    let (first, after_point) = match code.split_once('.') {
        Some(("" | "0", after_point)) if !after_point.is_empty() => (0, after_point),
        Some(("4", after_point)) => (4, after_point),
        _ => return Err(invalid()),
    };
    let mut digits = vec![first];
    for digit in after_point.trim_end_matches('0').chars() {
        digits.push(digit.to_digit(8).ok_or_else(invalid)? as u8);
    }
    if digits.len() - 1 > MAX_DIGITS {
        return Err(NameError::TooManyDigits);
    }
    Ok(Family::Octal(digits))
}

fn subtraction(set: &str) -> Option<Family> {
    if let Some(base) = ["powers-of-", "powers:"].iter().find_map(|word| set.strip_prefix(word)) {
        return base.parse().ok().filter(|&base| base >= 2).map(Family::SubtractPowers);
    }
    Some(match set {
        "squares" => Family::SubtractSquares,
        "primes" => Family::SubtractPrimes,
        "powers" => Family::SubtractPowers(2),
        _ => {
            let positive = |take: &str| take.trim().parse::<i64>().ok().filter(|&take| take > 0);
            let takes = set.split(',').map(|take| positive(take).map(i64::unsigned_abs));
            let mut takes: Vec<u64> = takes.collect::<Option<_>>()?;
            takes.sort_unstable();
            takes.dedup();
            Family::Subtract(takes)
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_has_one_plain_form() {
        for (name, plain) in [
            ("kayles", "0.77"),
            ("Dawson-Chess", "0.137"),
            ("GRUNDY", "grundy"),
            ("Subtract:Powers-Of-3", "subtract:powers-of-3"),
            (".1370", "0.137"),
            ("4.", "4.0"),
            ("0.000", "0.0"),
            ("subtract:4,1,3,1", "subtract:1,3,4"),
            ("subtract:powers", "subtract:powers-of-2"),
        ] {
            let game: HeapGame = name.parse().unwrap();
            assert_eq!((game.to_string().as_str(), Ok(game.clone())), (plain, plain.parse()));
        }
    }

    #[test]
    fn a_near_miss_is_told_what_it_nearly_was() {
        let error = |name: &str| name.parse::<HeapGame>().unwrap_err();
        for code in ["0.8", "1.37", "0.", "137", "0.1?", "0.1.3", "0,137"] {
            assert_eq!(error(code), NameError::Code(code.into()));
        }
        for set in ["", "0", "1,,2", "-1", "Cubes", "powers-of-1"] {
            assert_eq!(error(&format!("subtract:{set}")), NameError::Set(set.into()));
        }
        for name in ["Nim", "./0.137"] {
            assert_eq!(error(name), NameError::Unknown(name.into()));
        }
        assert_eq!(error(&format!("0.{}", "7".repeat(1001))), NameError::TooManyDigits);
    }
}
