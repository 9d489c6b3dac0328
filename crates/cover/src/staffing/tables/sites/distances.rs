//! Tables whose cells are distances: a matrix, or a row for each pair.

use std::collections::HashSet;

use hardnut_budget::Budget;
use hardnut_input::{Error, Message, Setting, message, quoted};

use super::distance::{Distance, is_out_of_reach, split_unit};
use super::headings::{holds_distances, holds_needs, names_among, names_points, rank_as_names};
use super::shape::{self, Pair, holds_words};
use crate::staffing::names::{Matching, Names, some_of};
use crate::staffing::tables::amounts::Amounts;
use crate::staffing::tables::fields::Fields;
use crate::staffing::tables::grid::Grid;
use crate::staffing::tables::words::{Meaning, is_weight, meaning};
use crate::staffing::tables::{Hints, Reader, orientation};
use crate::staffing::units::Unit;
use crate::staffing::{Axis, NamedInstance, Settings};

pub(super) fn read(
    mut grid: Grid,
    within: Distance,
    hints: &Hints<'_>,
    budget: &Budget,
) -> Result<NamedInstance, Error> {
    if let Some(pair) = shape::find(&grid, hints, within)? {
        // Beside `km`, a `time` is another distance, though elsewhere it would be the cost.
        let is_spare = |&field: &usize| {
            ![pair.site, pair.point, pair.distance].contains(&field)
                && holds_distances(grid.heading(field))
        };
        let spare: Vec<usize> = grid.fields().filter(is_spare).collect();
        let taken = [&[pair.site, pair.point, pair.distance], &spare[..]].concat();
        let mut fields =
            Fields::of_sites(&grid, hints, &taken, Some(pair.point), |_| Some(pair.site))?;
        let cost = fields.cost;
        fields.others.extend(spare.into_iter().filter(|&field| Some(field) != cost));
        let mut reader = Reader::of_sites(grid, fields, hints, budget);
        let shape = reader.read_distances_of_pairs(pair, within)?;
        return reader.finish(&shape);
    }
    if hints.settings.name_column.is_none() {
        refuse_matrix_without_names(&grid)?;
    }
    if hints.settings.people_in == Some(Axis::Columns) {
        orientation::turn(&mut grid);
    }
    let fields = Fields::of_sites(&grid, hints, &[], None, |free| {
        let may_label = |&field: &usize| field == 0 || holds_words(&grid, field);
        let labels: Vec<usize> = free.iter().copied().filter(may_label).collect();
        names_among(&grid, &labels).filter(|_| !grid.is_turned()).or(Some(0))
    })?;
    let mut reader = Reader::of_sites(grid, fields, hints, budget);
    let shape = reader.read_matrix_of_distances(within)?;
    reader.finish(shape)
}

/// Its first column of distances would pass for names, and so one point or site would be lost.
fn refuse_matrix_without_names(grid: &Grid) -> Result<(), Error> {
    let may_name = |field| rank_as_names(grid, field).is_some() || holds_words(grid, field);
    let corner = grid.heading(0);
    // The same places often label both sides, as postal codes do.
    let across: HashSet<&str> = grid.fields().skip(1).map(|field| grid.heading(field)).collect();
    let repeats_header = grid.values(0).all(|label| across.contains(label));
    if grid.fields().any(may_name) || holds_distances(corner) || repeats_header {
        return Ok(());
    }
    Err(grid.invalid_header(format!(
        "the numbers under {} may be distances, and then the rows have no names; add a first \
         column of names, or head this one \"id\"",
        quoted(corner)
    )))
}

/// Compares the cells of one table with the greatest distance that covers.
struct Ruler {
    within: Distance,
    amounts: Amounts,
    /// That of a cell that has none.
    unit: Option<Unit>,
}

