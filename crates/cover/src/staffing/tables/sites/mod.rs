//! Sites that cover the points within some distance: given in a table, or found from coordinates.

mod distance;
mod distances;
mod headings;
mod map;
mod points;
mod positions;
mod reach;
mod shape;

use hardnut_budget::Budget;
use hardnut_input::{Error, Message, Setting, message};

use super::Hints;
use super::grid::Grid;
use crate::staffing::{InputFormat, NamedInstance};
use distance::Distance;
pub use map::{SiteMap, Spot};

/// The words by which a header is told from a title.
pub(super) fn usual_headings() -> impl Iterator<Item = String> {
    ["from", "origin", "site", "distance"].into_iter().chain(points::HEADINGS).map(String::from)
}

/// Reads `grid` under [`Settings::within`](crate::staffing::Settings::within), which is `within`.
pub(super) fn read(
    grid: Grid,
    within: &str,
    hints: &Hints<'_>,
    budget: &Budget,
) -> Result<NamedInstance, Error> {
    let invalid = |cause: Message| Error::invalid(grid.file(), cause);
    if let Some(idle) = idle_setting(hints) {
        let what = if hints.settings.points.is_some() { "coordinates" } else { "these distances" };
        return Err(invalid(message!(idle, " does not apply to {what}")));
    }
    let within = Distance::within(within, hints.settings).map_err(invalid)?;
    headings::refuse_long_rows(&grid)?;
    match &hints.settings.points {
        Some(points) => points::read(grid, points, within, hints, budget),
        None => distances::read(grid, within, hints, budget),
    }
}

/// One that speaks of another kind of table.
fn idle_setting(hints: &Hints<'_>) -> Option<Message> {
    let settings = hints.settings;
    let has_points = settings.points.is_some();
    let is_matrix = settings.format == Some(InputFormat::Matrix) || settings.people_in.is_some();
    let is_format_idle = match settings.format {
        None => false,
        Some(InputFormat::List) => !has_points,
        Some(InputFormat::Matrix) => has_points,
        Some(InputFormat::Pairs) => has_points || is_matrix,
        Some(_) => true,
    };
    let idle = [
        ("input_format", is_format_idle),
        ("people_in", settings.people_in.is_some() && has_points),
        ("skills_column", settings.skills_column.is_some() && (has_points || is_matrix)),
    ];
    let idle = idle.into_iter().find(|&(_, is_idle)| is_idle);
    hints.levels.asked_by().or(idle.map(|(name, _)| Setting::named(name).into()))
}
