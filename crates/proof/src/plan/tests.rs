//! Each rule by itself: whatever a proof feeds it, it loses no point of a small model.

use super::model::Model;
use super::{Cut, Flaw, Lemma, Problem, Record, Refutation};
use crate::Watch;

/// A small generator, since this crate depends on no other even for its tests.
struct Random(u64);

impl Random {
    fn below(&mut self, end: u64) -> u64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) % end
    }
}

/// Two copies of Ana meet both needs under a limit of one skill each, for a cost of 6.
fn model(cost: i128) -> Model {
    let problem: Problem = serde_json::from_str(
        r#"{"decimals": 0, "weight_decimals": 0, "budget": 20, "max_members": 5, "max_skills": 1,
            "skills": [{"name": "x", "need": 1, "weight": 2}, {"name": "y", "need": 1, "weight": 3}],
            "candidates": [{"name": "Ana", "cost": 3, "copies": null, "skills": [0, 1]},
                           {"name": "Bo", "cost": 5, "copies": 1, "skills": [0]},
                           {"name": "Cy", "cost": 4, "copies": 2, "skills": [1]}],
            "rules": [{"apart": ["Ana", "Bo"]}]}"#,
    )
    .unwrap();
    let watch = &mut Watch::none();
    Model::new(&problem, &problem.scopes(watch).unwrap(), 5, cost, watch).unwrap()
}

/// Every point within the ranges that satisfies every row.
fn points(model: &Model) -> Vec<Vec<i128>> {
    let mut points = vec![Vec::new()];
    for range in &model.ranges {
        let extended = |point: Vec<i128>| {
            (range.lower..=range.upper).map(move |it| [&point[..], &[it]].concat())
        };
        points = points.into_iter().flat_map(extended).collect();
    }
    points.retain(|point| model.rows.iter().all(|row| row.holds_at(point)));
    points
}

fn multipliers(model: &Model, random: &mut Random) -> Vec<(u32, u64)> {
    (0..1 + random.below(4))
        .map(|_| (random.below(model.rows.len() as u64) as u32, random.below(9)))
        .collect()
}

#[test]
fn no_cut_or_counter_loses_a_point() {
    let random = &mut Random(1);
    let expected = points(&model(12)).len();
    assert!(expected > 3);
    for _ in 0..300 {
        let mut model = model(12);
        model.add_counter(&[0, random.below(6) as u32]).unwrap();
        let mut within: Vec<(u32, u32, u32)> = Vec::new();
        for _ in 0..4 {
            let variable = random.below(7) as u32;
            if within.iter().all(|&(other, ..)| other != variable) {
                within.push((variable, random.below(2) as u32, 1 + random.below(2) as u32));
            }
            let cut = Cut {
                within: within.clone(),
                multipliers: multipliers(&model, random),
                modulus: 1 + random.below(12),
                from_upper: (0..7).filter(|_| random.below(3) == 0).collect(),
                divisor: (1 + random.below(6)).into(),
            };
            model.add_cut(&cut, &mut Watch::none()).unwrap();
        }
        assert_eq!(points(&model).len(), expected);
    }
}

#[test]
fn halls_condition_keeps_the_teams_and_counts_no_goal_twice() {
    let watch = &mut Watch::none();
    let mut model = model(6);
    let anas = |model: &Model| points(model).iter().map(|point| point[0]).collect::<Vec<_>>();
    assert_eq!(anas(&model), [1, 2]);
    model.add_hall_row(&[0, 1], watch).unwrap();
    assert_eq!(anas(&model), [2]);
    for goals in [[0, 0], [1, 0], [0, 2]] {
        assert_eq!(
            model.add_hall_row(&goals, watch).unwrap_err().to_string(),
            Flaw::Unknown(goals[1]).to_string()
        );
    }
}

#[test]
fn no_tree_refutes_a_model_with_a_point_and_some_refute_one_without() {
    fn grow(tree: &mut Vec<Record>, model: &Model, depth: u32, random: &mut Random) {
        if random.below(2) == 0 {
            tree.push(Record::Tighten(multipliers(model, random)));
        }
        if depth > 0 && random.below(2) == 0 {
            tree.push(Record::Branch(random.below(6) as u32, random.below(3) as u32));
            (0..2).for_each(|_| grow(tree, model, depth - 1, random));
        } else {
            tree.push(Record::Close(multipliers(model, random)));
        }
    }
    let random = &mut Random(2);
    let mut refuted = [0, 0];
    for _ in 0..3000 {
        let mut tree = vec![Record::Tighten(vec![(0, 1)])];
        grow(&mut tree, &model(3), 2, random);
        let refutation = Refutation { tree, ..Refutation::default() };
        for (cost, count) in [2, 3].into_iter().zip(&mut refuted) {
            *count += u32::from(model(cost).refute(&refutation, &mut Watch::none()).is_ok());
        }
    }
    assert_eq!([2, 3].map(|cost| points(&model(cost)).len()), [0, 1]);
    assert!(refuted[0] > 30 && refuted[1] == 0, "{refuted:?}");
}

#[test]
fn a_cut_serves_only_within_its_ranges() {
    // The model has eight rows, so row 8 is this cut for where Ana is chosen twice.
    let cut = |within, row| Cut {
        within,
        multipliers: vec![(row, 1)],
        modulus: 2,
        from_upper: vec![],
        divisor: 1,
    };
    let twice = Lemma::Cut(cut(vec![(0, 2, 2)], 1));
    let flaw = |lemmas: &[&Lemma], tree| {
        let lemmas = lemmas.iter().copied().cloned().collect();
        let refutation = Refutation { lemmas, tree, counters: Vec::new() };
        model(4).refute(&refutation, &mut Watch::none()).unwrap_err().to_string()
    };
    let out_of_scope = Flaw::OutOfScope(8).to_string();
    assert_eq!(flaw(&[&twice], vec![Record::Close(vec![(8, 1)])]), out_of_scope);
    assert_eq!(flaw(&[&twice], vec![Record::Tighten(vec![(8, 1)])]), out_of_scope);
    assert_eq!(
        flaw(&[&twice], vec![Record::Branch(0, 1), Record::Close(vec![(8, 1)])]),
        out_of_scope
    );
    assert_eq!(flaw(&[&twice, &Lemma::Cut(cut(vec![(0, 1, 2)], 8))], vec![]), out_of_scope);
    assert_eq!(
        flaw(&[&twice, &Lemma::Cut(cut(vec![(0, 2, 2)], 8))], vec![]),
        Flaw::OpenNode.to_string()
    );
}
