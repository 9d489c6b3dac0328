use hardnut_budget::Budget;

use super::game::{NodeKayles, Number};
use super::graph::Graph;
use crate::heaps::Sequence;
use crate::search::{Convention, Outcome, Solver};

fn graph(order: u32, mut is_edge: impl FnMut(u32, u32) -> bool) -> Graph {
    let pairs = (0..order).flat_map(|high| (0..high).map(move |low| [low, high]));
    let edges: Vec<_> = pairs.filter(|&[low, high]| is_edge(low, high)).collect();
    Graph::new(order as usize, edges.into_iter())
}

fn solver(convention: Convention) -> Solver<NodeKayles> {
    Solver::new(NodeKayles::new(&Budget::new()), convention, &Budget::new())
}

fn parts(graph: &Graph, game: &NodeKayles) -> Vec<Number> {
    graph.components(std::iter::empty()).map(|(graph, _)| game.number(&graph).unwrap()).collect()
}

fn value(graph: &Graph) -> u64 {
    let mut solver = solver(Convention::Normal);
    solver.grundy(&parts(graph, solver.game())).unwrap().unwrap()
}

/// The Grundy value, and whether misère play is lost, from those of every set of vertices.
fn brute_force(graph: &Graph) -> (u64, bool) {
    let mut known: Vec<(u64, bool)> = Vec::new();
    for set in 0..1_usize << graph.order() {
        let vertices = (0..graph.order() as u32).filter(|vertex| set >> vertex & 1 == 1);
        let rest = |vertex| graph.around(vertex).fold(set, |set, gone| set & !(1 << gone));
        let options: Vec<_> = vertices.map(|vertex| known[rest(vertex)]).collect();
        let value = (0..).find(|value| options.iter().all(|option| option.0 != *value)).unwrap();
        known.push((value, set != 0 && options.iter().all(|option| !option.1)));
    }
    known[known.len() - 1]
}

#[test]
fn random_graphs_agree_with_brute_force() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut misere = solver(Convention::Misere);
    for _ in 0..200 {
        let order = random.u32(0..13);
        let density = random.u32(1..6);
        let graph = graph(order, |_, _| random.u32(0..10) < density);
        let is_lost = misere.outcome(&parts(&graph, misere.game())).unwrap() == Outcome::Loss;
        assert_eq!((value(&graph), is_lost), brute_force(&graph));
    }
}

#[test]
fn renaming_the_vertices_of_a_path_changes_nothing() {
    let game = NodeKayles::new(&Budget::new());
    for order in [31, 67] {
        let scattered = graph(order, |a, b| (a * 12 % order).abs_diff(b * 12 % order) == 1);
        assert_eq!(parts(&scattered, &game), parts(&graph(order, |a, b| a + 1 == b), &game));
    }
}

#[test]
fn paths_on_both_sides_of_a_word_are_dawsons_chess() {
    let mut chess = Sequence::new("0.137".parse().unwrap());
    for order in [63, 64, 65, 66, 100] {
        let expected = chess.value_within(order.into(), &Budget::new()).unwrap();
        assert_eq!(value(&graph(order, |a, b| a + 1 == b)), expected, "{order}");
    }
}

#[test]
fn generalised_petersen_graphs_have_the_values_of_the_oeis() {
    let petersen = |n: u32| {
        let are_apart = |a: u32, b: u32, by| [by, n - by].contains(&(b - a));
        graph(2 * n, |a, b| {
            b == a + n || (b < n && are_apart(a, b, 1)) || (a >= n && are_apart(a, b, 2))
        })
    };
    let values: Vec<_> = (5..=22).map(|n| value(&petersen(n))).collect();
    assert_eq!(values, [1, 0, 1, 0, 1, 0, 0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 1, 0]);
}

#[test]
fn queens_have_the_values_of_oeis_a344227() {
    let queens = |n: u32| {
        graph(n * n, |a, b| {
            let down = (a / n).abs_diff(b / n);
            let across = (a % n).abs_diff(b % n);
            down == 0 || across == 0 || down == across
        })
    };
    let values: Vec<_> = (1..=10).map(|n| value(&queens(n))).collect();
    assert_eq!(values, [1, 1, 2, 1, 3, 1, 2, 3, 1, 0]);
}

#[test]
fn grids_of_three_rows_have_the_values_of_oeis_a316632() {
    let grid = |n: u32| graph(3 * n, |a, b| (a / 3).abs_diff(b / 3) + (a % 3).abs_diff(b % 3) == 1);
    let values: Vec<_> = (1..=19).map(|n| value(&grid(n))).collect();
    assert_eq!(values, [2, 1, 1, 0, 3, 3, 2, 2, 2, 3, 3, 5, 2, 4, 1, 3, 2, 2, 1]);
}
