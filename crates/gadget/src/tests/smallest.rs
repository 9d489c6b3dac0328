use super::*;

/// The fewest constraints of ONE for each ternary relation, by the number that its table spells
/// when 000 is the lowest digit. An enumeration of networks and a SAT solver found them.
const TERNARY_MINIMA: [&str; 4] = [
    "1222222223131341222222133233333223133233232543541341333243542241",
    "2332133323432554133341324322544123434322456565542554544165545464",
    "3334344524353555344545355254545424355254451465533555545465536453",
    "2452355445651453355455546564535345656564666565441453535365444460",
];

#[track_caller]
fn assert_minimum(target: &Relation, language: &Language, expected: usize) {
    let gadget = gadget(target, language, Method::Smallest, 1 + expected % 3);
    let context = (target, language.relations(), language.freedoms());
    assert_eq!((gadget.network.size(), gadget.lower_bound), (expected, expected), "{context:?}");
}

#[test]
fn every_ternary_relation_has_its_known_minimum_from_one() {
    let one = language("ONE");
    for (table, minimum) in TERNARY_MINIMA.concat().bytes().enumerate() {
        let target = Relation::from_fn(3, |tuple| table >> (tuple.reverse_bits() >> 29) & 1 == 1);
        assert_minimum(&target, &one, usize::from(minimum - b'0'));
    }
}

#[test]
fn other_known_minima_are_reproduced() {
    let majority_gate = "M(x,y,z,w) = w == ((x & y) | (y & z) | (x & z))";
    let from_one = [("OR2", 4), ("IMPL", 3), ("EQ", 2), ("NEQ", 2), ("1in4", 4), ("OR4", 7)];
    for (target, minimum) in
        from_one.into_iter().chain(["NAND4", "2in4", majority_gate].map(|it| (it, 7)))
    {
        assert_minimum(&relation(target), &language("ONE"), minimum);
    }
    assert_minimum(&relation("OR4"), &language("S000 S100 S110 S111"), 2);
    assert_minimum(&relation("NAE4"), &language("NAE3"), 3);
}

#[test]
fn minima_agree_with_listing_every_network() {
    let mut random = Rng::with_seed(10);
    let mut deep = 0;
    for case in 0..96 {
        let language = random_language(2 + case / 8 % 2, freedoms(case), &mut random);
        let (fewest, _) = brute_force::minima(2 + usize::from(case >= 32), &language, 400_000);
        for (target, &minimum) in &fewest {
            assert_minimum(target, &language, minimum);
            deep += usize::from(minimum >= 3);
        }
    }
    assert!(deep > 30, "only {deep} minima of 3 or more were compared");
}

/// A random network is seldom minimal, so each grows only by constraints that keep it so.
#[test]
fn no_planted_network_is_smaller_than_the_minimum() {
    let mut random = Rng::with_seed(11);
    let mut deep = 0;
    for case in 0..80 {
        let arity = 3 + usize::from(case % 3 == 0);
        let allowed = Relation::from_fn(arity, |_| random.u8(..8) < 6);
        let language = language_of([allowed], freedoms(case));
        let mut constraints = Vec::new();
        for _ in 0..16 {
            constraints.extend(random_network(4, 2, &language, &mut random).constraints.pop());
            let planted = Network::of(4, &constraints);
            let target = brute_force::simulated(&planted, &language);
            let found = gadget(&target, &language, Method::Smallest, 2);
            assert!(found.is_minimal() && found.network.size() <= planted.size(), "{planted:?}");
            let is_tight = found.network.size() == planted.size();
            deep += usize::from(is_tight && planted.size() >= 3);
            if !is_tight || planted.size() == 7 - arity {
                constraints.pop();
            }
        }
    }
    assert!(deep > 50, "only {deep} planted networks of 3 or more were minimal");
}

#[test]
fn a_search_without_room_to_remember_still_finds_the_minimum() {
    let target = NamedRelation::new("T", relation("NAE3"));
    let budget = Budget::new().with_memory(100_000).with_threads(2);
    let finding = find(&target, &language("ONE"), Method::Smallest, &budget).unwrap();
    assert!(matches!(finding, Finding::Found(it) if it.is_minimal() && it.lower_bound == 6));
}
