//! Rules and terms in the checker's form.

use hardnut_proof::game as proof;
use hardnut_proof::rules::{self as stated, Call, Token};

use super::expression::{Clause, Expression, Form, Function};
use super::operators::{Binary, Unary};
use super::program::Program;
use super::rule::{Kind, Leaf, Rule};
use super::term::{Argument, Term, text_of};

/// The variable of a filter, which no user's can be called.
const FILTERED_ITEM: &str = "#item";

impl Program {
    pub(super) fn stated(&self, terms: &[Term]) -> proof::Term {
        let rules = self.file.kinds.iter().flat_map(|kind| {
            kind.rules.iter().map(|rule| Stater { program: self, rule }.rule(kind))
        });
        let argument = |argument| match argument {
            Argument::Number(number) => stated::Argument::Number(number),
            Argument::List(items) => stated::Argument::List(items),
            Argument::Text(codes) => stated::Argument::Text(text_of(codes)),
            Argument::Variable(_) => unreachable!("a position has no variables"),
        };
        let terms = terms.iter().map(|Term { kind, words }| Call {
            name: self.file.kinds[*kind].name.clone(),
            arguments: self.arguments(*kind, words).into_iter().map(argument).collect(),
        });
        proof::Term { rules: rules.collect(), terms: terms.collect() }
    }
}

struct Stater<'a> {
    program: &'a Program,
    rule: &'a Rule,
}

impl Stater<'_> {
    fn rule(&self, kind: &Kind) -> stated::Rule {
        let arguments = self.rule.variables[..kind.arity].to_vec();
        stated::Rule {
            term: Call { name: kind.name.clone(), arguments },
            clauses: self.clauses(&self.rule.clauses),
            leaves: self.rule.leaves.iter().map(|leaf| self.leaf(leaf)).collect(),
        }
    }

    fn leaf(&self, leaf: &Leaf) -> stated::Leaf {
        stated::Leaf {
            name: self.program.file.kinds[leaf.kind].name.clone(),
            arguments: self.all(&leaf.arguments),
            copies: leaf.copies.as_ref().map(|copies| self.postfix(copies)),
            clauses: self.clauses(&leaf.clauses),
        }
    }

    fn clauses(&self, clauses: &[Clause]) -> Vec<stated::Clause> {
        let name = |slot: usize| self.rule.variables[slot].clone();
        let clause = |clause: &Clause| match clause {
            Clause::Range(range) => {
                let first = self.postfix(&range.first);
                let last = self.postfix(&range.last);
                match &range.step {
                    Some(step) => {
                        stated::Clause::Steps(name(range.slot), first, last, self.postfix(step))
                    }
                    None => stated::Clause::Range(name(range.slot), first, last),
                }
            }
            Clause::Set { slot, items } => stated::Clause::Set(name(*slot), self.all(items)),
            Clause::Let { slot, value } => {
                stated::Clause::Set(name(*slot), vec![self.postfix(value)])
            }
            Clause::Each { slot, list } => stated::Clause::Each(name(*slot), self.postfix(list)),
            Clause::If(condition) => stated::Clause::If(self.postfix(condition)),
        };
        clauses.iter().map(clause).collect()
    }

    fn all(&self, expressions: &[Expression]) -> Vec<stated::Expression> {
        expressions.iter().map(|expression| self.postfix(expression)).collect()
    }

    fn postfix(&self, expression: &Expression) -> stated::Expression {
        let word = |name: &str| Token::Word(name.to_owned());
        // The brackets keep a function apart from a variable of the same name.
        let function = |name: &str| Token::Word(format!("{name}()"));
        let last = match &expression.form {
            Form::Number(number) => Token::Number(*number),
            Form::Variable(slot) => word(&self.rule.variables[*slot]),
            Form::Constant(list) => Token::List(self.program.constants.items(*list).collect()),
            Form::Unary(Unary::Not, _) => word("not"),
            Form::Unary(operator, _) => function(operator.name()),
            Form::Binary(operator, _) if Binary::FUNCTIONS.contains(operator) => {
                function(operator.name())
            }
            Form::Binary(operator, _) => word(operator.name()),
            Form::If(_) => function("if"),
            Form::Comprehension(item, clauses) => {
                return vec![Token::Items {
                    item: self.postfix(item),
                    clauses: self.clauses(clauses),
                }];
            }
            Form::Call(Function::List, items) => {
                let append = |item| self.postfix(item).into_iter().chain([function("append")]);
                return [Token::List(Vec::new())]
                    .into_iter()
                    .chain(items.iter().flat_map(append))
                    .collect();
            }
            Form::Call(Function::Filter(comparison), operands) => {
                let item = vec![word(FILTERED_ITEM)];
                let test =
                    [item.clone(), self.postfix(&operands[1]), vec![word(comparison.name())]];
                let each = stated::Clause::Each(FILTERED_ITEM.into(), self.postfix(&operands[0]));
                return vec![Token::Items {
                    item,
                    clauses: vec![each, stated::Clause::If(test.concat())],
                }];
            }
            Form::Call(own, _) => function(name_of(*own)),
            Form::Text(_) => unreachable!("lowering leaves no text"),
        };
        let operands = expression.operands().into_iter().flat_map(|operand| self.postfix(operand));
        operands.chain([last]).collect()
    }
}

fn name_of(function: Function) -> &'static str {
    match function {
        Function::Item => "item",
        Function::Slice => "slice",
        Function::Join => "join",
        Function::Fold(Binary::Min) => "min_of",
        Function::Fold(Binary::Max) => "max_of",
        Function::Fold(Binary::Xor) => "xor_of",
        Function::Fold(Binary::Gcd) => "gcd_of",
        Function::Fold(_) => "sum_of",
        Function::Len => "len",
        Function::Count => "count",
        Function::Sorted => "sorted",
        Function::Reverse => "reverse",
        Function::Set => "set",
        Function::Divisors => "divisors",
        Function::Same => "same",
        Function::Compare => "compare",
        Function::Only => "only",
        Function::List | Function::Filter(_) => unreachable!("these are spelled out"),
    }
}
