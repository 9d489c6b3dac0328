//! `kernel::pattern` and `kernel::keyed` against the crates regex and regex-automata.
//!
//! The library gets every advantage: its classes are ASCII only, it reuses its memory, it tracks no
//! group but the id's, and the fastest of four ways to call it counts.

use fastrand::Rng;
use regex::bytes::{Regex, RegexBuilder};
use regex_automata::dfa::onepass;
use regex_automata::nfa::thompson::backtrack::BoundedBacktracker;
use regex_automata::nfa::thompson::{self, NFA};
use regex_automata::util::prefilter::Prefilter;
use regex_automata::util::syntax;
use regex_automata::{Anchored, Input, MatchKind};

use crate::kernel::{Attempt, Line, SimplePattern, Span, Spans};
use crate::{Contender, Sample, lines, prose, timestamp};

pub(crate) fn compare() {
    let short = Sample::new(|random, id| (log_line(random, "INFO", id, 0), true));
    let long = Sample::new(|random, id| (log_line(random, "INFO", id, 12), true));
    let sparse = Sample::new(|random, id| match random.u8(..20) {
        0 => (log_line(random, "INFO", id, 0), true),
        _ => (format!("{} DEBUG {}", timestamp(random), prose(random, 5)), false),
    });
    let access = Sample::new(|random, id| (access_line(random, id), true));
    let files =
        Sample::new(|random, id| (format!("{} scans/INV-{id}.pdf", prose(random, 3)), true));
    let last = Sample::new(|random, id| {
        (format!("{} {} {id}", timestamp(random), prose(random, 3)), true)
    });

    table(&[
        ("Short", &short, r"seq=([0-9]+)"),
        ("Long", &long, r"seq=([0-9]+)"),
        ("One in 20 matches", &sparse, r"seq=([0-9]+)"),
    ]);
    table(&[
        ("Short", &short, r"INFO.*seq=([0-9]+)"),
        ("Long", &long, r"INFO.*seq=([0-9]+)"),
        ("One in 20 matches", &sparse, r"INFO.*seq=([0-9]+)"),
        ("Short", &short, r"\bseq[=:] ?(\d+)\b"),
        ("Long", &long, r"\bseq[=:] ?(\d+)\b"),
        ("Short", &short, r"(\d+) status"),
        ("Long", &long, r"(\d+) status"),
        ("Short", &short, r"^\S+ \w+ \S+ sent seq=(\d+)"),
        ("Short", &short, r"(?i)seq=(\d+)"),
        ("Web server", &access, r"(?:GET|POST) /orders/(\d+)"),
        ("Web server", &access, r"/orders/(\d+)\S* HTTP"),
        ("File names", &files, r"(\d+)"),
        ("File names", &files, r"[A-Z]+-(\d+)"),
        ("File names", &files, r"(\d+)\.pdf"),
        ("File names", &files, r"INV-(\d{1,8})"),
        ("Id last", &last, r"(\d+)$"),
        ("Id last", &last, r".* (\d+)"),
    ]);
}

/// Prints a row of Markdown for each sample and pattern, and the means of the ratios.
fn table(cases: &[(&str, &Sample, &str)]) {
    let ratios = "Ratio to `regex` by line | Ratio to the best use";
    println!("\n| Lines | Bytes | Pattern | Kernel | {ratios} | That use |");
    println!("|---|---|---|---|---|---|---|");
    let mut ratios_by_line = Vec::new();
    let mut ratios_to_best = Vec::new();
    for &(name, sample, pattern) in cases {
        let mut contenders = vec![
            ("the kernel", kernel(pattern)),
            ("by line", by_line(pattern)),
            ("by block", by_block(pattern)),
            ("backtracker", backtracker(pattern)),
        ];
        contenders.extend(one_pass(pattern).map(|contender| ("one-pass", contender)));
        let times = sample.race(&mut contenders);
        let best = (1..times.len()).min_by(|&a, &b| times[a].total_cmp(&times[b])).unwrap();
        let by_line = times[1] / times[0];
        let to_best = times[best] / times[0];
        println!(
            "| {name} | {} | `{}` | {:.0} ns | {by_line:.1}× | {to_best:.1}× | {} |",
            sample.bytes_a_line(),
            pattern.replace('|', r"\|"),
            times[0],
            contenders[best].0,
        );
        ratios_by_line.push(by_line);
        ratios_to_best.push(to_best);
    }
    let by_line = geometric_mean(&ratios_by_line);
    let to_best = geometric_mean(&ratios_to_best);
    println!("| Geometric mean |  |  |  | {by_line:.1}× | {to_best:.1}× |  |");
}

fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}

/// With at least `words` words on each side of the id.
fn log_line(random: &mut Rng, level: &str, id: u32, words: usize) -> String {
    let time = timestamp(random);
    let worker = random.u8(..16);
    let before = if words == 0 { "sent".to_owned() } else { prose(random, words) };
    let took = random.u8(..);
    let after = prose(random, words);
    format!("{time} {level} worker-{worker} {before} seq={id} status=200 took={took}ms {after}")
}

