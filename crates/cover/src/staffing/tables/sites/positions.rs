//! The coordinates in a table of sites or of points.

use hardnut_input::table::{DecimalMark, Number, NumberError};
use hardnut_input::{Error, message, quoted};

use super::distance::bounded;
use super::reach::{Position, Surface, float};
use crate::staffing::Settings;
use crate::staffing::settings::ask_for_decimal_mark;
use crate::staffing::tables::amounts::Amounts;
use crate::staffing::tables::grid::Grid;
use crate::staffing::tables::words::{has, phrase};

const X: &str = "x, x coord, x coordinate, xcoord, coord x, pos x, easting";
const Y: &str = "y, y coord, y coordinate, ycoord, coord y, pos y, northing";
const LATITUDE: &str = "lat, latitude, lat deg, latitude deg";
const LONGITUDE: &str = "lon, lng, long, longitude, lon deg, longitude deg";
const MOST_DEGREES: [(&str, f64); 2] = [("latitude", 90.0), ("longitude", 180.0)];

/// The two fields of a table's coordinates.
#[derive(Clone, Copy)]
pub(super) struct Axes {
    pub(super) surface: Surface,
    pub(super) fields: [usize; 2],
}

impl Axes {
    /// Each kind that the table has. A heading that is there twice is an error.
    pub(super) fn all(grid: &Grid) -> Result<Vec<Self>, Error> {
        let find = |spellings| grid.only_field(|heading| has(spellings, &phrase(heading)));
        let mut all = Vec::new();
        for (surface, headings) in
            [(Surface::Globe, [LATITUDE, LONGITUDE]), (Surface::Plane, [X, Y])]
        {
            if let Some((first, second)) = find(headings[0])?.zip(find(headings[1])?) {
                all.push(Self { surface, fields: [first, second] });
            }
        }
        Ok(all)
    }

    /// Like [`all`](Self::all), where there must be some.
    pub(super) fn some(grid: &Grid) -> Result<Vec<Self>, Error> {
        let all = Self::all(grid)?;
        if all.is_empty() {
            let cause = "there are no coordinates; the header should be like \"name,x,y\" or \
                         \"name,lat,lon\"";
            return Err(grid.invalid_header(cause));
        }
        Ok(all)
    }

    pub(super) fn titles(self, grid: &Grid) -> String {
        grid.titles(2, &self.fields)
    }

    /// The position of each record.
    pub(super) fn read(self, grid: &mut Grid, settings: &Settings) -> Result<Vec<Position>, Error> {
        let mut amounts = Amounts::new(grid, &self.fields, settings.decimal_mark);
        let mut positions = Vec::with_capacity(grid.records().len());
        for record in grid.records() {
            grid.check_budget()?;
            let mut coordinate = |axis| self.coordinate(grid, record, axis, &mut amounts);
            positions.push([coordinate(0)?, coordinate(1)?]);
        }
        grid.notes.extend(amounts.note);
        Ok(positions)
    }

    fn coordinate(
        self,
        grid: &Grid,
        record: usize,
        axis: usize,
        amounts: &mut Amounts,
    ) -> Result<Number, Error> {
        let field = self.fields[axis];
        let text = grid.checked(record, field)?;
        let parsed = match self.surface {
            Surface::Plane => amounts.number(text, grid, record, field),
            // No angle is in the thousands, so either mark sets off decimals.
            Surface::Globe => {
                let mark = if text.contains(',') { DecimalMark::Comma } else { DecimalMark::Point };
                Number::parse(text.trim_end_matches('°'), Some(mark))
            }
        };
        let (angle, most) = MOST_DEGREES[axis];
        let cause = match parsed {
            _ if text.is_empty() => "the coordinate is blank; fill it in, or remove the row".into(),
            Ok(number) if !number.unit.is_empty() => message!(quoted(text), " is no coordinate"),
            Ok(number) if self.surface == Surface::Globe && float(number).abs() > most => {
                message!("a {angle} is from -{most} to {most} degrees, but this is ", quoted(text))
            }
            Ok(number) => match bounded(number, text) {
                Ok(number) => return Ok(number),
                Err(cause) => cause,
            },
            Err(error @ NumberError::Ambiguous(_)) => ask_for_decimal_mark(&error),
            Err(error) => message!("{error}; a coordinate is written as in -12.5"),
        };
        Err(grid.invalid(record, field, cause))
    }
}
