//! Counting against a plain map, under caps that force every way of making room.

use std::collections::BTreeMap;

use fastrand::Rng;
use hardnut_budget::Budget;

use super::Collector;
use crate::Stats;
use crate::ids::Batch;
use crate::spill::Scratch;

/// Collects `count` ids in the least memory, and checks the result.
fn collect(count: u64, id: impl FnMut(u64, &mut Rng) -> (u32, i128)) -> Stats {
    collect_with(0, count, id)
}

/// The same, where each batch goes to the collector or to one of its `helpers`.
fn collect_with(
    helpers: usize,
    count: u64,
    mut id: impl FnMut(u64, &mut Rng) -> (u32, i128),
) -> Stats {
    let scratch = Scratch::new(&Budget::new());
    let mut random = Rng::with_seed(count);
    let mut collectors: Vec<_> = (0..=helpers).map(|_| Collector::new(&scratch, 0)).collect();
    let mut batch = Batch::default();
    let mut ids: Vec<_> = (0..count).map(|index| id(index, &mut random)).collect();
    for chunk in ids.chunks(5000) {
        batch.clear();
        for &(series, value) in chunk {
            let series = batch.series_called(series.to_string().as_bytes());
            batch.push(series, value);
        }
        collectors[random.usize(..=helpers)].add(&batch).unwrap();
    }
    let tape = collectors.remove(0).finish_with(collectors).unwrap();
    let mut counted = Vec::new();
    let stats = scratch.stats();
    let mut cursor = tape.cursor();
    while let Some(heading) = cursor.next_series().unwrap() {
        let series: u32 = String::from_utf8(heading.name).unwrap().parse().unwrap();
        for run in cursor.by_ref().map(Result::unwrap) {
            counted.extend((run.first..=run.last).map(|value| ((series, value), run.times)));
        }
    }
    let mut plain = BTreeMap::new();
    ids.sort_unstable();
    ids.into_iter().for_each(|id| *plain.entry(id).or_insert(0) += 1);
    assert!(counted.into_iter().eq(plain));
    stats
}

#[test]
fn dense_ids_with_repeats_need_no_disk() {
    let stats = collect(300_000, |_, random| (random.u32(..2), random.i128(-70_000..70_000)));
    assert_eq!(stats, Stats::default());
}

#[test]
fn a_range_that_widens_is_counted_across_every_sorting_of_the_planes() {
    for centre in [0, 1 << 40, i128::from(u64::MAX)] {
        collect(400_000, |index, random| {
            let series = u32::from(index / 20_000 % 4 == 3);
            let reach = 2 * i128::from(index) + 9;
            // Keys on both sides of a multiple of 2^64 come in turns, so that batches stay whole.
            let side = if index / 5000 % 2 == 0 { 1 } else { -1 };
            (series, centre + side * random.i128(1..reach))
        });
    }
}

#[test]
fn one_id_may_come_any_number_of_times() {
    assert_eq!(collect(200_000, |_, _| (0, u64::MAX.into())).writes, 0);
}

#[test]
fn scattered_ids_are_split_once() {
    let stats = collect(200_000, |_, random| (random.u32(..3), random.i128(-1 << 63..1 << 64)));
    assert!((200_000..=3 * 200_000).contains(&stats.writes), "{stats:?}");
}

#[test]
fn an_outlier_adds_no_pass_whether_ids_are_sorted_or_not() {
    let far = 10i128.pow(18);
    let sorted =
        collect(200_000, |index, _| (0, if index == 7 { far } else { 1000 * i128::from(index) }));
    let shuffled = collect(200_000, |index, random| {
        (0, if index == 7 { far } else { random.i128(0..1 << 30) })
    });
    assert!(sorted.writes.max(shuffled.writes) <= 2 * 200_000, "{sorted:?} {shuffled:?}");
}

#[test]
fn ids_that_outgrow_the_bitmaps_may_still_repeat_without_end() {
    let stats = collect(500_000, |index, random| match index {
        ..100_000 => (1, i128::from(index) * 200),
        _ => (0, [5, 5, 5, random.i128(0..100_000)][random.usize(..4)]),
    });
    assert!(stats.writes > 0);
}

#[test]
fn more_series_than_fit_are_merged_from_several_tapes() {
    collect(250_000, |_, random| (random.u32(..200_000), random.i128(0..3)));
}

#[test]
fn helpers_add_up_as_bitmaps_as_lists_and_from_the_disk() {
    let stats = collect_with(2, 300_000, |_, random| (random.u32(..3), random.i128(0..70_000)));
    assert_eq!(stats, Stats::default());
    collect_with(2, 40_000, |_, random| (random.u32(..500), random.i128(0..1 << 40)));
    assert!(collect_with(1, 200_000, |_, random| (0, random.i128(0..1 << 40))).writes > 0);
}

#[test]
fn sorted_ids_may_skip_repeat_and_start_again() {
    let mut next = 0;
    collect_with(1, 600_000, |_, random| {
        next += match random.u32(..20_000) {
            0 => -random.i128(0..3000),
            1..20 => random.i128(0..70),
            _ => 1,
        };
        (0, next)
    });
}
