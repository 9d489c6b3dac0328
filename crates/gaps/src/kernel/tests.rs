//! Each kernel against the plain code that does the same job.

use fastrand::Rng;
use hardnut_input::table::{Delimiter, Row};

use super::masks::{positions, positions_by_words};
use super::*;

fn text_of(random: &mut Rng, pieces: &[&str], most: usize) -> String {
    (0..random.usize(..=most)).map(|_| pieces[random.usize(..pieces.len())]).collect()
}

#[test]
fn masks_agree_with_comparing_each_byte() {
    let mut random = Rng::with_seed(1);
    for _ in 0..2000 {
        let window: [u8; 64] = std::array::from_fn(|_| [0, 9, 10, 11, 138, 255][random.usize(..6)]);
        let plain = window.iter().rev().fold(0, |mask, &byte| mask << 1 | u64::from(byte == 10));
        assert_eq!([positions(&window, 10), positions_by_words(&window, 10)], [plain; 2]);
    }
}

/// The counter and the padded width, by the standard library.
fn plain_counter(id: &str, prefix: &str, suffix: &str) -> Option<(u64, usize)> {
    let digits = id.strip_prefix(prefix)?.strip_suffix(suffix)?;
    let is_padded = digits.len() > 1 && digits.starts_with('0');
    let is_number = digits.len() <= 24 && digits.bytes().all(|byte| byte.is_ascii_digit());
    Some((digits.parse().ok().filter(|_| is_number)?, if is_padded { digits.len() } else { 0 }))
}

#[test]
fn lines_agree_with_parsing_each_by_itself() {
    let mut random = Rng::with_seed(2);
    for round in 0..600 {
        // An affix of up to 16 bytes is compared as one word.
        let affixes = [
            ("", ""),
            ("", ""),
            ("INV-", ""),
            ("a1_", ".mp4"),
            ("", "-draft-final.txt"),
            ("invoice-2026-eu_", ""),
            ("invoice-2026-usa_", "-second-final.txt"),
        ];
        let (prefix, suffix) = affixes[round % affixes.len()];
        let mut frame = Frame { largest: u64::MAX, ..Frame::default() };
        frame.prefix.set(prefix.as_bytes());
        frame.suffix.set(suffix.as_bytes());
        let ending = ["\n", "\r\n"][round % 2];
        let longest = [1, 8, 16, 16, 26][round % 5];
        let lowest_digit = if random.bool() { '0' } else { '1' };
        let mut lines: Vec<String> = (0..random.usize(1..2500))
            .map(|_| {
                (0..random.usize(1..=longest)).map(|_| random.char(lowest_digit..='9')).collect()
            })
            .map(|digits: String| format!("{prefix}{digits}{suffix}"))
            .collect();
        let spoilt = random.usize(..lines.len());
        let at = random.usize(..=lines[spoilt].len());
        match random.usize(..3) {
            0 => lines[spoilt].insert(at, ['/', ':', ' ', 'é'][random.usize(..4)]),
            1 => lines[spoilt].truncate(at),
            _ => {}
        }
        let plain: Vec<_> = lines.iter().map(|id| plain_counter(id, prefix, suffix)).collect();
        assert!(lines.iter().map(|id| frame.read(id.as_bytes())).eq(plain.iter().copied()));

        let plain: Vec<(u64, usize)> = plain.into_iter().map_while(|id| id).collect();
        let text = format!("{ending}{}{ending}", lines.join(ending));
        let mut spans = Vec::new();
        let mut values = Vec::new();
        let mut end = 0;
        for id in &lines {
            spans.push((end + ending.len(), end + ending.len() + id.len()));
            end += ending.len() + id.len();
        }
        // The first lines lie too near the start for the wide kernel.
        let skipped = plain.len().min(8 * (round % 4));
        let width = framed_spans(text.as_bytes(), &mut spans[skipped..], &frame, &mut values);
        let all = if plain.len() == lines.len() { Some(&plain[skipped..]) } else { None };
        assert!(values.iter().eq(all.unwrap_or_default().iter().map(|(value, _)| value)));
        assert_eq!(width, all.map(|all| all.iter().map(|&(_, width)| width).max().unwrap_or(0)));

        values.clear();
        let taken = framed_lines(text.as_bytes(), ending.len(), &frame, &mut values);
        assert!(values.iter().eq(plain.iter().map(|(value, _)| value)), "round {round}");
        let end = lines[..plain.len()].iter().map(|id| id.len() + ending.len()).sum::<usize>();
        let width = plain.iter().map(|&(_, width)| width).max().unwrap_or(0);
        assert_eq!(taken, Taken { end: ending.len() + end, lines: plain.len() as u64, width });
    }
}

