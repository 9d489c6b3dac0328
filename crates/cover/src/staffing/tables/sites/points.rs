//! Sites and the points that they are to cover, each in a table with coordinates.

use hardnut_budget::{Budget, steps};
use hardnut_input::table::Options;
use hardnut_input::{Error, Message, Setting, message, printable, quoted};

use super::distance::Distance;
use super::headings::{holds_needs, names_among, refuse_long_rows};
use super::map::SiteMap;
use super::positions::Axes;
use super::reach::{Position, Reach, Surface};
use crate::staffing::NamedInstance;
use crate::staffing::tables::amounts::{self, Amounts};
use crate::staffing::tables::fields::{Fields, name_by_line};
use crate::staffing::tables::grid::Grid;
use crate::staffing::tables::words::{Meaning, is_total, is_weight, meaning};
use crate::staffing::tables::{Hints, MOST_NAMES_IN_A_NOTE, Reader};
use crate::staffing::units::{Dimension, Unit};

/// The words by which a header is told from a title.
pub(super) const HEADINGS: [&str; 3] = ["x", "lat", "latitude"];

/// Which field of the table of points holds what.
struct PointFields {
    axes: Axes,
    name: Option<usize>,
    need: Option<usize>,
    weight: Option<usize>,
}

/// Reads the sites in `grid`, and the points in the file `points`.
pub(super) fn read(
    grid: Grid,
    points: &str,
    within: Distance,
    hints: &Hints<'_>,
    budget: &Budget,
) -> Result<NamedInstance, Error> {
    let settings = hints.settings;
    // Standard input can be read only once, and a row that is ignored is no point either.
    let is_same_table = points == hints.input && settings.points_sheet == settings.sheet;
    let mut other = if is_same_table { None } else { Some(load(points, hints, budget)?) };
    let (axes, point_axes) = common_axes(&grid, other.as_ref().unwrap_or(&grid), within)?;
    let fields = Fields::of_sites(&grid, hints, &axes.fields, None, |free| {
        // A repeated name is then reported, where a line would hide it.
        let is_name = |&field: &usize| meaning(grid.heading(field)) == Meaning::Name;
        names_among(&grid, free).or_else(|| free.iter().copied().find(is_name))
    })?;
    let mut reader = Reader::of_sites(grid, fields, hints, budget);
    let records: Vec<usize> = reader.grid.records().collect();
    let point_fields = match &other {
        Some(grid) => PointFields::find(grid, point_axes)?,
        None => PointFields {
            name: Some(reader.fields.name).filter(|_| reader.fields.has_names),
            ..PointFields::find(&reader.grid, point_axes)?
        },
    };
    let mut own = std::mem::take(&mut reader.fields.others);
    let is_of_points = |field| other.is_none() && point_fields.has(field);
    reader.fields.others = own.iter().copied().filter(|&field| !is_of_points(field)).collect();
    reader.refuse_unread_numbers()?;
    let left_out = std::mem::take(&mut reader.fields.others);
    reader.note_left_out(&left_out);

    let count = records.len() + other.as_ref().map_or(0, |grid| grid.records().len());
    reader.roster.grow((size_of::<Position>() * count) as u64)?;
    let candidates = reader.read_people(&records, false)?;
    let sites = axes.read(&mut reader.grid, settings)?;
    let points = other.as_mut().map(|grid| point_axes.read(grid, settings)).transpose()?;
    reader.add_points(other.as_ref(), &point_fields)?;
    let points = points.as_deref().unwrap_or(&sites);
    reader.connect(axes.surface, &sites, points, within)?;
    let map = settings.map.then(|| SiteMap::new(axes.surface, &sites, points, within));

    let shape = format!("sites at {}", axes.titles(&reader.grid));
    own.extend(axes.fields);
    reader.keep_columns(&own, &records, &candidates)?;
    Ok(NamedInstance { map, ..reader.finish(&shape)? })
}

fn load(name: &str, hints: &Hints<'_>, budget: &Budget) -> Result<Grid, Error> {
    let mut options = Options::default();
    options.sheet.clone_from(&hints.settings.points_sheet);
    options.sheet_setting = Some("points_sheet");
    options.headings = HEADINGS.map(String::from).into();
    let grid = Grid::load(hints.files.open(name)?, options, hints.settings, budget)?;
    if grid.records().is_empty() {
        return Err(Error::invalid(grid.file(), "the table has no rows below a header"));
    }
    refuse_long_rows(&grid)?;
    Ok(grid)
}

