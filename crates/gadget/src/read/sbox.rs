//! The lookup table of an S-box, as papers and programs write it.

use hardnut_input::{Error, Source, quoted};

use super::Reading;
use crate::Sbox;

/// Ample for 256 numbers with a comment on each.
const MOST_BYTES: u64 = 1 << 20;
/// A word of so many hex digits is no number of 8 bits, and so is a run of them.
const SHORTEST_RUN: usize = 4;
/// From this length, a run may have two digits for each entry. Sixteen digits are a 4-bit S-box.
const SHORTEST_RUN_OF_PAIRS: usize = 32;
/// In a shorter list, the numbers 0, 1, 2, … may well be outputs.
const SHORTEST_LIST_WITH_INPUTS: usize = 16;

/// A word of the text, and the number of its line.
type Word<'a> = (&'a str, u64);

/// Reads the outputs for the inputs 0, 1, 2, …: a run of hex digits, or a list of numbers.
///
/// A list may be the initialiser of an array, with comments. Its numbers are hexadecimal if they
/// have `0x`, or if any without it has a letter. The text has at most 1 MB.
pub fn read_sbox(source: Source) -> Result<Reading<Sbox>, Error> {
    let file = source.name().to_owned();
    let text = without_comments(&source.into_string(None, MOST_BYTES)?);
    // Whatever comes before = declares the array, and may hold its length.
    let declared = text.find('=').map_or(0, |at| at + 1);
    let first_line = 1 + text[..declared].matches('\n').count() as u64;
    let is_gap = |it: char| it.is_whitespace() || ",;[]{}()\"'|&".contains(it);
    let mut words: Vec<Word<'_>> = Vec::new();
    for (number, line) in (first_line..).zip(text[declared..].split('\n')) {
        words.extend(line.split(is_gap).filter(|word| !word.is_empty()).map(|word| (word, number)));
    }
    let is_run = |&(word, _): &Word<'_>| {
        let digits = hex_digits(word).unwrap_or(word);
        digits.len() >= SHORTEST_RUN && digits.chars().all(|digit| digit.is_ascii_hexdigit())
    };
    let outputs = match words.iter().all(is_run) {
        true => of_run(&words),
        false => of_list(&words, &file)?,
    };
    if lists_inputs_too(&outputs) {
        return Err(Error::invalid(
            &file,
            "this lists the inputs 0, 1, 2, … too; give only the outputs",
        ));
    }
    let sbox = Sbox::new(outputs).map_err(|error| Error::invalid(&file, error))?;
    let kind = if sbox.is_a_permutation() { "a permutation" } else { "no permutation" };
    let [from, to] = [sbox.input_bits(), sbox.output_bits()];
    let note = format!("Read an S-box from {from} bits to {to}, which is {kind}.");
    Ok(Reading { content: sbox, notes: vec![note] })
}

/// Without `#`, `//` and `/* */` comments, and with one line feed for each line ending.
fn without_comments(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut kept = String::new();
    let mut rest = text.as_str();
    while let Some(next) = rest.chars().next() {
        let length = if rest.starts_with("/*") {
            rest.find("*/").map_or(rest.len(), |end| end + 2)
        } else if next == '#' || rest.starts_with("//") {
            rest.find('\n').unwrap_or(rest.len())
        } else {
            kept.push(next);
            rest = &rest[next.len_utf8()..];
            continue;
        };
        kept.push(' ');
        kept.extend(rest[..length].matches('\n'));
        rest = &rest[length..];
    }
    kept
}

/// What follows `0x`, if the word begins so.
fn hex_digits(word: &str) -> Option<&str> {
    word.strip_prefix("0x").or_else(|| word.strip_prefix("0X"))
}

/// Two digits make an entry if each entry is then below their number, as in every permutation.
fn of_run(words: &[Word<'_>]) -> Vec<u8> {
    let digits = words.iter().flat_map(|&(word, _)| hex_digits(word).unwrap_or(word).chars());
    let singles: Vec<u8> = digits.filter_map(|it| it.to_digit(16)).map(|it| it as u8).collect();
    let pairs: Vec<u8> = singles.chunks_exact(2).map(|pair| pair[0] << 4 | pair[1]).collect();
    let has_pairs = singles.len() >= SHORTEST_RUN_OF_PAIRS
        && singles.len().is_power_of_two()
        && pairs.iter().all(|&entry| usize::from(entry) < pairs.len());
    if has_pairs { pairs } else { singles }
}

fn of_list(words: &[Word<'_>], file: &str) -> Result<Vec<u8>, Error> {
    let has_letters = |&(word, _): &Word<'_>| {
        hex_digits(word).is_none() && word.contains(|it: char| it.is_ascii_alphabetic())
    };
    let radix = if words.iter().any(has_letters) { 16 } else { 10 };
    let number = |&(word, line): &Word<'_>| {
        let (digits, radix) = hex_digits(word).map_or((word, radix), |digits| (digits, 16));
        u8::from_str_radix(digits, radix).map_err(|_| {
            let range = if radix == 16 { "00 to FF" } else { "0 to 255" };
            let cause = format!("{} is no entry of an S-box, which is from {range}", quoted(word));
            Error::invalid(file, cause).at_line(line)
        })
    };
    // A stray word would make every number hexadecimal, so it is the one to blame.
    let is_stray = |word: &&Word<'_>| has_letters(word) && u8::from_str_radix(word.0, 16).is_err();
    words.iter().find(is_stray).into_iter().chain(words).map(number).collect()
}

/// Whether it is a table of two rows or two columns, which would pass for an S-box of one more bit.
fn lists_inputs_too(numbers: &[u8]) -> bool {
    let count = numbers.len() / 2;
    let wide = || numbers.iter().map(|&number| usize::from(number));
    numbers.len() >= SHORTEST_LIST_WITH_INPUTS
        && wide().all(|number| number < count)
        && (wide().take(count).eq(0..count) || wide().step_by(2).eq(0..count))
}
