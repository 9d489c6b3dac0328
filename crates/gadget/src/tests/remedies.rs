use super::*;

#[test]
fn the_remedies_are_the_least_freedoms_that_give_a_gadget() {
    let budget = &Budget::new();
    let random = &mut Rng::with_seed(90);
    let mut remedied = 0;
    for _ in 0..60 {
        let target = NamedRelation::new("T", random_relation(random.usize(1..=3), random));
        let language = random_language(3, Freedoms::default(), random);
        let is_found = |case| {
            let freer = Language::new(language.relations().to_vec(), freedoms(case)).unwrap();
            matches!(find(&target, &freer, Method::Quick, budget).unwrap(), Finding::Found(_))
        };
        if is_found(0) {
            continue;
        }
        let helping = Vec::from_iter((1..8).filter(|&case| is_found(case)));
        let is_least =
            |case: &&usize| helping.iter().all(|other| other == *case || other & !**case != 0);
        let remedies = remedies_for_gadget(&target.relation, &language, budget).unwrap();
        let expected = Vec::from_iter(helping.iter().filter(is_least).map(|&case| freedoms(case)));
        assert!(
            remedies.len() == expected.len() && expected.iter().all(|it| remedies.contains(it))
        );
        remedied += remedies.len();
    }
    assert!(remedied > 10, "{remedied}");
}
