//! Certificates. Unless a part brings its own, a table is found from the checker's moves, so that
//! it is in the checker's terms.

use std::cell::Cell;
use std::ops::ControlFlow;

use hardnut_budget::{ALLOCATION_OVERHEAD, Budget, Lease, Stop};
use hardnut_proof::game::{
    self as proof, Claim, Evidence, Flaw, Options, Piece, Position, Problem, Proof, Ruleset, Table,
    TakeAndBreak, Theorem, Whole,
};
use hardnut_proof::{Certificate, Rejection, Report, Watch};

use super::{Analysis, Sum, misere, normal, smith};
use crate::Error;
use crate::part::FamilyHeaps;
use crate::search::{self, Convention, Game, Halt, Moves, Outcome, Solver};

/// A certificate of misère play states a rule file itself if a search of so many steps, a fraction
/// of a second, solves it. The checker is far slower than the search, so beyond that it names the
/// heap game that the rules are.
const SEARCH_OF_OWN_RULES: u64 = 1 << 28;

impl Sum {
    /// A proof of what `analysis` says of this sum. It has been checked once already.
    pub fn certify(&self, analysis: &Analysis) -> Result<Certificate<Claim>, Error> {
        self.budget.report("proving", None);
        let misere = self.convention == Convention::Misere;
        let mut leases = Vec::new();
        let (parts, proof) =
            if misere { self.misere_case(&mut leases)? } else { self.normal_case(&mut leases)? };
        leases.push(Lease::new(&self.budget, bytes_of(&proof))?);
        let problem = Problem { misere, parts };
        let certificate = watched(&self.budget, |watch| proof::certify(problem, proof, watch))?;
        let Claim { outcome, grundy } = certificate.claim;
        let outcome = match outcome {
            proof::Outcome::Win => Outcome::Win,
            proof::Outcome::Loss => Outcome::Loss,
            proof::Outcome::Draw => Outcome::Draw,
        };
        if analysis.outcome != Some(outcome)
            || grundy.zip(analysis.grundy).is_some_and(|(a, b)| a != b)
        {
            return Err(Error::Disagreement(format!("it finds that {}", certificate.claim)));
        }
        Ok(certificate)
    }

    /// The parts and their proof in normal play. The memory of the parts is added to `leases`.
    fn normal_case(&self, leases: &mut Vec<Lease>) -> Result<(Vec<Position>, Proof), Error> {
        let mut parts = Vec::new();
        let mut evidence = Vec::new();
        for part in &self.parts {
            let statement = part.statement(&self.budget)?;
            parts.push(statement.position);
            evidence.push(statement.evidence);
            leases.push(statement.lease);
        }
        let proof = self.normal_proof(&parts, evidence)?;
        Ok((parts, proof))
    }

    fn normal_proof(
        &self,
        parts: &[Position],
        offered: Vec<Option<Evidence>>,
    ) -> Result<Proof, Error> {
        let unvalued = if self.has_cycles()? {
            None
        } else {
            normal::SpragueGrundy::find(self)?.missing().next()
        };
        let mut evidence = Vec::new();
        for (index, (position, offered)) in parts.iter().zip(offered).enumerate() {
            let part = &self.parts[index];
            let rules = position.rules();
            let lacks_value = proves_outcome_only(position)
                && !self.is_alone()
                && unvalued != Some(index)
                && !part.has_value(0, &self.budget)?;
            evidence.push(match offered {
                _ if part.is_cyclic(&self.budget)? => {
                    Evidence::Cycles(self.cycles(&Whole::of(rules))?)
                }
                Some(offered) if !lacks_value => offered,
                _ if rules.nim_heaps().is_some() => Evidence::Theorem(Theorem::named("Bouton")),
                _ => Evidence::Table(match part.proof_table(&self.budget)? {
                    Some(table) => table,
                    None => self.table(rules, Convention::Normal, splits_often(position))?,
                }),
            });
        }
        Ok(Proof::Parts(evidence))
    }

    /// The same in misère play.
    fn misere_case(&self, leases: &mut Vec<Lease>) -> Result<(Vec<Position>, Proof), Error> {
        let by_heaps = self.proof_by_heaps()?;
        let mut parts = Vec::new();
        for (part, heaps) in self.parts.iter().zip(self.family_heaps()?) {
            // The statement of heaps would find their Grundy values, which are of no use here.
            parts.push(match heaps.filter(|_| by_heaps.is_some() || !part.has_users_rules()) {
                Some(FamilyHeaps { family, sizes }) => {
                    Position::TakeAndBreak(TakeAndBreak { rule: family.stated(0), heaps: sizes })
                }
                None => {
                    let statement = part.statement(&self.budget)?;
                    leases.push(statement.lease);
                    statement.position
                }
            });
        }
        let proof = by_heaps.map_or_else(|| self.misere_proof(&parts), Ok)?;
        Ok((parts, proof))
    }

    /// The proof of the misère outcome by a table of heaps, if that is how it is to be proved.
    fn proof_by_heaps(&self) -> Result<Option<Proof>, Error> {
        if self.nim_heaps().is_some() || self.has_cycles()? {
            return Ok(None);
        }
        let Some(table) = misere::heap_table(self)? else { return Ok(None) };
        let has_own_rules = self.parts.iter().any(|part| part.has_users_rules());
        let is_searched = has_own_rules && misere::can_be_searched(self, SEARCH_OF_OWN_RULES)?;
        Ok((!is_searched).then(|| table.proof()))
    }

