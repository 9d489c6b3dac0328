//! The solvers against brute force and published values.

mod brute_force;
mod certificates;
mod constructing;
mod deciding;
mod functions;
mod lattice;
mod reading;
mod reducing;
mod remedies;
mod smallest;

use fastrand::Rng;
use hardnut_budget::Budget;
use hardnut_input::Source;

use crate::construct::Builder;
use crate::decide::{Polymorphisms, obstacle};
use crate::search::Catalog;
use crate::*;

fn relations(text: &str) -> Vec<NamedRelation> {
    read_relations(Source::from_bytes("text", text.to_owned())).unwrap().content
}

fn relation(text: &str) -> Relation {
    relations(text).remove(0).relation
}

fn language(text: &str) -> Language {
    language_of(relations(text).into_iter().map(|named| named.relation), Freedoms::default())
}

fn language_of(relations: impl IntoIterator<Item = Relation>, freedoms: Freedoms) -> Language {
    let name = |(index, relation)| NamedRelation::new(format!("R{index}"), relation);
    Language::new(relations.into_iter().enumerate().map(name), freedoms).unwrap()
}

/// All eight combinations in turn.
fn freedoms(case: usize) -> Freedoms {
    Freedoms::new(case & 1 != 0, case & 2 != 0, case & 4 != 0)
}

/// Of any density, so that empty and full relations occur, and now and then with twin columns.
fn random_relation(arity: usize, random: &mut Rng) -> Relation {
    let density = random.f32() * 1.1;
    let has_twins = arity > 1 && random.u8(..6) == 0;
    Relation::from_fn(arity, |tuple| random.f32() < density && !(has_twins && (tuple + 1) % 4 > 1))
}

fn random_language(most_arity: usize, freedoms: Freedoms, random: &mut Rng) -> Language {
    let count = random.usize(1..=2);
    language_of((0..count).map(|_| random_relation(random.usize(1..=most_arity), random)), freedoms)
}

fn random_network(inputs: usize, size: usize, language: &Language, random: &mut Rng) -> Network {
    let variables = (inputs + random.usize(1..=size + 1)) as u32;
    let freedoms = language.freedoms();
    let argument = |random: &mut Rng| match random.u8(..8) {
        0 if freedoms.constants => Argument::Constant(random.bool()),
        1..4 if freedoms.negation => Argument::Negated(random.u32(..variables)),
        _ => Argument::Variable(random.u32(..variables)),
    };
    let constraint = |_| {
        let index = random.usize(..language.relations().len());
        let arity = language.relations()[index].relation.arity();
        Constraint::new(index, (0..arity).map(|_| argument(random)))
    };
    Network::of(inputs, &(0..size).map(constraint).collect::<Vec<_>>())
}

fn gadget(target: &Relation, language: &Language, method: Method, threads: usize) -> Gadget {
    let named = NamedRelation::new("T", target.clone());
    let budget = Budget::new().with_threads(threads);
    match find(&named, language, method, &budget) {
        Ok(Finding::Found(gadget)) => gadget,
        other => panic!("{other:?} for {target:?} from {language:?}"),
    }
}

/// What the decision and the construction make of a target, with `steps` to search for each block.
fn constructed(target: &Relation, language: &Language, steps: u64) -> Finding {
    let budget = Budget::new();
    let polymorphisms = Polymorphisms::of(language, &mut budget.meter()).unwrap();
    if let Some(obstacle) = obstacle(target, language, &polymorphisms, &mut budget.meter()).unwrap()
    {
        return Finding::Impossible(obstacle);
    }
    let catalog = Catalog::affordable(language, 100_000, &budget).unwrap();
    let mut builder = Builder::new(language, &polymorphisms, &catalog, steps, &budget);
    let network = builder.network(target).unwrap();
    Finding::Found(Gadget { network, lower_bound: 0, steps: Vec::new(), stop: None })
}

/// The checker shares no code with the solvers, so its word settles a finding of either kind.
#[track_caller]
fn assert_proved(finding: &Finding, target: &Relation, language: &Language) {
    let certificate =
        finding.certificate(&NamedRelation::new("T", target.clone()), language).unwrap();
    if let Err(rejection) = certificate.check(&mut hardnut_proof::Watch::none()) {
        panic!(
            "{rejection}: {target:?} from {:?}, {:?}",
            language.relations(),
            language.freedoms()
        );
    }
}