impl Ruler {
    /// For the cells of `fields`, whose unit `heading` may give.
    fn new(
        grid: &Grid,
        fields: &[usize],
        heading: &str,
        within: Distance,
        settings: &Settings,
    ) -> Self {
        let amounts = Amounts::new(grid, fields, settings.decimal_mark);
        let mut cells = fields.iter().flat_map(|&field| grid.values(field));
        let shown = || cells.find_map(|text| split_unit(text).1);
        Self { within, amounts, unit: Unit::of_heading(heading).or_else(shown) }
    }

    fn covers(&mut self, grid: &Grid, record: usize, field: usize) -> Result<bool, Error> {
        let text = grid.checked(record, field)?;
        if is_out_of_reach(text) {
            return Ok(false);
        }
        let invalid = |cause: Message| grid.invalid(record, field, cause);
        let parse = |digits: &str| self.amounts.number(digits, grid, record, field);
        let mut distance = Distance::parse(text, parse).map_err(invalid)?;
        distance.unit = distance.unit.or(self.unit);
        let within = || Setting::named("within");
        let cause = match (distance.unit, self.within.unit) {
            (own, None) if own == self.unit => return Ok(distance.is_at_most(self.within)),
            (Some(own), Some(other)) if own.dimension == other.dimension => {
                return Ok(distance.is_at_most(self.within));
            }
            (_, None) => message!("the distances are in several units; give ", within(), " one"),
            (Some(own), Some(other)) => {
                message!("the table is in ", own.symbol, ", but ", within(), " in ", other.symbol)
            }
            (None, Some(unit)) => message!(
                "nothing says that the distances are in ",
                unit.symbol,
                "; give ",
                within(),
                " as a bare number, in their unit"
            ),
        };
        Err(invalid(cause))
    }
}

