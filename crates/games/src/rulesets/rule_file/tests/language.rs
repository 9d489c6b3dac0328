use std::time::Duration;

use super::*;
use crate::search::Outcome;

fn value(text: &str, arguments: &[u64]) -> Result<u64, String> {
    entry(text, arguments, &Budget::new()).map(|entry| entry.value().unwrap())
}

#[test]
fn expressions_follow_the_manual() {
    for truth in [
        "1 + 2 * 3 == 7 and (1 + 2) * 3 == 9 and 7 - 2 - 1 == 4",
        "-7 / 2 == -4 and 7 / -2 == -4 and -7 % 2 == 1 and 7 % -2 == -1",
        "not 1 == 2 and not (0 or 0) and (1 or 0 and 0)",
        "min(3, 1, 2) == 1 and max(3, 4) == 4 and gcd(-12, 18) == 6 and xor(5, 3, 1) == 7",
        "pow(2, 62) > 0 and pow(0, 0) == 1 and isqrt(24) == 4 and abs(-2) == 2",
        "is_prime(97) and not is_prime(1) and not is_prime(-7)",
        "n == 0 or 1 / n > 0",
        "(6 & 3) == 2 and (6 | 3) == 7 and (6 ^ 3) == 5 and (-6 & 7) == 2",
        "(1 << 3 + 1) == 16 and (-7 >> 1) == -4 and (5 >> 99) == 0 and (0 << 99) == 0",
        "(1 | 6 ^ 3 & 2 << 0) == 5 and popcount(11) == 3 and bit_length(8) == 4",
        "(if n == 0 then 3 else 1 / n) == 3 and (if n then 1 else if 1 then 2 else 3) == 2",
        "divisors(12) == [1, 2, 3, 4, 6, 12] and divisors(n) == []",
        "[k for k in 1..8 step 3] == [1, 4, 7] and [k for k in 5..1 step -2] == [5, 3, 1]",
        "[3, 1, 4][2] == 4 and [3, 1, 4][1:9] == [1, 4] and [3, 1][:1] ++ [900] == [3, 900]",
        "sorted([300, -1, 4]) == [-1, 4, 300] and reverse([1, 2]) == [2, 1] and len([]) == 0",
        "sum([3, 1]) == 4 and min([3, 1]) == 1 and max(k * k for k in {-3, 2}) == 9",
        "xor([5, 3]) == 6 and gcd([12, 18]) == 6 and count([1, 2, 1], 1) == 2",
        "set([3, 1], 1, 500) == [3, 500] and set([3, 500], 1, 1) == [3, 1] and [1, 2] < [1, 3]",
        "[y for x in [1, 2, 3] let y = x * x if y != 4] == [1, 9] and 3 in [3] and 2 not in {3}",
        r#""ab"[1] == "b" and "ab"[0] ++ "c" == "ac" and "ab"[0] != "ab" and "a" < "b""#,
        r#"[c for c in "x.●." if c != "."] == "x●" and set("ab", 0, "b") == 'bb' and len("") == 0"#,
        r##"count("a#a", "a") == 2 and "\""[0] == '"' and max("abc") == “c” and ["a"] == "a""##,
    ] {
        assert_eq!(value(&format!("f(n) -> end if {truth}"), &[0]), Ok(1), "{truth}");
        assert_eq!(value(&format!("f(n) -> end if not ({truth})"), &[0]), Ok(0), "{truth}");
    }
}

#[test]
fn a_sign_that_may_mean_something_else_gets_a_note() {
    let notes = |text| parse(text).unwrap().notes().join(" ");
    assert!(notes("f(n) -> f(n - (2^k)) for k in 0..9").contains("column 17: ^ is the exclusive"));
    assert!(notes("f(n) -> f(d) for d in 1..n if d | n").contains("a divides b is b % a == 0"));
    assert_eq!(notes("f(n) -> f(n ^ k) for k in 1..n if (n | k) == n"), "");
}

#[test]
fn the_newer_words_are_not_reserved() {
    let text = "let(step, len) -> let(step - then, len) + sum(len) for then in 1..2 step 1\n\
                let else = len if else > 0\n\
                sum(let) -> sum(let - divisors) for divisors in {1, 3}";
    assert_eq!(grundy(text, "let:7,2"), Ok(1));
}

#[test]
fn every_way_to_write_a_game_gives_its_value() {
    for text in [
        "f(n) -> f(n - k) for k in 1..3",
        "# Bachet\r\nversion 1\r\n\r\nf(n)->f(n-k) # take\r\n  for k in {1,2,3}\r\n",
        "\u{feff}f(n) → f(n − k)\u{a0}for k in 1..n if k ≤ 3",
        "f(max) -> f(left) + end for left in max(0, max - 3)..max - 1",
        "f(n) -> f(left)\n  for k in [1, 2, 3]\nlet left = n - k\n  if left >= 0\n  and k < 9",
        "f(n) -> 3 * f(n - k) + 2 * n * f(0) + (n > 99) * f(-1) for k in 3..1 step -1",
        "f(n) -> sum(f(m) for m in [n - k, 0]) for k in 1..3",
        "f(n) -> f(n - a - b) for a in 0..1 for b in 0..2 if a + b > 0",
    ] {
        assert_eq!(value(text, &[23]), Ok(3), "{text}");
    }
    let patterns = "f(a, a) -> end\nf(0, _) -> f(1, 1)";
    assert_eq!(
        [[4, 4], [0, 3], [0, 0], [3, 0]].map(|at| value(patterns, &at).unwrap()),
        [1, 0, 2, 0]
    );
}

