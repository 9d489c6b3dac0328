//! The typed entry: relations as values.

use std::str::FromStr;

use hardnut_gadget::{Finding, Freedoms, Language, Method, NamedRelation, find};
use hardnut_input::quoted;

use super::Found;
use super::arguments::{Arguments, language_of};
use crate::{Budget, Certificate, Error, InMemory};

/// A Boolean relation, with the name by which constraints call it.
///
/// One parses from whatever the command takes without a file: `ONE`, `R=001,010,100` or a formula.
/// If that gives no name, it is `T`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Relation(NamedRelation);

impl Relation {
    /// The tuples for which `allows` is true. It is called 2^`N` times, and `N` is from 1 to 12.
    ///
    /// The name is one word of letters, digits and underscores, so that answers read back.
    pub fn from_fn<const N: usize>(
        name: &str,
        mut allows: impl FnMut([bool; N]) -> bool,
    ) -> Result<Self, Error> {
        const { assert!(1 <= N && N <= Language::MAX_ARITY, "a relation has 1 to 12 columns") };
        if !hardnut_gadget::is_name(name) {
            let name = quoted(name);
            let advice = "use up to 100 letters, digits and underscores";
            return Err(Error::invalid(format!("{name} cannot name a relation; {advice}")));
        }
        let values = |tuple: u32| std::array::from_fn(|column| tuple >> column & 1 == 1);
        let relation = hardnut_gadget::Relation::from_fn(N, |tuple| allows(values(tuple)));
        Ok(Self(NamedRelation::new(name, relation)))
    }
}

impl FromStr for Relation {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Arguments::new(&InMemory::new()).target(text).map(Self)
    }
}

/// Whether a target has a primitive positive definition from some relations: a gadget.
///
/// ```
/// use hardnut::Budget;
/// use hardnut::gadget::{Problem, Relation, Status};
///
/// let differ = Relation::from_fn("DIFFER", |[x, y]| x != y)?;
/// let found = Problem::new(differ, ["ONE".parse()?]).solve(&Budget::new())?;
/// assert_eq!(found.status, Status::Found);
/// assert_eq!(found.constraints.unwrap().iter().len(), 2);
/// # Ok::<(), hardnut::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    target: Relation,
    using: Vec<Relation>,
    freedoms: Freedoms,
    method: Method,
}

impl Problem {
    /// To build `target` from 1 to 256 relations, of which no two that differ have the same name.
    pub fn new(target: Relation, using: impl IntoIterator<Item = Relation>) -> Self {
        let using = using.into_iter().collect();
        Self { target, using, freedoms: Freedoms::default(), method: Method::Quick }
    }

    /// Also allows `EQ(x, y)`, which counts as a constraint.
    #[must_use]
    pub fn with_equality(mut self) -> Self {
        self.freedoms.equality = true;
        self
    }

    /// Allows 0 and 1 as arguments.
    #[must_use]
    pub fn with_constants(mut self) -> Self {
        self.freedoms.constants = true;
        self
    }

    /// Allows `!x` as an argument.
    #[must_use]
    pub fn with_negation(mut self) -> Self {
        self.freedoms.negation = true;
        self
    }

    /// Searches until the fewest constraints are proved, in time exponential in their number.
    #[must_use]
    pub fn smallest(self) -> Self {
        Self { method: Method::Smallest, ..self }
    }

    /// A gadget, or the reason that there is none. A limit leaves the best gadget so far.
    pub fn solve(&self, budget: &Budget) -> Result<Found, Error> {
        let (finding, language) = self.find(budget)?;
        Ok(Found::new(finding, &self.target.0, &language, Vec::new(), budget))
    }

    /// Like [`solve`](Self::solve), with the proof that the gadget is right or that there is none.
    /// A limit that leaves neither is an error. The proof does not show that a gadget is smallest.
    pub fn prove(&self, budget: &Budget) -> Result<(Found, Certificate), Error> {
        let (finding, language) = self.find(budget)?;
        if let Finding::Unknown(stop) = finding {
            return Err(stop.into());
        }
        let target = &self.target.0;
        let proof = finding.certificate(target, &language).expect("what is known has a proof");
        Ok((Found::new(finding, target, &language, Vec::new(), budget), Certificate::of(&proof)?))
    }

    fn find(&self, budget: &Budget) -> Result<(Finding, Language), Error> {
        let using = self.using.iter().map(|relation| relation.0.clone());
        let language = language_of(using.collect(), self.freedoms)?;
        Ok((find(&self.target.0, &language, self.method, budget)?, language))
    }
}