/// The coordinates of `sites` and of `points`. If both have both kinds, `within` chooses.
fn common_axes(sites: &Grid, points: &Grid, within: Distance) -> Result<(Axes, Axes), Error> {
    let of_sites = Axes::some(sites)?;
    let of_points = Axes::some(points)?;
    let pairs = of_sites.iter().flat_map(|&one| of_points.iter().map(move |&other| (one, other)));
    let mut fault = None;
    for (one, other) in pairs.filter(|(one, other)| one.surface == other.surface) {
        let is_headed_in = |grid: &Grid, axes: Axes| {
            axes.fields.iter().all(|&field| Unit::of_heading(grid.heading(field)) == within.unit)
        };
        let units = [(sites, one), (points, other)]
            .map(|(grid, axes)| Unit::of_heading(grid.heading(axes.fields[0])));
        let cause = match (one.surface, within.unit) {
            (Surface::Globe, Some(unit)) if unit.dimension == Dimension::Length => None,
            (Surface::Globe, _) => {
                let examples = ["5km", "800m"].map(|it| Setting::text("within", it));
                let examples = Message::join(examples, " or ");
                Some(message!("between degrees, a distance needs km, m or mi, as in ", examples))
            }
            _ if let [Some(one), Some(other)] = units
                && one != other =>
            {
                let units = format!("in {}, and the points in {}", one.symbol, other.symbol);
                Some(message!("the sites are {units}; use one unit for both"))
            }
            (Surface::Plane, None) => None,
            _ if is_headed_in(sites, one) && is_headed_in(points, other) => None,
            (Surface::Plane, Some(unit)) => Some(message!(
                "nothing says that the coordinates are in ",
                unit.symbol,
                "; give ",
                Setting::named("within"),
                " as a bare number, in their unit"
            )),
        };
        match cause {
            Some(cause) => _ = fault.get_or_insert(cause),
            None => return Ok((one, other)),
        }
    }
    Err(match fault {
        Some(cause) => Error::invalid(sites.file(), cause),
        None => points.invalid_header(format!(
            "the points have {}, but the sites have {}; give both the same kind",
            of_points[0].titles(points),
            of_sites[0].titles(sites),
        )),
    })
}

impl PointFields {
    fn find(grid: &Grid, axes: Axes) -> Result<Self, Error> {
        let need = grid.only_field(holds_needs)?;
        let weight = grid.only_field(is_weight)?;
        let unnamed = Self { axes, name: None, need, weight };
        let free: Vec<usize> = grid.fields().filter(|&field| !unnamed.has(field)).collect();
        Ok(Self { name: names_among(grid, &free), ..unnamed })
    }

    fn has(&self, field: usize) -> bool {
        self.axes.fields.contains(&field)
            || [self.name, self.need, self.weight].contains(&Some(field))
    }

    /// How they were read. What else the table of sites holds is not left out.
    fn note(&self, grid: &Grid, is_of_sites: bool) -> String {
        let mut note = format!("read points at {}", self.axes.titles(grid));
        if self.name.is_none() {
            note += ", each named by its line, as no column tells all apart";
        }
        for (what, field) in [("names", self.name), ("needs", self.need), ("weights", self.weight)]
        {
            note.extend(field.map(|field| format!(", {what} from {}", grid.title(field))));
        }
        let others: Vec<usize> = grid.fields().filter(|&field| !self.has(field)).collect();
        if !others.is_empty() && !is_of_sites {
            note += &format!("; left out {}", grid.titles(MOST_NAMES_IN_A_NOTE, &others));
        }
        note
    }
}

impl Reader<'_> {
    /// Makes a skill of each record of `other`, or else of the sites' own table.
    fn add_points(&mut self, other: Option<&Grid>, fields: &PointFields) -> Result<(), Error> {
        let grid = other.unwrap_or(&self.grid);
        let mark = self.settings.decimal_mark;
        let mut weights = Amounts::new(grid, fields.weight.as_slice(), mark);
        for record in grid.records() {
            let name = match fields.name {
                Some(field) => grid.checked(record, field)?.to_owned(),
                None => name_by_line(grid, record),
            };
            if is_total(&name) {
                let cause = format!("{} is a summary, not a point; remove the row", quoted(&name));
                return Err(grid.invalid(record, fields.name.unwrap_or(0), cause));
            }
            let (point, is_new) = self.roster.skill(&name)?;
            debug_assert!(is_new, "{} is there twice", quoted(&name));
            if let Some(field) = fields.need
                && !grid.checked(record, field)?.is_empty()
            {
                self.roster.set_need(point, amounts::need(grid, record, field)?);
            }
            if let Some(field) = fields.weight
                && let Some(weight) = weights.amount("weight", grid, record, field)?
            {
                self.pending.terms.weights.push((point, weight));
            }
        }
        let mut notes = vec![fields.note(grid, other.is_none()).into()];
        notes.extend(other.into_iter().flat_map(|grid| grid.notes.clone()));
        notes.extend(weights.note);
        let file = printable(grid.file());
        self.roster.notes.extend(notes.into_iter().map(|note: Message| message!("{file}: ", note)));
        Ok(())
    }

    /// Gives each site the points that it reaches. Taking those in order keeps its list sorted.
    fn connect(
        &mut self,
        surface: Surface,
        sites: &[Position],
        points: &[Position],
        within: Distance,
    ) -> Result<(), Error> {
        self.roster.grow(Reach::BYTES_PER_SITE * sites.len() as u64)?;
        let reach = Reach::new(surface, sites, points, within);
        let mut found = Vec::new();
        for (point, position) in (0..).zip(points) {
            let work = reach.find(position, &mut found);
            self.roster.spend(steps::RECORD + work)?;
            self.roster.reserve_holdings(found.len())?;
            for &site in &found {
                self.roster.hold_reserved(site as usize, [point]);
            }
        }
        Ok(())
    }
}