#[test]
fn mistakes_name_the_line_the_column_and_the_cause() {
    let nested = format!("f(n) -> f({}n{})", "(".repeat(50_000), ")".repeat(50_000));
    for (text, message) in [
        ("# nothing\n", "line 2, column 1: the file has no rule"),
        ("version 2\nf -> end", "line 1, column 9: expected version 1"),
        (
            "f(n) -> end\nf(n) -> g(n)",
            "line 2, column 9: there is no rule for \"g\" with 1 argument;",
        ),
        ("f(n) -> f(n, 1)", "with 2 arguments; there are rules for f(n)"),
        ("f(n) -> f(n - k)", "column 15: there is no variable \"k\"; here there are n,"),
        ("f(n) -> end for a in 1..b for b in 1..2", "column 25: there is no variable \"b\""),
        ("f(n) -> end for n in 1..2", "column 17: \"n\" is in use"),
        ("f(n) -> f(n - 1", "column 16: expected \",\" or \")\", but found the end of the line"),
        ("f(n) f(n)", "column 6: expected \"->\", but found \"f\""),
        ("f(n) ->", "column 8: expected a term or end"),
        ("f(n) -> f(1) or f(2)", "a choice of moves needs a rule for each"),
        ("f(n) -> f(1) f(2)", "column 14: expected +, for, if or the end of the line"),
        ("f(n) -> end if n = 1", "but found \"=\"; write == to compare"),
        ("f(n) -> f(n ** 2)", "column 13: there is no ** in a rule file"),
        ("f(n) -> end if 1 < n < 3", "column 22: comparisons do not chain"),
        ("f(n) -> f(2n)", "column 11: expected a number in plain digits"),
        ("f(n) -> f(9223372036854775808)", "column 11: a number can be at most"),
        ("f(n) -> f(sqrt(n))", "column 11: there is no function \"sqrt\"; there are min,"),
        ("f(n) -> f(pow(n))", "column 11: pow takes two arguments"),
        ("f(n) -> f(n - k) for k in n", "column 11: \"n\" is a list of numbers, but a number is"),
        ("f(n) -> end if n > 0 for k in n", "a range is written 1..n"),
        ("f(n) -> end if n & 1 == 0", "column 22: a bit operator beside a comparison needs"),
        ("f(n) -> end if n < 1 << 3", "column 18: a bit operator beside a comparison needs"),
        ("f(n) -> end if n < 1 || n > 2", "no || in"),
        ("f(n) -> f(if n then 1)", "column 22: expected \"else\""),
        ("f(n) -> f(n - 1) * 3", "column 18: the number of copies comes first"),
        ("f(n) -> n - 1 * f(0)", "column 11: put the number of copies in brackets"),
        ("f(s) -> f(s[1:]) if s[0] == \"x\" and s[1] == 0", "column 45: this is a number, but a"),
        ("f(xs) -> f(xs ++ 1) if xs[0] > 0", "column 18: this is a number, but a list of numbers"),
        ("f(n) -> end if [[1]] == []", "column 17: this is a list of numbers, but a number is"),
        ("f(s) -> end if \"..\" in s", "column 16: one character is needed here"),
        ("f(s) -> end if s == \"x", "column 21: this string has no closing"),
        ("f(n) -> end if len(n, n)", "column 16: len takes the form len(xs)"),
        ("f(n) -> end if len([k for k in 1..n]) > k", "column 41: there is no variable \"k\""),
        (
            &format!("f(n) -> f({}n{})", "len([".repeat(17), " for _ in 1..2])".repeat(17)),
            "\"_\" is in use",
        ),
        (&format!("f(n) -> f(n{})", "[:]".repeat(50_000)), "nested at most 200 deep"),
        ("é(n) -> end;", "column 12: \";\" has no meaning"),
        (&nested, "nested at most 200 deep"),
        (&format!("f(n) -> f({}n)", "-".repeat(50_000)), "nested at most 200 deep"),
        (&format!("f(n) -> f(n{})", "+1".repeat(50_000)), "nested at most 200 deep"),
        (&format!("f(n) -> end{}", " if n".repeat(300)), "at most 200 choices and conditions"),
        (&format!("f(n{}) -> end", ", _".repeat(64)), "at most 64 arguments"),
        (&"#".repeat(2 << 20), "larger than the limit of 1M"),
    ] {
        let error = compile(text).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_fault_names_its_rule_and_its_position() {
    let error = value("f(n) -> f(n - 1)\nf(n) -> end if 6 / (n - 2) > 9", &[5]).unwrap_err();
    assert_eq!(error, "a, line 2, column 18: in the moves of f(2): division by zero");
    let error = value("f(n) -> f(0 - k * 4000000000000000000) for k in 1..9", &[5]).unwrap_err();
    assert!(error.starts_with("a, line 1, column 17: in the moves of f(5): overflow"), "{error}");
    let guarded = "f(n) -> f(0 - k * 4000000000000000000) for k in 1..9 if k < 3";
    assert_eq!(value(guarded, &[5]), Ok(0));
    for (expression, cause) in [
        ("[1, 2][n]", "an index past the end"),
        ("[1, 2][-1]", "a negative index"),
        ("len([1, 2][:-1])", "a negative index"),
        ("min([k for k in 1..0])", "min or max of an empty list"),
        ("len([k for k in 0..1000000])", "a list of more than 1000000 items"),
        ("len([k for k in 1..9 step 0])", "a step of 0"),
        ("(1 << 63)", "overflow"),
        ("popcount(-n)", "a negative number has no bits"),
        (r#"count("ab", "ab"[:n])"#, "a string where one character is needed"),
    ] {
        let error = value(&format!("f(n) -> end if {expression} > 0"), &[5]).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_long_game_needs_no_deep_recursion() {
    assert_eq!(value("f(n, _) -> f(n - 1, 0)", &[300_001, 0]), Ok(1));
    assert_eq!(grundy("f(xs) -> f([xs[0] - 1])", "f([300001])"), Ok(1));
    assert_eq!(value("f(n) -> f(n / 2) if n > 0", &[1 << 62]), Ok(1));
}

#[test]
fn many_moves_need_no_more_memory_than_the_table() {
    let cramped = Budget::new().with_memory(1 << 20);
    for (text, start, value) in [
        ("f(n) -> f(a) + f(n - a) for a in 1..n if 2 * a < n", 1222, 0),
        ("f(n) -> f(k) for k in 0..n - 1", 1000, 1000),
        ("f(n) -> f(k) for k in n + 1..1000", 0, 1000),
    ] {
        assert_eq!(entry(text, &[start], &cramped), Ok(Entry::Value(value)), "{text}");
    }
}

#[test]
fn a_cycle_leaves_only_an_outcome() {
    let text =
        "f(0) -> end if 0\nf(1) -> f(0)\nf(1) -> f(2)\nf(2) -> f(1)\nf(3) -> f(3)\nf(4) -> f(0)";
    let mut table = table(text);
    let [win, loss, draw] = [Outcome::Win, Outcome::Loss, Outcome::Draw].map(Entry::Endless);
    let entries = [1, 0, 2, 3, 4].map(|n| table.entry(&[n]).unwrap());
    assert_eq!(entries, [win, Entry::Value(0), loss, draw, Entry::Value(1)]);
}

#[test]
fn endless_work_ends_at_a_limit() {
    let cramped = Budget::new().with_memory(1 << 20);
    for text in ["f(n) -> f(n + 1)", "f(n) -> f(k) for k in 1..pow(10, 18)"] {
        assert_eq!(entry(text, &[0], &cramped).unwrap_err(), "the memory limit was reached");
    }
    let hurried = Budget::new().with_time_limit(Duration::ZERO);
    let no_item = "f(n) -> end if [k for k in 1..pow(10, 18) if k < 0] == []";
    assert_eq!(entry(no_item, &[0], &hurried).unwrap_err(), "the time limit ran out");
    let growing = "f(n) -> g([n])\ng(xs) -> g([xs[0] + 1])";
    let mut table = TermTable::new(&parse(growing).unwrap(), Some("f"), &cramped).unwrap();
    assert_eq!(table.entry(&[0]).unwrap_err().to_string(), "the memory limit was reached");
    let no_move = "f(n) -> end for k in 1..pow(10, 18) if k % 2 == 2";
    assert_eq!(entry(no_move, &[0], &hurried).unwrap_err(), "the time limit ran out");
}

#[test]
fn lists_nest_only_as_deep_as_a_certificate_can_be_read() {
    let nested = |depth| {
        let wrap = |inner, level| format!("len([0 for v{level} in 1..{inner}])");
        format!("f(n) -> f(n - 1) if {} > 0", (0..depth).fold("n".to_owned(), wrap))
    };
    assert!(compile(&nested(17)).unwrap_err().contains("at most 16 within each other"));
    let start = sum(&nested(16), "f:2", Convention::Normal).unwrap();
    let mut text = Vec::new();
    start.certify(&start.analyse(0).unwrap()).unwrap().write(&mut text).unwrap();
    let statement = hardnut_proof::check(str::from_utf8(&text).unwrap(), &mut Watch::none());
    assert!(statement.unwrap().contains("the Grundy value is 0"));
}
