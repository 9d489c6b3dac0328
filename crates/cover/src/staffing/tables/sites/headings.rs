//! What the usual headings of sites, points and distances mean.

use hardnut_input::Error;

use super::distance::is_out_of_reach;
use crate::staffing::names::{Matching, Names};
use crate::staffing::tables::grid::Grid;
use crate::staffing::tables::reading::{Cue, is_number};
use crate::staffing::tables::words::{Meaning, has, meaning, phrase};
use crate::staffing::units::Unit;

const SITES: &str = "from, origin, source, start, site, facility, depot, warehouse, store, \
    station, hub, base, centre, center, candidate, supplier";
const POINTS: &str = "to, destination, dest, target, end, point, customer, client, demand point, \
    skill";
const PLACES: &str = "place, location, town, city, village, address, label";
const DISTANCES: &str = "distance, distances, dist, length, time, duration";

/// Whether it says where a journey starts, as `from`, `Site name` and `origin_id` do.
pub(super) fn names_sites(heading: &str) -> bool {
    is_among(SITES, heading)
}

/// Whether it says where one ends.
pub(super) fn names_points(heading: &str) -> bool {
    is_among(POINTS, heading)
}

fn is_among(list: &str, heading: &str) -> bool {
    let phrase = phrase(heading);
    let endings = ["name", "id", "no", "code", "node", "zone", "city", "town"];
    let stem = endings.iter().find_map(|ending| phrase.strip_suffix(ending));
    has(list, &phrase) || stem.is_some_and(|stem| has(list, stem.trim_end()))
}

/// As `km`, `Travel time` and `distance_m` do.
pub(super) fn holds_distances(heading: &str) -> bool {
    let is_distance = |word| has(DISTANCES, word);
    Unit::of_heading(heading).is_some() || phrase(heading).split(' ').any(is_distance)
}

/// Whether it counts the sites that must reach a point. A `demand` is more likely in tonnes.
pub(super) fn holds_needs(heading: &str) -> bool {
    has("need, needs, needed", &phrase(heading))
}

/// The likeliest of `fields` to name the rows, among those that tell all of them apart.
pub(super) fn names_among(grid: &Grid, fields: &[usize]) -> Option<usize> {
    let with_rank = |&field: &usize| Some((rank_as_names(grid, field)?, field));
    let mut ranked: Vec<_> = fields.iter().filter_map(with_rank).collect();
    ranked.sort_unstable();
    ranked.into_iter().map(|(_, field)| field).find(|&field| tells_rows_apart(grid, field))
}

/// The lower, the likelier it is to name the rows. Without a rank, nothing suggests that it does.
pub(super) fn rank_as_names(grid: &Grid, field: usize) -> Option<u8> {
    let heading = grid.heading(field);
    let is_amount = |text| is_number(text) || is_out_of_reach(text);
    match meaning(heading) {
        Meaning::Name => Some(0),
        _ if names_sites(heading) || names_points(heading) => Some(1),
        _ if is_among(PLACES, heading) || Cue::of(heading).is_id() => Some(2),
        _ if field == 0 && !grid.values(field).all(is_amount) => Some(3),
        Meaning::Blank if field == 0 => Some(3),
        _ => None,
    }
}

fn tells_rows_apart(grid: &Grid, field: usize) -> bool {
    grid.values(field).count() == grid.records().len() && !repeats(grid, field)
}

pub(super) fn repeats(grid: &Grid, field: usize) -> bool {
    let mut seen = Names::new(Matching::Loose);
    grid.values(field).any(|text| !seen.add(text).1)
}

/// A decimal comma between commas pushes every later number under the wrong heading.
pub(super) fn refuse_long_rows(grid: &Grid) -> Result<(), Error> {
    let unheaded = grid.fields().rev().take_while(|&field| grid.heading(field).is_empty());
    let Some(field) = unheaded.last() else { return Ok(()) };
    let record = grid.records().find(|&record| !grid.text(record, field).is_empty());
    let cause = "the row has more cells than the header";
    let advice = "put quotes around a cell that holds the delimiter, or add a heading";
    Err(grid.invalid(record.unwrap_or(0), field, format!("{cause}; {advice}")))
}
