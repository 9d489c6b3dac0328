use std::collections::BTreeSet;

use serde_json::json;

use super::{Case, case};

/// LCOV in which one test runs lines 1 to `count` of each of `paths`.
fn traces(paths: &[&str], count: usize) -> Case {
    let lines: String = (1..=count).map(|line| format!("DA:{line},1\n")).collect();
    let record = |path| format!("TN:t\nSF:{path}\n{lines}end_of_record\n");
    case(paths.iter().map(record).collect::<String>())
}

impl Case {
    #[track_caller]
    fn covers(self, expected: &str) -> Self {
        assert_eq!(self.problem().labels().skills.join(" "), expected);
        self
    }
}

/// The diff of an edit script, whose marks are ` `, `-` and `+`. Its lines look like headers.
fn unified(script: &[char], context: usize) -> String {
    let is_shown = |at: usize| {
        let near = at.saturating_sub(context)..script.len().min(at + context + 1);
        script[near].iter().any(|&mark| mark != ' ')
    };
    let range = |absent: char, hunk: &[usize]| {
        let before = script[..hunk[0]].iter().filter(|&&mark| mark != absent).count();
        let count = hunk.iter().filter(|&&at| script[at] != absent).count();
        format!("{},{count}", before + usize::from(count > 0))
    };
    let shown: Vec<usize> = (0..script.len()).filter(|&at| is_shown(at)).collect();
    let mut text = "--- a/m\n+++ b/m\n".to_owned();
    for hunk in shown.chunk_by(|at, next| at + 1 == *next) {
        text += &format!("@@ -{} +{} @@ f()\n", range('+', hunk), range('-', hunk));
        text.extend(hunk.iter().map(|&at| format!("{0}{0}{0} a/x\n", script[at])));
    }
    text
}

#[test]
fn removed_lines_and_the_neighbours_of_an_insertion_are_touched() {
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..500 {
        let mut script: Vec<char> =
            (0..14).map(|_| random.choice(b"    -+").unwrap()).map(|&mark| mark.into()).collect();
        script[random.usize(..14)] = '-';
        let count = script.iter().filter(|&&mark| mark != '+').count();
        let mut expected = BTreeSet::new();
        for at in 0..script.len() {
            let line = script[..=at].iter().filter(|&&mark| mark != '+').count();
            let before = script[..at].iter().rev().find(|&&mark| mark != '+');
            let after = script[at..].iter().find(|&&mark| mark != '+');
            match script[at] {
                '-' => expected.extend([line]),
                '+' if before != Some(&'-') && after != Some(&'-') => {
                    expected.extend([line, line + 1])
                }
                _ => {}
            }
        }
        let expected: Vec<String> =
            expected.range(1..=count).map(|line| format!("m:{line}")).collect();
        traces(&["m"], count).diff(unified(&script, random.usize(..4))).covers(&expected.join(" "));
    }
}

#[test]
fn every_form_of_a_header_names_its_file() {
    let hunk =
        "@@ -2 +2 @@\n-x\n\\ Kein Zeilenumbruch am Dateiende\n+y\n\\ No newline at end of file\n";
    for (path, header) in [
        ("/p/m.c", "From 1\nSubject: x\n\n--- so far\n---\n m.c | 2\n--- a/m.c\n+++ b/m.c\n"),
        ("m.c", "--- m.c.orig\t2024-01-01 10:00:00\n+++ m.c\t2024-01-02 10:00:00\n"),
        ("m.c", "diff -ru old/m.c new/m.c\n--- old/m.c\n+++ new/m.c\n"),
        ("a/m.c", "--- a/m.c\n+++ a/m.c\n"),
        ("./m.c", "--- i/m.c\n+++ w/m.c\n"),
        ("m.c", "diff --git a/m.c b/n.c\nrename from m.c\nrename to n.c\n--- a/m.c\n+++ b/n.c\n"),
        ("m n.c", "--- a/m n.c\t\n+++ b/m n.c\t\n"),
        ("š\".c", "--- \"a/\\305\\241\\\".c\"\n+++ \"b/\\305\\241\\\".c\"\n"),
        (r"C:\p\src\m.c", "--- a/src/m.c\n+++ b/src/m.c\n"),
    ] {
        let text = format!("{header}{hunk}-- \n2.43.0\n");
        for text in [text.replace('\n', "\r\n"), text] {
            traces(&[path, "other/xm.c"], 3).diff(text).covers(&format!("{path}:2"));
        }
    }
}

