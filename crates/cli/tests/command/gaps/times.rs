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
fn counters_that_could_be_dates_are_pointed_out() {
    gaps("20260130\n20260202\n", "").exits(0).notes("add --every day");
    gaps("log_20260130.gz\nlog_20260202.gz\n", "").exits(0).notes("add --every day");
    gaps("2025-11\n2026-01\n2026-02\n", "").exits(0).notes("add --every month");
    assert_eq!(gaps("20260130\n20260132\n", "").exits(0).stderr, "");
}
