//! Which column is taken for the names, and which shape.

use std::collections::{BTreeMap, BTreeSet};

use hardnut_budget::Budget;

use super::{Case, case, strings};
use crate::staffing::{Axis, InputFormat};

const BY_CODE: &str = "E1 1: SQL Go | E2 1: SQL | needs SQL=1 Go=1";
const BY_NAME: &str = "Xu 1: SQL Go | Yo 1: SQL | needs SQL=1 Go=1";

/// Columns for three pairs, of which the first two are one person's.
const PAIRS: [&str; 14] = [
    "verified_by,Tom,Sue,Tom",
    "certificate_no,C-1,C-2,C-3",
    "last_used,2026-01-05,2026-02-11,2026-01-19",
    "Datum,5.1.2026,5.1.2026,6.1.2026",
    "when,5 Jan 2026,7 Feb 2026,5 Jan 2026",
    "Timestamp,1/5/2026 9:30:00,1/5/2026 9:31:10,1/5/2026 9:32:00",
    "row,1,2,3",
    "id,1,2,3",
    "record_id,R-17,R-18,R-19",
    "Department,Sales,Sales,Sales",
    "department_name,Sales,Sales,Legal",
    "Manager name,Ana,Ana,Ana",
    "Region,North,North,North",
    "notes,self-taught,on a course,at school",
];
/// Columns for two people.
const PEOPLE: [&str; 9] = [
    "joined,2026-01-05,2026-02-11",
    "Row,1,2",
    "No.,1,2",
    "emp_no,1041,1077",
    "Badge,B-17,B-18",
    "Work email,xu@example.com,yo@example.com",
    "Department name,Sales,Legal",
    "Abteilung,Verkauf,Verkauf",
    "Supervisor,Ana,Bo",
];

/// The table whose columns are these, each with commas between its cells.
fn table(columns: &[&str]) -> Case {
    let columns: Vec<Vec<&str>> = columns.iter().map(|it| it.split(',').collect()).collect();
    let row = |row: usize| columns.iter().map(|cells| cells[row]).collect::<Vec<_>>().join(",");
    case((0..columns[0].len()).map(row).collect::<Vec<_>>().join("\n"))
}

/// The table with `stranger` in each place among `columns`.
fn with_stranger(columns: &[&str], stranger: &str) -> Vec<Case> {
    let at = |place| table(&[&columns[..place], &[stranger], &columns[place..]].concat());
    (0..=columns.len()).map(at).collect()
}

#[test]
fn no_other_column_of_pairs_becomes_the_team() {
    for (names, expected) in [
        ("employee_id,E1,E1,E2", BY_CODE),
        ("EmpNo,E1,E1,E2", BY_CODE),
        ("Employee name,Xu,Xu,Yo", BY_NAME),
        ("Kto,Xu,Xu,Yo", BY_NAME),
    ] {
        for stranger in PAIRS {
            for table in with_stranger(&[names, "skill_name,SQL,Go,SQL"], stranger) {
                table.is(expected);
            }
        }
    }
}

#[test]
fn no_other_column_of_a_list_or_a_matrix_becomes_the_team() {
    for stranger in PEOPLE {
        for names in ["Full name,Xu,Yo", "Kto,Xu,Yo"] {
            for table in with_stranger(&[names, "skills,SQL;Go,SQL"], stranger) {
                table.is(BY_NAME);
            }
            table(&[stranger, names, "SQL,x,x", "Go,x,"]).is(BY_NAME);
        }
    }
}

#[test]
fn a_poor_column_is_taken_where_there_is_no_better() {
    for heading in ["date", "site", "E-mail", "id", ""] {
        for names in [["2026-01-05", "2026-01-06"], ["1", "2"], ["a@b.c", "d@b.c"]] {
            let [one, other] = names;
            case(format!("{heading},skills\n{one},A\n{other},B\n"))
                .is(&format!("{one} 1: A | {other} 1: B | needs A=1 B=1"));
        }
    }
}

