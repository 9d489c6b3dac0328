//! Primes and divisors, exact for every 64-bit number.

/// These decide every number below 3 · 10^23 (Sorenson and Webster, 2017).
const WITNESSES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];

/// Up to here, a factor is found sooner by trial division than by Pollard's method.
const LAST_TRIAL: u64 = 1 << 11;

/// Trial division for small numbers, and the test of Miller and Rabin for the others.
pub(crate) fn is_prime(number: u64) -> bool {
    if number < 4 || number.is_multiple_of(2) {
        return number == 2 || number == 3;
    }
    if number < 1 << 20 {
        let mut divisors = (3..).step_by(2).take_while(|divisor| divisor * divisor <= number);
        return divisors.all(|divisor| !(number as u32).is_multiple_of(divisor as u32));
    }
    WITNESSES.iter().all(|&witness| passes(number, witness))
}

fn passes(number: u64, witness: u64) -> bool {
    let times = |a: u64, b: u64| (u128::from(a) * u128::from(b) % u128::from(number)) as u64;
    let twos = (number - 1).trailing_zeros();
    let odd_part = (number - 1) >> twos;
    let power = (0..=odd_part.ilog2()).rev().fold(1, |power, bit| {
        times(times(power, power), if odd_part >> bit & 1 == 1 { witness } else { 1 })
    });
    let squares = std::iter::successors(Some(power), |&square| Some(times(square, square)));
    power == 1 || squares.take(twos as usize).any(|square| square == number - 1)
}

/// The divisors of `number`, ascending. 0 has none.
///
/// A number below 2^22 takes at most a thousand divisions, and any other about a millisecond.
pub(crate) fn divisors(number: u64) -> Vec<u64> {
    // Room for those of most numbers, so that it seldom grows.
    let mut found = Vec::with_capacity(32);
    found.extend((number > 0).then_some(1));
    let mut rest = number;
    let mut least = 2;
    while rest > 1 {
        let prime = prime_factor(rest, &mut least);
        let coprime = found.len();
        while rest.is_multiple_of(prime) {
            rest /= prime;
            // The newest divisors are those with the highest power of this prime.
            for index in found.len() - coprime..found.len() {
                found.push(found[index] * prime);
            }
        }
    }
    found.sort_unstable();
    found
}

/// A prime that divides `number`, which is above 1 and has no factor below `least`. That is raised
/// as far as trial division gets.
fn prime_factor(number: u64, least: &mut u64) -> u64 {
    while *least < LAST_TRIAL {
        if *least * *least > number {
            return number;
        } else if number.is_multiple_of(*least) {
            return *least;
        }
        *least += 1 + *least % 2;
    }
    let mut factor = number;
    while !is_prime(factor) {
        factor = (1..).find_map(|shift| rho(factor, shift)).expect("some walk splits a composite");
    }
    factor
}

/// Pollard's method (1975): the walk x → x² + `shift` repeats modulo a prime factor p after about
/// √p steps, and the gcd then shows p. It fails if the walk repeats modulo all factors at once.
fn rho(number: u64, shift: u128) -> Option<u64> {
    let next = |x: u64| ((u128::from(x).pow(2) + shift) % u128::from(number)) as u64;
    let mut slow = 2;
    let mut fast = 2;
    loop {
        slow = next(slow);
        fast = next(next(fast));
        match gcd(slow.abs_diff(fast), number) {
            1 => {}
            factor => return (factor < number).then_some(factor),
        }
    }
}

pub(crate) fn gcd(mut a: u64, mut b: u64) -> u64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_trial_division_and_is_not_fooled_by_pseudoprimes() {
        for number in (0..2000u64).chain((1 << 20) - 500..(1 << 20) + 2000) {
            let expected = number > 1 && (2..=number.isqrt()).all(|d| !number.is_multiple_of(d));
            assert_eq!(is_prime(number), expected, "{number}");
        }
        assert!(is_prime((1 << 61) - 1) && is_prime(9_223_372_036_854_775_783));
        assert!(!is_prime(3_215_031_751) && !is_prime(3_825_123_056_546_413_051));
    }

    #[test]
    fn divisors_are_those_of_trial_division_and_of_large_primes() {
        for number in (0..600u64).chain([2053 * 2053, 2053 * 2063 * 2]) {
            let expected: Vec<_> = (1..=number).filter(|&d| number.is_multiple_of(d)).collect();
            assert_eq!(divisors(number), expected);
        }
        let [p, q] = [1_000_000_007, 2_147_483_647];
        assert_eq!(divisors(p * q), [1, p, q, p * q]);
        assert_eq!(divisors(q * q), [1, q, q * q]);
        assert_eq!(divisors(897_612_484_786_617_600).len(), 103_680);
    }
}
