//! Types by unification.
//!
//! A type is an *alphabet*, numbers or characters, and a *shape*, one or a list of them. Shapes
//! bind only numbers, since a character is a string too: `s[i] == "x"` and `s ++ "x"` both hold.
//! So the alphabets are unified first, and then the shapes of whatever turned out to be numbers.

use hardnut_input::quoted;

use crate::rulesets::rule_file::expression::{Clause, Expression, Form, Function};
use crate::rulesets::rule_file::operators::Binary;
use crate::rulesets::rule_file::rule::{Rule, RuleFile};
use crate::rulesets::rule_file::syntax::Mistake;
use crate::rulesets::rule_file::term::{Argument, Sort, Written};

/// The known alphabets and the known shapes. Each higher number is an unknown one.
const NUMBERS: usize = 0;
const CHARACTERS: usize = 1;
const ONE: usize = 0;
const MANY: usize = 1;

const NUMBER: Type = Type { alphabet: NUMBERS, shape: ONE };

#[derive(Clone, Copy)]
struct Type {
    alphabet: usize,
    shape: usize,
}

impl Type {
    fn with_shape(self, shape: usize) -> Self {
        Self { shape, ..self }
    }
}

/// Classes of unknowns that are equal, as a forest. A class's root is its least member, so it is
/// known if any member is.
struct Classes(Vec<usize>);

impl Classes {
    fn unknown(&mut self) -> usize {
        self.0.push(self.0.len());
        self.0.len() - 1
    }

    fn root(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    /// Makes two equal, unless they are known to differ.
    fn unify(&mut self, one: usize, other: usize) -> bool {
        let mut roots = [self.root(one), self.root(other)];
        roots.sort_unstable();
        if roots != [0, 1] {
            self.0[roots[1]] = roots[0];
        }
        roots != [0, 1]
    }
}

/// An expression of one type where another is needed.
#[derive(Clone, Copy)]
struct Need<'a> {
    rule: &'a Rule,
    expression: &'a Expression,
    found: Type,
    wanted: Type,
}

/// The types of a rule file.
pub(in crate::rulesets::rule_file) struct Inference<'a> {
    alphabets: Classes,
    shapes: Classes,
    needs: Vec<Need<'a>>,
    /// By kind.
    parameters: Vec<Vec<Type>>,
    /// By kind, rule and slot.
    variables: Vec<Vec<Vec<Type>>>,
}

impl<'a> Inference<'a> {
    /// What the rules leave open is as in `position`, and otherwise a number. A position that does
    /// not suit the rules is passed over here.
    pub fn of(file: &'a RuleFile, position: &[Written]) -> Result<Self, Mistake> {
        let mut this = Self {
            alphabets: Classes(vec![NUMBERS, CHARACTERS]),
            shapes: Classes(vec![ONE, MANY]),
            needs: Vec::new(),
            parameters: Vec::new(),
            variables: Vec::new(),
        };
        this.parameters = file.kinds.iter().map(|kind| this.unknowns(kind.arity)).collect();
        for (number, kind) in file.kinds.iter().enumerate() {
            let rules = kind.rules.iter().map(|rule| this.gather_needs(number, rule)).collect();
            this.variables.push(rules);
        }
        let given: Vec<(&Argument, Type)> = position
            .iter()
            .flat_map(|term| term.arguments.iter().zip(this.parameters[term.kind].clone()))
            .collect();

        this.meet_needs(|this, need| {
            this.alphabets.unify(need.found.alphabet, need.wanted.alphabet)
        })?;
        for (_, own) in given.iter().filter(|(given, _)| matches!(given, Argument::Text(_))) {
            this.alphabets.unify(own.alphabet, CHARACTERS);
        }
        this.meet_needs(|this, need| {
            this.is_text(need.found) || this.shapes.unify(need.found.shape, need.wanted.shape)
        })?;
        for (_, own) in given.iter().filter(|(given, _)| matches!(given, Argument::List(_))) {
            this.shapes.unify(own.shape, MANY);
        }
        Ok(this)
    }

    /// Of the arguments of a kind of term.
    pub fn parameters(&mut self, kind: usize) -> Vec<Sort> {
        self.parameters[kind].clone().into_iter().map(|own| self.sort(own)).collect()
    }

    /// Of the variables of a rule, by slot. All characters count as strings here.
    pub fn variables(&mut self, kind: usize, rule: usize) -> Vec<Sort> {
        self.variables[kind][rule].clone().into_iter().map(|own| self.sort(own)).collect()
    }

    fn is_text(&mut self, own: Type) -> bool {
        self.alphabets.root(own.alphabet) == CHARACTERS
    }

    fn sort(&mut self, own: Type) -> Sort {
        match self.shapes.root(own.shape) {
            _ if self.is_text(own) => Sort::Text,
            MANY => Sort::List,
            _ => Sort::Number,
        }
    }

    fn unknown(&mut self) -> Type {
        Type { alphabet: self.alphabets.unknown(), shape: self.shapes.unknown() }
    }

    fn unknowns(&mut self, count: usize) -> Vec<Type> {
        (0..count).map(|_| self.unknown()).collect()
    }

