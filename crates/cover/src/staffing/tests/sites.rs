//! Distances in a table, and between coordinates.

use hardnut_budget::{Budget, Stop};

use super::{Case, case, strings};
use crate::staffing::{Axis, InputFormat};

const NEAR: &str = "A 1: p | B 1: p q | needs p=1 q=1";

impl Case {
    fn within(self, text: &str) -> Self {
        self.set(|settings| settings.within = Some(text.to_owned()))
    }

    fn points(mut self, content: impl Into<String>) -> Self {
        self.files = self.files.with("points", content.into());
        self.set(|settings| settings.points = Some("points".to_owned()))
    }

    fn format(self, format: InputFormat) -> Self {
        self.set(|settings| settings.format = Some(format))
    }
}

#[test]
fn a_matrix_of_distances_may_lie_either_way() {
    for text in [
        "From,p,q\nA,10,10.000000000000000000001\nB,0,9.5\n",
        ";p;q\nA;1,5;-\nB;10,0;1,250\n",
        "site,Region,p,q\nA,North,1,inf\nB,South,2,3\n",
        "name,id,p,q\nA,1,1e-99,N/A\nB,2,2,3\n",
    ] {
        case(text).within("10").is(NEAR).notes("took the rows for the sites");
    }
    case("site,cost,hired,Region,p,q,r\nA,5,yes,North,1,,\nB,6,,South,20,3,\n")
        .within("10")
        .is("A 5 hired: p | B 6: q | needs p=1 q=1 r=1")
        .has_columns("Region: North,South");
    case("customer,weight,need,A,B\np,2.5,2,1,1\nq,,,11,1\n")
        .within("10")
        .refuses("the rows seem to be the points; add --people-in columns")
        .set(|settings| settings.people_in = Some(Axis::Columns))
        .budget("1")
        .is("A 1: p | B 1: p q | needs p=2 q=1")
        .has_terms("budget 1 | weights 2.5 1");
    case(",1,2\n1,0,7\n2,7,0\n").within("5").is("1 1: 1 | 2 1: 2 | needs 1=1 2=1");
}

#[test]
fn distances_never_pass_for_names() {
    for text in
        ["p,q,r\n1.5,0.8,2\n7,3,1\n", "0,1,2\n0,1,2\n1,0,1\n2,1,0\n", "p,q,r\n-,1,2\n4,2,1\n"]
    {
        for axis in [None, Some(Axis::Columns)] {
            let unnamed = case(text).within("10").set(|settings| settings.people_in = axis);
            unnamed.refuses("may be distances, and then the rows have no names");
        }
    }
    for corner in ["id", "km", ""] {
        let numbered = case(format!("{corner},p,q\n17,1,11\n4,2,3\n")).within("10");
        numbered.format(InputFormat::Matrix).is("17 1: p | 4 1: p q | needs p=1 q=1");
    }
    let square = case("Zip,811,812\n811,0,7\n812,7,0\n").within("5");
    square.is("811 1: 811 | 812 1: 812 | needs 811=1 812=1");
}

#[test]
fn pairs_are_known_under_their_usual_headings() {
    for header in [
        "candidate,skill,distance",
        "From,To,Minutes",
        "origin_id,destination_id,Travel time",
        "site,customer,cost",
        "clinic,village,km",
    ] {
        case(format!("{header}\nA,p,3\nA,q,11\nB,p,10\nB,q,0\n")).within("10").is(NEAR);
    }
    case("customer,km,site,cost,Region\n7,3,1,5,N\n8,30,1,5,N\n7,4,2,6,S\n")
        .within("10")
        .is("1 5: 7 | 2 6: 7 | needs 7=1 8=1")
        .has_columns("Region: N,S");
    case("from,to,km\nA,B,1\nB,C,1\n").within("1").notes("to themselves: \"B\"");
}

#[test]
fn a_shape_in_doubt_is_a_question() {
    case("a,b,c\nA,p,3\nB,p,1\nB,q,2\n")
        .within("10")
        .refuses("add --input-format pairs or --input-format matrix")
        .format(InputFormat::Pairs)
        .is(NEAR);
    case("site,time,p,q\nA,1,1,11\nB,1,1,1\n")
        .within("10")
        .refuses("add --input-format pairs")
        .format(InputFormat::Matrix)
        .is(NEAR);
    case("A,p,3\nB,p,1\nB,q,2\n")
        .within("5")
        .format(InputFormat::Pairs)
        .refuses("expected a header");
    case("name,x,y\nA,0,0\n").within("1").refuses("are coordinates; name the table");
    case(",A,B\ncost,1,2\np,1,1\n").within("1").refuses("add --people-in columns");
}