fn access_line(random: &mut Rng, id: u32) -> String {
    let host = random.u8(..);
    let time = timestamp(random);
    let method = if random.bool() { "GET" } else { "POST" };
    let query = if random.bool() { "?expand=items" } else { "" };
    let size = random.u16(..);
    let agent = "Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0";
    let request = format!("{method} /orders/{id}{query} HTTP/1.1");
    format!(r#"192.0.2.{host} - - [{time}] "{request}" 200 {size} "-" "{agent}""#)
}

/// As `gaps` does it: many lines at once if the pattern is a key and digits, else line by line.
fn kernel(pattern: &str) -> Contender<'static> {
    let mut simple = SimplePattern::new(pattern).expect("the kernel takes the pattern");
    let keyed = simple.as_keyed();
    let mut spans = Spans::default();
    Box::new(move |block, ids| {
        let mut taken = 0;
        while let Some(keyed) = &keyed {
            keyed.list(block, taken, &mut spans);
            ids.extend(&spans.ids);
            taken = spans.end;
            if spans.lines == 0 {
                break;
            }
        }
        let rest = &block[taken..];
        let mut line = Line::before(rest);
        let mut slots = [0; 4];
        for (start, end) in lines(rest) {
            line.move_to(start, end - start);
            let mut from = 0;
            while from < end - start && simple.find(&mut line, from, &mut slots) == Attempt::Found {
                ids.push((taken + start + slots[2], taken + start + slots[3]));
                from = slots[1];
            }
        }
    })
}

fn ascii_regex(pattern: &str, is_multi_line: bool) -> Regex {
    RegexBuilder::new(pattern).unicode(false).multi_line(is_multi_line).build().unwrap()
}

/// `captures_read_at` on each line.
fn by_line(pattern: &str) -> Contender<'static> {
    let regex = ascii_regex(pattern, false);
    let mut groups = regex.capture_locations();
    Box::new(move |block, ids| {
        for (start, end) in lines(block) {
            let mut from = 0;
            while from < end - start
                && let Some(found) = regex.captures_read_at(&mut groups, &block[start..end], from)
            {
                ids.extend(groups.get(1).map(|(first, after)| (start + first, start + after)));
                from = found.end();
            }
        }
    })
}

/// `captures_read_at` on the whole block. It is even spared the counting of lines.
fn by_block(pattern: &str) -> Contender<'static> {
    let regex = ascii_regex(pattern, true);
    let mut groups = regex.capture_locations();
    Box::new(move |block, ids| {
        let mut from = 0;
        while let Some(found) = regex.captures_read_at(&mut groups, block, from) {
            ids.extend(groups.get(1));
            from = found.end();
        }
    })
}

/// The automaton, and a search for the literals with which a match must begin, if there are any.
fn compile(pattern: &str, is_multi_line: bool) -> (NFA, Option<Prefilter>) {
    let ascii = syntax::Config::new().unicode(false).utf8(false).multi_line(is_multi_line);
    let tree = syntax::parse_with(pattern, &ascii).unwrap();
    let nfa = NFA::compiler().configure(thompson::Config::new().utf8(false)).build_from_hir(&tree);
    (nfa.unwrap(), Prefilter::from_hir_prefix(MatchKind::LeftmostFirst, &tree))
}

/// The bounded backtracker alone, without the lazy DFA that `regex` runs before it.
fn backtracker(pattern: &str) -> Contender<'static> {
    let (nfa, prefilter) = compile(pattern, false);
    let config = BoundedBacktracker::config().prefilter(prefilter);
    let engine = BoundedBacktracker::builder().configure(config).build_from_nfa(nfa).unwrap();
    let mut cache = engine.create_cache();
    Box::new(move |block, ids| {
        let mut slots = [None; 4];
        for (start, end) in lines(block) {
            let mut input = Input::new(&block[start..end]);
            while engine.try_search_slots(&mut cache, &input, &mut slots).unwrap().is_some() {
                let [_, match_end, first, after] = slots.map(|slot| slot.unwrap().get());
                ids.push((start + first, start + after));
                input.set_start(match_end);
            }
        }
    })
}

/// The one-pass DFA alone, started at each literal prefix, or at each line if the pattern begins
/// with `^`. `None` if the pattern is not one-pass, or has neither kind of start.
fn one_pass(pattern: &str) -> Option<Contender<'static>> {
    let (nfa, prefilter) = compile(pattern, true);
    let engine = onepass::DFA::new_from_nfa(nfa).ok()?;
    let mut cache = engine.create_cache();
    // Gives the end of the match at `start`, if there is one.
    let mut match_at = move |block: &[u8], start: usize, ids: &mut Vec<Span>| {
        let mut slots = [None; 4];
        let input = Input::new(block).range(start..).anchored(Anchored::Yes);
        engine.try_search_slots(&mut cache, &input, &mut slots).unwrap()?;
        let [_, match_end, first, after] = slots.map(|slot| slot.unwrap().get());
        ids.push((first, after));
        Some(match_end)
    };
    if pattern.starts_with('^') {
        return Some(Box::new(move |block, ids| {
            for (start, _) in lines(block) {
                match_at(block, start, ids);
            }
        }));
    }
    let prefilter = prefilter?;
    Some(Box::new(move |block, ids| {
        let mut from = 0;
        while let Some(prefix) = prefilter.find(block, (from..block.len()).into()) {
            from = match_at(block, prefix.start, ids).unwrap_or(prefix.start + 1);
        }
    }))
}
