use std::collections::HashMap;

use hardnut_budget::{Budget, Stop};

use super::bitboard::{OnBits, Shortcuts};
use super::board::read_grid;
use super::fast::{Instructions, Values};
use super::grid::{Grid, OnGrids};
use super::kernel::{Representation, extent, kernel_for, layout_for};
use crate::search::{Convention, Outcome, Solver};

/// The Grundy value, and whether misère play is lost, with no splitting and no symmetry.
fn brute_force(grid: &Grid, known: &mut HashMap<Grid, (u64, bool)>) -> (u64, bool) {
    if let Some(&found) = known.get(grid) {
        return found;
    }
    let options: Vec<_> =
        grid.dominoes().map(|domino| brute_force(&grid.covered(domino), known)).collect();
    let value = (0..).find(|value| options.iter().all(|option| option.0 != *value)).unwrap();
    let is_lost = !options.is_empty() && options.iter().all(|option| !option.1);
    known.insert(grid.clone(), (value, is_lost));
    (value, is_lost)
}

fn search<R: Representation>(game: impl Fn(Shortcuts) -> R, regions: &[Grid]) -> (u64, bool) {
    let budget = Budget::new().with_memory(1 << 28);
    let [mut normal, mut misere] =
        [(Shortcuts::SameValue, Convention::Normal), (Shortcuts::SameGame, Convention::Misere)]
            .map(|(shortcuts, convention)| Solver::new(game(shortcuts), convention, &budget));
    let parts: Vec<_> = regions.iter().map(|region| normal.game().encode(region)).collect();
    (normal.grundy(&parts).unwrap().unwrap(), misere.outcome(&parts).unwrap() == Outcome::Loss)
}

fn search_bits(regions: &[Grid]) -> Option<(u64, bool)> {
    let layout = layout_for(regions)?;
    Some(search(|shortcuts| OnBits { layout: layout.clone(), shortcuts }, regions))
}

/// A random walk of `steps` squares, with its image under a half turn if `is_symmetric`.
fn random_grid(random: &mut fastrand::Rng, steps: usize, is_symmetric: bool) -> Grid {
    let (rows, columns) = random.choice([(4, 4), (5, 5), (3, 6), (8, 3), (8, 8), (2, 9)]).unwrap();
    let mut squares = vec![(random.usize(..rows), random.usize(..columns))];
    while squares.len() < steps {
        let (row, column) = squares[squares.len() - 1 - random.usize(..squares.len()) / 2];
        let step = |at: usize, way, end: usize| at.saturating_add_signed(way).min(end - 1);
        let (down, across) = random.choice([(0, 1), (0, -1), (1, 0), (-1, 0)]).unwrap();
        squares.push((step(row, down, rows), step(column, across, columns)));
    }
    Grid::from_fn(rows, columns, |(row, column)| {
        let image = (rows - 1 - row, columns - 1 - column);
        squares.contains(&(row, column)) || (is_symmetric && squares.contains(&image))
    })
}

#[test]
fn every_representation_agrees_with_brute_force() {
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..300 {
        let is_symmetric = round % 3 == 0;
        let grid = random_grid(&mut random, if is_symmetric { 14 } else { 40 }, is_symmetric);
        let expected = brute_force(&grid, &mut HashMap::new());
        let regions = grid.regions();
        assert_eq!(search(|_| OnGrids, &regions), expected, "{grid:?}");
        assert_eq!(search_bits(&regions), (!regions.is_empty()).then_some(expected), "{grid:?}");
        assert_eq!(kernel_for(&regions, &Budget::new()).value(&regions).unwrap(), expected.0);
        assert!(!grid.is_mirrored() || expected.0 == 0, "{grid:?}");
        let is_mirrored_after = |&domino: &_| grid.covered(domino).is_mirrored();
        assert_eq!(grid.mirroring_domino(), grid.dominoes().find(is_mirrored_after), "{grid:?}");
    }
}