    fn misere_proof(&self, parts: &[Position]) -> Result<Proof, Error> {
        if self.nim_heaps().is_some() {
            return Ok(Proof::MisereTheorem(Theorem::named("Bouton")));
        }
        if let Some(theory) = self.parts[0].misere_theory().filter(|_| self.is_alone()) {
            return Ok(Proof::MisereTheorem(theory.theorem()));
        }
        let has_cycles = self.has_cycles()?;
        let may_shrink = !has_cycles && self.parts.iter().any(|part| part.nim_heaps().is_some());
        let largest_heap_to = if may_shrink { misere::winning_size(self)? } else { None };
        let rules: Vec<_> = parts.iter().map(Position::rules).collect();
        let whole = watched(&self.budget, |_| Whole::misere(&rules, largest_heap_to))?;
        let table = if has_cycles {
            self.cycles(&whole.with_last_move())?
        } else {
            self.table(&whole, Convention::Misere, true)?
        };
        Ok(Proof::MisereTable { table, largest_heap_to })
    }

    fn table(
        &self,
        rules: &dyn Ruleset,
        convention: Convention,
        prunes: bool,
    ) -> Result<Table, Error> {
        let game = Checked { rules, prunes, budget: &self.budget };
        let start = watched(&self.budget, |watch| rules.start(watch))?;
        let values = match Solver::new(game, convention, &self.budget).evidence(&start)? {
            search::Evidence::Values(values) => values,
            search::Evidence::Lost(sums) => {
                sums.into_iter().flatten().map(|sum| (sum, 0)).collect()
            }
            search::Evidence::Cyclic => return Err(Error::Disagreement("it finds a cycle".into())),
        };
        Ok(Table { values, endless: Vec::new() })
    }

    fn cycles(&self, whole: &Whole<'_>) -> Result<Table, Error> {
        let game = Checked { rules: whole, prunes: false, budget: &self.budget };
        let root = watched(&self.budget, |watch| whole.start(watch))?.concat();
        let mut finite = Vec::new();
        let mut endless = Vec::new();
        let (pieces, graph) = smith::explore(&game, root, u64::MAX, &self.budget)?;
        for (vertex, piece) in (0..).zip(pieces) {
            let Some(piece) = piece else { continue };
            match graph.label(vertex) {
                Some(label) => finite.push((piece, label)),
                None => endless.push(piece),
            }
        }
        finite.sort_by_key(|(_, label)| label.rank);
        let values = finite.into_iter().map(|(piece, label)| (piece, label.value)).collect();
        Ok(Table { values, endless })
    }
}

/// The memory of the tables in `proof`.
fn bytes_of(proof: &Proof) -> u64 {
    const BYTES_PER_ENTRY: usize = size_of::<(Piece, u64)>() + ALLOCATION_OVERHEAD;
    let bytes = |table: &Table| -> usize {
        let pieces = table.values.iter().map(|(piece, _)| piece).chain(&table.endless);
        pieces.map(|piece| BYTES_PER_ENTRY + size_of_val(&piece[..])).sum()
    };
    let of_evidence = |evidence: &Evidence| match evidence {
        Evidence::Table(table) | Evidence::Cycles(table) => bytes(table),
        _ => 0,
    };
    match proof {
        Proof::Parts(parts) => parts.iter().map(of_evidence).sum::<usize>() as u64,
        Proof::MisereTable { table, .. } => bytes(table) as u64,
        _ => 0,
    }
}

/// Whether a theorem about it may tell only whether its value is 0.
fn proves_outcome_only(position: &Position) -> bool {
    matches!(
        position,
        Position::Moore(_) | Position::Wythoff(_) | Position::FibonacciNim(_) | Position::Cram(_)
    )
}

/// Where positions fall apart, a pruned search gives a far smaller table than a full one.
fn splits_often(position: &Position) -> bool {
    matches!(position, Position::Cram(_) | Position::NodeKayles(_))
}

/// The checker's rules as a game to search.
struct Checked<'a> {
    rules: &'a dyn Ruleset,
    prunes: bool,
    budget: &'a Budget,
}

impl Game for Checked<'_> {
    type Position = Piece;
    type Error = Error;

    fn moves(&self, piece: &Piece, moves: &mut Moves<'_, Self>) -> Result<(), Halt<Error>> {
        let options = watched(self.budget, |watch| Options::of(piece, self.rules, watch))?;
        options.into_iter().try_for_each(|pieces| moves.to_sum(pieces))
    }

    fn heap_bytes(&self, piece: &Piece) -> usize {
        piece.capacity() * size_of::<u64>()
    }

    fn always_ends(&self) -> bool {
        self.prunes
    }

    fn difficulty(&self, piece: &Piece) -> u32 {
        piece.len() as u32
    }
}

/// Runs a step of the checker within `budget`.
fn watched<T>(
    budget: &Budget,
    step: impl FnOnce(&mut Watch<'_>) -> Result<T, Rejection>,
) -> Result<T, Error> {
    let stop = Cell::new(None);
    let result = step(&mut Watch::new(|report| {
        let within = match report {
            Report::Memory(bytes) => budget.check_memory(bytes),
            _ => budget.check(),
        };
        stop.set(within.err());
        if within.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }));
    result.map_err(|rejection| match (stop.get(), rejection) {
        (Some(stop), _) => stop.into(),
        (_, Rejection::Flawed(flaw)) if matches!(flaw.downcast_ref(), Some(Flaw::TooManyMoves)) => {
            Stop::CertificateSize.into()
        }
        (_, rejection) => Error::Disagreement(rejection.to_string()),
    })
}
