use serde::{Deserialize, Serialize};

use super::terms::{Cell, Cells, Copies, Rule};
use super::values::{Candidates, Cost, Name, Weight};
use crate::Role;
use crate::staffing::{Column, NamedInstance};

pub(super) const FORMAT: &str = "hardnut-cover";
/// The version of plain covering.
pub(super) const PLAIN_VERSION: u32 = 1;
/// It adds limits, weights, copies, columns and rules.
pub(super) const LATEST_VERSION: u32 = 2;

/// A whole problem as JSON. Only `candidates`, with their `name` and `skills`, must be given.
///
/// ```json
/// {"format": "hardnut-cover", "version": 1,
///  "skills": [{"name": "Math", "need": 2}],
///  "candidates": [{"name": "Ana", "cost": 9.5, "hired": true, "excluded": false,
///                  "skills": ["Math"]}]}
/// ```
///
/// Version 2 adds `budget`, `max_members`, `max_skills` and `rules`, a skill's `weight`, and a
/// candidate's `copies` and `columns`. It is written only where the problem is more than covering.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Document {
    pub(super) format: String,
    pub(super) version: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) budget: Option<Cost>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) max_members: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) max_skills: Option<u32>,
    pub(super) skills: Vec<Skill>,
    pub(super) candidates: Candidates,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) rules: Option<Vec<Rule>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a skill such as {\"name\": \"Math\", \"need\": 2}")]
pub(super) struct Skill {
    pub(super) name: Name,
    #[serde(default = "one")]
    pub(super) need: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) weight: Option<Weight>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a candidate with a name and skills")]
pub(super) struct Candidate {
    pub(super) name: Name,
    pub(super) cost: Option<Cost>,
    #[serde(default, alias = "required")]
    pub(super) hired: bool,
    #[serde(default)]
    pub(super) excluded: bool,
    pub(super) skills: Vec<Name>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) copies: Option<Copies>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) columns: Option<Cells>,
}

fn one() -> u32 {
    1
}

impl Default for Document {
    fn default() -> Self {
        Self::of(Candidates(Vec::new()))
    }
}

impl Document {
    pub(super) fn of(candidates: Candidates) -> Self {
        Self {
            format: FORMAT.to_owned(),
            version: PLAIN_VERSION,
            budget: None,
            max_members: None,
            max_skills: None,
            skills: Vec::new(),
            candidates,
            rules: None,
        }
    }

    /// The name of some field that it has, and that version 1 does not.
    pub(super) fn field_of_version_2(&self) -> Option<&'static str> {
        let candidates = || self.candidates.0.iter();
        let fields = [
            ("budget", self.budget.is_some()),
            ("max_members", self.max_members.is_some()),
            ("max_skills", self.max_skills.is_some()),
            ("rules", self.rules.is_some()),
            ("weight", self.skills.iter().any(|skill| skill.weight.is_some())),
            ("copies", candidates().any(|candidate| candidate.copies.is_some())),
            ("columns", candidates().any(|candidate| candidate.columns.is_some())),
        ];
        fields.into_iter().find(|&(_, is_there)| is_there).map(|(name, _)| name)
    }
}

impl NamedInstance {
    /// The problem in a form that reads back as itself. Plain covering is written as version 1,
    /// which has no columns or weights.
    pub fn document(&self) -> Document {
        let mut document = self.plain_document();
        if !self.terms.is_plain() {
            self.add_terms(&mut document);
        }
        document
    }

    /// The same in the latest version, which has the user's own columns even if no rule uses them.
    pub fn document_with_columns(&self) -> Document {
        let mut document = self.plain_document();
        self.add_terms(&mut document);
        document
    }

    fn add_terms(&self, document: &mut Document) {
        let terms = &self.terms;
        document.version = LATEST_VERSION;
        document.budget = terms.budget.map(|budget| Cost::new(budget, self.labels.decimals));
        document.max_members = terms.max_members;
        document.max_skills = terms.max_skills;
        for (skill, &weight) in document.skills.iter_mut().zip(&terms.weights) {
            skill.weight = Some(Weight(Cost::new(weight, self.terms.weight_decimals)));
        }
        for (number, candidate) in document.candidates.0.iter_mut().enumerate() {
            let cell = |it: &Column| (Name(it.heading.clone()), Cell(it.cells[number].clone()));
            let cells = Cells(self.columns.iter().map(cell).collect());
            candidate.copies = terms.copies.get(number).copied().map(Copies);
            candidate.columns = Some(cells).filter(|cells| !cells.0.is_empty());
        }
        let rules = terms.rules.iter().map(|rule| Rule::new(rule, &self.labels.candidates));
        document.rules = (!terms.rules.is_empty()).then(|| rules.collect());
    }

    fn plain_document(&self) -> Document {
        let instance = &self.instance;
        let labels = &self.labels;
        let skill_name = |&skill: &u32| Name(labels.skills[skill as usize].clone());
        let candidate = |(candidate, name): (usize, &String)| Candidate {
            name: Name(name.clone()),
            cost: Some(Cost::new(instance.cost(candidate), labels.decimals)),
            hired: instance.role(candidate) == Role::Required,
            excluded: instance.role(candidate) == Role::Excluded,
            skills: instance.skills(candidate).iter().map(skill_name).collect(),
            copies: None,
            columns: None,
        };
        let skill = |(skill, &need)| Skill { name: skill_name(&skill), need, weight: None };
        Document {
            skills: (0..).zip(instance.needs()).map(skill).collect(),
            ..Document::of(Candidates(
                labels.candidates.iter().enumerate().map(candidate).collect(),
            ))
        }
    }
}
