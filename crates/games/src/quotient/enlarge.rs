//! A larger quotient, for when a heap fits none of the classes.
//!
//! A diagram with a level for every heap is exact, but too slow for hundreds of heaps. So only the
//! *essential* heaps get a level, and in their options each other heap is replaced by a *stand-in*:
//! a sum of earlier essential heaps that has had its class so far. That is a different game, since
//! a larger quotient may tell a heap from its stand-in. So every heap is then put to the verifier.
//! One that fails gets a better stand-in or becomes essential, and the diagram is made again.

use hardnut_budget::{Effort, steps};

use super::diagram::{Diagram, Word};
use super::family::Takes;
use super::monoid::{Class, IDENTITY, Monoid};
use super::verifier::{ClassSet, Verifier};
use super::{GaveUp, Limits};

/// The diagram recurses once for each level, so this bounds the stack.
const MOST_LEVELS: usize = 1000;

/// New stand-ins could undo each other for ever. So after this many rounds with no new essential
/// heap, the next heap that fails becomes one.
const ROUNDS_OF_REPLACING: u32 = 3;

/// A family's number, and a size.
pub(super) type Heap = (usize, usize);

/// A quotient in which every heap so far has been verified.
pub(super) struct Verified {
    pub(super) monoid: Monoid,
    pub(super) verifier: Verifier,
    /// By family and size.
    pub(super) classes: Vec<Vec<Class>>,
    /// The heap of each level of the diagram that `monoid` came from.
    pub(super) essential: Vec<Heap>,
}

impl Verified {
    /// The classes beside which a heap has a winning move. `None` if it has no move at all.
    pub(super) fn wins(
        &self,
        (family, size): Heap,
        takes: &[Takes],
        effort: &mut Effort,
    ) -> Result<Option<ClassSet>, GaveUp> {
        let classes = &self.classes[family];
        let mut options = vec![false; self.monoid.order()];
        let count = takes[family].options(size, |smaller, larger| {
            options[usize::from(self.monoid.product(classes[smaller], classes[larger]))] = true;
        });
        effort.try_spend(steps::RECORD as usize + count + 2 * options.len())?;
        Ok((count > 0).then(|| self.verifier.wins(&options)))
    }
}

/// The search for a quotient of `heaps`, all of which but the last are in the present one.
pub(super) struct Enlargement<'a> {
    /// Those that have a move, each after all that its moves leave.
    heaps: &'a [Heap],
    takes: &'a [Takes],
    /// By family and size: the places in `heaps` of what a heap is replaced by. An essential heap
    /// stands for itself, and one with no move is replaced by nothing.
    stand_ins: Vec<Vec<Vec<usize>>>,
}

enum Round {
    AllHold,
    Replaced,
    Promoted,
}

impl<'a> Enlargement<'a> {
    pub(super) fn new(present: &Verified, heaps: &'a [Heap], takes: &'a [Takes]) -> Self {
        let is_essential = |place: &usize| present.essential.contains(&heaps[*place]);
        let places: Vec<_> = (0..heaps.len()).filter(is_essential).collect();
        let stand_in = |&class: &Class| stand_in(&present.monoid, class, &places);
        let stand_ins = present.classes.iter().map(|own| own.iter().map(stand_in).collect());
        let mut this = Self { heaps, takes, stand_ins: stand_ins.collect() };
        let last = heaps.len() - 1;
        this.stand_ins[heaps[last].0].push(Vec::new());
        places.into_iter().chain([last]).for_each(|place| this.promote(place));
        this
    }

    pub(super) fn run(
        mut self,
        diagram: &mut Diagram,
        limits: Limits,
        effort: &mut Effort,
    ) -> Result<Verified, GaveUp> {
        let mut rounds_left = ROUNDS_OF_REPLACING;
        loop {
            let places = self.essential_places();
            let mut candidate = self.candidate(&places, diagram, limits, effort)?;
            match self.verify(&mut candidate, &places, rounds_left > 0, effort)? {
                Round::AllHold => return Ok(candidate),
                Round::Replaced => rounds_left -= 1,
                Round::Promoted => rounds_left = ROUNDS_OF_REPLACING,
            }
        }
    }

    fn stand_in(&self, place: usize) -> &[usize] {
        let (family, size) = self.heaps[place];
        &self.stand_ins[family][size]
    }

