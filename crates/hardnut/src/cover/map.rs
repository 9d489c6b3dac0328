//! The sites as an SVG picture: which are chosen, how far they reach, and which points they miss.

use std::collections::HashSet;
use std::io::{self, Write};

use hardnut_cover::staffing::{NamedInstance, SiteMap, Spot};

use super::Staffing;
use crate::view::xml_text;

/// Small, so that the names can still be read on a phone.
const WIDTH: f64 = 480.0;
const MOST_HEIGHT: f64 = 440.0;
const MARGIN: f64 = 14.0;
const LEGEND_HEIGHT: f64 = 30.0;
const FONT_SIZE: f64 = 13.0;
/// More names than this would hide each other.
const MOST_NAMED: usize = 30;

const CHOSEN: &str = "#123a73";
const PASSED_OVER: &str = "#767676";
const COVERED: &str = "#256b45";
const MISSED: &str = "#c62a30";

/// What a place is, in the order in which they are painted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    OtherSite,
    ChosenSite,
    CoveredPoint,
    MissedPoint,
}

struct Place {
    kind: Kind,
    name: String,
    spot: Spot,
}

pub(super) struct Map {
    places: Vec<Place>,
    /// One for each chosen site.
    outlines: Vec<Vec<Spot>>,
}

impl Map {
    /// Without a team, the points that are missed are those with too few sites in reach.
    pub(super) fn new(map: &SiteMap, problem: &NamedInstance, answer: &Staffing) -> Self {
        let labels = problem.labels();
        let chosen = set_of(&answer.chosen);
        let short = answer.shortfalls.iter().map(|short| &short.skill);
        let missed = set_of(answer.goals.iter().flat_map(|goals| &goals.unmet).chain(short));
        let mut places = Vec::new();
        let mut outlines = Vec::new();
        for (site, (name, spot)) in labels.candidates.iter().zip(map.sites()).enumerate() {
            let kind = if chosen.contains(name) { Kind::ChosenSite } else { Kind::OtherSite };
            if kind == Kind::ChosenSite {
                outlines.push(map.outline(site));
            }
            places.push(Place { kind, name: name.clone(), spot });
        }
        for (name, spot) in labels.skills.iter().zip(map.points()) {
            let kind = if missed.contains(name) { Kind::MissedPoint } else { Kind::CoveredPoint };
            places.push(Place { kind, name: name.clone(), spot });
        }
        places.sort_by_key(|place| place.kind);
        Self { places, outlines }
    }

