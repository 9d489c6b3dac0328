use super::{Clause, Constraint, Diagram, Relation, bits};
use crate::Error;

/// A relation with the names that its user gave it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NamedRelation {
    /// What constraints call it.
    pub name: String,
    /// A name for each column.
    pub columns: Vec<String>,
    /// Its tuples.
    pub relation: Relation,
}

impl NamedRelation {
    /// With columns called `x1`, `x2` and so on.
    pub fn new(name: impl Into<String>, relation: Relation) -> Self {
        let columns = (1..=relation.arity()).map(|column| format!("x{column}")).collect();
        Self { name: name.into(), columns, relation }
    }

    /// Refuses a relation that only `encode` could take.
    pub(crate) fn check_arity(&self) -> Result<(), Error> {
        match self.relation.arity() {
            0..=Language::MAX_ARITY => Ok(()),
            arity => Err(Error::TooWide { name: self.name.clone(), arity }),
        }
    }
}

/// What a network may use besides its relations. By default, nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Freedoms {
    /// The relation `EQ` is allowed, and counts as a constraint like any other.
    pub equality: bool,
    /// An argument may be 0 or 1.
    pub constants: bool,
    /// An argument may be a negated variable.
    pub negation: bool,
}

impl Freedoms {
    /// In the order of the fields.
    pub fn new(equality: bool, constants: bool, negation: bool) -> Self {
        Self { equality, constants, negation }
    }

    /// The names of those that are granted.
    pub fn granted(self) -> Vec<&'static str> {
        [("equality", self.equality), ("constants", self.constants), ("negation", self.negation)]
            .into_iter()
            .filter_map(|(name, granted)| granted.then_some(name))
            .collect()
    }
}

/// The relations from which networks may be built.
#[derive(Clone, Debug)]
pub struct Language {
    relations: Vec<NamedRelation>,
    primes: Vec<Vec<Clause>>,
    diagrams: Vec<Diagram>,
    freedoms: Freedoms,
}

impl Language {
    /// The most columns that an allowed relation or a target can have.
    pub const MAX_ARITY: usize = 12;
    /// The most relations that can be allowed.
    pub const MAX_RELATIONS: usize = 256;

    /// Two relations may share a name only if they are equal. Equality, if free, is added.
    pub fn new(
        allowed: impl IntoIterator<Item = NamedRelation>,
        freedoms: Freedoms,
    ) -> Result<Self, Error> {
        let mut relations: Vec<NamedRelation> = Vec::new();
        for named in allowed {
            named.check_arity()?;
            match relations.iter().find(|earlier| earlier.name == named.name) {
                Some(earlier) if earlier.relation == named.relation => {}
                Some(_) => return Err(Error::NameTaken(named.name)),
                None if relations.len() == Self::MAX_RELATIONS => return Err(Error::TooMany),
                None => relations.push(named),
            }
        }
        if freedoms.equality {
            let mut equality = NamedRelation::new("EQ", Relation::equality());
            while let Some(holder) = relations.iter().find(|named| named.name == equality.name)
                && holder.relation != equality.relation
            {
                equality.name.push('_');
            }
            if relations.iter().all(|named| named.name != equality.name) {
                relations.push(equality);
            }
        }
        let primes = relations.iter().map(|named| named.relation.prime_clauses()).collect();
        let diagrams = relations.iter().map(|named| Diagram::new(&named.relation)).collect();
        Ok(Self { relations, primes, diagrams, freedoms })
    }

    /// The allowed relations, which a [`Constraint`] refers to by position.
    pub fn relations(&self) -> &[NamedRelation] {
        &self.relations
    }

    /// What else is allowed.
    pub fn freedoms(&self) -> Freedoms {
        self.freedoms
    }

    /// Each relation with its position.
    pub(crate) fn indexed(&self) -> impl Iterator<Item = (usize, &Relation)> + Clone {
        self.relations.iter().map(|named| &named.relation).enumerate()
    }

    pub(crate) fn primes(&self, relation: usize) -> &[Clause] {
        &self.primes[relation]
    }

    pub(crate) fn diagram(&self, relation: usize) -> &Diagram {
        &self.diagrams[relation]
    }

    /// The widest prime clause of any relation, with that relation's position.
    pub(crate) fn widest_prime(&self) -> Option<(usize, Clause)> {
        let widest = |(relation, primes): (usize, &Vec<Clause>)| {
            Some((relation, *primes.iter().max_by_key(|clause| clause.width())?))
        };
        self.primes.iter().enumerate().filter_map(widest).max_by_key(|(_, clause)| clause.width())
    }

    /// One word of the table of a constraint whose variables are the table's columns.
    pub(crate) fn satisfying(&self, constraint: &Constraint, word: usize) -> u64 {
        let satisfies = |clause: &Clause| {
            clause.literals().fold(0, |tuples, literal| {
                let argument = constraint.arguments[literal.variable as usize];
                let ones = argument.evaluate(|variable| bits::ones(variable as usize, word));
                tuples | if literal.positive { ones } else { !ones }
            })
        };
        self.primes[constraint.relation].iter().map(satisfies).fold(!0, |all, tuples| all & tuples)
    }
}
