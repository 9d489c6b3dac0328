//! A rule file whose types are settled, ready to list moves.

use hardnut_input::quoted;

use super::expression::Expression;
use super::lists::{Lists, packed_words};
use super::moves::{Left, linear};
use super::rule::{Rule, RuleFile};
use super::syntax::Mistake;
use super::term::{Argument, Copies, Sort, Written, unpack};
use super::types::{Inference, Lowering};
use crate::Error;
use crate::support::Adjacency;

#[derive(Debug)]
pub(super) struct Program {
    /// With its rules lowered.
    pub file: RuleFile,
    /// Of each kind's arguments.
    pub sorts: Vec<Vec<Sort>>,
    /// By kind: whether its terms hold a list, or can move to one that does.
    pub leads_to_lists: Vec<bool>,
    /// By kind and rule.
    pub plans: Vec<Vec<Plan>>,
    /// The lists that the rules spell out.
    pub constants: Lists,
    /// The most variables that a rule has.
    pub slots: usize,
}

/// How to list the moves of one rule.
#[derive(Debug)]
pub(super) struct Plan {
    /// Of its variables, by slot.
    pub sorts: Vec<Sort>,
    pub fixed: Option<FixedLeaves>,
}

/// The leaves of a rule whose moves all leave the same kinds of term, once each, with numbers
/// alone.
#[derive(Debug)]
pub(super) struct FixedLeaves {
    pub leaves: Vec<Left>,
    /// Of all the leaves, one after another.
    pub arguments: Vec<Expression>,
    /// The number of the last `for`, if it is a range whose moves form one run.
    pub linear_clause: Option<usize>,
}

impl Program {
    /// Compiles `file`, with the types of `position` wherever its rules allow several.
    pub fn new(file: &RuleFile, position: &[Written]) -> Result<Self, Error> {
        Self::compile(file, position).map_err(|mistake| mistake.in_file(&file.name))
    }

    fn compile(parsed: &RuleFile, position: &[Written]) -> Result<Self, Mistake> {
        let mut types = Inference::of(parsed, position)?;
        let sorts: Vec<_> = (0..parsed.kinds.len()).map(|kind| types.parameters(kind)).collect();
        let mut file = parsed.clone();
        let mut constants = Lists::default();
        let mut plans = Vec::new();
        for (number, kind) in file.kinds.iter_mut().enumerate() {
            let mut of_kind = Vec::new();
            for (index, rule) in kind.rules.iter_mut().enumerate() {
                let constants = &mut constants;
                let mut lowering = Lowering { sorts: types.variables(number, index), constants };
                lowering.rule(rule, &sorts)?;
                of_kind.push(Plan { sorts: lowering.sorts, fixed: FixedLeaves::of(rule, &sorts) });
            }
            plans.push(of_kind);
        }
        let slots = plans.iter().flatten().map(|plan| plan.sorts.len()).max().unwrap_or(0);
        Ok(Self {
            leads_to_lists: leads_to_lists(&file, &sorts),
            file,
            sorts,
            plans,
            constants,
            slots,
        })
    }

    /// Why `position` is not of the types that it was compiled for, if it is not.
    pub fn misfit(&self, position: &[Written]) -> Option<String> {
        position.iter().find_map(|term| {
            let sorts = &self.sorts[term.kind];
            let index = (0..sorts.len()).find(|&at| !term.arguments[at].fits(sorts[at]))?;
            let name = quoted(self.file.parameters(term.kind)[index]);
            let signature = self.file.signature(term.kind);
            let advice = match term.arguments[index] {
                Argument::Variable(_) => {
                    "; only numbers can vary, so add a rule that starts from one, or fix it"
                }
                _ => "",
            };
            let noun = sorts[index].noun();
            let example = example(&self.file, term.kind, sorts);
            Some(format!("{name} in {signature} is {noun}{advice}, as in {example}"))
        })
    }

    /// How many of `words` belong to the term that they begin with.
    #[inline]
    pub fn word_count(&self, kind: usize, words: &[i64]) -> usize {
        let add = |count, sort: &Sort| {
            count + if sort.is_list() { packed_words(words[count]) } else { 1 }
        };
        self.sorts[kind].iter().fold(0, add)
    }

    pub fn arguments(&self, kind: usize, words: &[i64]) -> Vec<Argument> {
        unpack(words, &self.sorts[kind])
    }

    /// A term as it is written: `pair(3,5)`, or `3*row([1,4])` for several.
    pub fn spell(&self, Copies { term, count }: &Copies) -> String {
        let one = self.file.spell(term.kind, &self.arguments(term.kind, &term.words));
        if *count == 1 { one } else { format!("{count}*{one}") }
    }
}

fn leads_to_lists(file: &RuleFile, sorts: &[Vec<Sort>]) -> Vec<bool> {
    let moves = (0..).zip(&file.kinds).flat_map(|(number, kind)| {
        kind.rules.iter().flat_map(|rule| &rule.leaves).map(move |leaf| (leaf.kind as u32, number))
    });
    let sources: Adjacency<u32> = Adjacency::new(sorts.len(), moves);
    let mut leads = vec![false; sorts.len()];
    let holds_a_list = |&kind: &u32| sorts[kind as usize].iter().any(|sort| sort.is_list());
    let mut found: Vec<u32> = (0..sorts.len() as u32).filter(holds_a_list).collect();
    while let Some(kind) = found.pop() {
        if !std::mem::replace(&mut leads[kind as usize], true) {
            found.extend(sources.of(kind));
        }
    }
    leads
}

impl RuleFile {
    /// A position of this kind, as a shell takes it.
    pub(super) fn example(&self, kind: usize) -> String {
        let numbers = |_| vec![Sort::Number; self.kinds[kind].arity];
        let sorts = Inference::of(self, &[]).map_or_else(numbers, |mut it| it.parameters(kind));
        example(self, kind, &sorts)
    }
}

fn example(file: &RuleFile, kind: usize, sorts: &[Sort]) -> String {
    let argument = |(sort, number): (&Sort, usize)| match sort {
        Sort::Number => number.to_string(),
        Sort::List => "[3,1,4]".to_owned(),
        Sort::Character | Sort::Text => "\"..x\"".to_owned(),
    };
    let arguments: Vec<_> = sorts.iter().zip((3..).step_by(2)).map(argument).collect();
    let term = file.spell(kind, &arguments);
    if sorts.iter().any(|sort| sort.is_list()) {
        format!("'{term}'")
    } else {
        term.replace('(', ":").replace(')', "")
    }
}

impl FixedLeaves {
    fn of(rule: &Rule, sorts: &[Vec<Sort>]) -> Option<Self> {
        let mut leaves = Vec::new();
        let mut arguments = Vec::new();
        for leaf in &rule.leaves {
            let has_lists = sorts[leaf.kind].iter().any(|sort| sort.is_list());
            if has_lists || leaf.copies.is_some() || !leaf.clauses.is_empty() {
                return None;
            }
            let first = arguments.len();
            arguments.extend(leaf.arguments.iter().cloned());
            leaves.push(Left { kind: leaf.kind, words: first..arguments.len(), copies: 1 });
        }
        let linear_clause = linear::clause(&rule.clauses, &arguments);
        Some(Self { leaves, arguments, linear_clause })
    }
}