    fn replace(&mut self, place: usize, stand_in: Vec<usize>) {
        let (family, size) = self.heaps[place];
        self.stand_ins[family][size] = stand_in;
    }

    fn promote(&mut self, place: usize) {
        self.replace(place, vec![place]);
    }

    fn essential_places(&self) -> Vec<usize> {
        (0..self.heaps.len()).filter(|&place| self.stand_in(place) == [place]).collect()
    }

    /// The quotient of the essential heaps at `places`, in which each heap has its stand-in's
    /// class.
    fn candidate(
        &self,
        places: &[usize],
        diagram: &mut Diagram,
        limits: Limits,
        effort: &mut Effort,
    ) -> Result<Verified, GaveUp> {
        if places.len() > MOST_LEVELS {
            return Err(GaveUp::TooLarge);
        }
        let level = |place: &usize| places.binary_search(place).expect("it is essential") as u16;
        let mut levels = Vec::new();
        for &place in places {
            let (family, size) = self.heaps[place];
            let stand_ins = &self.stand_ins[family];
            let mut options = Vec::new();
            let count = self.takes[family].options(size, |smaller, larger| {
                let both = stand_ins[smaller].iter().chain(&stand_ins[larger]);
                let mut option: Word = both.map(level).collect();
                option.sort_unstable();
                options.push(option);
            });
            effort.try_spend(steps::RECORD as usize * count)?;
            options.sort_unstable();
            options.dedup();
            levels.push(options);
        }
        diagram.define(levels, effort.budget());
        let (monoid, of_level) = Monoid::of(diagram, limits, effort)?;
        let class = |stand_in: &Vec<usize>| {
            let factors = stand_in.iter().map(|place| of_level[usize::from(level(place))]);
            factors.fold(IDENTITY, |product, factor| monoid.product(product, factor))
        };
        Ok(Verified {
            classes: self.stand_ins.iter().map(|own| own.iter().map(class).collect()).collect(),
            verifier: Verifier::new(&monoid, effort)?,
            essential: places.iter().map(|&place| self.heaps[place]).collect(),
            monoid,
        })
    }

    /// Puts every heap to the verifier, and changes the stand-ins of those that fail.
    fn verify(
        &mut self,
        candidate: &mut Verified,
        places: &[usize],
        may_replace: bool,
        effort: &mut Effort,
    ) -> Result<Round, GaveUp> {
        // The essential heaps come first, so that each other one is tried beside all of them.
        for &place in places {
            let (is_admitted, _) = self.admit(candidate, place, effort)?;
            assert!(is_admitted, "the verifier accepts what the diagram finds");
        }
        let mut round = Round::AllHold;
        for place in (0..self.heaps.len()).filter(|place| places.binary_search(place).is_err()) {
            let (false, wins) = self.admit(candidate, place, effort)? else { continue };
            let class = candidate.verifier.classify(&candidate.monoid, &wins, effort)?;
            let found = class.map(|class| (class, stand_in(&candidate.monoid, class, places)));
            match found {
                Some((class, sum)) if may_replace && sum.iter().all(|&other| other < place) => {
                    let (family, size) = self.heaps[place];
                    candidate.classes[family][size] = class;
                    self.replace(place, sum);
                    round = Round::Replaced;
                }
                _ => {
                    self.promote(place);
                    return Ok(Round::Promoted);
                }
            }
        }
        Ok(round)
    }

    /// Whether a heap holds with the class that it has, and beside which classes it wins.
    fn admit(
        &self,
        candidate: &mut Verified,
        place: usize,
        effort: &mut Effort,
    ) -> Result<(bool, ClassSet), GaveUp> {
        let heap @ (family, size) = self.heaps[place];
        let wins = candidate.wins(heap, self.takes, effort)?.expect("the heap has a move");
        let class = candidate.classes[family][size];
        Ok((candidate.verifier.admit(&candidate.monoid, class, &wins, effort)?, wins))
    }
}

/// The name of `class` as a sum of the heaps at `places`, which are the levels of its monoid.
fn stand_in(monoid: &Monoid, class: Class, places: &[usize]) -> Vec<usize> {
    monoid.word(class).iter().map(|&level| places[usize::from(level)]).collect()
}
