//! Lists the primes: the cubes that may serve some outputs, and would serve fewer if they grew.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::Checker;
use super::cube::{Bits, Cube};
use super::diagrams::{Diagrams, Function, Node, Operation};
use crate::Rejection;

/// A cube with every output that it may serve.
pub(super) type Prime = (Cube, Bits);

impl Checker<'_, '_> {
    /// In ascending order.
    pub(super) fn primes(&mut self) -> Result<Vec<Prime>, Rejection> {
        let outputs = Bits::MAX >> (Bits::BITS as usize - self.problem.outputs.len());
        let allowed = self.bounds(outputs)?.allowed;
        let mut primes = primes_of(allowed, &mut self.diagrams, &mut HashMap::new())?.to_vec();
        primes.sort_unstable();
        Ok(primes)
    }
}

/// A cube that leaves the first input free is allowed where both of its values allow it. One that
/// fixes it is prime if it is so for that value, unless it serves the same outputs without it.
fn primes_of(
    allowed: Function,
    diagrams: &mut Diagrams<'_, '_>,
    known: &mut HashMap<Function, Rc<[Prime]>>,
) -> Result<Rc<[Prime]>, Rejection> {
    if let Some(primes) = known.get(&allowed) {
        return Ok(Rc::clone(primes));
    }
    let mut primes = Vec::new();
    match diagrams.nodes[allowed] {
        Node::Constant(0) => {}
        Node::Constant(outputs) => primes.push((Cube::default(), outputs)),
        Node::Test(level, branches) => {
            let both = diagrams.apply(Operation::And, branches[0], branches[1])?;
            let free = primes_of(both, diagrams, known)?;
            primes.extend(free.iter());
            let is_free: HashSet<&Prime> = free.iter().collect();
            for (value, branch) in branches.into_iter().enumerate() {
                let own = primes_of(branch, diagrams, known)?;
                let fixed =
                    |&(cube, outputs): &Prime| (cube.with(diagrams.order[level], value), outputs);
                primes.extend(own.iter().filter(|prime| !is_free.contains(prime)).map(fixed));
            }
        }
    }
    diagrams.hold(1 + primes.len())?;
    Ok(Rc::clone(known.entry(allowed).or_insert(primes.into())))
}
