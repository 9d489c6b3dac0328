//! The steps of the proof, from which the lemmas that lead nowhere are dropped from time to time.

use hardnut_proof::cover::Step;

use super::Literal;

/// A log of fewer bytes is not worth trimming. A larger one is trimmed each time that it doubles.
/// The tests trim at every chance.
const LEAST_BYTES_TO_TRIM: usize = if cfg!(test) { 1 } else { 32 << 20 };
/// A step, its place in a vector that may be half empty, and the overhead of its own two vectors.
const BYTES_PER_STEP: usize = 2 * size_of::<(Step, u32)>() + 32;

#[derive(Default)]
pub(super) struct Log {
    is_wanted: bool,
    /// Each step, and the number of the next clause when it came. That is a lemma's own number.
    steps: Vec<(Step, u32)>,
    /// For each clause so far, whether it is an axiom.
    axioms: Vec<bool>,
    /// The latest core, which may yet be paid, though it is not among the solver's clauses.
    last_core: Option<u32>,
    bytes: usize,
    bytes_after_trimming: usize,
}

impl Log {
    pub(super) fn new(is_wanted: bool) -> Self {
        Self { is_wanted, ..Self::default() }
    }

    pub(super) fn is_wanted(&self) -> bool {
        self.is_wanted
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes + self.axioms.len()
    }

    /// Returns the number of a clause that needs no step.
    pub(super) fn skip_axiom(&mut self) -> u32 {
        self.next_number(true)
    }

    /// Returns the lemma's number.
    pub(super) fn learn(&mut self, literals: &[Literal], mut hints: Vec<u32>) -> u32 {
        if self.is_wanted {
            hints.shrink_to_fit();
            self.push(Step::Learn(literals.iter().map(|literal| literal.0).collect(), hints));
        }
        self.next_number(false)
    }

    /// Like `learn`. It can be paid until the next core is found.
    pub(super) fn learn_core(&mut self, literals: &[Literal], hints: Vec<u32>) -> u32 {
        let number = self.learn(literals, hints);
        *self.last_core.insert(number)
    }

    pub(super) fn push(&mut self, step: Step) {
        if self.is_wanted {
            self.bytes += bytes_of(&step);
            self.steps.push((step, self.axioms.len() as u32));
        }
    }

    fn next_number(&mut self, is_axiom: bool) -> u32 {
        let number = self.axioms.len() as u32;
        if self.is_wanted {
            self.axioms.push(is_axiom);
        }
        number
    }

    /// Keeps what the clauses of these `numbers` need. Returns the work that it took.
    pub(super) fn trim_if_due(&mut self, numbers: impl Iterator<Item = u32>) -> usize {
        let before = self.bytes;
        if before <= LEAST_BYTES_TO_TRIM.max(2 * self.bytes_after_trimming) {
            return 0;
        }
        self.trim(numbers.chain(self.last_core));
        before / 2
    }

    /// Drops each lemma that is no unit, no core and not among `numbers`, unless one that stays
    /// rests on it. Returns, for each clause, whether it stays.
    fn trim(&mut self, numbers: impl Iterator<Item = u32>) -> Vec<bool> {
        let mut stays = self.axioms.clone();
        numbers.for_each(|number| stays[number as usize] = true);
        for (step, number) in self.steps.iter().rev() {
            match step {
                Step::Learn(literals, hints) if literals.len() == 1 || stays[*number as usize] => {
                    stays[*number as usize] = true;
                    hints.iter().for_each(|&hint| stays[hint as usize] = true);
                }
                Step::Pay(core, _) => stays[*core as usize] = true,
                Step::Learn(..) | Step::Raise(_) => {}
            }
        }
        self.steps
            .retain(|(step, number)| !matches!(step, Step::Learn(..)) || stays[*number as usize]);
        self.bytes = self.steps.iter().map(|(step, _)| bytes_of(step)).sum();
        self.bytes_after_trimming = self.bytes;
        stays
    }

    /// The proof of all that has been paid, with the clauses numbered as the checker meets them.
    pub(super) fn into_steps(mut self) -> Vec<Step> {
        let last_payment = self.steps.iter().rposition(|(step, _)| matches!(step, Step::Pay(..)));
        self.steps.truncate(last_payment.map_or(0, |last| last + 1));
        let mut count = 0;
        let mut places = Vec::new();
        for stays in self.trim(std::iter::empty()) {
            places.push(count);
            count += u32::from(stays);
        }
        let renumber = |(mut step, _)| {
            match &mut step {
                Step::Learn(_, hints) => hints.iter_mut().for_each(|it| *it = places[*it as usize]),
                Step::Pay(core, _) => *core = places[*core as usize],
                Step::Raise(_) => {}
            }
            step
        };
        self.steps.into_iter().map(renumber).collect()
    }
}

fn bytes_of(step: &Step) -> usize {
    match step {
        Step::Learn(literals, hints) => BYTES_PER_STEP + 4 * (literals.len() + hints.len()),
        Step::Pay(..) | Step::Raise(_) => BYTES_PER_STEP,
    }
}