#[test]
fn cells_agree_with_the_general_reader() {
    let mut random = Rng::with_seed(3);
    let mut row = Row::default();
    let mut accepted = 0;
    let pieces =
        [",", ",", ",", "7", "x", " ", "\"", ",\"a,b\",", ",\"a\"\"b\",", "twenty-one characters"];
    for _ in 0..60_000 {
        let line = text_of(&mut random, &pieces, 24);
        let text = format!("ab\n{line}{}\"next\",row\n", ["\n", "\r\n"][random.usize(..2)]);
        let columns = [random.usize(..5), random.usize(..5)];
        let shape = RowShape { delimiter: b',', columns, most_cells: 12 };
        let Some((cells, next)) = simple_row(text.as_bytes(), 3, &shape) else { continue };
        accepted += 1;
        let one = RowShape { delimiter: b',', columns: [columns[0]], most_cells: 12 };
        let mut spans = Spans::default();
        list_cells(text.as_bytes(), 3, &one, &mut spans);
        assert_eq!(&text.as_bytes()[spans.ids[0].0..spans.ids[0].1], cells[0]);
        assert!(row.split(&line, Delimiter::Byte(b',')) && row.len() <= 12, "{line}");
        assert_eq!(
            cells.map(<[u8]>::trim_ascii),
            columns.map(|at| row.cell(at).as_bytes()),
            "{line}"
        );
        assert_eq!(&text[next..], "\"next\",row\n");
    }
    assert!(accepted > 10_000, "only {accepted} rows were accepted");
}

#[test]
fn words_agree_with_the_general_reader() {
    let mut random = Rng::with_seed(5);
    let mut row = Row::default();
    let mut accepted = 0;
    for _ in 0..5000 {
        let line = text_of(&mut random, &[" ", " ", "\t", "7", "x", "a,b", " \"a b\" "], 9);
        let text = format!("ab\n{line}{}next\n", ["\n", "\r\n"][random.usize(..2)]);
        let columns = [random.usize(..3), random.usize(..3)];
        let Some((cells, next)) = spaced_row(text.as_bytes(), 3, columns) else { continue };
        accepted += 1;
        assert!(row.split(&line, Delimiter::Spaces));
        assert_eq!(cells, columns.map(|at| row.cell(at).as_bytes()), "{line}");
        assert_eq!(&text[next..], "next\n");
    }
    assert!(accepted > 300, "only {accepted} rows were accepted");
}

/// One to four parts, of which some are groups or hold alternatives.
fn random_pattern(random: &mut Rng, depth: usize) -> String {
    let singles = [r"\d", "[0-9]", r"\w", ".", "x", " ", "[^<]", r"\S", "(?i:s)", "(?s:.)", "é"];
    let counts = ["", "+", "+", "*", "?", "{2}", "{1,3}", "+?", "*?", "??", "{1,3}?"];
    let part = |random: &mut Rng| match random.u8(..if depth > 0 { 13 } else { 9 }) {
        0..3 => random.choice(["seq=", "=", "1", "<", "x-"]).unwrap().to_owned(),
        3..8 => [random.choice(singles).unwrap(), random.choice(counts).unwrap()].concat(),
        8 => random.choice([r"\b", r"\b", r"(?-u:\b)", "^", "$"]).unwrap().to_owned(),
        9 | 10 => format!("({})", random_pattern(random, depth - 1)),
        11 => format!("(?:{})?", random_pattern(random, depth - 1)),
        _ => format!("(?:{}|{})", random_pattern(random, 0), random_pattern(random, depth - 1)),
    };
    (0..random.usize(1..5)).map(|_| part(random)).collect()
}