    fn meet_needs(&mut self, meet: impl Fn(&mut Self, Need<'_>) -> bool) -> Result<(), Mistake> {
        for need in self.needs.clone() {
            if !meet(self, need) {
                return Err(self.mismatch(need));
            }
        }
        Ok(())
    }

    fn mismatch(&mut self, need: Need<'_>) -> Mistake {
        let found = self.sort(need.found);
        let wanted = self.sort(need.wanted);
        let subject = match need.expression.form {
            Form::Variable(slot) if !need.rule.variables[slot].contains('#') => {
                quoted(&need.rule.variables[slot])
            }
            _ => "this".to_owned(),
        };
        let advice = match (found, wanted) {
            (Sort::Number, Sort::List) => "; a range is written 1..n, and a list of one item [n]",
            (Sort::List, Sort::Number) => "; lists are joined by ++, and hold no lists",
            (Sort::Text, _) => "; strings are joined by ++, and a digit in one is written \"1\"",
            _ => "",
        };
        let cause =
            format!("{subject} is {}, but {} is needed{advice}", found.noun(), wanted.noun());
        Mistake { place: need.expression.place, cause }
    }

    /// Returns the types of the rule's variables.
    fn gather_needs(&mut self, kind: usize, rule: &'a Rule) -> Vec<Type> {
        let mut variables = self.parameters[kind].clone();
        variables.extend(self.unknowns(rule.variables.len() - variables.len()));
        let mut reader = RuleReader { inference: self, rule, variables };
        reader.clauses(&rule.clauses);
        for leaf in &rule.leaves {
            reader.clauses(&leaf.clauses);
            leaf.copies.iter().for_each(|copies| reader.need(copies, NUMBER));
            for (index, argument) in leaf.arguments.iter().enumerate() {
                reader.need(argument, reader.inference.parameters[leaf.kind][index]);
            }
        }
        reader.variables
    }
}

/// Goes through one rule, and notes what each place in it needs.
struct RuleReader<'i, 'a> {
    inference: &'i mut Inference<'a>,
    rule: &'a Rule,
    variables: Vec<Type>,
}

impl<'a> RuleReader<'_, 'a> {
    fn need(&mut self, expression: &'a Expression, wanted: Type) {
        let found = self.type_of(expression);
        self.inference.needs.push(Need { rule: self.rule, expression, found, wanted });
    }

    /// Needs a list of either alphabet, and returns its type.
    fn list(&mut self, expression: &'a Expression) -> Type {
        let wanted = self.inference.unknown().with_shape(MANY);
        self.need(expression, wanted);
        wanted
    }

    /// Needs items of one alphabet, and returns the type of a list of them.
    fn items(&mut self, items: &'a [Expression]) -> Type {
        let wanted = self.inference.unknown().with_shape(ONE);
        items.iter().for_each(|item| self.need(item, wanted));
        wanted.with_shape(MANY)
    }

    fn clauses(&mut self, clauses: &'a [Clause]) {
        for clause in clauses {
            match clause {
                Clause::Each { slot, list } => {
                    self.variables[*slot] = self.list(list).with_shape(ONE)
                }
                Clause::Let { slot, value } => self.variables[*slot] = self.type_of(value),
                Clause::Set { slot, items } => {
                    items.iter().for_each(|item| self.need(item, self.variables[*slot]));
                }
                Clause::Range(_) | Clause::If(_) => {
                    clause.expressions().into_iter().for_each(|number| self.need(number, NUMBER));
                    clause.slot().into_iter().for_each(|slot| self.variables[slot] = NUMBER);
                }
            }
        }
    }

    fn type_of(&mut self, expression: &'a Expression) -> Type {
        match &expression.form {
            Form::Variable(slot) => self.variables[*slot],
            Form::Text(_) => Type { alphabet: CHARACTERS, shape: MANY },
            Form::Binary(operator, sides) if operator.is_comparison() => {
                let left = self.type_of(&sides[0]);
                self.need(&sides[1], left);
                NUMBER
            }
            Form::Number(_) | Form::Unary(..) | Form::Binary(..) => {
                expression.operands().into_iter().for_each(|operand| self.need(operand, NUMBER));
                NUMBER
            }
            Form::If(parts) => {
                self.need(&parts[0], NUMBER);
                let result = self.type_of(&parts[1]);
                self.need(&parts[2], result);
                result
            }
            Form::Call(function, operands) => self.type_of_call(*function, operands),
            Form::Comprehension(item, clauses) => {
                self.clauses(clauses);
                self.items(std::slice::from_ref(item))
            }
            Form::Constant(_) => unreachable!("constants come from lowering"),
        }
    }

    fn type_of_call(&mut self, function: Function, operands: &'a [Expression]) -> Type {
        match function {
            Function::List => return self.items(operands),
            Function::Divisors => {
                self.need(&operands[0], NUMBER);
                return NUMBER.with_shape(MANY);
            }
            Function::Fold(Binary::Add | Binary::Xor | Binary::Gcd) => {
                self.need(&operands[0], NUMBER.with_shape(MANY));
                return NUMBER;
            }
            _ => {}
        }
        let list = self.list(&operands[0]);
        let item = list.with_shape(ONE);
        let (others, result): (&[Type], Type) = match function {
            Function::Item => (&[NUMBER], item),
            Function::Slice => (&[NUMBER, NUMBER], list),
            Function::Join => (&[list], list),
            Function::Set => (&[NUMBER, item], list),
            Function::Count => (&[item], NUMBER),
            Function::Len => (&[], NUMBER),
            Function::Fold(_) => (&[], item),
            _ => (&[], list),
        };
        operands[1..].iter().zip(others).for_each(|(operand, &wanted)| self.need(operand, wanted));
        result
    }
}
