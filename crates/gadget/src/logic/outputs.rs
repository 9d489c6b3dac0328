//! The outputs of a function, each as diagrams of its own.
//!
//! These stay small where one diagram of all outputs would not, so whatever must succeed for every
//! function works on them.

use std::cmp::Reverse;

use hardnut_budget::{Budget, Stop};

use super::cube::{Bits, Cube, Implicant, merge_equal_cubes, positions};
use super::diagrams::{Diagram, Diagrams};
use super::function::{Bounds, Form, Function};
use super::primes::MOST_PRIMES;

pub(super) struct Outputs {
    pub inputs: usize,
    pub diagrams: Diagrams,
    /// Plain diagrams, for each output.
    pub bounds: Vec<Bounds>,
}

impl Outputs {
    pub fn of(function: &Function, form: Form, budget: &Budget) -> Result<Self, Stop> {
        let mut diagrams = function.diagrams(budget);
        let bounds = (0..function.outputs.len())
            .map(|output| function.bounds(form, Some(output), &mut diagrams))
            .collect::<Result<_, _>>()?;
        Ok(Self { inputs: function.inputs.len(), diagrams, bounds })
    }

    /// Whether there is one output, to which every row matters.
    pub fn are_one_relation(&self) -> bool {
        matches!(self.bounds[..], [only] if only.needed == only.allowed)
    }

    /// Whether a cover must serve this output on this row.
    pub fn need(&mut self, row: Bits, output: usize) -> bool {
        self.diagrams.covers(self.bounds[output].needed, Cube::row(row, self.inputs))
    }

    /// Whether the cube may serve all of its outputs.
    pub fn allow(&mut self, Implicant { cube, outputs }: Implicant) -> bool {
        positions(outputs).all(|output| self.diagrams.covers(self.bounds[output].allowed, cube))
    }

    /// An allowed implicant without each of these `inputs` in turn that its outputs can spare.
    pub fn with_fewer_literals(
        &mut self,
        mut implicant: Implicant,
        inputs: impl IntoIterator<Item = usize>,
    ) -> Implicant {
        for input in inputs {
            let larger = Implicant { cube: implicant.cube.without(input), ..implicant };
            implicant = if self.allow(larger) { larger } else { implicant };
        }
        implicant
    }

    /// A cube with every output that it may serve.
    pub fn with_all_outputs(&mut self, cube: Cube) -> Implicant {
        let each = (0..self.bounds.len()).map(|output| 1 << output);
        let outputs = each.filter(|&outputs| self.allow(Implicant { cube, outputs })).sum();
        Implicant { cube, outputs }
    }

    /// A cover in which no output can spare a cube or a literal, though it shares only equal cubes.
    ///
    /// It needs no list of primes. More than [`MOST_PRIMES`] cubes are [`Stop::TableSize`].
    pub fn first_cover(&mut self) -> Result<Vec<Implicant>, Stop> {
        let mut cover = Vec::new();
        for (output, &bounds) in self.bounds.iter().enumerate() {
            let whole = Implicant { cube: Cube::WHOLE, outputs: 1 << output };
            irredundant(bounds, whole, &mut self.diagrams, &mut cover)?;
        }
        merge_equal_cubes(&mut cover);
        Ok(cover)
    }

    /// The `cover` with each cube serving only outputs that need it, and as short as those allow.
    pub fn sparse(&mut self, cover: &[Implicant]) -> Result<Vec<Implicant>, Stop> {
        let diagrams = &mut self.diagrams;
        diagrams.lift_time_limit();
        // The longest give up their outputs first, which leaves the shortest expressions.
        let mut cover = cover.to_vec();
        cover.sort_by_key(|implicant| Reverse(implicant.cube.width()));
        for (output, bounds) in self.bounds.iter().enumerate() {
            let mut serving = Vec::from_iter(cover.iter_mut().filter(|it| it.serves(output)));
            // Before each cube, the rows that are needed and that no later cube has.
            let mut left = vec![bounds.needed];
            for implicant in serving.iter().rev() {
                let cube = diagrams.of(&mut [Diagrams::plain(implicant.cube)])?;
                left.push(diagrams.minus(left[left.len() - 1], cube)?);
            }
            let mut kept = Diagram::NONE;
            for (implicant, &left) in serving.iter_mut().zip(left.iter().rev().skip(1)) {
                let cube = diagrams.of(&mut [Diagrams::plain(implicant.cube)])?;
                let own = diagrams.and(cube, left)?;
                match diagrams.minus(own, kept)? {
                    Diagram::NONE => implicant.outputs &= !(1 << output),
                    _ => kept = diagrams.or(kept, cube)?,
                }
            }
        }
        cover.retain(|implicant| implicant.outputs != 0);
        let shortened = |it: Implicant| self.with_fewer_literals(it, positions(it.cube.fixed));
        Ok(cover.into_iter().map(shortened).collect())
    }
}

/// Adds cubes `within` an implicant to `cover`, and returns their rows (Minato and Morreale).
///
/// A literal of the first input is used only for the rows that the other value does not allow.
fn irredundant(
    Bounds { needed, allowed }: Bounds,
    within: Implicant,
    diagrams: &mut Diagrams,
    cover: &mut Vec<Implicant>,
) -> Result<Diagram, Stop> {
    if needed == Diagram::NONE {
        return Ok(Diagram::NONE);
    }
    if allowed == Diagram::ALL {
        cover.push(within);
        return (cover.len() <= MOST_PRIMES as usize).then_some(allowed).ok_or(Stop::TableSize);
    }
    let level = diagrams.level(needed).min(diagrams.level(allowed));
    let input = diagrams.order()[level];
    let needed = diagrams.cofactors(needed, level);
    let allowed = diagrams.cofactors(allowed, level);
    let mut covered = [Diagram::NONE; 2];
    let mut left = Diagram::NONE;
    for side in 0..2 {
        let here_alone = diagrams.minus(needed[side], allowed[1 - side])?;
        let half = Implicant { cube: within.cube.with(input, side == 1), ..within };
        let bounds = Bounds { needed: here_alone, allowed: allowed[side] };
        covered[side] = irredundant(bounds, half, diagrams, cover)?;
        let uncovered = diagrams.minus(needed[side], covered[side])?;
        left = diagrams.or(left, uncovered)?;
    }
    let bounds = Bounds { needed: left, allowed: diagrams.and(allowed[0], allowed[1])? };
    let shared = irredundant(bounds, within, diagrams, cover)?;
    let fixed = diagrams.node(level, covered)?;
    diagrams.or(fixed, shared)
}
