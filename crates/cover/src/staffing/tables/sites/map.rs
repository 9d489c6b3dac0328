//! Sites and points on a flat sheet, for drawing. No answer depends on these numbers.
//!
//! The globe is flattened by the azimuthal equidistant projection around the middle of the places,
//! so the poles and the date line need no care.

use std::f64::consts::{PI, TAU};

use super::distance::Distance;
use super::reach::{Position, Surface, Vector, angle_of, float};

/// Enough for an outline to look round.
const CORNERS: u32 = 48;

/// Eastwards and northwards: in the unit of `x` and `y`, or in radii of the Earth.
pub type Spot = [f64; 2];

/// Where the sites and the points are.
#[derive(Clone, Debug)]
pub struct SiteMap {
    sites: Vec<Vector>,
    points: Vec<Vector>,
    /// A length on the plane, or an angle on the globe.
    reach: f64,
    /// On the globe, the place that comes to the middle of the sheet.
    middle: Option<Frame>,
}

/// A place on the unit sphere, and the directions there.
#[derive(Clone, Copy, Debug)]
struct Frame {
    up: Vector,
    east: Vector,
    north: Vector,
}

impl SiteMap {
    pub(super) fn new(
        surface: Surface,
        sites: &[Position],
        points: &[Position],
        within: Distance,
    ) -> Self {
        let sites: Vec<Vector> = sites.iter().map(|site| surface.vector(site)).collect();
        let points: Vec<Vector> = points.iter().map(|point| surface.vector(point)).collect();
        if surface == Surface::Plane {
            return Self { sites, points, reach: float(within.number), middle: None };
        }
        let sum = [0, 1, 2].map(|axis| sites.iter().chain(&points).map(|it| it[axis]).sum());
        Self { sites, points, reach: angle_of(within), middle: Some(Frame::towards(sum)) }
    }

    /// One for each candidate.
    pub fn sites(&self) -> Vec<Spot> {
        self.sites.iter().map(|&site| self.flattened(site)).collect()
    }

    /// One for each of the first skills. Any later one is only named in a table of needs.
    pub fn points(&self) -> Vec<Spot> {
        self.points.iter().map(|&point| self.flattened(point)).collect()
    }

    /// The corners of the area that `site` reaches. There are none if that holds the far side of
    /// the globe, since the area would then lie outside its outline.
    pub fn outline(&self, site: usize) -> Vec<Spot> {
        let centre = self.sites[site];
        let turns =
            (0..CORNERS).map(|corner| (TAU * f64::from(corner) / f64::from(CORNERS)).sin_cos());
        let Some(middle) = self.middle else {
            let [_, x, y] = centre;
            return turns.map(|(sin, cos)| [x + self.reach * cos, y + self.reach * sin]).collect();
        };
        if middle.angle_to(centre) + self.reach >= PI {
            return Vec::new();
        }
        let Frame { up, east, north } = Frame::towards(centre);
        let (aside, upwards) = self.reach.sin_cos();
        let corner = |(sin, cos): (f64, f64)| {
            [0, 1, 2]
                .map(|axis| upwards * up[axis] + aside * (cos * east[axis] + sin * north[axis]))
        };
        turns.map(|turn| self.flattened(corner(turn))).collect()
    }

    fn flattened(&self, place: Vector) -> Spot {
        let Some(middle) = self.middle else { return [place[1], place[2]] };
        let distance = middle.angle_to(place);
        let (sin, cos) = dot(place, middle.north).atan2(dot(place, middle.east)).sin_cos();
        [distance * cos, distance * sin]
    }
}

impl Frame {
    /// At the place that `direction` points to, whatever its length.
    fn towards([z, x, y]: Vector) -> Self {
        let (sin_lon, cos_lon) = y.atan2(x).sin_cos();
        let (sin_lat, cos_lat) = z.atan2(x.hypot(y)).sin_cos();
        Self {
            up: [sin_lat, cos_lat * cos_lon, cos_lat * sin_lon],
            east: [0.0, -sin_lon, cos_lon],
            north: [cos_lat, -sin_lat * cos_lon, -sin_lat * sin_lon],
        }
    }

    fn angle_to(self, place: Vector) -> f64 {
        dot(place, self.east).hypot(dot(place, self.north)).atan2(dot(place, self.up))
    }
}

fn dot(one: Vector, other: Vector) -> f64 {
    one.iter().zip(other).map(|(a, b)| a * b).sum()
}