#[test]
fn the_fast_search_agrees_with_the_general_one_whatever_the_instructions() {
    let mut random = fastrand::Rng::with_seed(2);
    let budget = Budget::new();
    // These fill the word, or nearly.
    for (rows, columns) in [(1, 32), (2, 21), (3, 16), (4, 13), (5, 10), (6, 9), (7, 8)] {
        let layout = layout_for(&[Grid::from_fn(rows, columns, |_| true)]).unwrap();
        let game = OnBits { layout, shortcuts: Shortcuts::None };
        let mut general = Solver::new(&game, Convention::Normal, &budget);
        let searches = Instructions::available()
            .map(|own| Values::new(rows, columns, |&other| other == own, &budget).unwrap());
        let mut searches: Vec<_> = searches.collect();
        for _ in 0..40 {
            let share = random.usize(20..36);
            let is_free: Vec<_> = (0..64).map(|_| random.usize(..rows * columns) < share).collect();
            let grid =
                Grid::from_fn(rows, columns, |(row, column)| is_free[row * columns + column]);
            for region in grid.regions().iter().filter(|it| it.free_squares().count() <= 24) {
                let value = general.grundy(&[game.encode(region)]).unwrap().unwrap() as u32;
                let guess = random.u32(..9);
                for search in &mut searches {
                    let found = search.find(region, Some(guess)).unwrap();
                    assert!(
                        found == Some(value) || (found.is_none() && guess != value),
                        "{region:?}"
                    );
                    assert_eq!(search.find(region, None).unwrap(), Some(value), "{region:?}");
                }
            }
        }
    }
}

#[test]
fn the_fast_search_goes_on_after_a_stop_and_keeps_within_its_memory() {
    let board = read_grid("4x7").unwrap().regions();
    let (rows, columns) = extent(&board);
    let mut search = Values::new(rows, columns, |_| true, &Budget::new()).unwrap();
    let value = std::iter::repeat_with(|| {
        search.allow(1 << 16);
        search.find(&board[0], None)
    });
    let (stops, value) = value.enumerate().find(|(_, found)| found.is_ok()).unwrap();
    assert!(stops > 2);
    assert_eq!(value.unwrap().map(u64::from), search_bits(&board).map(|found| found.0));
    let mut search = Values::new(5, 8, |_| true, &Budget::new().with_memory(1 << 16)).unwrap();
    assert_eq!(search.find(&read_grid("5x8").unwrap(), None), Err(Stop::Memory));
}

#[test]
fn bits_agree_with_grids_where_a_region_touches_every_edge() {
    let frame = |rows: usize, columns: usize| {
        Grid::from_fn(rows, columns, |(row, column)| {
            row == 0 || column == columns - 1 || (row == rows - 1 && column + 3 >= columns)
        })
    };
    for (rows, columns) in [(8, 8), (4, 16), (2, 32), (1, 32), (7, 9), (3, 21)] {
        let regions = frame(rows, columns).regions();
        assert_eq!(search_bits(&regions), Some(search(|_| OnGrids, &regions)));
    }
    assert_eq!(search_bits(&frame(5, 13).regions()), None);
}

#[test]
fn published_values() {
    let published = [
        ("3x1", 1),
        ("3x2", 1),
        ("3x3", 0),
        ("3x4", 1),
        ("3x5", 1),
        ("3x7", 1),
        ("4x5", 2),
        ("5x5", 0),
        ("4x9", 1),
        ("5x7", 1),
        ("3x13", 2),
        ("4x14", 0),
        ("6x6", 0),
        ("6x10", 0),
        ("1x33", 7),
        ("2x17", 1),
    ];
    for (size, value) in published {
        let regions = read_grid(size).unwrap().regions();
        assert_eq!(kernel_for(&regions, &Budget::new()).value(&regions).unwrap(), value, "{size}");
    }
}