#[test]
fn simple_patterns_agree_with_the_general_engine() {
    let mut random = Rng::with_seed(4);
    let pieces = ["seq=", "S", "1", "23", "123456789", " ", "x", "<", "-", "\n", "é", "٣", "ſ"];
    let mut found = 0;
    let mut absent = 0;
    let mut beyond_ascii = 0;
    for _ in 0..1000 {
        let pattern = random_pattern(&mut random, 2);
        let Some(mut simple) = SimplePattern::new(&pattern) else { continue };
        let general = regex::bytes::Regex::new(&pattern).unwrap();
        for _ in 0..100 {
            let pieces = &pieces[..random.usize(8..=pieces.len())];
            let mut line = text_of(&mut random, pieces, 8).into_bytes();
            if random.u8(..8) == 0 && !line.is_empty() {
                line.remove(random.usize(..line.len()));
            }
            let from = if random.bool() { 0 } else { random.usize(..=line.len()) };
            let from = (from..line.len()).find(|&at| line[at] >> 6 != 2).unwrap_or(line.len());
            let mut slots = vec![0; 2 * general.captures_len()];
            let expected = general.captures_at(&line, from).map(|groups| {
                groups.iter().flatten().flat_map(|group| [group.start(), group.end()]).collect()
            });
            let block = [b"seq=1\n", &line[..], b"\nseq=12345678901234567890\n"].concat();
            let mut within = Line::of_cell(&line);
            if str::from_utf8(&line).is_ok_and(|line| !line.contains('\n')) {
                within = Line::before(&block);
                within.move_to(6, line.len());
            }
            let answer = match simple.find(&mut within, from, &mut slots) {
                Attempt::Found => Some(slots),
                Attempt::Absent => None,
                Attempt::Unsure => continue,
            };
            beyond_ascii += usize::from(answer.is_some() && !line.is_ascii());
            assert_eq!(answer, expected, "{pattern} in {:?} from {from}", line.escape_ascii());
            *if answer.is_some() { &mut found } else { &mut absent } += 1;
        }
    }
    assert!(found > 10_000 && absent > 10_000, "{found} {absent}");
    assert!(beyond_ascii > 3000, "{beyond_ascii}");
    assert!(SimplePattern::new("a|b(c)").is_none());
}

#[test]
fn a_search_starts_near_the_anchor_and_finds_the_leftmost_match() {
    // Starting at each digit of the first number would use up the work, and end in `Unsure`.
    let long = "9".repeat(200);
    for (pattern, rest, id) in [
        (r"(\d+) ms", " x ms 12 ms 34 ms", "12"),
        (r"(\d+)$", " 12 34", "34"),
        (r"([0-9x]{3})x", " 1x2x3x", "1x2"),
    ] {
        let line = format!("{long}{rest}");
        let mut simple = SimplePattern::new(pattern).unwrap();
        let mut slots = [0; 4];
        assert_eq!(simple.find(&mut Line::of_cell(line.as_bytes()), 0, &mut slots), Attempt::Found);
        assert_eq!(&line[slots[2]..slots[3]], id, "{pattern}");
    }
}

#[test]
fn a_pattern_that_would_backtrack_without_end_is_handed_over() {
    let line = "a".repeat(200);
    for pattern in [r"a*a*a*a*a*a*\d".to_owned(), format!(r"{}\d", "(?:a|aa?)".repeat(60))] {
        let mut simple = SimplePattern::new(&pattern).unwrap();
        assert_eq!(
            simple.find(&mut Line::of_cell(line.as_bytes()), 0, &mut [0; 2]),
            Attempt::Unsure
        );
    }
}

#[test]
fn keys_agree_with_the_general_engine() {
    let mut random = Rng::with_seed(6);
    let pieces = ["seq=7 ", "seq=0123456789<", "seq=", "sss=", "=1=", "4", " ", "٣", "\n", "\r\n"];
    for pattern in [r"seq=([0-9]+)", r"seq=(\d+)<", r"=(\d+)=", r"4(\d+)"] {
        let general = regex::Regex::new(pattern).unwrap();
        let keyed = SimplePattern::new(pattern).unwrap().as_keyed().unwrap();
        let mut spans = Spans::default();
        let mut listed = 0;
        for round in 0..3000 {
            let padding = "-".repeat(random.usize(..2) * random.usize(..70));
            let text = format!("{padding}{}\n{:99}", text_of(&mut random, &pieces, 12), "");
            match round % 2 {
                0 => keyed.list(text.as_bytes(), 0, &mut spans),
                _ => keyed.list_by(positions, text.as_bytes(), 0, &mut spans),
            }
            let taken = &text[..spans.end];
            let groups = general.captures_iter(taken).map(|groups| groups.get(1).unwrap());
            assert!(groups.map(|id| (id.start(), id.end())).eq(spans.ids.clone()), "{text:?}");
            let bare = |line: &&str| !line.trim().is_empty() && !general.is_match(line);
            let lines = [taken.lines().count(), taken.lines().filter(bare).count()];
            assert_eq!([spans.lines, spans.passed_over], lines.map(|count| count as u64));
            listed += spans.ids.len();
        }
        assert!(listed > 20, "{pattern} was found only {listed} times");
    }
    for other in [r"n=([0-9a-f]+)", r"n=(\d+?)"] {
        assert!(SimplePattern::new(other).unwrap().as_keyed().is_none());
    }
}
