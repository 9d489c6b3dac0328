//! Clauses, and the variables that they bring into scope.

use hardnut_input::quoted;

use super::tokens::{Mistake, Token, Tokens};
use crate::rulesets::rule_file::expression::{Clause, Expression, Form, Range};
use crate::rulesets::rule_file::operators::Binary;

/// Of one rule, with those within its lists. Each `for` is a level of recursion when it runs.
const MOST_CLAUSES: usize = 200;

/// Of lists that are built within each other. Each adds six levels to the JSON of a certificate, of
/// which a reader follows 128.
const MOST_NESTED_LISTS: usize = 16;

/// Reads one rule.
pub(super) struct Parser<'t, 'a> {
    pub tokens: &'t mut Tokens<'a>,
    /// The name of each slot. A list's own variables keep theirs after it has ended.
    pub variables: Vec<String>,
    /// The slots that may be named here.
    visible: Vec<usize>,
    pub nesting: usize,
    nested_lists: usize,
    clause_count: usize,
}

impl<'t, 'a> Parser<'t, 'a> {
    pub fn new(tokens: &'t mut Tokens<'a>) -> Self {
        let variables = Vec::new();
        let visible = Vec::new();
        Self { tokens, variables, visible, nesting: 0, nested_lists: 0, clause_count: 0 }
    }

    /// Gives a name the next slot.
    pub fn declare(&mut self, name: String) -> usize {
        self.visible.push(self.variables.len());
        self.variables.push(name);
        self.variables.len() - 1
    }

    pub fn slot(&self, name: &str) -> Option<usize> {
        self.visible.iter().copied().find(|&slot| self.variables[slot] == name)
    }

    pub fn variable(&self, name: Token<'_>) -> Result<Expression, Mistake> {
        if let Some(slot) = self.slot(name.text) {
            return Ok(Expression { form: Form::Variable(slot), place: name.place });
        }
        let names = self.visible.iter().map(|&slot| self.variables[slot].as_str());
        let named: Vec<_> = names.filter(|name| !name.starts_with('_')).collect();
        let known = match named.join(", ") {
            none if none.is_empty() => none,
            known => format!("here there are {known}, and "),
        };
        let shown = quoted(name.text);
        Err(name.mistake(format!("there is no variable {shown}; {known}a for or a let adds one")))
    }

    /// Expressions with commas between them, up to and including `close`.
    pub fn expressions(&mut self, close: &str) -> Result<Vec<Expression>, Mistake> {
        let mut items = Vec::new();
        while self.tokens.has_next_item(items.is_empty(), close)? {
            items.push(self.expression()?);
        }
        Ok(items)
    }

    /// Whether a clause begins so many tokens ahead, where an expression or a term could also end.
    pub fn clause_begins(&self, distance: usize) -> bool {
        match self.tokens.ahead(distance).text {
            "for" | "if" => true,
            "let" => self.tokens.ahead(distance + 1).is_name(),
            _ => false,
        }
    }

    /// Adds the clauses that stand next to `clauses`.
    pub fn clauses(&mut self, clauses: &mut Vec<Clause>) -> Result<(), Mistake> {
        while self.clause_begins(0) {
            let keyword = self.tokens.take();
            let before = clauses.len();
            match keyword.text {
                "if" => add_condition(self.expression()?, clauses),
                _ => clauses.push(self.binding(keyword)?),
            }
            self.clause_count += clauses.len() - before;
            if self.clause_count > MOST_CLAUSES {
                let cause =
                    format!("a rule may have at most {MOST_CLAUSES} choices and conditions");
                return Err(keyword.mistake(cause));
            }
        }
        Ok(())
    }

    /// If the bracket that has just opened holds `ITEM for …`, reads that and the `close`.
    ///
    /// The clauses come last, but they define variables that the item uses.
    pub fn with_own_clauses<T>(
        &mut self,
        close: &str,
        item: impl FnOnce(&mut Self) -> Result<T, Mistake>,
    ) -> Result<Option<(T, Vec<Clause>)>, Mistake> {
        let Ok(distance) = self.tokens.find(|at| self.tokens.ahead(at).text == "for") else {
            return Ok(None);
        };
        self.nested_lists += 1;
        if self.nested_lists > MOST_NESTED_LISTS {
            let cause = format!("lists may be built at most {MOST_NESTED_LISTS} within each other");
            return Err(self.tokens.peek().mistake(cause));
        }
        let outer_variables = self.visible.len();
        let start = self.tokens.position;
        self.tokens.position += distance;
        let mut clauses = Vec::new();
        self.clauses(&mut clauses)?;
        self.tokens.expect(close)?;
        let end = std::mem::replace(&mut self.tokens.position, start);
        let item = item(self)?;
        self.tokens.expect("for")?;
        self.tokens.position = end;
        self.visible.truncate(outer_variables);
        self.nested_lists -= 1;
        Ok(Some((item, clauses)))
    }

    /// What follows `for` or `let`.
    fn binding(&mut self, keyword: Token<'_>) -> Result<Clause, Mistake> {
        let name = self.tokens.name("a new variable")?;
        if self.slot(name.text).is_some() {
            return Err(name.mistake(format!("{} is in use; choose a new name", quoted(name.text))));
        }
        let name = name.text.to_owned();
        if keyword.text == "let" {
            self.tokens.expect("=")?;
            let value = self.expression()?;
            return Ok(Clause::Let { slot: self.declare(name), value });
        }
        self.tokens.expect("in")?;
        if self.is_set() {
            self.tokens.take();
            let items = self.expressions("}")?;
            return Ok(Clause::Set { slot: self.declare(name), items });
        }
        let first = self.expression()?;
        if !self.tokens.accept("..") {
            return Ok(Clause::Each { slot: self.declare(name), list: first });
        }
        let last = self.expression()?;
        let step = self.tokens.accept("step").then(|| self.expression()).transpose()?;
        let slot = self.declare(name);
        Ok(Clause::Range(Box::new(Range { slot, first, last, step, dividend: None })))
    }

    /// Whether braces with a few items stand next. Unlike those of a list, they may be lists.
    fn is_set(&mut self) -> bool {
        let start = self.tokens.position;
        let is_set = self.tokens.accept("{")
            && self.tokens.find(|at| self.tokens.ahead(at).text == "for").is_err();
        self.tokens.position = start;
        is_set
    }
}

/// `a and b` becomes two conditions, so that each may narrow a range by itself.
fn add_condition(condition: Expression, clauses: &mut Vec<Clause>) {
    match condition.form {
        Form::Binary(Binary::And, both) => {
            (*both).into_iter().for_each(|condition| add_condition(condition, clauses));
        }
        _ => clauses.push(Clause::If(condition)),
    }
}
