//! Rules over lists and strings, against the checker's plain evaluator.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::*;
use crate::Error;
use crate::rulesets::rule_file::lists::List;
use crate::rulesets::rule_file::moves::{Mover, Searched};
use crate::rulesets::rule_file::term::Term;
use crate::rulesets::rule_file::values::Evaluator;

/// Writes well-typed expressions in `xs`, `s`, `n` and the variables of the clauses so far.
struct Writer {
    random: Rng,
    numbers: Vec<String>,
}

impl Writer {
    fn pick(&mut self, forms: &[&str], depth: u32) -> String {
        let form = self.random.choice(forms).unwrap();
        let fill = |letter| match letter {
            'N' => self.number(depth - 1),
            'L' => self.list(depth - 1),
            'S' => self.text(depth - 1),
            'V' => format!("v{depth}"),
            other => other.to_string(),
        };
        form.chars().map(fill).collect()
    }

    fn number(&mut self, depth: u32) -> String {
        if depth == 0 || self.random.u8(..3) == 0 {
            let variable = self.random.choice(&self.numbers).unwrap().clone();
            return self
                .random
                .choice([&variable, &variable, "0", "1", "2", "255"])
                .unwrap()
                .to_owned();
        }
        let forms = [
            "(N + N)",
            "(N - N)",
            "len(L)",
            "len(S)",
            "(L)[N]",
            "sum(L)",
            "min(L)",
            "max(L)",
            "xor(L)",
            "gcd(L)",
            "count(L, N)",
            "count(S, \"x\")",
            "(L == L)",
            "(L < L)",
            "(S != S)",
            "(S >= S)",
            "(N in L)",
            "(N and N)",
        ];
        self.pick(&forms, depth)
    }

    fn list(&mut self, depth: u32) -> String {
        if depth == 0 || self.random.u8(..4) == 0 {
            return self.random.choice(["xs", "xs", "xs", "[2, 700]", "[1]"]).unwrap().to_owned();
        }
        let forms = [
            "[N]",
            "[N, N]",
            "(L)[N:]",
            "(L)[:N]",
            "(L)[N:N]",
            "(L ++ L)",
            "set(L, N, N)",
            "sorted(L)",
            "reverse(L)",
            "divisors(N)",
            "[V for V in L if V > N]",
            "[V + N for V in L]",
            "(if N then L else L)",
        ];
        self.pick(&forms, depth)
    }

    fn text(&mut self, depth: u32) -> String {
        if depth == 0 || self.random.u8(..4) == 0 {
            return self.random.choice(["s", "s", "s", "\"x\"", "\"●.\""]).unwrap().to_owned();
        }
        let forms = [
            "(S)[N]",
            "(S)[N:N]",
            "(S ++ S)",
            "set(S, N, (S)[0:1])",
            "sorted(S)",
            "reverse(S)",
            "[V for V in S if V != \".\"]",
            "(if N then S else S)",
        ];
        self.pick(&forms, depth)
    }

    fn rule(&mut self) -> String {
        self.numbers = vec!["n".into()];
        let mut clauses = String::from(" if xs != [9] and s != \"zz\" and n >= 0");
        for name in ["i", "j"] {
            let forms = [" for @ in 0..min(N, 5)", " for @ in L", " for @ in {N, N}", " let @ = N"];
            clauses += &self.pick(&forms, 2).replace('@', name);
            self.numbers.push(name.into());
            clauses += &self.pick(&["", "", " if N"], 3);
        }
        let forms =
            ["g(L, S)", "g(L, S) + g(xs, S)", "min(N, 3) * g(L, s)", "sum(g([k], S) for k in L)"];
        format!("f(xs, s, n) -> {}{clauses}\ng(xs, s) -> end", self.pick(&forms, 3))
    }

    fn position(&mut self) -> String {
        let random = &mut self.random;
        let [items, characters] =
            [(); 2].map(|()| random.choice([0, 1, 3, 7, 8, 9, 33, 40]).unwrap());
        let largest = random.choice([4, 4, 300]).unwrap();
        let xs: Vec<_> = (0..items).map(|_| random.u32(..largest)).collect();
        let letters = random.choice([".x", ".x", ".x●"]).unwrap().chars().collect::<Vec<_>>();
        let s: String = (0..characters).map(|_| random.choice(&letters).unwrap()).collect();
        format!("f({xs:?}, \"{s}\", {})", random.u8(..5))
    }
}