#[test]
fn units_convert_or_are_refused() {
    let both = "from,to,distance_m,minutes\nA,p,1609.344,9\nA,q,1609.345,9\nB,p,1,1\nB,q,1,1\n";
    case(both).within("1mi").is(NEAR).within("5").refuses("may each be the distance");
    case(both).within("60 s").is("A 1: | B 1: p q | needs p=1 q=1");
    case("from,to,km,time\nA,p,1,7\n")
        .within("1km")
        .is("A 1: p | needs p=1")
        .notes("cost: \"time\"");
    let mixed = "site,p,q\nA,900 m,2 km\nB,1km,5 m\n";
    case(mixed).within("1km").is(NEAR).within("1").refuses("in several units");
    case(mixed).within("1h").refuses("the table is in m, but --within in h");
    case("site,p\nA,1\n").within("5km").refuses("nothing says that the distances are in km");
}

#[test]
fn faulty_distances_are_refused() {
    case("site,p\nA,-1\n").within("1").refuses("line 2, column 2: \"-1\" is a negative distance");
    case("site,p\nA,1\nB,far\n").within("1").refuses("line 3, column 2: \"far\" is not a distance");
    case("site,p\nA,1,5\nB,2\n").within("1").refuses("more cells than the header");
    case("site,p\nA,x\n").within("1").refuses("no column holds distances");
    case("site,p\nA,1\n").within("near").refuses("--within: \"near\" is not a distance");
    case("site,p\nA,1\n").within("1").least("2").refuses("--min-level does not apply");
}

#[test]
fn a_point_exactly_at_the_distance_is_covered() {
    let points = "name,x,y\np,0.3,-0.4\nq,0.3,0.400000000000000000000000000001\n";
    case("name,x,y\nA,0,0\nB,0.1,0\n").points(points).within("0.5").is(NEAR);
    case("name;X;Y\nA;1000000000,1;0\n")
        .points("x;y\n1000000000,4;0,4\n1000000000,4;0,4000000001\n")
        .within("0,5")
        .is("A 1: line 2 | needs line 2=1 line 3=1");
}

#[test]
fn sites_and_points_have_their_own_columns() {
    case("id,Site name,cost,Stock,Latitude,lng\n1,A,5,2,48.1,17.1\n2,B,6,1,-33.9,151.2\n")
        .points("customer;lat;long;weight;need;demand\np;48,101;17,101;2,5;2;70\nq;0;0;;;80\n")
        .within("800m")
        .budget("5")
        .set(|settings| settings.copies_column = Some("Stock".to_owned()))
        .is("A 5: p | B 6: | needs p=2 q=1")
        .has_terms("budget 5 | weights 2.5 1 | copies 2 1")
        .has_columns("id: 1,2 | Stock: 2,1 | Latitude: 48.1,-33.9 | lng: 17.1,151.2")
        .notes("left out \"demand\"")
        .needs("skill,need,weight\np,1,4\n")
        .is("A 5: p | B 6: | needs p=1 q=1")
        .has_terms("budget 5 | weights 4 1 | copies 2 1");
    case("x,y\n0,0\n")
        .points("name,x,y\np,0,0\np,0,0\n")
        .within("0")
        .is("line 2 1: line 2 line 3 | needs line 2=1 line 3=1");
}

#[test]
fn one_table_may_be_both_and_its_weights_are_no_costs() {
    case("town,x,y,weight\nA,0,0,7\nB,3,4,8\nTotal,,,15\n")
        .set(|settings| settings.points = Some("in".to_owned()))
        .set(|settings| settings.ignored_rows = strings(&["Total"]))
        .within("4.9")
        .budget("1")
        .is("A 1: A | B 1: B | needs A=1 B=1")
        .has_terms("budget 1 | weights 7 8");
}

#[test]
fn faulty_coordinates_are_refused() {
    let globe = "name,lat,lon\nA,0,0\n";
    let plane = "name,x,y\nA,0,0\n";
    case(plane).points(plane).refuses("--points needs --within");
    case(globe).points(globe).within("5").refuses("needs km, m or mi");
    case(plane).points(plane).within("5km").refuses("as a bare number");
    case(globe).points(plane).within("5km").refuses("points, line 1: the points have \"x\", \"y\"");
    case("name,x (m),y (m)\nA,0,0\n")
        .points("x (km),y (km)\n0,0\n")
        .within("5")
        .refuses("one unit");
    case("name,rent,x,y\nA,9,0,0\n").points(plane).within("5").refuses("\"rent\" holds numbers");
    case("name,x,y\nA,0,0\nA,1,1\n").points(plane).within("5").refuses("\"A\" repeats");
    for (points, message) in [
        ("lat,lon\n90.1,0\n", "line 2, column 1: a latitude is from -90 to 90"),
        ("lat,lon\n0,-181\n", "a longitude is from -180 to 180"),
        ("name,lat,lon\np,1,\nq,1,1\n", "line 2, column 3: the coordinate is blank"),
        ("name,lat,lon\np,48,15,17,11\n", "more cells than the header"),
        ("lat,lon\n1e-200,0\n", "the limit of 100 decimals"),
        ("name,lat,lon\np,1,1\nTotal,1,1\n", "line 3, column 1: \"Total\" is a summary"),
        ("a,b\n1,2\n", "there are no coordinates"),
    ] {
        case(globe).points(points).within("5km").refuses(message);
    }
}

