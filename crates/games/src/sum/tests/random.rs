//! Small random positions of every game.

use fastrand::Rng;
use hardnut_input::InMemory;

use super::{Sum, read};

const GAMES: u8 = 18;
const VERTICES: u8 = 6;

pub(super) struct Case {
    position: String,
    pub(super) is_misere: bool,
    /// The content of the file `g`.
    pub(super) graph: String,
    pub(super) files: InMemory,
}

impl Case {
    pub(super) fn single(random: &mut Rng) -> Self {
        Self::new(vec![part(7, random)], random)
    }

    pub(super) fn mixed(random: &mut Rng) -> Self {
        Self::new((0..random.u8(2..=3)).map(|_| part(4, random)).collect(), random)
    }

    pub(super) fn cyclic(random: &mut Rng) -> Self {
        let mut parts: Vec<_> = (0..random.u8(1..=3)).map(|_| token(random)).collect();
        parts.extend(random.bool().then(|| part(3, random)));
        Self::new(parts, random)
    }

    /// Heaps of take-and-break games, and now and then Nim in disguise.
    pub(super) fn misere_heaps(random: &mut Rng) -> Self {
        let heaps = |random: &mut Rng| {
            let [a, b] = [(); 2].map(|()| random.u8(..9));
            match random.u8(..8) {
                0 => format!(
                    "{} {}",
                    random.choice(["nim", "bachet:2", "reverse-nim:4"]).unwrap(),
                    a / 2
                ),
                1 => format!("moore:2 {} {}", a / 3, b / 3),
                2 => format!("subtract:{},{} {}", 1 + a / 2, 1 + b, random.u8(..30)),
                3 => format!("grundy {a} {b}"),
                _ => format!("0.{:03o} {a} {}", random.u16(..512), b / 2),
            }
        };
        let position = Vec::from_iter((0..random.u8(1..=2)).map(|_| heaps(random))).join(" + ");
        let position = format!("--misere {position}");
        Self { position, is_misere: true, graph: String::new(), files: InMemory::new() }
    }

    pub(super) fn sum(&self) -> Sum {
        read(&self.position, &self.files)
    }

    fn new(parts: Vec<String>, random: &mut Rng) -> Self {
        let mut graph: String = (0..VERTICES).map(|vertex| format!("v{vertex}\n")).collect();
        let mut rules = String::from("at(n) -> end if n > 99\n");
        for _ in 0..random.u8(3..=11) {
            let [a, b] = [(); 2].map(|()| random.u8(..VERTICES));
            // Mostly downwards, or nearly every position would be a draw.
            let (from, to) = if random.u8(..4) == 0 { (a, b) } else { (a.max(b), a.min(b)) };
            let to = if from == to && random.u8(..3) > 0 { 0 } else { to };
            let edge = format!("v{from} v{to}\n");
            if !graph.contains(&edge) {
                rules += &format!("at(n) -> at({to}) if n == {from}\n");
            }
            graph += &edge;
        }
        let is_misere = random.u8(..3) == 0;
        let position = format!("{} {}", if is_misere { "--misere" } else { "" }, parts.join(" + "));
        let files = InMemory::new().with("g", graph.clone()).with("g.rules", rules);
        Self { position, is_misere, files, graph }
    }
}

/// The same game, written out or left to be explored.
fn token(random: &mut Rng) -> String {
    let game = if random.bool() { "graph g@v" } else { "g.rules at:" };
    format!("{game}{}", random.u8(..VERTICES))
}

fn part(largest: u8, random: &mut Rng) -> String {
    let [a, b] = [(); 2].map(|()| random.u8(..=largest));
    let heaps: Vec<_> =
        (0..random.u8(1..=largest / 2 + 1)).map(|_| random.u8(..=largest).to_string()).collect();
    let heaps = heaps.join(" ");
    let small = random.u8(1..=3);
    match random.u8(..GAMES) {
        0 => format!("nim {heaps}"),
        1 => format!("bachet:{small} {heaps}"),
        2 => format!("reverse-nim:{largest} {heaps}"),
        3..=5 => format!("moore:{small} {heaps}"),
        6 => format!("lasker {a} {}", b / 2),
        7 => format!(
            "poisoned-chocolate {}x{}@{},{}",
            a + 1,
            b + 1,
            1 + random.u8(..=a),
            1 + random.u8(..=b)
        ),
        8 => format!("wythoff {} {b}", 2 * a),
        9 => format!("staircase {} {} {} {}", a / 2, b / 2, small - 1, random.u8(..2)),
        10 => format!("fibonacci-nim {}/{b}", 3 * a),
        11 => token(random),
        12 | 13 => format!("hackenbush g@v{}", random.u8(..VERTICES)),
        14 => format!("chomp {}x{small}", a / 2 + 1),
        15 => format!("node-kayles g@v{}", random.u8(..VERTICES)),
        16 => format!("{} {}", random.choice(["kayles", "0.137", "4.3", "grundy"]).unwrap(), a + 2),
        _ => format!("cram {}x{small}", a / 2 + 1),
    }
}
