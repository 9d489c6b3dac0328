//! The terms of a rule file as a position that can be solved, summed and played.

use std::cell::RefCell;
use std::rc::Rc;

use hardnut_budget::Budget;
use hardnut_input::{printable, quoted, shortened};
use hardnut_proof::game::Position;

use super::loaded::{Loaded, TermMove, Wanted};
use super::moves::Searched;
use super::octal::Octal;
use super::program::Program;
use super::rule::RuleFile;
use super::term::{Copies, Written};
use crate::Error;
use crate::part::{
    Explanation, FamilyHeaps, HeapFilter, Part, PartMove, Picture, Piece, Statement, Visit, Walk,
    Words, typed, visit_while,
};
use crate::search::Outcome;

/// A certificate lists the user's own rules if the heaps have at most about this many moves in all,
/// which the checker goes through in seconds. Beyond that it names the octal game that they are.
const MOST_MOVES_CHECKED: u64 = 1 << 22;

/// A rule file, and what it has been compiled to. Only one that leaves types open has several.
struct Opened {
    file: RuleFile,
    games: RefCell<Vec<Rc<Loaded>>>,
}

/// The position that `words` spell, whose first is the name of a rule file.
pub(crate) fn read(words: &Words<'_>) -> Result<Rc<dyn Part>, Error> {
    let opened = words.shelf.get(words.name, || {
        Ok(Opened {
            file: RuleFile::read(words.files.open(words.name)?)?,
            games: RefCell::default(),
        })
    })?;
    let Opened { file, games } = &*opened;
    if words.arguments.is_empty() {
        let name = printable(words.name);
        let example = file.example(0);
        return Err(Error::invalid(format!("{name} needs a position, as in: {name} {example}")));
    }
    // A shell cuts `pair(3, 5)` in two.
    let text = words.arguments.join(" ");
    let position = file.position(&text)?;
    let mut games = games.borrow_mut();
    let game = match games.iter().find(|game| game.program().misfit(&position).is_none()) {
        Some(game) => game.clone(),
        None => {
            let program = Program::new(file, &position)?;
            if let Some(cause) = program.misfit(&position) {
                return Err(file.refusal(&text, &cause));
            }
            games.push_mut(Rc::new(Loaded::new(words.name, program, words.budget))).clone()
        }
    };
    Ok(Rc::new(Terms { game, terms: position.iter().map(Written::packed).collect() }))
}

struct Terms {
    game: Rc<Loaded>,
    terms: Vec<Copies>,
}

impl Terms {
    fn spelled(&self, terms: &[Copies]) -> Vec<String> {
        let spell = |term| self.game.program().spell(term);
        if terms.is_empty() { vec!["end".to_owned()] } else { terms.iter().map(spell).collect() }
    }

    /// Visits each different move of one term that is `wanted`.
    fn moves_of(
        &self,
        index: usize,
        wanted: Wanted<'_>,
        budget: &Budget,
        visit: Visit<'_, PartMove>,
    ) -> Walk {
        let term = &self.terms[index].term;
        self.game.moves(term, wanted, budget, &mut |option| visit(self.replace(index, option)))
    }

    fn replace(&self, index: usize, TermMove { leaves, choices }: TermMove) -> PartMove {
        let text = match (&self.terms[..], self.spelled(&leaves).join(" + ")) {
            ([Copies { count: 1, .. }], leaves) => format!("move to {leaves}"),
            (_, leaves) => format!("move term {} to {leaves}", index + 1),
        };
        let mut terms = self.terms.clone();
        terms[index].count -= 1;
        let kept = usize::from(terms[index].count > 0);
        terms.splice(index + kept..index + 1, leaves);
        let to = Rc::new(Self { game: self.game.clone(), terms });
        PartMove { choices, ..PartMove::new(text, Vec::new(), to) }
    }

    /// The move that is chosen by its variables, as in `i = 2, k = 3`.
    fn read_choice(&self, text: &str, budget: &Budget) -> Result<PartMove, Error> {
        let mut meant = Vec::new();
        visit_while(
            |visit| self.moves(budget, visit),
            |option| {
                if option.choices.iter().any(|choice| choice.is_meant_by(text)) {
                    meant.push(option);
                }
                Ok(meant.len() < 2)
            },
        )?;
        let text = quoted(text);
        match &meant[..] {
            [] => Err(Error::invalid(format!("no rule gives a move here with {text}"))),
            [_] => Ok(meant.remove(0)),
            [one, other, ..] => {
                let [one, other] = [one, other].map(|option| quoted(&option.text));
                Err(Error::invalid(format!("{text} could mean {one} or {other}")))
            }
        }
    }

    /// The position as heaps of an octal game, if the checker could not go through their moves.
    fn statement_of_heaps(&self, budget: &Budget) -> Result<Option<Statement>, Error> {
        let terms = Searched::one_by_one(self.terms.iter().cloned())?;
        let Some(largest) = terms.iter().max() else { return Ok(None) };
        let state = |octal: &mut Octal, heap: u64| {
            let moves: u64 =
                octal.runs(heap)?.iter().fold(0, |sum, run| run.count().saturating_add(sum));
            if heap.saturating_mul(moves) <= MOST_MOVES_CHECKED
                || terms.iter().any(|it| it.kind != largest.kind)
            {
                return Ok(None);
            }
            let heaps: Vec<u64> = terms.iter().map(|term| term.words[0] as u64).collect();
            octal.sequence().statement(&heaps, budget).map(Some)
        };
        Ok(self.game.as_heap(largest, state)?.flatten())
    }

