//! Arithmetic, done in 128 bits and then required to fit in 64. `None` is undefined.

type Wide = Option<i128>;

pub(super) fn calculate(operator: &str, a: i64, b: i64) -> Option<i64> {
    binary(operator)?(a.into(), b.into())?.try_into().ok()
}

pub(super) fn unary(word: &str) -> Option<fn(i128) -> Wide> {
    Some(match word {
        "not" => |a| Some((a == 0).into()),
        "negate()" => |a| Some(-a),
        "abs()" => |a| Some(a.abs()),
        "isqrt()" => i128::checked_isqrt,
        "popcount()" => |a| (a >= 0).then(|| (0..64).map(|bit| a >> bit & 1).sum()),
        "bit_length()" => |a| (0..64).find(|bits| a >> bits == 0),
        _ => return None,
    })
}

/// Each operand fits in 64 bits, so a product is at most 2^126, a shift at least −2^127, and
/// nothing here overflows.
pub(super) fn binary(word: &str) -> Option<fn(i128, i128) -> Wide> {
    Some(match word {
        "+" => |a, b| Some(a + b),
        "-" => |a, b| Some(a - b),
        "*" => |a, b| Some(a * b),
        "/" => floor_division,
        "%" => |a, b| Some(a - b * floor_division(a, b)?),
        "==" => |a, b| Some((a == b).into()),
        "!=" => |a, b| Some((a != b).into()),
        "<" => |a, b| Some((a < b).into()),
        "<=" => |a, b| Some((a <= b).into()),
        ">" => |a, b| Some((a > b).into()),
        ">=" => |a, b| Some((a >= b).into()),
        "min()" => |a, b| Some(a.min(b)),
        "max()" => |a, b| Some(a.max(b)),
        "xor()" => |a, b| Some(a ^ b),
        "&" => |a, b| Some(a & b),
        "|" => |a, b| Some(a | b),
        // From 64 places on, all results are alike: 0, −1 or too large.
        "<<" => |a, b| Some(a * power(2, b.min(64))?),
        ">>" => |a, b| floor_division(a, power(2, b.min(64))?),
        "gcd()" => greatest_common_divisor,
        "pow()" => power,
        _ => return None,
    })
}

/// Euclidean division rounds down if the divisor is positive, and to negate both keeps the
/// quotient.
fn floor_division(a: i128, b: i128) -> Wide {
    (a * b.signum()).checked_div_euclid(b.abs())
}

fn greatest_common_divisor(mut a: i128, mut b: i128) -> Wide {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    Some(a.abs())
}

fn power(base: i128, exponent: i128) -> Wide {
    // Past 64, only 0, 1 and -1 do not overflow, and for them only the exponent's parity matters.
    base.checked_pow(exponent.min(64 + exponent % 2).try_into().ok()?)
}
