use super::{check, check_beside, gaps};

#[test]
fn working_days_leave_out_weekends_and_holidays() {
    let flags = "--every weekday --holidays list";
    for list in ["2026-05-01\n", "date,name\n2026-05-01,Labour Day\n"] {
        check_beside(list, &[("2026-04-30\n2026-05-05\n", flags, "2026-05-04")]);
    }
}

#[test]
fn a_change_of_the_clocks_is_no_finding() {
    let flags = "--every hour --tz Europe/Bratislava";
    check(&[
        (
            "2026-03-29T01:00\n2026-03-29T03:00\n2026-03-29T05:00\n",
            flags,
            "2026-03-29T04:00:00+02:00",
        ),
        ("2026-10-25 01:00\n2026-10-25 02:00\n2026-10-25 02:00\n2026-10-25 03:00\n", flags, ""),
    ]);
    gaps("2026-03-29T02:00\n", flags).refuses("skipped by a change of the clocks");
    gaps("2026-03-29\n", "--tz Mars/Base").refuses("give a zone such as");
}

#[test]
fn dates_and_their_rhythm_are_found_without_flags() {
    check(&[
        ("2026-02-27\n2026-03-01\n", "", "2026-02-28"),
        (
            "t,c\n2026-01-01 00:00,1.5\n2026-01-01 00:15,1.7\n2026-01-01 00:45,1.2\n",
            "",
            "2026-01-01T00:30",
        ),
        ("Nov 2025\nJan 2026\n", "", "2025-12"),
    ]);
}

#[test]
fn the_order_of_day_and_month_is_never_guessed() {
    check(&[
        ("11/04/2026\n13/04/2026\n", "", "2026-04-12"),
        ("04/11/2026\n04/13/2026\n", "", "2026-04-12"),
        ("03/04/2026\n05/04/2026\n", "--date-format %d/%m/%Y", "2026-04-04"),
        ("30/04/26\n02/05/26\n", "--date-format %d/%m/%y", "2026-05-01"),
        ("26-01-07\n26-01-09\n", "--counter 3", "26-01-08"),
    ]);
    gaps("03/04/2026\n05/04/2026\n", "").refuses("add --date-format");
    for short in ["30/04/26\n02/05/26\n", "4/30/26 0:00\n5/2/26 0:00\n", "30.04.26\n02.05.26\n"] {
        gaps(short, "").refuses("a year of two digits");
    }
}

#[test]
fn dates_within_names_follow_the_calendar() {
    let backups = "db-2026-01-30.bz2\ndb-2026-02-01.bz2\nweb-2026-01-31.bz2\n";
    check(&[
        (backups, "", "db-2026-01-31.bz2"),
        (backups, "--to web-2026-02-01.bz2", "db-2026-01-31.bz2 web-2026-02-01.bz2"),
        (backups, "--from 2026-01-30", "db-2026-01-31.bz2 web-2026-01-30.bz2"),
        ("20260130.csv\n20260201.csv\n", "--every day", "20260131.csv"),
        ("R-2026-01-05-1\nR-2026-01-05-3\nR-2026-01-07-1\n", "", "R-2026-01-05-2"),
    ]);
    gaps("2026-01-01T10h\n", "--every day").refuses("describe it with --date-format");
}

#[test]
fn counters_that_could_be_dates_are_read_as_fits_best() {
    check(&[
        ("20260130\n20260131\n20260202\n", "", "2026-02-01"),
        ("log_20260130.gz\nlog_20260131.gz\nlog_20260202.gz\n", "", "log_20260201.gz"),
        ("2025-11\n2026-01\n2026-02\n", "", "2025-12"),
        ("2026041322\n2026041323\n2026041401\n", "", "2026-04-14T00:00"),
    ]);
    let cameras = (1..=9)
        .filter(|&day| day != 4)
        .flat_map(|day| [1, 2].map(|camera| format!("cam{camera}_2026010{day}.jpg")));
    check(&[(&super::lines(cameras), "", "cam1_20260104.jpg cam2_20260104.jpg")]);
    gaps("20260130\n20260202\n", "").refuses("--every day (2 missing) or --counter 1 (71 missing)");
    gaps("2026-01\n2026-02\n2026-04\n", "").exits(0).notes("add --every month");
    assert_eq!(gaps("20260130\n20260132\n", "").exits(0).stderr, "");
}

