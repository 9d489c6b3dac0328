//! From the text of a rule file to its rules, with errors at a line and a column.

mod doubts;
mod expressions;
mod functions;
mod positions;
mod rules;
mod scope;
mod tokens;

use hardnut_input::{Source, printable};
use rustc_hash::FxHashMap;

pub(super) use tokens::Mistake;

use super::expression::Place;
use super::rule::{Kind, RuleFile};
use crate::Error;
use tokens::Tokens;

const MOST_BYTES: u64 = 1 << 20;
const VERSION: &str = "1";

impl RuleFile {
    /// Reads a rule file of up to a megabyte.
    pub fn read(source: Source) -> Result<Self, Error> {
        let name = source.name().to_owned();
        let text = source.into_string(None, MOST_BYTES)?;
        Self::parse(&name, &text).map_err(|mistake| mistake.in_file(&name))
    }

    fn parse(name: &str, text: &str) -> Result<Self, Mistake> {
        let tokens = &mut Tokens::new(text)?;
        let note = |(Place { line, column }, remark)| {
            format!("{}, line {line}, column {column}: {remark}.", printable(name))
        };
        let notes = doubts::doubts(tokens).map(note).collect();
        let mut file = Self { name: name.to_owned(), kinds: Vec::new(), notes };
        let mut numbers = FxHashMap::default();
        let mut unlinked = Vec::new();
        for parsed in all_rules(tokens)? {
            let name = parsed.name.text;
            let arity = parsed.arity;
            let kind = *numbers.entry((name, arity)).or_insert_with(|| {
                file.kinds.push(Kind { name: name.to_owned(), arity, rules: Vec::new() });
                file.kinds.len() - 1
            });
            unlinked.push((kind, file.kinds[kind].rules.len(), parsed.leaf_names));
            file.kinds[kind].rules.push(parsed.rule);
        }
        for (kind, rule, names) in unlinked {
            for (leaf, name) in names.into_iter().enumerate() {
                let arity = file.kinds[kind].rules[rule].leaves[leaf].arguments.len();
                let number = numbers.get(&(name.text, arity));
                let number = number.ok_or_else(|| name.mistake(file.no_rule(name.text, arity)))?;
                file.kinds[kind].rules[rule].leaves[leaf].kind = *number;
            }
        }
        Ok(file)
    }
}

impl Mistake {
    pub fn in_file(self, name: &str) -> Error {
        let error = hardnut_input::Error::invalid(name, self.cause);
        error.at_line(self.place.line.into()).at_column(self.place.column.into()).into()
    }
}

/// At least one rule, after an optional line such as `version 1`.
fn all_rules<'a>(tokens: &mut Tokens<'a>) -> Result<Vec<rules::Parsed<'a>>, Mistake> {
    while tokens.accept("\n") {}
    if tokens.ahead(1).is_number() && tokens.accept("version") {
        let version = tokens.take();
        if version.text != VERSION {
            return Err(version.unexpected(&format!("version {VERSION}, which this hardnut reads")));
        }
    }
    let mut all = Vec::new();
    loop {
        while tokens.accept("\n") {}
        match (tokens.peek().text, all.is_empty()) {
            ("", true) => {
                let cause = "the file has no rule; write one such as pile(n) -> pile(n - 1)";
                return Err(tokens.peek().mistake(cause));
            }
            ("", false) => return Ok(all),
            _ => all.push(rules::rule(tokens)?),
        }
    }
}
