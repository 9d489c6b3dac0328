//! Whether a table of distances is a matrix, or has a row for each pair.

use hardnut_input::table::Number;
use hardnut_input::{Error, Message, Setting, message};

use super::distance::{Distance, is_out_of_reach};
use super::headings::{holds_distances, names_points, names_sites, repeats};
use super::positions::Axes;
use crate::staffing::InputFormat;
use crate::staffing::tables::Hints;
use crate::staffing::tables::fields::fields_named;
use crate::staffing::tables::grid::Grid;
use crate::staffing::tables::words::{Meaning, describes, meaning};
use crate::staffing::units::Unit;

/// The fields of a table with a row for each pair.
#[derive(Clone, Copy)]
pub(super) struct Pair {
    pub(super) site: usize,
    pub(super) point: usize,
    pub(super) distance: usize,
}

/// Whether `field` has cells, and none that begins as a distance does.
pub(super) fn holds_words(grid: &Grid, field: usize) -> bool {
    let is_numeric =
        |text: &str| text.trim_start_matches(['-', '+', '.', ',']).starts_with(char::is_numeric);
    let mut cells = grid.values(field).filter(|text| !is_out_of_reach(text)).peekable();
    cells.peek().is_some() && !cells.any(is_numeric)
}

/// The fields of its pairs, or `None` for a matrix.
pub(super) fn find(
    grid: &Grid,
    hints: &Hints<'_>,
    within: Distance,
) -> Result<Option<Pair>, Error> {
    let settings = hints.settings;
    let is_asked_for = settings.format.is_some() || settings.skills_column.is_some();
    if settings.format == Some(InputFormat::Matrix) || settings.people_in.is_some() {
        return Ok(None);
    }
    let site = grid.field_chosen("name_column", &settings.name_column)?;
    let point = grid.field_chosen("skills_column", &settings.skills_column)?;
    let cost = grid.field_chosen("cost_column", &settings.cost_column)?;
    let hired = grid.field_chosen("hired_column", &settings.hired_column)?;
    let taken = [site, point, cost, hired];
    let mut free: Vec<usize> = grid.fields().filter(|&it| !taken.contains(&Some(it))).collect();
    let mut take = |is_headed: fn(&str) -> bool| {
        let place = free.iter().position(|&field| is_headed(grid.heading(field)))?;
        Some(free.remove(place))
    };
    let point = point.or_else(|| take(names_points));
    let site = site.or_else(|| take(names_sites));
    let site = site.or_else(|| take(|heading| meaning(heading) == Meaning::Name));
    let grouping = fields_named(grid, hints)?;
    free.retain(|field| !grouping.contains(field));
    let headed: Vec<usize> =
        free.extract_if(.., |field| holds_distances(grid.heading(*field))).collect();

    // The corner of a matrix may say "from" or "customer", but only pairs have both ends.
    let has_both_ends = site.is_some() && point.is_some();
    if !has_both_ends && !is_asked_for {
        if let Some(axes) = Axes::all(grid)?.first() {
            let advice =
                message!("name the table of what they cover with ", Setting::named("points"));
            return Err(grid.invalid_header(message!(
                axes.titles(grid),
                " are coordinates; ",
                advice
            )));
        }
        let has_words = |&field: &usize| holds_words(grid, field);
        let ends: Vec<usize> = site.into_iter().chain(point).chain(free.iter().copied()).collect();
        let is_repeated = repeats(grid, ends.first().copied().unwrap_or(0));
        match (headed.is_empty(), &ends[..]) {
            (false, [_, second]) if is_repeated || has_words(second) => {}
            (true, [_, second, _]) if is_repeated || has_words(second) => return Err(ask(grid)),
            (true, _) => return Ok(None),
            // A town may be called Ten Mile.
            (false, _) if !is_repeated && ends.len() > 3 => return Ok(None),
            (false, _) => return Err(ask(grid)),
        }
    }
    let has_part = |field: usize| match meaning(grid.heading(field)) {
        Meaning::Cost | Meaning::Hired | Meaning::Excluded | Meaning::Blank => true,
        _ => describes(grid.heading(field)),
    };
    // A lone `cost` is the distance, and a lone `city` an end, but any other column comes first.
    let wanted = [site.is_none(), point.is_none(), headed.is_empty()].into_iter().filter(|&it| it);
    if free.len() > wanted.count() {
        free.retain(|&field| !has_part(field));
    }
    let mut free = free.into_iter();
    let (Some(site), Some(point)) = (site.or_else(|| free.next()), point.or_else(|| free.next()))
    else {
        return Err(expected_pairs(grid));
    };
    let rivals = if headed.is_empty() {
        free.filter(|&it| !holds_words(grid, it)).collect()
    } else {
        headed
    };
    let distance = only_distance(grid, rivals, within)?;
    if Number::parse(grid.heading(distance), None).is_ok() {
        return Err(expected_pairs(grid));
    }
    Ok(Some(Pair { site, point, distance }))
}

/// Of `km` and `minutes`, the unit of `within` may choose.
fn only_distance(grid: &Grid, fields: Vec<usize>, within: Distance) -> Result<usize, Error> {
    let dimension = |unit: Option<Unit>| unit.map(|unit| unit.dimension);
    let is_alike = |&field: &usize| {
        within.unit.is_some()
            && dimension(Unit::of_heading(grid.heading(field))) == dimension(within.unit)
    };
    let alike: Vec<usize> = fields.iter().copied().filter(is_alike).collect();
    match (&fields[..], &alike[..]) {
        ([], _) => Err(expected_pairs(grid)),
        (&[only], _) | (_, &[only]) => Ok(only),
        (&[_, second, ..], _) => {
            let advice =
                message!("leave out all but one, as with ", grid.setting_to_ignore(second));
            let cause = message!(grid.titles(6, &fields), " may each be the distance; ", advice);
            Err(grid.invalid(0, second, cause))
        }
    }
}

fn ask(grid: &Grid) -> Error {
    let formats = ["pairs", "matrix"].map(|format| Setting::text("input_format", format));
    grid.invalid_header(message!(
        "this may have a row for each site and point, or a column for each point; add ",
        Message::join(formats, " or ")
    ))
}

fn expected_pairs(grid: &Grid) -> Error {
    grid.invalid_header("expected a header such as \"site,point,distance\"")
}
