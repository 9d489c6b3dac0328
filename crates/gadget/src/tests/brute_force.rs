//! The definitions, followed to the letter.

use std::collections::{HashMap, HashSet};

use super::*;

fn holds(constraint: &Constraint, language: &Language, assignment: u32) -> bool {
    let value = |argument: &Argument| match *argument {
        Argument::Variable(variable) => assignment >> variable & 1,
        Argument::Negated(variable) => !assignment >> variable & 1,
        Argument::Constant(value) => value.into(),
    };
    let tuple = constraint.arguments.iter().enumerate().map(|(at, it)| value(it) << at).sum();
    language.relations()[constraint.relation].relation.contains(tuple)
}

fn projection(solutions: impl IntoIterator<Item = u32>, inputs: usize) -> Relation {
    let mut is_accepted = vec![false; 1 << inputs];
    solutions.into_iter().for_each(|it| is_accepted[it as usize % (1 << inputs)] = true);
    Relation::from_fn(inputs, |tuple| is_accepted[tuple as usize])
}

pub fn simulated(network: &Network, language: &Language) -> Relation {
    let solves = |&values: &u32| network.constraints.iter().all(|it| holds(it, language, values));
    projection((0..1 << network.variables).filter(solves), network.inputs())
}

/// Every constraint on `variables` variables and, if `may_add`, new ones in order; each with the
/// number of variables after it.
fn constraints(language: &Language, variables: u32, may_add: bool) -> Vec<(Constraint, u32)> {
    let extended = |(start, variables): (Constraint, u32)| {
        let mut arguments: Vec<_> =
            (0..variables + u32::from(may_add)).map(Argument::Variable).collect();
        if language.freedoms().negation {
            arguments.extend((0..variables).map(Argument::Negated));
        }
        if language.freedoms().constants {
            arguments.extend([false, true].map(Argument::Constant));
        }
        arguments.into_iter().map(move |last| {
            let longer =
                Constraint::new(start.relation, start.arguments.iter().copied().chain([last]));
            (longer, variables + u32::from(last == Argument::Variable(variables)))
        })
    };
    let of_relation = |(index, relation): (usize, &Relation)| {
        let bare = vec![(Constraint::new(index, []), variables)];
        (0..relation.arity()).fold(bare, |all, _| all.into_iter().flat_map(extended).collect())
    };
    language.indexed().flat_map(of_relation).collect()
}

/// The fewest constraints for each relation that a network of at most the returned size
/// simulates. That size is as large as `work` allows.
pub fn minima(
    inputs: usize,
    language: &Language,
    work: usize,
) -> (HashMap<Relation, usize>, usize) {
    let mut fewest = HashMap::from([(Relation::from_fn(inputs, |_| true), 0)]);
    let mut networks = HashSet::from([(inputs as u32, (0..1 << inputs).collect::<Vec<u32>>())]);
    for size in 0.. {
        let most = networks.iter().map(|&(variables, _)| variables).max().unwrap_or(0);
        let choices: Vec<_> = (0..=most).map(|count| constraints(language, count, true)).collect();
        let cost =
            networks.iter().map(|(count, all)| choices[*count as usize].len() * (all.len() + 8));
        if size == 6 || cost.sum::<usize>() > work {
            return (fewest, size);
        }
        for (variables, solutions) in std::mem::take(&mut networks) {
            for (constraint, after) in &choices[variables as usize] {
                let widen = |new: u32| solutions.iter().map(move |old| old | new << variables);
                let wider = (0..1 << (after - variables)).flat_map(widen);
                let kept: Vec<_> = wider.filter(|&it| holds(constraint, language, it)).collect();
                fewest.entry(projection(kept.iter().copied(), inputs)).or_insert(size + 1);
                networks.insert((*after, kept));
            }
        }
    }
    unreachable!()
}

/// The smallest relation that can be built and holds all of `target`, which has few tuples: take a
/// variable for each column that they could have, and every constraint that they all satisfy.
pub fn best_approximation(target: &Relation, language: &Language) -> Relation {
    let rows: Vec<Tuple> = target.tuples().collect();
    let assignment = |(at, row): (usize, &Tuple)| {
        let auxiliaries: u32 =
            (0..1 << rows.len()).map(|column| (column >> at & 1) << column).sum();
        row | auxiliaries << target.arity()
    };
    let assignments: Vec<u32> = rows.iter().enumerate().map(assignment).collect();
    let mut network = Network::new(target.arity());
    network.variables += 1 << rows.len();
    for (constraint, _) in constraints(language, network.variables, false) {
        if assignments.iter().all(|&values| holds(&constraint, language, values)) {
            network.constraints.push(constraint);
        }
    }
    simulated(&network, language)
}