    fn theory(&self) -> Result<String, Error> {
        let rule = "A term's value is the least number that none of its options has.";
        let Some(largest) = self.terms.iter().map(|copies| &copies.term).max() else {
            return Ok(rule.to_owned());
        };
        let signature = self.game.program().file.signature(largest.kind);
        let recognised = self.game.as_heap(largest, |octal, _| {
            let sequence = octal.sequence();
            Ok(format!(
                "The rules for {signature} are those of {}. {}",
                shortened(&sequence.game().to_string()),
                sequence.theory()
            ))
        })?;
        Ok(recognised.unwrap_or_else(|| rule.to_owned()))
    }
}

impl Part for Terms {
    fn arguments(&self) -> Vec<String> {
        [vec![self.game.name.clone()], self.spelled(&self.terms)].concat()
    }

    fn moves(&self, budget: &Budget, visit: Visit<'_, PartMove>) -> Walk {
        (0..self.terms.len()).try_for_each(|index| self.moves_of(index, Wanted::All, budget, visit))
    }

    fn pieces(&self) -> Result<Vec<Piece>, Error> {
        let terms = Searched::one_by_one(self.terms.iter().cloned())?;
        terms.into_iter().map(|term| Piece::new(&self.game.searched, term)).collect()
    }

    fn value(&self, _: &Budget) -> Result<u64, Error> {
        let value = self.game.sum(&self.terms)?;
        value.ok_or_else(|| Error::invalid("a position with a cycle has no Grundy value"))
    }

    fn picture(&self) -> Picture {
        Picture::Words { text: self.spelled(&self.terms).join(" + ") }
    }

    fn statement(&self, budget: &Budget) -> Result<Statement, Error> {
        if let Some(statement) = self.statement_of_heaps(budget)? {
            return Ok(statement);
        }
        let terms = Searched::one_by_one(self.terms.iter().cloned())?;
        Ok(Statement::searched(Position::Term(self.game.program().stated(&terms))))
    }

    fn moves_to(&self, value: u64, budget: &Budget, visit: Visit<'_, PartMove>) -> Walk {
        let change = value ^ self.value(budget)?;
        for (index, Copies { term, .. }) in self.terms.iter().enumerate() {
            let wanted =
                self.game.value(term)?.map_or(Wanted::All, |own| Wanted::Value(own ^ change));
            self.moves_of(index, wanted, budget, visit)?;
        }
        Ok(())
    }

    /// What a move leaves is enough, as in `pair(1,2)` or `end`, and so are its variables.
    fn read_move(&self, text: &str, budget: &Budget) -> Result<PartMove, Error> {
        let before_any_term = text.split('(').next().unwrap_or_default();
        if before_any_term.contains('=') || before_any_term.starts_with("line ") {
            return self.read_choice(text, budget);
        }
        let read =
            |text: &str| typed::match_numbers(text, |visit| self.moves(budget, visit), budget);
        read(&format!("move to {text}")).or_else(|_| read(text))
    }

    fn explain(&self, _: &Budget) -> Result<Explanation, Error> {
        let mut summands = Vec::new();
        for (label, term) in self.spelled(&self.terms).into_iter().zip(self.terms.chunks(1)) {
            summands.extend(self.game.sum(term)?.map(|value| (label, value)));
        }
        Ok(Explanation::of_summands(self.theory()?, summands))
    }

    fn is_cyclic(&self, _: &Budget) -> Result<bool, Error> {
        Ok(self.game.sum(&self.terms)?.is_none())
    }

    fn shared_outcome(&self, _: &Budget) -> Result<Option<Outcome>, Error> {
        self.game.outcome(&Searched::one_by_one(self.terms.iter().cloned())?).map(Some)
    }

    fn family_heaps(&self) -> Result<Option<FamilyHeaps>, Error> {
        let terms = self.terms.iter().map(|copies| &copies.term);
        let Some(largest) = terms.clone().max() else { return Ok(None) };
        if terms.clone().any(|term| term.kind != largest.kind) {
            return Ok(None);
        }
        let Some(game) = self.game.heap_game(largest)? else { return Ok(None) };
        let terms = Searched::one_by_one(self.terms.iter().cloned())?;
        let sizes = terms.iter().map(|term| term.words[0] as u64).collect();
        Ok(Some(FamilyHeaps { family: Rc::new(game), sizes }))
    }

    fn heap_moves(
        &self,
        filter: &HeapFilter<'_>,
        budget: &Budget,
        visit: Visit<'_, PartMove>,
    ) -> Walk {
        let wanted = Wanted::Heaps(filter);
        (0..self.terms.len()).try_for_each(|index| self.moves_of(index, wanted, budget, visit))
    }

    fn has_users_rules(&self) -> bool {
        true
    }

    fn notes(&self) -> Vec<String> {
        self.game.program().file.notes.clone()
    }
}
