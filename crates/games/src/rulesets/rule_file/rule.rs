//! A rule file, parsed.

use super::expression::{Clause, Expression};

/// The rules of a game. The manual's page on rule files has the language.
#[derive(Clone, Debug)]
pub struct RuleFile {
    pub(super) name: String,
    pub(super) kinds: Vec<Kind>,
    /// Of what is legal, but may not mean what its writer thinks.
    pub(super) notes: Vec<String>,
}

/// The terms that have one name and one number of arguments.
#[derive(Clone, Debug)]
pub(super) struct Kind {
    pub name: String,
    pub arity: usize,
    pub rules: Vec<Rule>,
}

#[derive(Clone, Debug)]
pub(super) struct Rule {
    pub line: u64,
    /// By slot: the term's arguments, and then the variable of each `for` and `let`.
    pub variables: Vec<String>,
    pub clauses: Vec<Clause>,
    pub leaves: Vec<Leaf>,
    /// The work of trying one move, in steps of a [`Meter`](hardnut_budget::Meter).
    pub steps: u64,
}

/// One of the terms that a rule leaves.
#[derive(Clone, Debug)]
pub(super) struct Leaf {
    pub kind: usize,
    pub arguments: Vec<Expression>,
    /// The 3 of `3 * heap(n)`.
    pub copies: Option<Expression>,
    /// Those of `sum(heap(x) for x in xs)`, which leaves a term for each turn.
    pub clauses: Vec<Clause>,
}

impl Rule {
    /// The expressions of its clauses and of its leaves.
    pub fn expressions(&self) -> impl Iterator<Item = &Expression> {
        let of_leaves = self.leaves.iter().flat_map(|leaf| {
            let of_clauses = leaf.clauses.iter().flat_map(Clause::expressions);
            of_clauses.chain(&leaf.copies).chain(&leaf.arguments)
        });
        self.clauses.iter().flat_map(Clause::expressions).chain(of_leaves)
    }
}

impl RuleFile {
    /// Remarks on what is legal, but may not mean what its writer thinks.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// A term as it is written: `pair(3,5)`, or a name alone.
    pub(super) fn spell(&self, kind: usize, arguments: &[impl ToString]) -> String {
        let arguments: Vec<String> = arguments.iter().map(ToString::to_string).collect();
        match (&self.kinds[kind].name, arguments.join(",")) {
            (name, arguments) if arguments.is_empty() => name.clone(),
            (name, arguments) => format!("{name}({arguments})"),
        }
    }

    /// A kind with the variables of its first rule: `pair(a,b)`.
    pub(super) fn signature(&self, kind: usize) -> String {
        self.spell(kind, &self.parameters(kind))
    }

    /// The names of a kind's arguments, from the rule that names most of them.
    pub(super) fn parameters(&self, kind: usize) -> Vec<&str> {
        let Kind { arity, rules, .. } = &self.kinds[kind];
        let all = rules.iter().map(|rule| &rule.variables[..*arity]);
        let unnamed = |names: &&[String]| names.iter().filter(|name| name.starts_with('_')).count();
        let names = all.min_by_key(unnamed).unwrap_or_default();
        names.iter().map(|name| name.split('#').next().unwrap_or_default()).collect()
    }

    /// The first few signatures, for a message.
    pub(super) fn signatures(&self) -> String {
        const SHOWN: usize = 8;
        let shown: Vec<_> = (0..self.kinds.len().min(SHOWN)).map(|k| self.signature(k)).collect();
        shown.join(", ") + if self.kinds.len() > SHOWN { " and more" } else { "" }
    }

    /// Says that a term has no rule, and which terms have.
    pub(super) fn no_rule(&self, name: &str, arity: usize) -> String {
        let name = hardnut_input::quoted(name);
        let plural = if arity == 1 { "" } else { "s" };
        let known = self.signatures();
        format!(
            "there is no rule for {name} with {arity} argument{plural}; there are rules for {known}"
        )
    }

    pub(super) fn kind(&self, name: &str, arity: usize) -> Option<usize> {
        self.kinds.iter().position(|kind| kind.arity == arity && kind.name == name)
    }

    /// Every expression of the file, each before those within it, unless `enter` says to skip them.
    pub(super) fn visit_expressions(&self, mut enter: impl FnMut(&Expression) -> bool) {
        let rules = self.kinds.iter().flat_map(|kind| &kind.rules);
        let mut waiting: Vec<_> = rules.flat_map(Rule::expressions).collect();
        while let Some(expression) = waiting.pop() {
            if enter(expression) {
                waiting.extend(expression.operands());
            }
        }
    }
}
