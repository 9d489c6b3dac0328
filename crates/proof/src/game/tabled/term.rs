//! Positions of a rule file.

use serde::{Deserialize, Serialize};

use crate::game::{Options, Piece, Ruleset};
use crate::rules::{Argument, Call, Flaw, Rule, Value};
use crate::{Rejection, Watch};

/// In a piece, a list is this plus its length, and then its items. No argument is so large.
const LIST: u64 = 1 << 63;

/// A sum of terms, and the rules by which they move.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Term {
    /// The rule file, parsed.
    pub rules: Vec<Rule>,
    /// The position.
    pub terms: Vec<Call<Argument>>,
}

impl Term {
    pub(crate) fn suits_version_one(&self) -> bool {
        let mut arguments = self.terms.iter().flat_map(|term| &term.arguments);
        arguments.all(|it| matches!(it, Argument::Number(_)))
            && self.rules.iter().all(Rule::suits_version_one)
    }

    /// The number of the first rule for `term`, and then its arguments.
    fn piece(&self, term: &Call<Value>, watch: &mut Watch<'_>) -> Result<Piece, Rejection> {
        watch.spend(self.rules.len() as u64)?;
        let arity = term.arguments.len();
        let rule = self.rules.iter().position(|rule| rule.is_for(&term.name, arity));
        let mut piece = vec![rule.ok_or_else(|| Flaw::NoRule(term.name.clone()))? as u64];
        for argument in &term.arguments {
            let numbers = match argument {
                Value::Number(number) => std::slice::from_ref(number),
                Value::List(items) => {
                    piece.push(LIST + items.len() as u64);
                    items
                }
            };
            for &number in numbers {
                piece.push(number.try_into().map_err(|_| Flaw::NegativeArgument)?);
            }
        }
        Ok(piece)
    }

    fn pieces(
        &self,
        terms: &[Call<Value>],
        watch: &mut Watch<'_>,
    ) -> Result<Vec<Piece>, Rejection> {
        terms.iter().map(|term| self.piece(term, watch)).collect()
    }
}

impl Ruleset for Term {
    fn describe(&self) -> String {
        let written = |argument: &Argument| match argument {
            Argument::Number(number) => number.to_string(),
            Argument::List(items) => format!("{items:?}").replace(' ', ""),
            Argument::Text(text) => format!("{text:?}"),
        };
        let spell = |term: &Call<Argument>| {
            let arguments: Vec<String> = term.arguments.iter().map(written).collect();
            format!("{}({})", term.name, arguments.join(","))
        };
        let terms: Vec<String> = self.terms.iter().map(spell).collect();
        let terms = if terms.is_empty() { "end".to_owned() } else { terms.join(" + ") };
        format!("{terms} under the rules that the certificate lists")
    }

    fn start(&self, watch: &mut Watch<'_>) -> Result<Vec<Piece>, Rejection> {
        let with_values = |Call { name, arguments }: &Call<Argument>| Call {
            name: name.clone(),
            arguments: arguments.iter().map(Argument::value).collect(),
        };
        self.pieces(&self.terms.iter().map(with_values).collect::<Vec<_>>(), watch)
    }

    fn options(&self, piece: &[u64], out: &mut Options<'_, '_>) -> Result<(), Rejection> {
        let name = &self.rules[piece[0] as usize].term.name;
        let arguments = arguments_of(piece);
        out.watch().spend(self.rules.len() as u64)?;
        for rule in self.rules.iter().filter(|rule| rule.is_for(name, arguments.len())) {
            let mut moves = rule.moves(&arguments);
            while let Some(terms) = moves.next(out.watch())? {
                let pieces = self.pieces(&terms, out.watch())?;
                out.add(pieces)?;
            }
        }
        Ok(())
    }
}

fn arguments_of(piece: &[u64]) -> Vec<Value> {
    let mut arguments = Vec::new();
    let mut numbers = piece[1..].iter().copied();
    while let Some(number) = numbers.next() {
        arguments.push(match number.checked_sub(LIST) {
            Some(length) => {
                Value::List(numbers.by_ref().take(length as usize).map(|it| it as i64).collect())
            }
            None => Value::Number(number as i64),
        });
    }
    arguments
}