impl Reader<'_> {
    /// Reads the table, and says what it was.
    fn read_distances_of_pairs(&mut self, pair: Pair, within: Distance) -> Result<String, Error> {
        let records: Vec<usize> = self.grid.records().collect();
        let sites = self.read_people(&records, true)?;
        let grid = &self.grid;
        let heading = grid.heading(pair.distance);
        let mut ruler = Ruler::new(grid, &[pair.distance], heading, within, self.settings);
        for (&record, &site) in records.iter().zip(&sites) {
            grid.check_budget()?;
            let name = grid.checked(record, pair.point)?;
            if name.is_empty() {
                return Err(grid.invalid(record, pair.point, "the point is blank; fill it in"));
            }
            let (point, _) = self.roster.skill(name)?;
            if ruler.covers(grid, record, pair.distance)? {
                self.roster.hold(site, point)?;
            }
        }
        let shape = format!(
            "pairs, distances from {}, points from {}",
            grid.title(pair.distance),
            grid.title(pair.point)
        );
        self.roster.notes.extend(ruler.amounts.note);
        self.note_sites_without_themselves(pair, &sites);
        let others = std::mem::take(&mut self.fields.others);
        self.note_left_out(&others);
        self.keep_columns(&others, &records, &sites)?;
        Ok(shape)
    }

    /// A list of roads has each once, and none from a town to itself.
    fn note_sites_without_themselves(&mut self, pair: Pair, sites: &[usize]) {
        let names = self.roster.candidate_names();
        let points = Names::of(self.roster.skill_names(), Matching::Loose);
        let mut lacking: Vec<Option<u32>> = names.iter().map(|name| points.find(name)).collect();
        for (record, &site) in self.grid.records().zip(sites) {
            lacking[site]
                .take_if(|own| points.find(self.grid.text(record, pair.point)) == Some(*own));
        }
        let lacking = names.iter().zip(lacking).filter(|(_, own)| own.is_some());
        let lacking = some_of(lacking.map(|(name, _)| name.as_str()));
        if !lacking.is_empty() {
            self.roster.notes.push(message!(
                "warning: these are points too, but no row gives their distance to themselves: ",
                "{lacking}; a site reaches only what its own rows say"
            ));
        }
    }

    /// Reads the table, and says what it was.
    fn read_matrix_of_distances(&mut self, within: Distance) -> Result<&'static str, Error> {
        let label = |record: usize| self.grid.text(record, self.fields.name);
        let mut records: Vec<usize> = self.grid.records().collect();
        let needs: Vec<usize> =
            records.extract_if(.., |it| meaning(label(*it)) == Meaning::Need).collect();
        let weights: Vec<usize> = records.extract_if(.., |it| is_weight(label(*it))).collect();
        self.refuse_points_in_rows()?;
        let sites = self.read_people(&records, false)?;
        let site_names = Names::of(self.roster.candidate_names(), Matching::Loose);
        let (fields, left_out): (Vec<usize>, Vec<usize>) =
            self.fields.others.iter().partition(|&&field| self.is_point(field, &site_names));
        if fields.is_empty() {
            return Err(self.grid.invalid_header("no column holds distances"));
        }
        let corner = self.grid.heading(self.fields.name);
        let mut ruler = Ruler::new(&self.grid, &fields, corner, within, self.settings);
        for &field in &fields {
            let point = self.add_skill(field, &needs)?;
            self.add_weight(point, field, &weights, &mut ruler.amounts)?;
            for (&record, &site) in records.iter().zip(&sites) {
                if ruler.covers(&self.grid, record, field)? {
                    self.roster.hold(site, point)?;
                }
            }
        }
        self.roster.notes.extend(ruler.amounts.note);
        self.note_left_out(&left_out);
        if self.settings.people_in.is_none() {
            let setting = Setting::text("people_in", "columns");
            let note =
                message!("took the rows for the sites; if they are the points, add ", setting);
            self.roster.notes.push(note);
        }
        self.keep_columns(&left_out, &records, &sites)?;
        self.fields.others = left_out;
        Ok(if self.grid.is_turned() {
            "a matrix of distances with sites in columns"
        } else {
            "a matrix of distances with sites in rows"
        })
    }

    fn is_point(&self, field: usize, sites: &Names) -> bool {
        let heading = self.grid.heading(field);
        match meaning(heading) {
            _ if self.named_skills.find(heading).or(sites.find(heading)).is_some() => true,
            Meaning::Fact | Meaning::Total | Meaning::Cost | Meaning::Hired | Meaning::Need => {
                false
            }
            Meaning::Blank => field > self.fields.name,
            _ => !holds_words(&self.grid, field),
        }
    }

    /// A matrix that lies the other way would give a team of customers, or a site called "cost".
    fn refuse_points_in_rows(&self) -> Result<(), Error> {
        let grid = &self.grid;
        let describes_points = |heading| holds_needs(heading) || is_weight(heading);
        let seems_turned = names_points(grid.heading(self.fields.name))
            || self.fields.others.iter().any(|&field| describes_points(grid.heading(field)))
            || grid.values(self.fields.name).any(|label| meaning(label) == Meaning::Cost);
        if seems_turned && self.settings.people_in.is_none() {
            let [columns, rows] = ["columns", "rows"].map(|axis| Setting::text("people_in", axis));
            let advice = message!("add ", columns, ", or if they are the sites, ", rows);
            return Err(grid.invalid_header(message!("the rows seem to be the points; ", advice)));
        }
        Ok(())
    }

    /// Takes the weight of `point` from `field`, in the one of `records` that there may be.
    fn add_weight(
        &mut self,
        point: u32,
        field: usize,
        records: &[usize],
        amounts: &mut Amounts,
    ) -> Result<(), Error> {
        match *records {
            [] => {}
            [record] => {
                let weight = amounts.amount("weight", &self.grid, record, field)?;
                self.pending.terms.weights.extend(weight.map(|weight| (point, weight)));
            }
            [_, second, ..] => {
                return Err(self.grid.invalid(second, field, "the weights are there twice"));
            }
        }
        Ok(())
    }
}
