//! Amounts of memory as people write them.

const UNITS: [(&str, u32); 5] = [("T", 40), ("G", 30), ("M", 20), ("K", 10), ("", 0)];

/// Text that is not an amount of memory.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not an amount of memory; write one such as 64M or 2G")]
pub struct SizeError(String);

/// The bytes in `64M`, `1.5 GiB`, `2gb` or `4096`. Units are powers of 1024; zero is refused.
pub fn parse_size(text: &str) -> Result<u64, SizeError> {
    let upper = text.trim().to_ascii_uppercase();
    let (number, unit) = upper.split_at(upper.trim_end_matches(char::is_alphabetic).len());
    let unit = unit.strip_suffix("IB").or(unit.strip_suffix('B')).unwrap_or(unit);
    let shift = UNITS.iter().find(|(name, _)| *name == unit).map(|(_, shift)| shift);
    let bytes = number.trim().parse::<f64>().ok().zip(shift).map(|(n, s)| n * (1u64 << s) as f64);
    match bytes {
        Some(bytes) if (1.0..u64::MAX as f64).contains(&bytes) => Ok(bytes as u64),
        _ => Err(SizeError(text.to_owned())),
    }
}

/// `bytes` in the largest unit that it fills, to one decimal place: `64M`, `1.5G`.
pub fn format_size(bytes: u64) -> String {
    match UNITS.iter().find(|(_, shift)| *shift > 0 && bytes >> shift > 0) {
        Some((unit, shift)) => {
            let tenths = (bytes as f64 / (1u64 << shift) as f64 * 10.0).round();
            format!("{}{unit}", tenths / 10.0)
        }
        None => format!("{bytes} bytes"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_the_usual_spellings() {
        for (text, bytes) in [("64M", 64 << 20), ("1.5 GiB", 3 << 29), ("2kb", 2048), ("7", 7)] {
            assert_eq!(parse_size(text), Ok(bytes), "{text}");
        }
    }

    #[test]
    fn refuses_what_is_no_amount() {
        for text in ["", "M", "0", "-1G", "12X", "inf", "1,5G", "99999999999T"] {
            assert!(parse_size(text).is_err(), "{text}");
        }
    }

    #[test]
    fn writes_the_largest_unit() {
        assert_eq!([64 << 20, 3 << 29, 12].map(format_size), ["64M", "1.5G", "12 bytes"]);
    }
}
