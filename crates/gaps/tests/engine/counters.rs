use std::collections::BTreeMap;

use fastrand::Rng;
use hardnut_gaps::{Kind, Reading, Scope};

use crate::outcome::{ids, lines, list, missing, reading, report};

const KINDS: [Kind; 7] = [
    Kind::Missing,
    Kind::Duplicated,
    Kind::Single,
    Kind::Allowed,
    Kind::OutOfRange,
    Kind::OffStep,
    Kind::Unexpected,
];

/// A small question about ids from `base` to `base + 60`.
struct Question {
    base: i128,
    seen: Vec<i128>,
    from: Option<i128>,
    to: Option<i128>,
    step: i128,
    allowed: Vec<(i128, i128)>,
    expected: Option<Vec<i128>>,
}

impl Question {
    fn random(random: &mut Rng) -> Self {
        let base = [0, -30, i64::MIN.into(), i128::from(i64::MAX) - 30, i128::from(u64::MAX) - 60]
            [random.usize(..5)];
        let some = |random: &mut Rng| {
            (0..random.usize(1..50)).map(|_| base + random.i128(0..=60)).collect()
        };
        let range = |random: &mut Rng| (base + random.i128(0..50), random.i128(0..10));
        Self {
            base,
            seen: some(random),
            from: random.bool().then(|| base + random.i128(0..30)),
            to: random.bool().then(|| base + random.i128(30..=60)),
            step: [1, 1, 2, 7][random.usize(..4)],
            allowed: (0..random.usize(..4))
                .map(|_| range(random))
                .map(|(at, more)| (at, at + more))
                .collect(),
            expected: (random.usize(..3) == 0).then(|| some(random)),
        }
    }

    fn kind_of(&self, id: i128) -> Option<(Kind, u64)> {
        let times = self.seen.iter().filter(|&&seen| seen == id).count() as u64;
        let model = self.expected.as_ref().unwrap_or(&self.seen);
        let first = *model.iter().min()?;
        let last = *model.iter().max()?;
        let (lowest, highest) =
            if self.expected.is_some() { (i128::MIN, i128::MAX) } else { (first, last) };
        let stray = if id < self.from.unwrap_or(lowest) || id > self.to.unwrap_or(highest) {
            Some(Kind::OutOfRange)
        } else if self.expected.as_ref().is_some_and(|expected| !expected.contains(&id)) {
            Some(Kind::Unexpected)
        } else {
            ((id - self.from.unwrap_or(first)) % self.step != 0).then_some(Kind::OffStep)
        };
        let is_allowed = self.allowed.iter().any(|&(first, last)| (first..=last).contains(&id));
        let kind = match (stray, times) {
            (Some(_), 0) => return None,
            (Some(kind), _) => kind,
            (None, 0) if is_allowed => Kind::Allowed,
            (None, 0) => Kind::Missing,
            (None, 1) => Kind::Single,
            (None, _) => Kind::Duplicated,
        };
        Some((kind, times))
    }

    fn scope(&self) -> Scope {
        let mut scope = Scope::default();
        scope.from = self.from.iter().map(|id| id.to_string()).collect();
        scope.to = self.to.iter().map(|id| id.to_string()).collect();
        scope.allow = Some(list(&lines(self.allowed.iter().map(|(a, b)| format!("{a}..{b}")))));
        scope.expected = self.expected.as_ref().map(|ids| list(&lines(ids)));
        scope
    }
}

#[test]
fn every_id_is_of_the_kind_that_brute_force_finds() {
    let mut random = Rng::with_seed(1);
    for round in 0..700 {
        let question = Question::random(&mut random);
        let reading = reading(|it| it.step = Some(question.step as u64));
        let report = report(&lines(&question.seen), &reading, question.scope());
        let of_kind = |kind| -> Vec<(i128, u64)> {
            let all = (question.base..=question.base + 60)
                .filter_map(|id| Some((id, question.kind_of(id)?)));
            all.filter(|(_, found)| found.0 == kind).map(|(id, (_, times))| (id, times)).collect()
        };
        for kind in KINDS {
            let expected: Vec<_> =
                of_kind(kind).iter().map(|&(id, times)| (id.to_string(), times)).collect();
            assert_eq!(ids(&report, kind), expected, "{kind:?} in round {round}");
        }
        let totals = report.totals();
        let absent = of_kind(Kind::Missing);
        let gaps = absent.chunk_by(|a, b| a.0 + question.step == b.0).count();
        assert_eq!(
            [totals.missing_count, totals.gap_count],
            [absent.len(), gaps].map(|n| n as u128),
            "round {round}"
        );
        let rows = totals.present_count + totals.duplicate_count + totals.stray_count();
        assert_eq!(rows, question.seen.len() as u128);
    }
}

#[test]
fn a_wrapping_counter_loses_exactly_what_was_dropped() {
    let mut random = Rng::with_seed(2);
    for _ in 0..100 {
        let start = random.u64(..64);
        let mut sent = vec![start];
        let mut lost = Vec::new();
        for number in start + 1..start + 400 {
            match random.usize(..10) {
                0 => lost.push((number % 64).to_string()),
                1 => sent.extend([number, number]),
                _ => sent.push(number),
            }
        }
        sent.push(start + 400);
        sent.chunks_mut(4).for_each(|late| random.shuffle(late));
        let text = lines(sent.iter().map(|number| number % 64));
        let report = report(&text, &reading(|it| it.wrap = Some(64)), Scope::default());
        assert_eq!(missing(&report), lost);
        assert_eq!(report.totals().duplicate_count as usize, sent.len() + lost.len() - 401);
    }
}

#[test]
fn the_order_of_arrival_survives_several_threads() {
    let text =
        lines((0..400_000).filter(|number| number % 100_001 != 77).map(|number| number % 1000));
    let wrapped = report(&text, &reading(|it| it.wrap = Some(1000)), Scope::default());
    let restarted = report(&text, &reading(|it| it.restart = Some(500)), Scope::default());
    assert_eq!(missing(&wrapped), ["77", "78", "79", "80"]);
    assert_eq!((missing(&restarted), restarted.series_count()), (missing(&wrapped), 400));
}

#[test]
fn interleaved_series_keep_their_own_spelling() {
    let mut random = Rng::with_seed(3);
    let spellings: [fn(u32) -> String; 4] = [
        |n| format!("{n:05}"),
        |n| format!("CN-{n:03}"),
        |n| format!("INV/2026/{n}"),
        |n| format!("v2_{n:04}.mp4"),
    ];
    let mut rows = Vec::new();
    let mut absent = BTreeMap::new();
    for (series, spell) in spellings.iter().enumerate() {
        for number in 1..=1500 {
            match random.usize(..20) {
                0 if number % 1499 != 1 => drop(absent.insert((series, number), spell(number))),
                _ => rows.push(spell(number)),
            }
        }
    }
    random.shuffle(&mut rows);
    let report = report(&lines(rows), &Reading::default(), Scope::default());
    assert!(missing(&report).iter().eq(absent.values()));
}

#[test]
fn a_strip_gives_the_share_missing_in_each_part() {
    let report = report("0\n1\n2\n3\n4\n11\n", &Reading::default(), Scope::default());
    let mut walk = report.walk().unwrap();
    let series = walk.next_series().unwrap().unwrap();
    assert_eq!(walk.strip(&series, 3).unwrap(), [0.0, 0.75, 0.75]);
    assert_eq!(walk.strip(&series, 99).unwrap().len(), 12);
}
