//! Which further freedoms would make possible what a language cannot do.

use hardnut_budget::{Budget, Stop};

use crate::decide::{Polymorphisms, obstacle};
use crate::model::{Freedoms, Language, Relation};

/// The least sets of further freedoms with which `language` simulates `target`, smallest first.
///
/// It decides that question up to seven times, each in O(8^arity) at worst.
pub fn remedies_for_gadget(
    target: &Relation,
    language: &Language,
    budget: &Budget,
) -> Result<Vec<Freedoms>, Stop> {
    remedies(language, budget, |language, polymorphisms| {
        Ok(obstacle(target, language, polymorphisms, &mut budget.meter())?.is_none())
    })
}

/// The least sets of further freedoms with which `language` is NP-complete, smallest first.
pub fn remedies_for_reduction(language: &Language, budget: &Budget) -> Result<Vec<Freedoms>, Stop> {
    remedies(language, budget, |_, polymorphisms| {
        Ok(polymorphisms.classification().classes.is_empty())
    })
}

fn remedies(
    language: &Language,
    budget: &Budget,
    suffices: impl Fn(&Language, &Polymorphisms) -> Result<bool, Stop>,
) -> Result<Vec<Freedoms>, Stop> {
    // The bits are equality, constants and negation. Each set comes after its subsets.
    const SETS: [u8; 7] = [0b001, 0b010, 0b100, 0b011, 0b101, 0b110, 0b111];
    let freedoms = |set: u8| Freedoms::new(set & 1 != 0, set & 2 != 0, set & 4 != 0);
    let Freedoms { equality, constants, negation } = language.freedoms();
    let granted = u8::from(equality) | u8::from(constants) << 1 | u8::from(negation) << 2;
    let mut least: Vec<u8> = Vec::new();
    for set in SETS.into_iter().filter(|set| set & granted == 0) {
        if least.iter().any(|subset| subset & !set == 0) {
            continue;
        }
        // With the most relations that there can be, equality has no place among them.
        let Ok(freer) = Language::new(language.relations().to_vec(), freedoms(granted | set))
        else {
            continue;
        };
        if suffices(&freer, &Polymorphisms::of(&freer, &mut budget.meter())?)? {
            least.push(set);
        }
    }
    Ok(least.into_iter().map(freedoms).collect())
}