    pub(super) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let spots = self.places.iter().map(|place| &place.spot);
        let sheet = Sheet::around(spots.chain(self.outlines.iter().flatten()));
        let height = (sheet.height + LEGEND_HEIGHT).ceil();
        writeln!(
            out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" \
             viewBox=\"0 0 {WIDTH} {height}\" font-family=\"sans-serif\" font-size=\"{FONT_SIZE}\">\n\
             <title>The sites, and the points that they reach</title>\n\
             <rect width=\"100%\" height=\"100%\" fill=\"white\"/>"
        )?;
        for outline in &self.outlines {
            let pixels = outline.iter().map(|spot| sheet.pixel(spot));
            let corners: Vec<_> = pixels.map(|[x, y]| format!("{x:.1},{y:.1}")).collect();
            let paint = "fill=\"#93b8e0\" fill-opacity=\".25\" stroke=\"#93b8e0\"";
            writeln!(out, "<polygon points=\"{}\" {paint}/>", corners.join(" "))?;
        }
        for Place { kind, name, spot } in &self.places {
            let mark = kind.mark(sheet.pixel(spot));
            writeln!(out, "<g><title>{}</title>{mark}</g>", xml_text(name))?;
        }
        self.write_names(&sheet, out)?;
        self.write_legend(height - LEGEND_HEIGHT / 2.0, out)?;
        writeln!(out, "</svg>")
    }

    /// The chosen sites come first, then what is missed, and then the rest, while they are few.
    fn write_names(&self, sheet: &Sheet, out: &mut dyn Write) -> io::Result<()> {
        let mut named: Vec<&Place> = Vec::new();
        for kind in [Kind::ChosenSite, Kind::MissedPoint, Kind::OtherSite, Kind::CoveredPoint] {
            let of_kind = || self.places.iter().filter(move |place| place.kind == kind);
            if named.len() + of_kind().count() > MOST_NAMED {
                break;
            }
            for place in of_kind() {
                // A table may give both the sites and the points.
                if !named.iter().any(|it| it.name == place.name && it.spot == place.spot) {
                    named.push(place);
                }
            }
        }
        for Place { kind, name, spot } in named {
            let [x, y] = sheet.pixel(spot);
            // Towards the middle, so that it stays on the sheet. A point often lies by its site.
            let (anchor, x) = if x < WIDTH / 2.0 { ("start", x + 8.0) } else { ("end", x - 8.0) };
            let y = if *kind < Kind::CoveredPoint { y - 3.0 } else { y + FONT_SIZE - 1.0 };
            writeln!(
                out,
                "<text x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"{anchor}\" fill=\"{}\">{}</text>",
                kind.colour(),
                xml_text(name)
            )?;
        }
        Ok(())
    }

    fn write_legend(&self, y: f64, out: &mut dyn Write) -> io::Result<()> {
        let has_team = !self.outlines.is_empty();
        let meanings = [
            (Kind::ChosenSite, "chosen site"),
            (Kind::OtherSite, if has_team { "other site" } else { "site" }),
            (Kind::CoveredPoint, if has_team { "covered" } else { "point" }),
            (Kind::MissedPoint, "not covered"),
        ];
        let is_used = |(kind, _): &(Kind, &str)| self.places.iter().any(|it| it.kind == *kind);
        let mut x = MARGIN;
        for (kind, meaning) in meanings.into_iter().filter(is_used) {
            let text = format!("<text x=\"{}\" y=\"{}\" fill=\"#222\">", x + 10.0, y + 4.0);
            writeln!(out, "{}{text}{meaning}</text>", kind.mark([x, y]))?;
            x += WIDTH / 4.0;
        }
        Ok(())
    }
}

impl Kind {
    fn colour(self) -> &'static str {
        match self {
            Self::OtherSite => PASSED_OVER,
            Self::ChosenSite => CHOSEN,
            Self::CoveredPoint => COVERED,
            Self::MissedPoint => MISSED,
        }
    }

    /// Each has a shape of its own, for those who cannot tell the colours apart.
    fn mark(self, [x, y]: [f64; 2]) -> String {
        let colour = self.colour();
        let (shape, fill) = match self {
            Self::OtherSite => ("m-5-5h10v10h-10z", "none"),
            Self::ChosenSite => ("m-5-5h10v10h-10z", colour),
            Self::CoveredPoint => ("m-2.5 0a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0", colour),
            Self::MissedPoint => ("m-4-4l8 8m0-8l-8 8", "none"),
        };
        format!(
            "<path d=\"M{x:.1} {y:.1}{shape}\" fill=\"{fill}\" stroke=\"{colour}\" \
             stroke-width=\"1.5\"/>"
        )
    }
}

/// Takes spots to pixels, at one scale in both directions and with north at the top.
struct Sheet {
    middle: Spot,
    scale: f64,
    height: f64,
}

impl Sheet {
    fn around<'a>(spots: impl Iterator<Item = &'a Spot> + Clone) -> Self {
        let [(west, east), (south, north)] = [0, 1].map(|axis| {
            let along = spots.clone().map(|spot| spot[axis]);
            (along.clone().fold(f64::MAX, f64::min), along.fold(f64::MIN, f64::max))
        });
        let fitting =
            f64::min((WIDTH - 2.0 * MARGIN) / (east - west), MOST_HEIGHT / (north - south));
        // All may be in one place.
        let scale = if fitting.is_finite() { fitting } else { 1.0 };
        let middle = [west.midpoint(east), south.midpoint(north)];
        Self { middle, scale, height: (north - south) * scale + 2.0 * (MARGIN + FONT_SIZE / 2.0) }
    }

    fn pixel(&self, [x, y]: &Spot) -> [f64; 2] {
        let [across, up] = [x - self.middle[0], y - self.middle[1]].map(|it| it * self.scale);
        [WIDTH / 2.0 + across, self.height / 2.0 - up]
    }
}

fn set_of<'a>(names: impl IntoIterator<Item = &'a String>) -> HashSet<&'a String> {
    names.into_iter().collect()
}
