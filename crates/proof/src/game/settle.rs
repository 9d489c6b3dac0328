//! From the evidence to the claim that it supports.

use super::ruleset::{nim_sum, require};
use super::{
    Claim, Evidence, Flaw, Outcome, Position, Problem, Proof, Ruleset, Table, Theorem, Whole, Worth,
};
use crate::period::Rule;
use crate::{Certificate, Rejection, Watch, quotient};

const BOUTON: &str = "Bouton";

pub(super) struct Settled {
    pub(super) claim: Claim,
    /// For each table in turn, which of its entries the claim rests on.
    pub(super) usage: Vec<Vec<bool>>,
}

/// The certificate of whatever `proof` shows, without the entries that it does not need.
///
/// It takes as long as a check, and what it returns will pass one.
pub fn certify(
    problem: Problem,
    mut proof: Proof,
    watch: &mut Watch<'_>,
) -> Result<Certificate<Claim>, Rejection> {
    let Settled { claim, usage } = settle(&problem, &proof, watch)?;
    for (table, used) in tables(&mut proof).into_iter().zip(usage) {
        table.keep(&used);
    }
    Ok(Certificate { problem, claim, proof })
}

fn tables(proof: &mut Proof) -> Vec<&mut Table> {
    fn table(evidence: &mut Evidence) -> Option<&mut Table> {
        match evidence {
            Evidence::Theorem(_) => None,
            Evidence::Table(table) | Evidence::Cycles(table) => Some(table),
        }
    }
    match proof {
        Proof::Parts(parts) => parts.iter_mut().filter_map(table).collect(),
        Proof::MisereTheorem(_) | Proof::MisereQuotient { .. } => Vec::new(),
        Proof::MisereTable { table, .. } => vec![table],
    }
}

pub(super) fn settle(
    problem: &Problem,
    proof: &Proof,
    watch: &mut Watch<'_>,
) -> Result<Settled, Rejection> {
    require(!problem.parts.is_empty(), "it has no parts")?;
    let parts: Vec<_> = problem.parts.iter().map(|part| part.rules()).collect();
    for part in &parts {
        part.start(watch)?;
    }
    let mut usage = Vec::new();
    let claim = match (problem.misere, proof) {
        (false, Proof::Parts(evidence)) if evidence.len() == parts.len() => {
            normal_claim(&parts, evidence, &mut usage, watch)?
        }
        (true, Proof::MisereTheorem(theorem)) => {
            misere_claim(is_lost_in_misere(&parts, theorem, watch)?)
        }
        (true, Proof::MisereQuotient { monoid, maps }) => {
            misere_claim(quotient::is_lost(monoid, maps, &heaps(&problem.parts)?, watch)?)
        }
        (true, Proof::MisereTable { table, largest_heap_to }) => {
            let whole = Whole::misere(&parts, *largest_heap_to)?.with_last_move();
            let outcome =
                match (outcome(&[table.worth(&whole, &mut usage, watch)?])?, largest_heap_to) {
                    (outcome, None) => outcome,
                    // The first move leaves a lost position. Any other outcome says nothing of
                    // the moves that were not tried.
                    (Outcome::Loss, Some(_)) => Outcome::Win,
                    _ => return Err(Flaw::Unsettled.into()),
                };
            Claim { outcome, grundy: None }
        }
        _ => return Err(Flaw::WrongForm.into()),
    };
    Ok(Settled { claim, usage })
}

fn normal_claim(
    parts: &[&dyn Ruleset],
    evidence: &[Evidence],
    usage: &mut Vec<Vec<bool>>,
    watch: &mut Watch<'_>,
) -> Result<Claim, Rejection> {
    let mut worths = Vec::new();
    for (&part, evidence) in parts.iter().zip(evidence) {
        worths.push(match evidence {
            Evidence::Theorem(theorem) => match part.nim_heaps() {
                Some(heaps) if theorem.must_be(BOUTON).is_ok() => Worth::Value(nim_sum(heaps)),
                _ => part.by_theorem(theorem, watch)?,
            },
            Evidence::Table(table) => table.worth(part, usage, watch)?,
            Evidence::Cycles(table) => table.worth(&Whole::of(part), usage, watch)?,
        });
    }
    let has_cycles = evidence.iter().any(|evidence| matches!(evidence, Evidence::Cycles(_)));
    let values: Option<Vec<_>> = worths.iter().map(Worth::value).collect();
    Ok(Claim { outcome: outcome(&worths)?, grundy: values.filter(|_| !has_cycles).map(nim_sum) })
}

impl Worth {
    fn value(&self) -> Option<u64> {
        if let Self::Value(value) = self { Some(*value) } else { None }
    }
}

/// The outcome of a sum (Sprague, 1935; Grundy, 1939; Smith, 1966).
///
/// Parts with values add up to one Nim heap, `known`, and a sum is lost just when that is 0. With
/// one endless part, the player to move wins just if it can move to the value `known`, and
/// otherwise draws. With two, no single move leaves a sum that has a value, so neither player can
/// win.
fn outcome(worths: &[Worth]) -> Result<Outcome, Flaw> {
    let known = nim_sum(worths.iter().filter_map(Worth::value));
    let is_open = |worth: &&Worth| !matches!(worth, Worth::Value(_) | Worth::IsZero(true));
    let open: Vec<_> = worths.iter().filter(is_open).collect();
    let endless = open.iter().filter(|worth| matches!(worth, Worth::Endless(_))).count();
    match open[..] {
        [] if known == 0 => Ok(Outcome::Loss),
        [] => Ok(Outcome::Win),
        [Worth::IsZero(false)] if known == 0 => Ok(Outcome::Win),
        [Worth::Endless(exits)] if exits.contains(&known) => Ok(Outcome::Win),
        [Worth::Endless(_)] => Ok(Outcome::Draw),
        _ if endless >= 2 => Ok(Outcome::Draw),
        _ => Err(Flaw::Unsettled),
    }
}

fn misere_claim(is_lost: bool) -> Claim {
    Claim { outcome: if is_lost { Outcome::Loss } else { Outcome::Win }, grundy: None }
}

/// All the heaps of a sum, each with its rule unless it is a heap of Nim.
fn heaps(parts: &[Position]) -> Result<Vec<(Option<&Rule>, u64)>, Flaw> {
    let mut heaps = Vec::new();
    for part in parts {
        let (rule, sizes) = match part {
            Position::TakeAndBreak(own) => (Some(&own.rule), own.heaps.clone()),
            _ => (None, part.rules().nim_heaps().ok_or(Flaw::WrongForm)?),
        };
        heaps.extend(sizes.into_iter().map(|size| (rule, size)));
    }
    Ok(heaps)
}

fn is_lost_in_misere(
    parts: &[&dyn Ruleset],
    theorem: &Theorem,
    watch: &mut Watch<'_>,
) -> Result<bool, Rejection> {
    let heaps: Option<Vec<_>> = parts.iter().map(|part| part.nim_heaps()).collect();
    match (heaps, parts) {
        (Some(heaps), _) if theorem.must_be(BOUTON).is_ok() => {
            let heaps = heaps.concat();
            // Misère Nim is lost when Nim is, unless no heap is above 1. Then the players take
            // turns to remove one, and an odd number is lost.
            let all_small = heaps.iter().all(|&heap| heap <= 1);
            Ok(nim_sum(heaps) == u64::from(all_small))
        }
        (_, [alone]) => alone.is_lost_in_misere(theorem, watch),
        _ => Err(theorem.unknown()),
    }
}
