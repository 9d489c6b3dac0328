//! Each test reads files from memory, and compares a one-line picture of the problem.

mod advice;
#[cfg(feature = "sqlite")]
mod data_file;
mod diffs;
mod explain;
mod json;
mod levels;
mod lists;
mod matrices;
mod mutation;
mod numbered;
mod readings;
mod sets;
mod settings;
mod sites;
mod suites;
mod terms;

use hardnut_budget::{Budget, Stop};
use hardnut_input::{InMemory, Message};

use super::{NamedInstance, Settings};
use crate::{Role, Terms};

/// A problem in the file `in`, with any other files and settings.
struct Case {
    files: InMemory,
    inputs: Vec<String>,
    settings: Settings,
}

fn case(content: impl AsRef<[u8]>) -> Case {
    let files = InMemory::new().with("in", content.as_ref().to_vec());
    Case { files, inputs: vec!["in".to_owned()], settings: Settings::default() }
}

fn strings(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|&text| text.to_owned()).collect()
}

/// `Ana 5 hired: Math Art | Bo 1: Art | needs Math=1 Art=2`
fn picture(problem: &NamedInstance) -> String {
    let instance = problem.instance();
    let labels = problem.labels();
    let mut text = String::new();
    for (candidate, name) in labels.candidates.iter().enumerate() {
        let role = match instance.role(candidate) {
            Role::Optional => "",
            Role::Required => " hired",
            Role::Excluded => " excluded",
        };
        text += &format!("{name} {}{role}:", problem.decimal(instance.cost(candidate)));
        for &skill in instance.skills(candidate) {
            text += &format!(" {}", labels.skills[skill as usize]);
        }
        text += " | ";
    }
    let needs = labels.skills.iter().zip(instance.needs());
    needs.fold(text + "needs", |text, (skill, need)| format!("{text} {skill}={need}"))
}

/// `budget 9.5 | copies any 2 | AtMost(3) Department=Arts [0, 2] | Apart [0, 1]`
fn terms_picture(problem: &NamedInstance) -> String {
    let terms = problem.terms();
    let list = |what: &str, items: Vec<String>| {
        (!items.is_empty()).then(|| format!("{what} {}", items.join(" ")))
    };
    let copies = |&copies: &u32| match copies {
        Terms::ANY_NUMBER => "any".to_owned(),
        count => count.to_string(),
    };
    let limits = [
        terms.budget.map(|budget| format!("budget {}", problem.decimal(budget))),
        terms.max_members.map(|most| format!("members {most}")),
        terms.max_skills.map(|most| format!("skills {most}")),
        list("weights", terms.weights.iter().map(|&it| problem.weight(it).to_string()).collect()),
        list("copies", terms.copies.iter().map(copies).collect()),
    ];
    let rules = terms.rules.iter().map(|rule| {
        let group = rule.group.as_ref().map(|it| format!(" {}={}", it.column, it.value));
        format!("{:?}{} {:?}", rule.kind, group.unwrap_or_default(), rule.candidates)
    });
    limits.into_iter().flatten().chain(rules).collect::<Vec<_>>().join(" | ")
}

/// The flags of pytest and coverage.py, which no front end of ours words.
const FOREIGN_FLAGS: [&str; 5] =
    ["--cov=", "--cov-branch", "--cov-context=", "--junitxml=", "--show-contexts"];

/// Every error and note of every case passes through here, so none can spell a flag as mere text.
#[track_caller]
fn assert_spells_no_flag(message: &Message) {
    let worded = message.worded(|setting| format!("{}=", setting.name));
    let ours = FOREIGN_FLAGS.iter().fold(worded, |text, flag| text.replace(flag, ""));
    let mut after_hyphens = ours.split("--").skip(1);
    assert!(!after_hyphens.any(|rest| rest.starts_with(char::is_lowercase)), "{ours}");
}

impl Case {
    fn set(mut self, change: impl FnOnce(&mut Settings)) -> Self {
        change(&mut self.settings);
        self
    }

    fn needs(mut self, content: &'static str) -> Self {
        self.files = self.files.with("needs", content);
        self.set(|settings| settings.needs = Some("needs".to_owned()))
    }

    /// Adds a file of costs: `costs`, then `costs1` and so on.
    fn costs(mut self, content: impl AsRef<[u8]>) -> Self {
        let name = match self.settings.costs.len() {
            0 => "costs".to_owned(),
            count => format!("costs{count}"),
        };
        self.files = self.files.with(&name, content.as_ref().to_vec());
        self.set(|settings| settings.costs.push(name))
    }

    fn diff(mut self, content: impl AsRef<[u8]>) -> Self {
        self.files = self.files.with("diff", content.as_ref().to_vec());
        self.set(|settings| settings.diff = Some("diff".to_owned()))
    }

    fn least(self, level: &str) -> Self {
        self.set(|settings| settings.min_level = Some(level.to_owned()))
    }

    fn levels(self, words: &str) -> Self {
        self.set(|settings| settings.levels = words.split(',').map(String::from).collect())
    }