fn load(text: &str, position: &str) -> (Arc<Program>, Term) {
    let file = parse(text).unwrap_or_else(|error| panic!("{text}: {error}"));
    let position = file.position(position).unwrap();
    let program = Program::new(&file, &position).unwrap_or_else(|error| panic!("{text}: {error}"));
    (Arc::new(program), position[0].packed().term)
}

#[test]
fn moves_are_the_checkers_whether_listed_one_by_one_or_as_a_table() {
    let mut writer = Writer { random: Rng::with_seed(1), numbers: Vec::new() };
    let mut tabulated = 0;
    let mut faults = 0;
    for _ in 0..4000 {
        let text = writer.rule();
        let (program, start) = load(&text, &writer.position());
        let watch = &mut Watch::none();
        let pieces = |terms: &[Term]| program.stated(terms).start(&mut Watch::none()).unwrap();
        let expected =
            Options::of(&pieces(std::slice::from_ref(&start))[0], &program.stated(&[]), watch);
        let expected = expected.ok().map(BTreeSet::from_iter);

        let mut mover = Mover::new(program.clone(), Budget::new().meter());
        let mut moves = BTreeSet::new();
        let outcome = mover.runs(0, &start.words, |run, _| {
            moves.insert(pieces(&Searched::one_by_one(run.terms(0))?));
            Ok::<(), Error>(())
        });
        faults += usize::from(outcome.is_err());
        assert_eq!(outcome.ok().map(|()| moves), expected, "{text} at {start:?}");

        mover.load(0, &start.words).unwrap();
        if mover.tabulate(0, 0) {
            let Mover { columns, machine, .. } = &mover;
            let term = |arguments: &[_], row| {
                let mut words = Vec::new();
                let pack =
                    |&column| machine.lists.pack(List(columns.cell(column, row)), &mut words);
                arguments.iter().all(pack).then(|| Term { kind: 1, words: words.into() })
            };
            let terms = |row| {
                columns.arguments.chunks(2).map(|it| term(it, row)).collect::<Option<Vec<_>>>()
            };
            let moves = (0..columns.rows).filter_map(terms).map(|terms| pieces(&terms)).collect();
            assert_eq!(Some(moves), expected, "{text} at {start:?}");
            tabulated += usize::from(columns.rows > 1);
        }
    }
    assert!(tabulated > 300 && faults > 300, "{tabulated} {faults}");
}

#[test]
fn values_and_cycles_agree_with_brute_force() {
    let lines = [
        "f(xs) -> f(set(xs, i, xs[i] - k)) for i in 0..len(xs) - 1 for k in {1, 299}",
        "f(xs) -> f(xs[:i]) + f(xs[i + 1:]) for i in 0..len(xs) - 1 if xs[i] % 2 == 1",
        "f(xs) -> f([x for x in xs if x != xs[0]]) if xs != []",
        "f(xs) -> sum(f([x / 2]) for x in xs) if len(xs) > 1",
        "f(xs) -> len(xs) * f(xs[1:]) if xs != []",
        "f(xs) -> end if sum(xs) == 3",
        "f(xs) -> f(reverse(xs)) if xs[:2] == [2, 1]",
        "f(xs) -> g(xs[0] % 7) + f(xs[2:]) if xs != []",
    ];
    let mut random = Rng::with_seed(2);
    let mut cyclic = 0;
    for _ in 0..150 {
        let mut text: String =
            (0..3).map(|_| format!("{}\n", random.choice(lines).unwrap())).collect();
        text += "g(n) -> g(k) for k in 0..n - 1";
        let (program, _) = load(&text, "f([1])");
        let mut evaluator = Evaluator::new(program.clone(), &Budget::new());
        let mut known = BTreeMap::new();
        for _ in 0..6 {
            let mut xs: Vec<_> = (0..random.u8(..5)).map(|_| random.u16(..4)).collect();
            xs.extend((xs.len() == 1).then_some(300));
            let (_, term) = load(&text, &format!("f({xs:?})"));
            let stated = program.stated(std::slice::from_ref(&term));
            let expected =
                brute_force(&stated, &stated.start(&mut Watch::none()).unwrap()[0], &mut known);
            assert_eq!(evaluator.value(0, &term.words).unwrap(), expected, "{text} at {xs:?}");
            cyclic += usize::from(expected.is_none());
        }
    }
    assert!((10..500).contains(&cyclic), "{cyclic}");
}

