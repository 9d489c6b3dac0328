use super::*;

/// A language for each clone that a finite language can have, with the chains cut at 5.
pub fn languages() -> Vec<(String, Language)> {
    let fixed = [
        ("BF", "EQ"),
        ("R0", "EQ S1"),
        ("R1", "EQ S0"),
        ("R2", "EQ S0 S1"),
        ("M", "IMPL"),
        ("M0", "IMPL S1"),
        ("M1", "IMPL S0"),
        ("M2", "IMPL S0 S1"),
        ("D", "NEQ"),
        ("D1", "NEQ S0"),
        ("D2", "OR2 NAND2"),
        ("L", "EVEN4"),
        ("L0", "EVEN3"),
        ("L1", "XOR3"),
        ("L2", "EVEN3 XOR3"),
        ("L3", "XOR4"),
        ("E", "S110"),
        ("E0", "S110 S1"),
        ("E1", "S110 S0"),
        ("E2", "S110 S0 S1"),
        ("V", "S100"),
        ("V0", "S100 S1"),
        ("V1", "S100 S0"),
        ("V2", "S100 S0 S1"),
        ("N", "000,010,011,100,101,111"),
        ("N2", "NAE3"),
        ("I", "S110 S100"),
        ("I0", "S110 S100 S1"),
        ("I1", "S110 S100 S0"),
        ("I2", "ONE"),
    ];
    let mut all: Vec<_> = fixed.map(|(clone, text)| (clone.to_owned(), language(text))).into();
    for (side, clause, unit) in [(0, "OR", "S1"), (1, "NAND", "S0")] {
        for width in 2..=5 {
            let others =
                [("", "EQ", ""), ("2", "EQ", unit), ("1", "IMPL", ""), ("0", "IMPL", unit)];
            all.extend(others.map(|(branch, binary, unit)| {
                (
                    format!("S{side}{branch}^{width}"),
                    language(&format!("{clause}{width} {binary} {unit}")),
                )
            }));
        }
    }
    all
}

#[test]
fn every_clone_is_named() {
    for (clone, language) in languages() {
        let classification = classify(&language, &Budget::new()).unwrap();
        assert_eq!(classification.clone, clone);
        assert_eq!(classification.classes.is_empty(), matches!(&*clone, "I2" | "N2"), "{clone}");
    }
}

#[test]
fn classes_agree_with_trying_all_rows_and_failures_show_real_tuples() {
    let mut random = Rng::with_seed(30);
    for _ in 0..300 {
        let language = random_language(4, Freedoms::default(), &mut random);
        let classification = classify(&language, &Budget::new()).unwrap();
        assert_eq!(classification.classes.len() + classification.failures.len(), 6);
        for (_, Failure { relation: named, breach, .. }) in &classification.failures {
            assert!(breach.rows.iter().all(|&row| named.relation.contains(row)));
            assert_eq!(breach.image, breach.operation.image(&breach.rows, named.relation.arity()));
            assert!(!named.relation.contains(breach.image));
        }
        for (class, (_, relation)) in classification
            .classes
            .iter()
            .flat_map(|&it| language.indexed().map(move |each| (it, each)))
        {
            let pairs = relation.tuples().flat_map(|x| relation.tuples().map(move |y| (x, y)));
            for (x, y, z) in pairs.flat_map(|(x, y)| relation.tuples().map(move |z| (x, y, z))) {
                assert!(relation.contains(match class {
                    Class::ZeroValid => 0,
                    Class::OneValid => relation.all_ones(),
                    Class::Horn => x & y,
                    Class::DualHorn => x | y,
                    Class::Bijunctive => x & y | y & z | x & z,
                    Class::Affine => x ^ y ^ z,
                }));
            }
        }
    }
}

#[test]
fn freedoms_move_a_language_down_the_lattice() {
    for (text, case, clone) in
        [("NAE3", 2, "I2"), ("OR2", 4, "D2"), ("OR2", 2, "S0^2"), ("S0", 4, "R2")]
    {
        let language = language_of([relation(text)], freedoms(case));
        assert_eq!(classify(&language, &Budget::new()).unwrap().clone, clone);
    }
}
