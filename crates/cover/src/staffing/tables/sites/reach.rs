//! Which sites are within a distance of a point, on the plane or on the globe.
//!
//! Both are one search in space. Places on the globe lie on the unit sphere, where the straight
//! chord grows with the great circle, so the poles and the date line need no care.

use hardnut_input::table::Number;

use super::distance::{Distance, whole};

/// The mean radius of the Earth, 6371.0088 km, in the millimetres that units are measured in.
const EARTH_RADIUS: f64 = 6_371_008_800.0;
/// Rounding moves a computed distance by less than this share of the numbers that it came from.
/// It is some 45 units in the last place, and a distance takes fewer than ten operations.
const ROUNDING: f64 = 1e-14;
/// A cell is at least this share of the largest coordinate wide, so that its number fits in 64
/// bits and rounding never spans many cells.
const NARROWEST_CELL: f64 = 1e-12;

/// `x` and `y`, or the latitude and the longitude in degrees.
pub(super) type Position = [Number; 2];
pub(super) type Vector = [f64; 3];
type Cell = [i64; 3];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Surface {
    Plane,
    Globe,
}

/// The sites, in a grid of cubes that are as wide as the reach.
pub(super) struct Reach<'a> {
    surface: Surface,
    sites: &'a [Position],
    within: Number,
    /// The reach as a straight line.
    radius: f64,
    width: f64,
    /// The cell of each site, ascending. The next two lists are in the same order.
    cells: Vec<Cell>,
    vectors: Vec<Vector>,
    numbers: Vec<u32>,
}

impl<'a> Reach<'a> {
    /// While it is built, for each site.
    pub(super) const BYTES_PER_SITE: u64 = 128;

    /// For looking up any of `points`. On the globe, `within` has a unit of length.
    pub(super) fn new(
        surface: Surface,
        sites: &'a [Position],
        points: &[Position],
        within: Distance,
    ) -> Self {
        let radius = match surface {
            Surface::Plane => float(within.number),
            Surface::Globe => 2.0 * (angle_of(within) / 2.0).sin(),
        };
        let coordinates = sites.iter().chain(points).flatten();
        let largest = match surface {
            Surface::Plane => coordinates.map(|&it| float(it).abs()).fold(0.0, f64::max),
            Surface::Globe => 1.0,
        };
        let width = radius.max(largest * NARROWEST_CELL).max(f64::MIN_POSITIVE);
        let place = |(number, site): (u32, &Position)| {
            let vector = surface.vector(site);
            (vector.map(|coordinate| cell_of(coordinate, width)), (vector, number))
        };
        let mut placed: Vec<_> = (0..).zip(sites).map(place).collect();
        placed.sort_unstable_by_key(|&(cell, _)| cell);
        let (cells, (vectors, numbers)) = placed.into_iter().unzip();
        Self { surface, sites, within: within.number, radius, width, cells, vectors, numbers }
    }

    /// Replaces `found` by the sites that reach `point`, in any order, and returns the steps taken.
    /// Those follow the number of sites in the cells around it.
    pub(super) fn find(&self, point: &Position, found: &mut Vec<u32>) -> u64 {
        /// What a comparison in exact numbers takes, at least.
        const STEPS_OF_A_TIE: u64 = 1000;

        let vector = self.surface.vector(point);
        let slack = ROUNDING * (vector.iter().map(|it| it.abs()).sum::<f64>() + self.radius);
        let outer = self.radius + slack;
        let surely_in = (self.radius - slack).max(0.0).powi(2);
        let perhaps_in = outer.powi(2);
        let low = vector.map(|coordinate| cell_of(coordinate - outer, self.width));
        let high = vector.map(|coordinate| cell_of(coordinate + outer, self.width));
        let mut steps = 0;
        found.clear();
        for first in low[0]..=high[0] {
            for second in low[1]..=high[1] {
                let start = self.cells.partition_point(|cell| *cell < [first, second, low[2]]);
                let end = self.cells.partition_point(|cell| *cell <= [first, second, high[2]]);
                steps += (end - start) as u64;
                let mut count = found.len();
                found.resize(count + end - start, 0);
                for (site, &number) in self.vectors[start..end].iter().zip(&self.numbers[start..]) {
                    let square = square_between(site, &vector);
                    let mut is_in = square < surely_in;
                    // Only this rare case branches: whether a site is in could not be predicted.
                    if is_in != (square <= perhaps_in) {
                        is_in = self.breaks_tie(&self.sites[number as usize], point);
                        steps += STEPS_OF_A_TIE;
                    }
                    found[count] = number;
                    count += usize::from(is_in);
                }
                found.truncate(count);
            }
        }
        steps
    }

    /// Whether `site` reaches `point`, where floats cannot tell.
    fn breaks_tie(&self, site: &Position, point: &Position) -> bool {
        if self.surface == Surface::Globe {
            // The doubt is less than a micrometre, and a place must reach itself.
            return true;
        }
        let numbers = site.iter().chain(point).chain([&self.within]);
        let decimals = numbers.map(|number| number.scale).max().unwrap_or(0);
        let [across, up] =
            [0, 1].map(|axis| whole(site[axis], decimals) - whole(point[axis], decimals));
        across.pow(2) + up.pow(2) <= whole(self.within, decimals).pow(2)
    }
}

impl Surface {
    pub(super) fn vector(self, position: &Position) -> Vector {
        match (self, position.map(float)) {
            (Self::Plane, [x, y]) => [0.0, x, y],
            (Self::Globe, degrees) => {
                let [latitude, longitude] = degrees.map(f64::to_radians);
                [latitude.sin(), latitude.cos() * longitude.cos(), latitude.cos() * longitude.sin()]
            }
        }
    }
}

/// What a distance on the globe spans at its centre, up to half a turn.
pub(super) fn angle_of(distance: Distance) -> f64 {
    let unit = distance.unit.expect("a distance on the globe has a unit");
    (float(distance.number) * f64::from(unit.size) / EARTH_RADIUS).min(std::f64::consts::PI)
}

/// The nearest float.
pub(super) fn float(number: Number) -> f64 {
    let sign = if number.negative { "-" } else { "" };
    let text = format!("{sign}{}e-{}", number.digits, number.scale);
    text.parse().expect("this is the notation of a float")
}

fn cell_of(coordinate: f64, width: f64) -> i64 {
    (coordinate / width).floor() as i64
}

fn square_between(one: &Vector, other: &Vector) -> f64 {
    let [x, y, z] = [one[0] - other[0], one[1] - other[1], one[2] - other[2]];
    x * x + y * y + z * z
}
