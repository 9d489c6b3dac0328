//! Positions of a rule file.

use serde::{Deserialize, Serialize};

use crate::game::{Options, Piece, Ruleset};
use crate::rules::{Call, Flaw, Rule};
use crate::{Rejection, Watch};

/// A sum of terms, and the rules by which they move.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Term {
    /// The rule file, parsed.
    pub rules: Vec<Rule>,
    /// The position.
    pub terms: Vec<Call<i64>>,
}

impl Term {
    /// The number of the first rule for `term`, and then its arguments.
    fn piece(&self, term: &Call<i64>, watch: &mut Watch<'_>) -> Result<Piece, Rejection> {
        watch.spend(self.rules.len() as u64)?;
        let arity = term.arguments.len();
        let rule = self.rules.iter().position(|rule| rule.is_for(&term.name, arity));
        let mut piece = vec![rule.ok_or_else(|| Flaw::NoRule(term.name.clone()))? as u64];
        for &argument in &term.arguments {
            piece.push(argument.try_into().map_err(|_| Flaw::NegativeArgument)?);
        }
        Ok(piece)
    }

    fn pieces(&self, terms: &[Call<i64>], watch: &mut Watch<'_>) -> Result<Vec<Piece>, Rejection> {
        terms.iter().map(|term| self.piece(term, watch)).collect()
    }
}

impl Ruleset for Term {
    fn describe(&self) -> String {
        let spell = |term: &Call<i64>| {
            let arguments: Vec<String> = term.arguments.iter().map(i64::to_string).collect();
            format!("{}({})", term.name, arguments.join(","))
        };
        let terms: Vec<String> = self.terms.iter().map(spell).collect();
        let terms = if terms.is_empty() { "end".to_owned() } else { terms.join(" + ") };
        format!("{terms} under the rules that the certificate lists")
    }

    fn start(&self, watch: &mut Watch<'_>) -> Result<Vec<Piece>, Rejection> {
        self.pieces(&self.terms, watch)
    }

    fn options(&self, piece: &[u64], out: &mut Options<'_, '_>) -> Result<(), Rejection> {
        let name = &self.rules[piece[0] as usize].term.name;
        let arguments: Vec<i64> = piece[1..].iter().map(|&argument| argument as i64).collect();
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