#[test]
fn slices_of_a_long_row_have_the_values_of_their_contents() {
    let text = r#"
f(s) -> f(s[:i]) + f(s[i + 2:]) for i in 0..len(s) - 2 if s[i:i + 2] == ".."
f(s) -> f(s[1:len(s) - 1]) if len(s) > 1 and s[0] == s[len(s) - 1]
f(s) -> f(s[3:5] ++ "..") if len(s) % 16 == 9"#;
    let mut random = Rng::with_seed(3);
    for letters in [['.', '.', 'x'], ['.', '.', '●']] {
        let row: String = (0..60).map(|_| random.choice(letters).unwrap()).collect();
        let (program, term) = load(text, &format!("f(\"{row}\")"));
        let stated = program.stated(std::slice::from_ref(&term));
        let mut known = BTreeMap::new();
        let mut evaluator = Evaluator::new(program, &Budget::new());
        evaluator.value(0, &term.words).unwrap();
        brute_force(&stated, &stated.start(&mut Watch::none()).unwrap()[0], &mut known);
        assert!(known.len() > 500);
        for (piece, value) in known {
            let row: String =
                piece[2..].iter().filter_map(|&it| char::from_u32(it as u32)).collect();
            let (_, term) = load(text, &format!("f(\"{row}\")"));
            assert_eq!(evaluator.value(0, &term.words).unwrap(), value, "{row}");
        }
    }
}

#[test]
fn the_position_settles_a_type_that_the_rules_leave_open() {
    let palindromes = "w(s) -> w(s[1:]) if s != reverse(s)";
    assert_eq!(grundy(palindromes, r#"w("a + b  b")"#), Ok(0));
    assert_eq!(grundy(palindromes, "w([1 2 2])"), Ok(1));
    assert!(
        grundy(palindromes, "w:3")
            .unwrap_err()
            .ends_with("\"s\" in w(s) is a list of numbers, as in 'w([3,1,4])'")
    );
    let error = grundy("w(s) -> end if s[0] == \"a\"", "w([1])").unwrap_err();
    assert!(error.contains("is a string, as in 'w(\"..x\")'"), "{error}");
    assert!(grundy("w(n) -> w(n - 1)", "w('ab')").unwrap_err().contains("is a number, as in w:3"));
}

#[test]
fn every_position_that_a_move_leaves_reads_back() {
    let text = r#"f(s, xs) -> 1000000000000 * f(s[1:], []) + f(s[2:] ++ "", xs[1:]) if len(s) > 1"#;
    let start = sum(text, r#"2*f('a"\\ + \'●', [1, 70000])"#, Convention::Normal).unwrap();
    let (moves, _) = start.legal_moves(9).unwrap();
    let to = moves[0].to[1..].join(" ");
    assert_eq!(
        to,
        r#"f("a\"\\ + '●",[1,70000]) 1000000000000*f("\"\\ + '●",[]) f("\\ + '●",[70000])"#
    );
    assert_eq!(sum(text, &to, Convention::Normal).unwrap().arguments(), moves[0].to);
}

#[test]
fn a_move_names_each_way_to_make_it_and_is_played_by_any() {
    let text =
        "f(s) -> f(s[:i]) + f(s[i + 1:])\n for i in 0..len(s) - 1 let c = s[i] let rest = s[i:]";
    let start = sum(text, r#"f("aba")"#, Convention::Normal).unwrap();
    let (moves, _) = start.legal_moves(9).unwrap();
    let ways: Vec<Vec<_>> =
        moves.iter().map(|it| it.rules.iter().map(ToString::to_string).collect()).collect();
    assert_eq!(ways[1], [r#"line 1: i = 1, c = "b""#]);
    assert_eq!(start.play("i = 1").unwrap().0, moves[1]);
    assert_eq!(start.play(&ways[2][0]).unwrap().0, moves[2]);
    assert!(start.play("c = \"a\"").unwrap_err().to_string().contains("could mean"));
    assert!(start.play("i = 10").unwrap_err().to_string().contains("no rule gives"));

    let line = sum("f(n) -> f(a) + f(n - a) for a in -3..n step 2", "f:12", Convention::Normal);
    let (moves, _) = line.unwrap().legal_moves(2).unwrap();
    assert_eq!(
        Vec::from_iter(moves[1].rules.iter().map(ToString::to_string)),
        ["line 1: a = 3", "line 1: a = 9"]
    );
}