    fn read(&self, budget: &Budget) -> Result<NamedInstance, hardnut_input::Error> {
        let outcome = NamedInstance::read(&self.inputs, &self.files, &self.settings, budget);
        match &outcome {
            Ok(problem) => problem.notes().iter().for_each(assert_spells_no_flag),
            Err(error) => assert_spells_no_flag(&error.message()),
        }
        outcome
    }

    fn input(&self) -> String {
        String::from_utf8_lossy(&self.files.bytes("in").unwrap_or_default()).into_owned()
    }

    #[track_caller]
    fn problem(&self) -> NamedInstance {
        self.read(&Budget::new()).unwrap_or_else(|error| panic!("{error}\n{}", self.input()))
    }

    #[track_caller]
    fn is(self, expected: &str) -> Self {
        assert_eq!(picture(&self.problem()), expected, "\n{}", self.input());
        self
    }

    #[track_caller]
    fn has_terms(self, expected: &str) -> Self {
        assert_eq!(terms_picture(&self.problem()), expected, "\n{}", self.input());
        self
    }

    /// `Department: Arts,Science | Floor: 1,2`
    #[track_caller]
    fn has_columns(self, expected: &str) -> Self {
        let problem = self.problem();
        let columns = problem.columns().iter();
        let columns = columns.map(|it| format!("{}: {}", it.heading, it.cells.join(",")));
        assert_eq!(columns.collect::<Vec<_>>().join(" | "), expected, "\n{}", self.input());
        self
    }

    #[track_caller]
    fn all_notes(&self) -> String {
        Message::join(self.problem().notes().to_vec(), "\n").with_flags()
    }

    #[track_caller]
    fn notes(self, expected: &str) -> Self {
        let notes = self.all_notes();
        assert!(notes.contains(expected), "no {expected:?} in:\n{notes}");
        self
    }

    #[track_caller]
    fn refuses(self, expected: &str) -> Self {
        let message = match self.read(&Budget::new()) {
            Ok(problem) => panic!("read {} from\n{}", picture(&problem), self.input()),
            Err(error) => error.to_string(),
        };
        assert!(message.contains(expected), "no {expected:?} in: {message}");
        self
    }
}

const ONE_OF_EACH_FORMAT: [&str; 10] = [
    "name,cost,hired,skills\nAna,\"1,5\",yes,Math;Art\nBo,2,,Art\n",
    "name,id,Math,Art\nAna,7,x,\nBo,8,1,yes\nneed,,1,1\n",
    "skill,Ana,Bo\ncost,1,2\nMath,x,\nArt,,x\n",
    "name,skill\nAna,Math\nAna,Art\nBo,Art\n",
    r#"{"candidates": [{"name": "Ana", "cost": 1.5, "skills": ["Math", 2]}]}"#,
    "2 3\n4 5 6\n2 1 2\n1 3\n",
    "c hello\np hs 3 2\n1 2\n3\n",
    "2 1 1\n10 1 2\n20 1 2\n0 0 0\n",
    "TN:a\nSF:f\nDA:1,1\nend_of_record\n",
    r#"{"files": {"f": {"executed_lines": [1], "contexts": {"1": ["a|run"]}}}}"#,
];

#[test]
fn a_damaged_file_is_a_problem_or_an_error_and_never_a_panic() {
    let mut random = fastrand::Rng::with_seed(5);
    let pieces =
        ["", ",", "\n", "\"", "0", "99999999999", "-", "x", " ", "cost", "skill", "é", ";"];
    let mut problems = 0;
    let mut errors = 0;
    for _ in 0..3000 {
        let mut bytes = random.choice(ONE_OF_EACH_FORMAT).unwrap().as_bytes().to_vec();
        for _ in 0..random.usize(1..4) {
            let start = random.usize(..=bytes.len());
            let end = bytes.len().min(start + random.usize(..6));
            bytes.splice(start..end, random.choice(pieces).unwrap().bytes());
        }
        match case(bytes).read(&Budget::new()) {
            Ok(problem) => problems += usize::from(!picture(&problem).is_empty()),
            Err(error) => errors += usize::from(error.file() == "in"),
        }
    }
    assert!(problems > 300 && errors > 300 && problems + errors == 3000, "{problems} {errors}");
}

#[test]
fn every_format_honours_the_memory_limit() {
    for text in ONE_OF_EACH_FORMAT {
        case(text).problem();
        let error = case(text).read(&Budget::new().with_memory(16)).unwrap_err();
        assert_eq!(error.stop(), Some(Stop::Memory), "{text}");
    }
}

#[test]
fn an_empty_or_foreign_file_refuses() {
    case("").refuses("in: the table is empty");
    case("name,cost,skills\n").refuses("no rows below a header");
    case("name,skills\nAna,\n").refuses("no skills to cover");
    case(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
        .refuses("line 3: there is a NUL character, so this is not text");
    case("SQLite format 3\0")
        .refuses("an SQLite database")
        .refuses("coverage json --show-contexts");
    case("<?xml version=\"1.0\"?><coverage/>").refuses("coverage json --show-contexts");
}

#[test]
fn an_endless_value_is_refused_before_it_fills_the_memory() {
    let value = "a".repeat(hardnut_input::MAX_LINE_BYTES + (1 << 17));
    case(format!("{{\"Ana\": [\"{value}")).refuses("longer than the limit of 16M");
}