/// Holds the problem of `places`, as both sites and points, against `reaches` on all pairs.
/// Returns how many are in reach.
fn compare<T: Copy>(
    header: &str,
    places: &[[T; 2]],
    write: impl Fn(T) -> String,
    within: &str,
    reaches: impl Fn([T; 2], [T; 2]) -> bool,
) -> usize {
    let rows = places.iter().map(|&[a, b]| format!("{};{}\n", write(a), write(b)));
    let table = format!("{header}\n{}", rows.collect::<String>());
    let problem = case(&table).points(&table).within(within).problem();
    let mut pairs = 0;
    for (site, &place) in places.iter().enumerate() {
        let near = (0..).zip(places).filter(|&(_, &point)| reaches(place, point));
        let near: Vec<u32> = near.map(|(point, _)| point).collect();
        assert_eq!(problem.instance().skills(site), near, "site {site} in {within}:\n{table}");
        pairs += near.len();
    }
    pairs
}

#[test]
fn the_grid_on_the_plane_agrees_with_all_pairs() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut pairs = 0;
    for _ in 0..60 {
        // A small lattice has many ties, and far from the origin floats cannot tell its points.
        let origin = random.choice([0, -7, 123_456_789, 10i128.pow(25)]).unwrap();
        let exponent = random.choice([0, -1, -7, 3]).unwrap();
        let within = random.choice([0, 1, 5, 13, 100]).unwrap();
        let mut place = |_| [(); 2].map(|()| origin + random.i128(-12..12));
        let places: Vec<_> = (0..30).map(&mut place).collect();
        let write = |number: i128| format!("{number}e{exponent}");
        let reaches = |a: [i128; 2], b: [i128; 2]| {
            (a[0] - b[0]).pow(2) + (a[1] - b[1]).pow(2) <= within * within
        };
        pairs += compare("x;y", &places, write, &write(within), reaches);
    }
    assert!((10_000..40_000).contains(&pairs), "{pairs}");
}

#[test]
fn the_grid_on_the_globe_agrees_with_the_haversine_of_all_pairs() {
    let mut random = fastrand::Rng::with_seed(4);
    let mut pairs = 0;
    for _ in 0..80 {
        let centre =
            random.choice([[90.0, 0.0], [-89.9, 40.0], [0.0, 180.0], [48.0, 17.0]]).unwrap();
        let spread = random.choice([0.01, 1.0, 180.0]).unwrap();
        let kilometres = spread * 150.0 * random.f64();
        let mut place = |_| {
            let [latitude, longitude] = centre.map(|it| it + spread * (2.0 * random.f64() - 1.0));
            [latitude.clamp(-90.0, 90.0), (longitude + 180.0).rem_euclid(360.0) - 180.0]
        };
        let places: Vec<_> = (0..30).map(&mut place).collect();
        let reaches = |a: [f64; 2], b: [f64; 2]| {
            let haversine = |degrees: f64| (degrees.to_radians() / 2.0).sin().powi(2);
            let cosines = a[0].to_radians().cos() * b[0].to_radians().cos();
            let sum = haversine(a[0] - b[0]) + cosines * haversine(a[1] - b[1]);
            2.0 * 6371.0088 * sum.sqrt().min(1.0).asin() <= kilometres
        };
        pairs +=
            compare("lat;lon", &places, |it| it.to_string(), &format!("{kilometres}km"), reaches);
    }
    assert!((20_000..60_000).contains(&pairs), "{pairs}");
    case("name,lat,lon\nA,90,0\nB,0,180\n")
        .points("name,lat,lon\np,90,77\nq,0,-180\n")
        .within("0m")
        .is("A 1: p | B 1: q | needs p=1 q=1");
}

#[test]
fn the_pairs_in_reach_count_against_the_memory() {
    let rows: String = (0..1000).map(|x| format!("{x},0\n")).collect();
    let table = format!("x,y\n{rows}");
    let read = |within| {
        case(&table).points(&table).within(within).read(&Budget::new().with_memory(4 << 20))
    };
    assert!(read("1").is_ok());
    assert_eq!(read("1000").unwrap_err().stop(), Some(Stop::Memory));
}
