//! Needs, rules and limits as an answer names them.

use hardnut_cover::staffing::NamedInstance;
use hardnut_cover::{Demand, Rule, RuleKind};
use serde::Serialize;

use crate::view::{counted, listed};

/// More names than this would make a line that nobody reads.
const MOST_NAMES_IN_WORDS: usize = 8;

/// One need, rule or limit of the question. Fields that do not apply to its kind are empty.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Condition {
    /// `need`, `required`, or the name of the setting: `at_most`, `at_least`, `apart`, `together`,
    /// `budget`, `max_members` or `max_skills`.
    pub kind: &'static str,
    /// It in words, such as `at most 3 with Department = Arts`.
    pub text: String,
    /// The skill of a need.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skill: Option<String>,
    /// The number in a need, a cap, a quota, or a limit other than the budget.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<u32>,
    /// The column of a cap or a quota.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<String>,
    /// The value in that column.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
    /// Those who are required, apart or together.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub names: Vec<String>,
}

impl Condition {
    pub(super) fn new(demand: Demand, problem: &NamedInstance) -> Self {
        let words = problem.vocabulary();
        let terms = problem.terms();
        let limit = |kind, count: Option<u32>, noun, end: &str| {
            let text = format!("at most {}{end}", counted(count.unwrap_or(0), noun));
            Self { count, ..Self::bare(kind, text) }
        };
        match demand {
            Demand::Need(skill) => {
                let name = problem.labels().skills[skill as usize].clone();
                let need = problem.instance().need(skill);
                let text = format!("{name} needs {}", counted(need, words.holder()));
                Self { skill: Some(name), count: Some(need), ..Self::bare("need", text) }
            }
            Demand::Required(candidate) => {
                let name = problem.labels().candidates[candidate].clone();
                let text = format!("{name} must be chosen");
                Self { names: vec![name], ..Self::bare("required", text) }
            }
            Demand::Rule(rule) => Self::of_rule(&terms.rules[rule], problem),
            Demand::Budget => {
                let budget = problem.decimal(terms.budget.unwrap_or(0));
                Self::bare("budget", format!("a budget of {budget}{}", words.unit()))
            }
            Demand::MaxMembers => limit("max_members", terms.max_members, words.member, ""),
            Demand::MaxSkills => limit("max_skills", terms.max_skills, words.skill, " each"),
        }
    }

    fn of_rule(rule: &Rule, problem: &NamedInstance) -> Self {
        let of_group = |kind, bound, count| {
            let group = rule.group.clone().expect("a user's cap or quota is on a group");
            let text = format!("at {bound} {count} with {} = {}", group.column, group.value);
            let condition = Self { count: Some(count), ..Self::bare(kind, text) };
            Self { column: Some(group.column), value: Some(group.value), ..condition }
        };
        let of_names = |kind| {
            let name = |&candidate: &u32| problem.labels().candidates[candidate as usize].clone();
            let names: Vec<String> = rule.candidates.iter().map(name).collect();
            let text = format!("{} {kind}", listed(&names, MOST_NAMES_IN_WORDS));
            Self { names, ..Self::bare(kind, text) }
        };
        match rule.kind {
            RuleKind::AtMost(count) => of_group("at_most", "most", count),
            RuleKind::AtLeast(count) => of_group("at_least", "least", count),
            RuleKind::Apart => of_names("apart"),
            RuleKind::Together => of_names("together"),
        }
    }

    fn bare(kind: &'static str, text: String) -> Self {
        Self { kind, text, skill: None, count: None, column: None, value: None, names: Vec::new() }
    }
}
