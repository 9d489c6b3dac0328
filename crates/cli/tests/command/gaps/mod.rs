mod audits;
mod endings;
mod feeds;
mod folders;
mod identifiers;
mod output;
mod settings;
mod sources;
mod spring_cleaning;
mod summaries;
mod times;
mod workpaper;

use serde_json::Value;

use crate::sandbox::{Run, Sandbox};

/// Runs `gaps` on a file with this content, for JSON.
fn gaps(content: impl AsRef<[u8]>, flags: &str) -> Run {
    Sandbox::new().with("ids", content).run(&format!("gaps ids --json {flags}"))
}

/// One list of all the series, as `3 5..6`; a duplicate is `4*2`.
#[track_caller]
fn listed(run: &Run, list: &str) -> String {
    let text = |entry: &Value| match (entry[0].as_str().unwrap(), entry[1].as_str()) {
        (id, None) => format!("{id}*{}", entry[1]),
        (first, Some(last)) if first == last => first.to_owned(),
        (first, Some(last)) => format!("{first}..{last}"),
    };
    let answer = run.json();
    let series = answer["series"].as_array().unwrap().iter();
    series.flat_map(|it| it[list].as_array().unwrap()).map(text).collect::<Vec<_>>().join(" ")
}

/// Each case is a file, flags, and what is missing and then repeated. Flags may name `list`.
#[track_caller]
fn check_beside(list: &str, cases: &[(&str, &str, &str)]) {
    let sandbox = Sandbox::new().with("list", list);
    for (content, flags, expected) in cases {
        sandbox.write("ids", content);
        let run = sandbox.run(&format!("gaps ids --json {flags}"));
        assert_eq!(run.code, 0, "{content:?} {flags}: {}", run.stderr);
        let found = format!("{} {}", listed(&run, "missing"), listed(&run, "duplicates"));
        assert_eq!(found.trim(), *expected, "{content:?} {flags}");
    }
}

#[track_caller]
fn check(cases: &[(&str, &str, &str)]) {
    check_beside("", cases);
}

fn lines(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string() + "\n").collect()
}
