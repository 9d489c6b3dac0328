//! One rule: `term -> leaves clauses`.

use super::expressions::Level;
use super::scope::Parser;
use super::tokens::{Mistake, Token, Tokens};
use crate::rulesets::rule_file::expression::{Clause, Expression, Form};
use crate::rulesets::rule_file::operators::Binary;
use crate::rulesets::rule_file::rule::{Leaf, Rule};

const MOST_ARGUMENTS: usize = 64;

/// A rule whose leaves do not know their kinds yet, since those may be defined further down.
pub(super) struct Parsed<'a> {
    pub name: Token<'a>,
    pub arity: usize,
    pub rule: Rule,
    pub leaf_names: Vec<Token<'a>>,
}

pub(super) fn rule<'a>(tokens: &mut Tokens<'a>) -> Result<Parsed<'a>, Mistake> {
    let start = tokens.position;
    let name = tokens.name("a rule, such as pile(n) -> pile(n - 1)")?;
    let mut parser = Parser::new(tokens);
    let mut clauses = Vec::new();
    if parser.tokens.accept("(") {
        while parser.tokens.has_next_item(parser.variables.is_empty(), ")")? {
            clauses.extend(parser.parameter()?);
        }
    }
    let arity = parser.variables.len();
    parser.tokens.expect("->")?;

    // The clauses come last, but they define variables that the leaves use.
    let start_of_leaves = parser.tokens.position;
    let (Ok(length) | Err(length)) = parser.tokens.find(|at| parser.clause_begins(at));
    parser.tokens.position += length;
    parser.clauses(&mut clauses)?;
    if !parser.tokens.peek().ends_line() {
        return Err(parser.tokens.peek().unexpected("for, if, let or the end of the line"));
    }
    let end = std::mem::replace(&mut parser.tokens.position, start_of_leaves);
    let (leaf_names, leaves) = parser.leaves()?.into_iter().unzip();
    parser.tokens.position = end;

    let line = name.place.line.into();
    let steps = 1 + (end - start) as u64;
    let rule = Rule { line, variables: parser.variables, clauses, leaves, steps };
    Ok(Parsed { name, arity, rule, leaf_names })
}

impl<'a> Parser<'_, 'a> {
    /// A constant or a repeated variable becomes a condition on a variable that has no name.
    fn parameter(&mut self) -> Result<Option<Clause>, Mistake> {
        let token = self.tokens.peek();
        let slot = self.variables.len();
        if slot == MOST_ARGUMENTS {
            let cause = format!("a term may have at most {MOST_ARGUMENTS} arguments");
            return Err(token.mistake(cause));
        }
        let is_new_name = token.is_name() && self.slot(token.text).is_none();
        let required = if is_new_name {
            self.tokens.take();
            None
        } else if matches!(token.text, "-" | "(" | "not" | "if" | ")" | "," | "\n" | "") {
            return Err(token.unexpected("a variable, a number, a list or a string"));
        } else {
            Some(self.operators(&|_| false)?.0)
        };
        // A user's own names cannot hold a #.
        let is_named = is_new_name && token.text != "_";
        self.declare(if is_named { token.text.to_owned() } else { format!("_#{slot}") });
        let place = token.place;
        let argument = Expression { form: Form::Variable(slot), place };
        Ok(required
            .map(|value| Clause::If(Expression::binary(Binary::Equal, argument, value, place))))
    }

    fn leaves(&mut self) -> Result<Vec<(Token<'a>, Leaf)>, Mistake> {
        let mut leaves = Vec::new();
        loop {
            if !self.tokens.accept("end") {
                leaves.push(self.leaf()?);
            }
            if self.tokens.peek().ends_line() || self.clause_begins(0) {
                return Ok(leaves);
            } else if !self.tokens.accept("+") {
                // A + put in place of a comma or an `or` would run, as another game.
                let mut mistake =
                    self.tokens.peek().unexpected("+, for, if or the end of the line");
                mistake.cause += "; + is for one move that leaves several parts, and a choice of \
                                  moves needs a rule for each";
                return Err(mistake);
            }
        }
    }

    /// `heap(n)`, `3 * heap(n)` or `sum(heap(x) for x in xs)`. A term may be called `sum` too.
    fn leaf(&mut self) -> Result<(Token<'a>, Leaf), Mistake> {
        let start = self.tokens.position;
        if self.tokens.accept("sum")
            && self.tokens.accept("(")
            && let Some(((name, leaf), clauses)) = self.with_own_clauses(")", Self::copies)?
        {
            return Ok((name, Leaf { clauses, ..leaf }));
        }
        self.tokens.position = start;
        self.copies()
    }

    /// A term, after any factors that say how many copies of it there are.
    fn copies(&mut self) -> Result<(Token<'a>, Leaf), Mistake> {
        let mut copies: Option<Expression> = None;
        if let Some(last_star) = self.last_star() {
            let star = self.tokens.ahead(last_star);
            if !self.tokens.ahead(last_star + 1).is_name() {
                return Err(star.mistake("the number of copies comes first, as in 3 * heap(n)"));
            }
            // The product ends at that star, since what follows it is no expression.
            self.tokens.replace(last_star, ",");
            copies = Some(self.operators(&|level| level >= Level::Product)?.0);
            if !self.tokens.accept(",") {
                let cause = "put the number of copies in brackets, as in (k - 1) * heap(n)";
                return Err(self.tokens.peek().mistake(cause));
            }
        }
        let name = self.tokens.name("a term or end")?;
        let arguments = if self.tokens.accept("(") { self.expressions(")")? } else { Vec::new() };
        Ok((name, Leaf { kind: 0, arguments, copies, clauses: Vec::new() }))
    }

    /// How far ahead the last `*` of this leaf is, outside brackets.
    fn last_star(&self) -> Option<usize> {
        let mut last = None;
        let _ = self.tokens.find(|at| {
            let text = self.tokens.ahead(at).text;
            if text == "*" {
                last = Some(at);
            }
            text == "+" || self.clause_begins(at)
        });
        last
    }
}
