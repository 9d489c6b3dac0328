use fastrand::Rng;
use hardnut_gaps::{Kind, Reading, Report, Scope};
use jiff::civil::{Weekday, date};
use jiff::{Timestamp, ToSpan, tz::TimeZone};

use crate::outcome::{ids, lines, list, missing, reading, report};

fn every(period: &str, tz: Option<&str>) -> Reading {
    reading(|it| (it.every, it.tz) = (Some(period.parse().unwrap()), tz.map(str::to_owned)))
}

fn hourly(text: &str) -> Report {
    report(text, &every("hour", Some("Europe/Bratislava")), Scope::default())
}

#[test]
fn a_year_of_local_times_lacks_exactly_what_was_dropped() {
    let mut random = Rng::with_seed(1);
    for (zone, start, period, minutes) in [
        ("Europe/Bratislava", "2026-01-01T00:00Z", "hour", 60),
        ("America/St_Johns", "2026-01-01T00:30Z", "hour", 60),
        ("Australia/Lord_Howe", "2026-01-01T00:00Z", "30min", 30),
    ] {
        let tz = TimeZone::get(zone).unwrap();
        let start = start.parse::<Timestamp>().unwrap();
        let mut rows = Vec::new();
        let mut dropped = Vec::new();
        for (index, instant) in
            start.series(minutes.minutes()).take(8760 * 60 / minutes as usize).enumerate()
        {
            let local = tz.to_datetime(instant);
            if index % 97 == 50 && !tz.to_ambiguous_timestamp(local).is_ambiguous() {
                dropped.push(instant.display_with_offset(tz.to_offset(instant)).to_string());
            } else {
                rows.push(local.to_string());
            }
        }
        random.shuffle(&mut rows);
        let report = report(&lines(rows), &every(period, Some(zone)), Scope::default());
        assert_eq!((missing(&report), report.totals().duplicate_count), (dropped, 0), "{zone}");
    }
}

#[test]
fn the_repeated_hour_is_due_twice() {
    let around = |twos: usize| {
        format!("2026-10-25T01:00\n{}2026-10-25T03:00", "2026-10-25T02:00\n".repeat(twos))
    };
    assert_eq!(missing(&hourly(&around(1))), ["2026-10-25T02:00:00+01:00"]);
    assert_eq!(
        ids(&hourly(&around(3)), Kind::Duplicated),
        [("2026-10-25T02:00:00+02:00".into(), 2)]
    );
    let stated = hourly("2026-10-25T02:00+02:00\n2026-10-25T00:00Z\n2026-10-25T03:00+01:00");
    assert_eq!((missing(&stated).len(), stated.totals().duplicate_count), (1, 1));
}

#[test]
fn working_days_agree_with_the_calendar() {
    let mut random = Rng::with_seed(2);
    let days: Vec<_> = date(1969, 6, 2).series(1.day()).take(704).collect();
    let is_weekend =
        |day: &jiff::civil::Date| matches!(day.weekday(), Weekday::Saturday | Weekday::Sunday);
    let seen: Vec<_> =
        days.iter().filter(|&day| [days[0], days[703]].contains(day) || random.bool()).collect();
    let mut scope = Scope::default();
    scope.holidays = Some(list("date,name\n1969-12-24..1969-12-26,Christmas\n"));
    let report = report(&lines(&seen), &every("weekday", None), scope);
    let is_holiday = |day: &&_| (date(1969, 12, 24)..=date(1969, 12, 26)).contains(*day);
    let due = days.iter().filter(|day| !is_weekend(day) && !is_holiday(day) && !seen.contains(day));
    assert_eq!(lines(missing(&report)), lines(due));
    assert_eq!(
        report.totals().off_step_count as usize,
        seen.iter().filter(|day| is_weekend(day)).count()
    );
}

#[test]
fn each_period_has_its_own_spelling() {
    for (period, text, expected) in [
        ("month", "2025-11-30\n2026-01-02", "2025-12"),
        ("month", "Nov 2025\nJan 2026", "2025-12"),
        ("3 months", "2025-10\n2026-04", "2026-01"),
        ("week", "2026-12-27\n2027-01-04", "2026-W53"),
        ("week", "2026-W52\n2027W01", "2026-W53"),
        ("quarter", "2025-11-30\n2026-04-01", "2026-Q1"),
        ("quarter", "2025Q3\nQ1 2026", "2025-Q4"),
        ("year", "2024\n2026", "2025"),
        ("day", "20240228\n20240301", "2024-02-29"),
        ("day", "2026-01-01T23:59:59-08:00\n2026-01-03 00:00", "2026-01-02"),
        ("hour", "2026-01-01 00:59\n2026-01-01 02:00", "2026-01-01T01:00"),
        ("6h", "2026-01-01 03:00\n2026-01-01 15:00", "2026-01-01T09:00"),
        ("15min", "2026-01-01T00:00:07Z\n2026-01-01T00:30:02Z", "2026-01-01T00:15:00Z"),
    ] {
        assert_eq!(missing(&report(text, &every(period, None), Scope::default())), [expected]);
    }
}

