//! `--map`, the drawing of sites.

use crate::sandbox::Sandbox;

fn drawn(sites: &str, points: &str, flags: &str) -> String {
    let sandbox = Sandbox::new().with("sites.csv", sites).with("points.csv", points);
    sandbox.run(&format!("cover sites.csv --points points.csv --map map.svg {flags}")).exits(0);
    sandbox.read("map.svg")
}

/// The value of `attribute` in the label of the place called `name`.
fn of_label<'a>(map: &'a str, name: &str, attribute: &str) -> &'a str {
    let label = map.lines().find(|line| line.ends_with(&format!(">{name}</text>"))).unwrap();
    label.split(&format!(" {attribute}=\"")).nth(1).unwrap().split('"').next().unwrap()
}

fn place(map: &str, name: &str) -> [f64; 2] {
    ["x", "y"].map(|axis| of_label(map, name, axis).parse().unwrap())
}

#[test]
fn the_map_shows_what_is_chosen_and_what_is_missed_with_north_up() {
    let sites = "name,x,y\nSouth,0,0\nNorth,0,20\n";
    let points = "name,x,y\nA,1,0\nB,-1,0\nC,0,21\n";
    let map = drawn(sites, points, "--within 2 --max-members 1");
    assert_eq!(map.matches("<polygon").count(), 1);
    assert!(place(&map, "North")[1] < place(&map, "South")[1]);
    let colour = |name| of_label(&map, name, "fill");
    assert_ne!(colour("South"), colour("North"));
    assert_eq!(colour("A"), colour("B"));
    assert_ne!(colour("A"), colour("C"));
}

#[test]
fn places_on_both_sides_of_the_date_line_lie_side_by_side() {
    let sites = "name,lat,lon\nSuva,-18.1,178.4\nNeiafu,-18.6,-174\n";
    let map = drawn(sites, sites, "--within 50km");
    assert!(place(&map, "Suva")[0] < place(&map, "Neiafu")[0]);
}

#[test]
fn names_stay_text_and_one_place_alone_is_drawn() {
    let sites = "name,x,y\n<script>&,3,3\n";
    let map = drawn(sites, sites, "--within 0");
    assert!(map.contains("&lt;script&gt;&amp;"));
    assert!(!map.contains("<script") && !map.contains("NaN") && !map.contains("inf"));
}

#[test]
fn a_map_needs_coordinates() {
    let sandbox = Sandbox::new().with("team.csv", "name,skills\nAna,Art\n");
    sandbox.run("cover team.csv --map map.svg").refuses("--points");
    assert_eq!(sandbox.listing(), ["team.csv"]);
}
