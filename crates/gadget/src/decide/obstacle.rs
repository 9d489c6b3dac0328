use hardnut_budget::{Meter, Stop};

use super::{Breach, Operation, Polymorphisms, separating_constraint};
use crate::model::{Language, Relation, Tuple, bits};

/// Why no network simulates a target.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// An operation preserves every allowed constraint, and not the target. None of fewer
    /// arguments does so.
    Polymorphism(Breach),
    /// The target ties two columns together, which the language cannot do.
    ///
    /// Two solutions of any network can be mixed into a third: a variable that is 0 in the first
    /// and 1 in the second takes any value, and the others take theirs from `mixture`.
    Equality {
        /// Two columns that are equal in every tuple of the target, without being constant.
        columns: [usize; 2],
        /// The values for variables that are (0, 0), (1, 0) and (1, 1) in the two solutions.
        mixture: [bool; 3],
    },
}

/// What keeps the language from simulating `target`, if anything does.
pub(crate) fn obstacle(
    target: &Relation,
    language: &Language,
    polymorphisms: &Polymorphisms,
    meter: &mut Meter,
) -> Result<Option<Obstacle>, Stop> {
    let breach = if target.is_empty() {
        constant_solution(target, language)
    } else {
        polymorphisms.first_breach(target, meter)?.or_else(|| too_wide(target, polymorphisms))
    };
    if let Some(breach) = breach {
        return Ok(Some(Obstacle::Polymorphism(breach)));
    }
    let Some(columns) = target.twin_columns() else { return Ok(None) };
    Ok(mixture(language, meter)?.map(|mixture| Obstacle::Equality { columns, mixture }))
}

/// A value that satisfies every network when all variables take it.
fn constant_solution(target: &Relation, language: &Language) -> Option<Breach> {
    let freedoms = language.freedoms();
    let satisfies = |value: bool, relation: &Relation| {
        if freedoms.constants || freedoms.negation {
            relation.is_full()
        } else {
            relation.contains(if value { relation.all_ones() } else { 0 })
        }
    };
    let solves_all = |&value: &bool| language.indexed().all(|(_, each)| satisfies(value, each));
    let operation = Operation::Nullary([false, true].into_iter().find(solves_all)?);
    Some(Breach { operation, rows: Vec::new(), image: operation.image(&[], target.arity()) })
}

/// On the infinite chains, a language cannot say a clause wider than its own widest.
///
/// For each literal of a prime clause, some tuple satisfies that literal alone. A threshold
/// outvotes each of these tuples in its one column.
fn too_wide(target: &Relation, polymorphisms: &Polymorphisms) -> Option<Breach> {
    let arity = polymorphisms.widest_clause.max(3) + 1;
    let ones = [(Operation::OrAnd, 2), (Operation::AndOr, arity - 1)]
        .into_iter()
        .find_map(|(chain, ones)| polymorphisms.contains(chain).then_some(ones))?;
    let clause = target.prime_clauses().into_iter().find(|clause| clause.width() >= arity)?;
    let lone_satisfier = |column: usize| {
        target.tuples().find(|tuple| tuple & clause.columns == clause.forbidden ^ 1 << column)
    };
    let rows: Vec<_> =
        bits::positions(clause.columns).take(arity).filter_map(lone_satisfier).collect();
    let operation = Operation::Threshold { ones, arity };
    Some(Breach { operation, image: operation.image(&rows, target.arity()), rows })
}

/// A way to mix two solutions that parts equal variables, unless the language can say x = y.
fn mixture(language: &Language, meter: &mut Meter) -> Result<Option<[bool; 3]>, Stop> {
    // Bit 0 is the first solution, bit 1 the second and bit 2 the mixture.
    const RISING: [Tuple; 2] = [0b010, 0b110];
    for code in [0b100, 0b110, 0b000, 0b010, 0b101, 0b111, 0b001, 0b011] {
        let mixture = [0, 1, 2].map(|at| code >> at & 1 == 1);
        let settled = [0b00, 0b01, 0b11].into_iter().zip(mixture);
        let values: Vec<_> =
            settled.map(|(pair, mixed)| pair | Tuple::from(mixed) << 2).chain(RISING).collect();
        if separating_constraint(language, &values, 2, meter)?.is_none() {
            return Ok(Some(mixture));
        }
    }
    Ok(None)
}