#[test]
fn a_date_as_a_bound_covers_its_whole_day() {
    let mut scope = Scope::default();
    scope.from = vec!["2026-03-29".into()];
    scope.to = vec!["2026-03-29".into()];
    let report = report("2026-03-29T05:00", &every("hour", Some("Europe/Bratislava")), scope);
    assert_eq!(report.totals().missing_count, 22);
}

#[test]
fn a_steady_rhythm_needs_no_flag() {
    for (dates, expected) in [
        ("2026-01-05 2026-01-12 2026-01-26 2026-02-02", "2026-W04"),
        ("2025-W51 2025-W52 2026-W02", "2026-W01"),
        ("2026-01-15 2026-02-15 2026-04-15 2026-05-15", "2026-03"),
        ("2025-09-30 2025-12-31 2026-06-30 2026-09-30", "2026-Q1"),
        ("2025-Q3 2025-Q4 2026-Q2", "2026-Q1"),
        ("2021-12-31 2022-12-31 2024-12-31 2025-12-31", "2023"),
        ("2026-01-01 2026-02-01 2026-04-01", "2026-03"),
    ] {
        let report = report(&lines(dates.split(' ')), &Reading::default(), Scope::default());
        assert_eq!(missing(&report), [expected], "{dates}");
    }
    let by_chance = report("2026-01-05\n2026-01-12\n", &Reading::default(), Scope::default());
    assert_eq!(by_chance.totals().missing_count, 6);
}

#[test]
fn a_week_or_a_quarter_as_a_bound_covers_all_its_days() {
    for (bound, days) in [("2026-W07", 7), ("2026-Q1", 90), ("2026-02", 28), ("2026", 365)] {
        let mut scope = Scope::default();
        scope.from = vec![bound.into()];
        scope.to = vec![bound.into()];
        let report = report("2026-02-10", &every("day", None), scope);
        assert_eq!(report.totals().missing_count, days - 1, "{bound}");
    }
}

#[test]
fn opening_hours_agree_with_the_clock_on_the_wall() {
    const DAYS: [&str; 7] = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];
    let mut random = Rng::with_seed(5);
    let zone = TimeZone::get("America/New_York").unwrap();
    for round in 0..60 {
        // Two weeks around either change of the clocks.
        let start: Timestamp =
            ["2026-03-01T05:00Z", "2026-10-25T04:00Z"][round % 2].parse().unwrap();
        let period = [15, 30, 60][round % 3];
        let first_day = random.usize(..7);
        let days = random.usize(1..7);
        let opens = 15 * random.usize(..96);
        let minutes_open = 15 * random.usize(1..96);
        let is_open = |instant: Timestamp| {
            let local = zone.to_datetime(instant);
            let day = local.weekday().to_monday_zero_offset() as usize;
            let minute = day * 1440 + local.hour() as usize * 60 + local.minute() as usize;
            let since_first = (minute + 2 * 7 * 1440 - first_day * 1440 - opens) % (7 * 1440);
            since_first / 1440 < days && since_first % 1440 < minutes_open
        };
        let spelled = |it: Timestamp| it.display_with_offset(zone.to_offset(it)).to_string();
        let slots: Vec<_> =
            start.series(period.minutes()).take(14 * 1440 / period as usize).collect();
        let mut rows = Vec::new();
        let mut due = Vec::new();
        for (index, &slot) in slots.iter().enumerate() {
            if index == 0 || index + 1 == slots.len() || random.bool() {
                rows.push(spelled(slot));
            } else if slot.series(15.minutes()).take(period as usize / 15).any(is_open) {
                due.push(spelled(slot));
            }
        }
        let time = |minute: usize| format!("{:02}:{:02}", minute / 60 % 24, minute % 60);
        let last_day = DAYS[(first_day + days - 1) % 7];
        let hours = format!(
            "{}-{last_day} {}-{}",
            DAYS[first_day],
            time(opens),
            time(opens + minutes_open)
        );
        let mut reading = every(&format!("{period}min"), zone.iana_name());
        reading.hours = vec![hours.clone()];
        let report = report(&lines(rows), &reading, Scope::default());
        assert_eq!(missing(&report), due, "{hours}, every {period} minutes");
    }
}

#[test]
fn now_is_the_last_period_that_has_ended() {
    for (text, period, now, last) in [
        ("2026-04-13T10:00Z", "hour", "2026-04-13T12:59:59Z", "2026-04-13T20:00:00+09:00"),
        ("2026-04-13T10:00Z", "hour", "2026-04-13T13:00:00Z", "2026-04-13T21:00:00+09:00"),
        ("2026-04-10", "day", "2026-04-13T15:00:00Z", "2026-04-13"),
        ("2026-04-09", "weekday", "2026-04-13T01:00:00Z", "2026-04-10"),
        ("2026-01", "month", "2026-04-30T12:00:00Z", "2026-03"),
    ] {
        let mut scope = Scope::default();
        scope.to = vec!["now".into()];
        scope.now = now.parse().ok();
        let report = report(text, &every(period, Some("Asia/Tokyo")), scope);
        assert_eq!(missing(&report).last().unwrap(), last, "{now}");
    }
}