#[test]
fn fractions_of_a_second_count() {
    let ticks = "2026-01-01 00:00:00.800\n2026-01-01 00:00:00.900\n2026-01-01 00:00:01.100\n";
    check(&[
        (ticks, "", "2026-01-01T00:00:01.000"),
        (
            ticks,
            "--every 100ms --to '2026-01-01 00:00:01.2'",
            "2026-01-01T00:00:01.000 2026-01-01T00:00:01.200",
        ),
        (ticks, "--every second", "2026-01-01T00:00:00*2"),
        ("1776094200000\n1776094200500\n", "--every 250ms", "2026-04-13T15:30:00.250Z"),
    ]);
}

#[test]
fn the_time_of_day_may_have_a_column_of_its_own() {
    let table = "Date,Time,kWh\n2026-05-04,22:00,1.5\n2026-05-04,23:00,1.6\n2026-05-05,01:00,1.2\n";
    let events =
        "{\"d\":\"2026-05-04\",\"t\":\"11:00 PM\"}\n{\"d\":\"2026-05-05\",\"t\":\"1:00 AM\"}\n";
    let hours = "Date,Hour\n2026-05-04,22\n2026-05-04,23\n2026-05-05,1\n";
    check(&[
        (table, "", "2026-05-05T00:00"),
        (table, "--every hour", "2026-05-05T00:00"),
        (table, "--time-column 2", "2026-05-05T00:00"),
        (table, "--every day", "2026-05-04*2"),
        (events, "--every hour", "2026-05-05T00:00"),
        (hours, "--column Date --time-column Hour", "2026-05-05T00:00"),
    ]);
    gaps(table, "").notes("the time of day is in column \"Time\"");
    gaps(table.replace("2026-05-0", "5/26/2"), "").refuses("--column");
    gaps(hours, "--every hour").refuses("--time-column");
    gaps(table.replace("23:00", ""), "--time-column Time").refuses("line 3");
    gaps("Date,From,To\n2026-05-04,22:00,23:00\n2026-05-05,01:00,02:00\n", "--every hour")
        .refuses("--time-column From or --time-column To");
    gaps("10:58\n10:59\n11:01\n11:02\n", "").refuses("times without a date");
}

#[test]
fn a_zone_that_is_written_is_used() {
    let zoned = "2026-04-13 10:00 Europe/Paris\n2026-04-13 11:00 Europe/London\n";
    let indian = "2026-04-13T10:00+05:30\n2026-04-13T12:00+05:30\n";
    check(&[
        (zoned, "--every hour", "2026-04-13T09:00Z"),
        (zoned, "--every hour --date-format '%F %H:%M %Q'", "2026-04-13T09:00Z"),
        (indian, "--every hour", "2026-04-13T11:00:00+05:30"),
    ]);
    gaps("2026-10-25 02:00 Europe/Paris\n", "--every hour").refuses("came twice in its zone");
}

#[test]
fn findings_at_a_change_of_the_clocks_point_to_the_zone() {
    let hours = |date: &str, hours: &[u8]| {
        super::lines(hours.iter().map(|hour| format!("{date} {hour:02}:00")))
    };
    gaps(hours("2026-03-29", &[0, 1, 3, 4]), "").exits(0).notes("name their zone with --tz");
    gaps(hours("2026-11-01", &[0, 1, 1, 2]), "").exits(0).notes("clocks going back");
    let london = "2026-03-29T00:00Z\n2026-03-29T23:00Z\n2026-03-30T23:00Z\n";
    gaps(london, "--every day").exits(0).notes("name it with --tz");
    check(&[(london, "--every day --tz Europe/London", "")]);
    assert!(!gaps(hours("2026-06-17", &[0, 1, 3, 4]), "").exits(0).stderr.contains("--tz"));
}

#[test]
fn a_late_row_settles_the_order_of_day_and_month() {
    let minutes = (0..13 * 24 * 120).map(|n| {
        format!(
            "01/{:02}/2026 {:02}:{:02}:{:02}",
            1 + n / 2880,
            n / 120 % 24,
            n / 2 % 60,
            n % 2 * 30
        )
    });
    gaps(super::lines(minutes), "--fail").exits(0).notes("the month comes first");
}
