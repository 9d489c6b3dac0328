//! Terms as a user gives them: `pair(3,5)`, or `pair:3,5`, which needs no quotes in a shell.

use hardnut_input::{printable, quoted};

use super::tokens::{Mistake, Token, Tokens};
use crate::Error;
use crate::rulesets::rule_file::RuleFile;
use crate::rulesets::rule_file::lists::MOST_ITEMS;
use crate::rulesets::rule_file::term::{Argument, Written};

impl RuleFile {
    /// Any number of terms, with or without `+` between them. `end` is none.
    pub(in crate::rulesets::rule_file) fn position(
        &self,
        text: &str,
    ) -> Result<Vec<Written>, Error> {
        let read = || {
            let mut tokens = Tokens::new(text)?;
            let mut terms = Vec::new();
            loop {
                if !tokens.accept("end") {
                    let copies = copies(&mut tokens)?;
                    let term = Written { copies, ..self.term(&mut tokens, constant)? };
                    terms.extend((copies > 0).then_some(term));
                }
                if !tokens.accept("+") && tokens.accept("") {
                    return Ok(terms);
                }
            }
        };
        read().map_err(|mistake: Mistake| self.refusal(text, &mistake.cause))
    }

    /// A name alone, or a term whose arguments are constants or, where they vary, variables.
    pub(in crate::rulesets::rule_file) fn pattern(&self, text: &str) -> Result<Written, Error> {
        let named: Vec<usize> =
            (0..self.kinds.len()).filter(|&k| self.kinds[k].name == text).collect();
        match named[..] {
            [] => {}
            [kind] => return Ok(self.all_varying(kind)),
            [kind, ..] => {
                let example = self.signature(kind);
                let cause =
                    format!("several terms are called {text}; write one out, as in '{example}'");
                return Err(Error::invalid(cause));
            }
        }
        let argument = |tokens: &mut Tokens<'_>| match tokens.peek().is_name() {
            true => Ok(Argument::Variable(tokens.take().text.to_owned())),
            false => constant(tokens),
        };
        let read = || {
            let mut tokens = Tokens::new(text)?;
            let term = self.term(&mut tokens, argument)?;
            if tokens.accept("") {
                Ok(term)
            } else {
                Err(tokens.peek().unexpected("only one term"))
            }
        };
        read().map_err(|mistake| self.refusal(text, &mistake.cause))
    }

    pub(in crate::rulesets::rule_file) fn all_varying(&self, kind: usize) -> Written {
        let variable = |name: &str| Argument::Variable(name.to_owned());
        Written {
            kind,
            arguments: self.parameters(kind).into_iter().map(variable).collect(),
            copies: 1,
        }
    }

    fn term(
        &self,
        tokens: &mut Tokens<'_>,
        argument: impl Fn(&mut Tokens<'_>) -> Result<Argument, Mistake>,
    ) -> Result<Written, Mistake> {
        let name = tokens.take();
        if !name.is_name() {
            return Err(name.unexpected(&format!("a term, such as {}", self.example(0))));
        }
        let mut arguments = Vec::new();
        if tokens.accept("(") {
            while tokens.has_next_item(arguments.is_empty(), ")")? {
                arguments.push(argument(tokens)?);
            }
        } else {
            while tokens.accept(if arguments.is_empty() { ":" } else { "," }) {
                arguments.push(argument(tokens)?);
            }
        }
        let kind = self.kind(name.text, arguments.len());
        let kind = kind.ok_or_else(|| name.mistake(self.no_rule(name.text, arguments.len())))?;
        Ok(Written { kind, arguments, copies: 1 })
    }

    pub(in crate::rulesets::rule_file) fn refusal(&self, text: &str, cause: &str) -> Error {
        let file = printable(&self.name);
        Error::invalid(format!("{} is not a position of {file}: {cause}", quoted(text)))
    }
}

/// The 3 of `3*heap(5)`, or else 1.
fn copies(tokens: &mut Tokens<'_>) -> Result<u64, Mistake> {
    if !tokens.peek().is_number() || tokens.ahead(1).text != "*" {
        return Ok(1);
    }
    let copies = tokens.take().number()?;
    tokens.take();
    Ok(copies.unsigned_abs())
}

fn constant(tokens: &mut Tokens<'_>) -> Result<Argument, Mistake> {
    let token = tokens.take();
    let within_limit = |items: Vec<i64>| match items.len() {
        ..=MOST_ITEMS => Ok(items),
        _ => Err(token.mistake(format!("a list may have at most {MOST_ITEMS} items"))),
    };
    if let Some(characters) = token.characters() {
        return within_limit(characters).map(Argument::Text);
    } else if token.text != "[" {
        let expected = "a number from 0 up, a list such as [3,1,4] or a string in quotes";
        return natural(token, expected).map(Argument::Number);
    }
    // A contest's input has spaces between its numbers, so commas may be left out.
    let mut items = Vec::new();
    while !tokens.accept("]") {
        items.push(natural(tokens.take(), "a number from 0 up, or \"]\"")?);
        tokens.accept(",");
    }
    within_limit(items).map(Argument::List)
}

fn natural(token: Token<'_>, expected: &str) -> Result<i64, Mistake> {
    if token.is_number() { token.number() } else { Err(token.unexpected(expected)) }
}