#[test]
fn things_in_the_first_column_stay_the_candidates() {
    for names in ["sensor,S1,S2", "company,Acme,Bolt", "site name,Leeds,York", "day,Mon,Tue"] {
        for other in ["Zone,North,North", "Kind,Big,Big", "Owner,Ana,Bo", "vendor id,V1,V1"] {
            let problem = table(&[names, other, "covers,A,B"]).problem();
            assert_eq!(problem.labels().candidates, names.split(',').collect::<Vec<_>>()[1..]);
        }
    }
}

#[test]
fn levels_that_happen_to_count_the_rows_stay_a_skill() {
    case("SQL,Go,name\n1,1,Xu\n0,0,Yo\n").is("Xu 1: SQL Go | Yo 1: | needs SQL=1 Go=1");
}

#[test]
fn a_fault_in_the_names_is_reported_and_not_evaded() {
    case("name,email,skills\nXu,a@b.c,A\nXu,d@b.c,B\n").refuses("\"Xu\" repeats");
    case("Kto,Datum,skills\nXu,1.1.2026,A\nXu,2.1.2026,B\n").refuses("\"Xu\" repeats");
    case("employee,name,skill\n17,Xu,A\n18,Xu,B\n").refuses("has another \"employee\"");
}

#[test]
fn columns_that_give_one_team_draw_no_question() {
    case("Kto,Mesto,skills\nXu,Nitra,SQL;Go\nYo,Brno,SQL\n")
        .is(BY_NAME)
        .notes("\"Kto\" fits best as the names; for another, add --name-column Mesto");
    for columns in ["Kód,Kto\nK7,Ana", "Region,Kto\nEast,Ana", "staff no,Kto\n7,Ana"] {
        case(columns.replace('\n', ",skills\n") + ",A").is("Ana 1: A | needs A=1");
    }
}

#[test]
fn the_names_that_the_user_gives_choose_between_a_code_and_a_name() {
    let staff = || table(&["employee,E1,E2", "name,Xu,Yo", "skills,SQL;Go,SQL"]);
    staff().is(BY_NAME).costs("E1,1\nE2,1\n").is(BY_CODE);
    staff()
        .set(|settings| settings.required = strings(&["E2"]))
        .is("E1 1: SQL Go | E2 1 hired: SQL | needs SQL=1 Go=1");
    table(&["employee,E1,E1,E2", "name,Xu,Xu,Xu", "skill,SQL,Go,SQL"]).is(BY_CODE);
}

#[test]
fn close_rivals_are_shown_with_their_flags() {
    table(&["Tím,Red,Red,Red", "Kto,Xu,Xu,Yo", "skill,SQL,Go,Art"])
        .refuses("--name-column Tím: the candidates are \"Red\"")
        .refuses("--name-column Kto: the candidates are \"Xu\", \"Yo\"")
        .set(|settings| settings.name_column = Some("Kto".into()))
        .is("Xu 1: SQL Go | Yo 1: Art | needs SQL=1 Go=1 Art=1");
}

#[test]
fn people_along_the_top_draw_a_question() {
    for corner in ["", "date", "Task", "name"] {
        case(format!("{corner},Alice,Bob\n2026-01-05,x,x\n2026-01-06,x,\n"))
            .refuses("--people-in columns: the candidates are \"Alice\", \"Bob\"")
            .refuses("--people-in rows: the candidates are \"2026-01-05\"")
            .set(|settings| settings.people_in = Some(Axis::Rows))
            .is("2026-01-05 1: Alice Bob | 2026-01-06 1: Alice | needs Alice=1 Bob=1");
    }
    case("Day,Xu,Yo\n2026-01-05,x,x\n").refuses("--people-in columns");
    case("pizza,cost,Alice\nPlain,5,x\n").is("Plain 5: Alice | needs Alice=1");
}