#[test]
fn paths_match_by_whole_trailing_parts() {
    let change = |path: &str| format!("--- a/{path}\n+++ b/{path}\n@@ -1 +1 @@\n-x\n+y\n");
    let report = || traces(&["/p/x/u.c", "/p/y/u.c", "/site/pkg/v.c"], 2);
    report().diff(change("x/u.c")).covers("/p/x/u.c:1");
    report().diff(change("u.c")).covers("/p/x/u.c:1 /p/y/u.c:1").notes("\"u.c\" may be any of");
    report().diff(change("src/pkg/v.c")).covers("/site/pkg/v.c:1").notes("which ends alike");
    report().diff(change("z/u.c")).refuses("no tests to choose").refuses("\"z/u.c\"");
    report()
        .diff(change("v.c").replace("-1 +1", "-2 +2") + &change("pkg/v.c"))
        .covers("/site/pkg/v.c:1")
        .notes("no lines of them: \"v.c\"");
}

#[test]
fn the_report_shows_which_side_it_is_from() {
    let report = |lines: &[u32]| {
        let contexts: serde_json::Map<_, _> =
            lines.iter().map(|line| (line.to_string(), json!(["t|run"]))).collect();
        let diff = "--- a/m\n+++ b/m\n@@ -2,3 +2,4 @@\n a\n+b\n\n c\n";
        case(json!({"files": {"m": {"contexts": contexts}}}).to_string()).diff(diff)
    };
    report(&[2, 4]).covers("m:2 m:4").notes("from before the change");
    report(&[2, 3, 5]).covers("m:3").notes("new line numbers, since it has code at \"m:3\"");
    report(&[2, 3, 4]).notes("fits neither side");
    report(&[2]).notes("reverse the diff").notes("no test runs these touched lines: \"m:4\"");

    let created = "--- /dev/null\n+++ b/new\n@@ -0,0 +1 @@\n+x\n";
    let deleted = "--- a/old\n+++ /dev/null\n@@ -1,3 +0,0 @@\n-x\n-y\n-z\n";
    let binary = "diff --git a/i.png b/i.png\nBinary files a/i.png and b/i.png differ\n";
    let diff = format!("{created}{deleted}{binary}");
    traces(&["new"], 1).diff(&diff).covers("new:1").notes("since it has the new file \"new\"");
    traces(&["old"], 1)
        .diff(&diff)
        .covers("old:1")
        .notes("\"old:2-3\"")
        .notes("\"new\", \"i.png\"");
}

#[test]
fn a_touched_line_needs_a_test_even_if_it_runs_on_import_too() {
    let report = || case(r#"{"files": {"m": {"contexts": {"1": [""], "2": ["", "t|run"]}}}}"#);
    report().diff("--- m\n+++ m\n@@ -2 +1,0 @@\n-x\n").is("t 1: m:2 | needs m:2=1");
    report().diff("--- m\n+++ m\n@@ -1 +0,0 @@\n-x\n").refuses("no test runs anything that");
}

#[test]
fn a_faulty_diff_refuses_with_its_line() {
    let good = "--- a/m\n+++ b/m\n@@ -1 +1 @@\n-x\n+y\n";
    for (diff, message) in [
        ("\n", "the diff is empty"),
        ("1c1\n< x\n---\n> y\n", "not a unified diff"),
        (&good[..good.len() - 3], "diff, line 4: the diff is cut short"),
        (&format!("{good}+z\n"), "line 6: the hunk has more lines"),
        (&format!("{good}junk\n@@ -3 +3 @@\n-x\n+y\n"), "line 7: this hunk follows no header"),
        (&good.repeat(2), "line 6: \"m\" is changed a second time"),
        (&good.replace("+y", "y"), "line 5: the hunk has fewer lines"),
        (&good.replace("+y", "-y"), "line 5: the hunk's lines do not fit"),
        (&good.replace("-1", "-4294967295"), "line 3: expected a hunk's header"),
        (&good.replace("a/m", "\"a/m"), "line 1: a path is wrongly quoted"),
        ("--- a/m\n+++ b/m\n", "line 2: no hunk follows"),
        (&good.replace('\n', "\r"), "the lines end with CR alone"),
        ("diff --cc m\n", "the diff of a merge"),
    ] {
        traces(&["m"], 3).diff(diff).refuses(message);
    }
}
