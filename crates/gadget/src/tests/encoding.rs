use super::*;

/// A partial assignment: the columns that are known, and their values.
type Partial = (Tuple, Tuple);

fn partials(arity: usize) -> impl Iterator<Item = Partial> + Clone {
    let all = (0..1 << arity).flat_map(move |known| (0..1 << arity).map(move |it| (known, it)));
    all.filter(|(known, values)| values & !known == 0)
}

fn is_true(literal: &Literal, tuple: Tuple) -> bool {
    (tuple >> literal.variable & 1 == 1) == literal.positive
}

/// Whether `count` implied clauses can forbid all of `left`.
fn can_forbid(left: &[Tuple], count: usize, implied: &[Partial]) -> bool {
    let Some(first) = left.first() else { return true };
    let mut choices = implied.iter().filter(|(known, values)| first & known == *values);
    count > 0
        && choices.any(|(known, values)| {
            let rest: Vec<_> = left.iter().copied().filter(|it| it & known != *values).collect();
            can_forbid(&rest, count - 1, implied)
        })
}

/// Whether, wherever no clause is unit or false, each unknown column can still take both values.
fn propagates_completely(clauses: &[Vec<Literal>], relation: &Relation) -> bool {
    partials(relation.arity()).all(|(known, values)| {
        let is_open = |literal: &&Literal| known >> literal.variable & 1 == 0;
        let is_quiet = clauses.iter().all(|clause| {
            clause.iter().filter(is_open).count() > 1
                || clause.iter().any(|it| !is_open(&it) && is_true(it, values))
        });
        let solutions = relation.tuples().filter(|tuple| tuple & known == values);
        let (ones, zeros) = solutions.fold((0, 0), |(ones, zeros), it| (ones | it, zeros | !it));
        !is_quiet || (ones & zeros | known == relation.all_ones() && ones | zeros != 0)
    })
}

#[test]
fn clauses_are_right_and_fewest_and_their_propagation_is_reported() {
    let mut random = Rng::with_seed(50);
    let mut misses = 0;
    for arity in (1..=4).cycle().take(200).chain([4; 150]) {
        let relation = random_relation(arity, &mut random);
        let Encoding { clauses, lower_bound, propagation, stop, .. } =
            encode(&relation, &Budget::new());
        let satisfies = |tuple| clauses.iter().all(|it| it.iter().any(|each| is_true(each, tuple)));
        assert_eq!(
            (Relation::from_fn(arity, satisfies), lower_bound, stop),
            (relation.clone(), clauses.len(), None)
        );
        let is_implied =
            |&(known, values): &Partial| relation.tuples().all(|it| it & known != values);
        let implied: Vec<_> = partials(arity).filter(is_implied).collect();
        let forbidden: Vec<_> = relation.forbidden().collect();
        assert!(clauses.is_empty() || !can_forbid(&forbidden, clauses.len() - 1, &implied));
        assert_eq!(
            propagation == Propagation::Complete,
            propagates_completely(&clauses, &relation)
        );
        misses += usize::from(propagation != Propagation::Complete);
    }
    assert!(misses > 5, "{misses}");
}