#[test]
fn the_cells_show_the_skills_under_any_heading() {
    for columns in [
        &["employee_id,E1,E1,E2", "course,SQL,Go,SQL", PAIRS[0]][..],
        &["Predmet,SQL,Go,SQL", "employee,E1,E1,E2"],
        &["employee_id,E1,E1,E2", "skill_id,SQL,Go,SQL"],
        &["staff no,E1,E2", "Knows,SQL;Go,SQL"],
    ] {
        table(columns).is(BY_CODE).notes(", skills from ");
    }
    table(&["Kto,Xu,Yo", "Predmety,SQL;Go,SQL"])
        .refuses("--name-column Kto --skills-column Predmety")
        .set(|settings| settings.format = Some(InputFormat::List))
        .is(BY_NAME);
    table(&["name,Xu,Yo", "Languages,SQL;Go,SQL", "Tools,Git,Vim"])
        .refuses("--skills-column Languages")
        .refuses("--skills-column Tools");
}

#[test]
fn a_skill_called_pay_does_not_turn_pairs_into_a_matrix() {
    case("employee_id,skill\n17,Pay\n17,Go\n").is("17 1: Pay Go | needs Pay=1 Go=1");
}

/// Who holds what, or that the table was refused.
fn holdings(text: String) -> Option<BTreeMap<String, BTreeSet<String>>> {
    let crate::staffing::NamedInstance { instance, labels, .. } =
        case(text).read(&Budget::new()).ok()?;
    let skills_of = |candidate| {
        instance.skills(candidate).iter().map(|&skill| labels.skills[skill as usize].clone())
    };
    let candidates = labels.candidates.iter().enumerate();
    Some(candidates.map(|(number, name)| (name.clone(), skills_of(number).collect())).collect())
}

/// The sizes lie on both sides of the 50 rows in which a header is sought, and the 1,000 in which
/// a delimiter is. Sorting by a column makes the first rows unlike the rest.
#[test]
fn the_reading_depends_on_neither_the_size_nor_the_order() {
    let mut random = fastrand::Rng::with_seed(13);
    for round in 0..36 {
        let people = [3, 20, 60, 1100][round % 4];
        let shape = [InputFormat::Pairs, InputFormat::List, InputFormat::Matrix][round % 3];
        let (heading, prefix) =
            random.choice([("employee_id", "E"), ("Staff no", "10"), ("Kto", "Person ")]).unwrap();
        let mut expected = BTreeMap::new();
        let mut rows: Vec<Vec<String>> = Vec::new();
        for person in 0..people {
            let name = format!("{prefix}{person}");
            let held = [person == 0 || random.bool(), true];
            let skills = ["SQL", "Go"].into_iter().zip(held).filter(|it| it.1).map(|it| it.0);
            let skills: Vec<String> = skills.map(String::from).collect();
            let cells = match shape {
                InputFormat::Pairs => skills.clone(),
                InputFormat::List => vec![skills.join(";")],
                _ => vec![held.map(|is_held| if is_held { "x" } else { "" }).join(",")],
            };
            for cell in cells {
                let date = format!("{}-01-{:02}", random.u32(2000..2030), random.u32(1..29));
                let department = ["Sales", "Legal"][person % 2].to_owned();
                rows.push(vec![rows.len().to_string(), date, department, name.clone(), cell]);
            }
            expected.insert(name, skills.into_iter().collect());
        }
        let skills = ["skill", "skills", "SQL,Go"][round % 3];
        let header = ["row", "updated", "Department name", heading, skills].map(String::from);
        let mut order = [0, 1, 2, 3, 4];
        random.shuffle(&mut order[1..4]);
        for arrangement in 0..4 {
            match arrangement {
                0 => random.shuffle(&mut rows),
                1 => rows.reverse(),
                _ => rows.sort_by_key(|row| row[arrangement - 1].clone()),
            }
            let lines = [&header[..]].into_iter().chain(rows.iter().map(Vec::as_slice));
            let text = lines.map(|row| order.map(|it| &*row[it]).join(",") + "\n").collect();
            assert_eq!(holdings(text).as_ref(), Some(&expected), "round {round}, {arrangement}");
        }
    }
}

#[test]
fn a_row_of_costs_turns_a_matrix_wherever_it_stands() {
    let skills: String = (0..12_000).map(|skill| format!("S{skill},x,\n")).collect();
    for rows in [format!("cost,1,2\n{skills}"), format!("{skills}cost,1,2\n")] {
        assert_eq!(case(format!(",Xu,Yo\n{rows}")).problem().labels().candidates, ["Xu", "Yo"]);
    }
}
