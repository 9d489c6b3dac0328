//! That the product of a sum's classes tells whether it is lost.
//!
//! By induction on the length of play, it is enough that:
//!
//! 1. a sum with no move is not in a lost class;
//! 2. no move leads from a lost class to a lost class;
//! 3. every other sum has a move into a lost class.
//!
//! What a move in one heap does depends only on the class of all the other heaps, its *context*.

use std::collections::{BTreeMap, HashSet};

use super::monoid::{Class, Products};
use super::{Flaw, HeapMap};
use crate::period::refuse_too_many;
use crate::{Rejection, Report, Watch};

/// For each class that a heap with a move has: in each context, whether some such heap has no move
/// into a lost class.
type Helpless = BTreeMap<Class, Vec<bool>>;

pub(super) fn verify(
    products: &Products,
    maps: &[HeapMap],
    watch: &mut Watch<'_>,
) -> Result<(), Rejection> {
    // With this, the first condition asks only that a heap with no move has class 0.
    if products.is_lost(0) {
        return Err(Flaw::LostWithoutMove.into());
    }
    let mut helpless = Helpless::new();
    for map in maps {
        verify_heaps(products, map, &mut helpless, watch)?;
    }
    require_winning_moves(products, &helpless, watch)
}

/// Checks the first two conditions, and notes what the third needs.
///
/// With a period, each heap beyond those that are checked has options of the same classes as the
/// heap one period before it, so it adds nothing.
fn verify_heaps(
    products: &Products,
    map: &HeapMap,
    helpless: &mut Helpless,
    watch: &mut Watch<'_>,
) -> Result<(), Rejection> {
    let count = map.heaps_to_check()?;
    refuse_too_many(count)?;
    watch.report(Report::Memory(count * size_of::<Class>() as u64))?;
    let classes: Option<Vec<Class>> = (0..count).map(|heap| map.class(heap)).collect();
    let classes = classes.filter(|all| all.iter().all(|class| products.classes().contains(class)));
    let classes = classes.ok_or(Flaw::NoClass)?;
    let takes = map.rule.takes(count, watch)?;
    let mut seen = HashSet::new();
    for (heap, &class) in (0..).zip(&classes) {
        watch.spend(products.order() as u64)?;
        let mut is_option = vec![false; products.order()];
        map.rule.visit_options(&takes, heap, watch, |smaller, larger| {
            let option = products.of(classes[smaller as usize], classes[larger as usize]);
            is_option[usize::from(option)] = true;
        })?;
        let options: Vec<_> = products.classes().filter(|&it| is_option[usize::from(it)]).collect();
        if options.is_empty() && class != 0 {
            return Err(Flaw::LostWithoutMove.into());
        }
        // This only saves time, so it is kept in proportion to the table of products.
        if seen.len() > products.order() {
            seen.clear();
        }
        if options.is_empty() || !seen.insert((class, options.clone())) {
            continue;
        }
        watch.spend((options.len() * products.order()) as u64)?;
        let helpless = helpless.entry(class).or_insert_with(|| vec![false; products.order()]);
        for context in products.classes() {
            let is_lost_with = |own: Class| products.is_lost(products.of(own, context));
            let can_win = options.iter().any(|&option| is_lost_with(option));
            if can_win && is_lost_with(class) {
                return Err(Flaw::LostToLost(heap).into());
            }
            helpless[usize::from(context)] |= !can_win;
        }
    }
    Ok(())
}

/// Checks the third condition, by trying to lay out a counterexample heap by heap.
///
/// A state is the class of the heaps that are laid, and the class of those to come. The next heap
/// must be helpless in the context of both. If all can be laid, none has a move into a lost class.
fn require_winning_moves(
    products: &Products,
    helpless: &Helpless,
    watch: &mut Watch<'_>,
) -> Result<(), Rejection> {
    // For each class, the ways to write it as the class of a heap times that of a rest.
    let mut factors = vec![Vec::new(); products.order()];
    for (&heap, contexts) in helpless {
        watch.spend(products.order() as u64)?;
        for rest in products.classes() {
            factors[usize::from(products.of(heap, rest))].push((heap, contexts, rest));
        }
    }
    let mut is_seen = vec![vec![false; products.order()]; products.order()];
    for whole in products.classes().filter(|&class| !products.is_lost(class)) {
        let mut unexplored = vec![(0, whole)];
        while let Some((laid, to_come)) = unexplored.pop() {
            let factors = &factors[usize::from(to_come)];
            watch.spend(1 + factors.len() as u64)?;
            for &(heap, is_helpless, rest) in factors {
                if !is_helpless[usize::from(products.of(laid, rest))] {
                    continue;
                }
                if rest == 0 {
                    return Err(Flaw::NoWinningMove(whole).into());
                }
                let laid = products.of(heap, laid);
                if !std::mem::replace(&mut is_seen[usize::from(laid)][usize::from(rest)], true) {
                    unexplored.push((laid, rest));
                }
            }
        }
    }
    Ok(())
}
