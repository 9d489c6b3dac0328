//! The user's columns, and the rules, limits, copies and weights that settings ask for.

use hardnut_input::table::DecimalMark;

use super::{Case, case, picture, strings, terms_picture};
use crate::staffing::{Axis, Settings};

const TEAM: &str = "name,cost,hired,Department,Grade,skills\n\
    Ana,10,yes,Science,Junior,Math\n\
    \"Novak, Bo\",11.5,, science ,Senior,Art\n\
    Cy,12,,Arts,Junior,Art\n\
    Di,30,,,Senior,Math\n";

impl Case {
    fn at_most(self, text: &str) -> Self {
        self.set(|settings| settings.at_most.push(text.to_owned()))
    }

    fn at_least(self, text: &str) -> Self {
        self.set(|settings| settings.at_least.push(text.to_owned()))
    }

    fn apart(self, text: &str) -> Self {
        self.set(|settings| settings.apart.push(text.to_owned()))
    }

    fn only(self, text: &str) -> Self {
        self.set(|settings| settings.conditions.push(text.to_owned()))
    }

    fn copies(self, column: &str) -> Self {
        self.set(|settings| settings.copies_column = Some(column.to_owned()))
    }

    pub(super) fn budget(self, text: &str) -> Self {
        self.set(|settings| settings.budget = Some(text.to_owned()))
    }
}

#[test]
fn what_is_left_out_is_kept_in_every_shape() {
    let expected = "Department: Arts,Science";
    case("name,Department,skills\nAna,Arts,Math\nBo,Science,Art\n").has_columns(expected);
    case("name,Department,Math,Art\nAna,Arts,x,\nBo,Science,,x\n")
        .has_columns(expected)
        .set(|settings| settings.skills = strings(&["Math"]))
        .has_columns(expected);
    case("skill,Ana,Bo\ncost,1,2\nDepartment,Arts,Science\nMath,x,\n").has_columns(expected);
    case("name,Department,notes,skill\nAna,,a,Math\nAna,Arts,b,Art\nBo,Science,c,Art\n")
        .has_columns(expected)
        .at_most("1:notes")
        .refuses("line 3, column 3: \"Ana\" has \"b\" here and \"a\" above");
    case("name,notes,Notes,skills\nAna,a,b,Math\n")
        .has_columns("notes: a | Notes (3): b")
        .at_most("1:3")
        .has_terms("AtMost(1) Notes (3)=b [0]")
        .at_most("1:notes")
        .refuses("mean the same; rename one");
}

#[test]
fn a_column_that_a_setting_names_is_no_skill_and_raises_no_doubt() {
    let matrix = "name,Driver,Math\nAna,x,x\nBo,,x\n";
    case(matrix)
        .at_least("1:driver=X")
        .is("Ana 1: Math | Bo 1: Math | needs Math=1")
        .has_terms("AtLeast(1) Driver=x [0]")
        .notes("groups from \"Driver\" (no skill)")
        .needs("skill,need\nDriver,1\n")
        .is("Ana 1: Driver Math | Bo 1: Math | needs Driver=1 Math=1")
        .has_terms("AtLeast(1) Driver=x [0]");
    let numbers = "name,Floor,skills\nAna,3,Math\nBo,7,Art\n";
    case(numbers).refuses("holds numbers").at_most("1:2").has_columns("Floor: 3,7");
    case("name,active,Math\nAna,yes,x\nBo,no,x\n")
        .refuses("holds marks")
        .only("active=yes")
        .is("Ana 1: Math | Bo 1 excluded: Math | needs Math=1");
    case("name,cost,time,skills\nAna,1,am,Math\n").at_most("1:time").has_columns("time: am");
    case(",Ana,Bo\nWing,East,West\nMath,x,x\n").at_most("1:Wing").has_columns("Wing: East,West");
    case(TEAM).at_most("1:hired=yes").has_terms("AtMost(1) hired=yes [0]");
    case(TEAM).at_most("1:skills").refuses("\"skills\" holds what is to be covered");
}

#[test]
fn an_ignored_column_is_kept_only_if_a_setting_names_it() {
    for name in ["Grade", "5"] {
        case(TEAM)
            .set(|settings| settings.ignored_columns = strings(&["grade"]))
            .has_columns("Department: Science,science,Arts,")
            .at_least(&format!("1:{name}=Senior"))
            .has_terms("AtLeast(1) Grade=Senior [1, 3]");
    }
    case("skill,Ana,Bo\nWing,East,West\nMath,x,x\n")
        .set(|settings| settings.ignored_rows = strings(&["Wing"]))
        .set(|settings| settings.people_in = Some(Axis::Columns))
        .only("Wing=West")
        .is("Ana 1 excluded: Math | Bo 1: Math | needs Math=1");
}

#[test]
fn a_quota_without_a_value_is_a_rule_for_each() {
    case(TEAM)
        .at_most("1:department")
        .has_terms("AtMost(1) Department=Science [0, 1] | AtMost(1) Department=Arts [2]")
        .notes("in no group, as \"Department\" is blank: \"Di\"");
    case(TEAM)
        .at_least("1:Department")
        .only("Grade=senior")
        .has_terms("AtLeast(1) Department=Science [0, 1]");
}

#[test]
fn rules_by_name_work_in_any_format() {
    case(TEAM).apart("di, \"Novak, Bo\"").has_terms("Apart [1, 3]");
    case("c\np hs 3 2\n1 2\n3\n")
        .set(|settings| settings.together = strings(&["3,1"]))
        .has_terms("Together [0, 2]")
        .at_most("1:Grade")
        .refuses("there is no column \"Grade\"; these candidates have no columns");
}

#[test]
fn a_faulty_rule_is_refused_with_the_nearest_match_or_the_form() {
    case(TEAM).at_most("1:Departmnt").refuses("did you mean \"Department\"?");
    case(TEAM).at_most("1:Grade=Senoir").refuses("under \"Grade\"; did you mean \"Senior\"?");
    case(TEAM).only("Grade=Senoir").refuses("did you mean \"Senior\"?");
    case(TEAM).apart("Anna,Cy").refuses("did you mean \"Ana\"?");
    case(TEAM).apart("Ana,ana").refuses("two different candidates");
    for text in ["Grade", "-1:Grade", "1:", "1:Grade=", "1.5:Grade"] {
        case(TEAM).at_least(text).refuses("in: --at-least takes N:COLUMN or N:COLUMN=VALUE");
    }
    for text in ["Ana", "Ana,", "Ana,\"Bo"] {
        case(TEAM).apart(text).refuses("--apart takes two or more names");
    }
    case(TEAM).only("Grade").refuses("--where takes COLUMN=VALUE");
    case(TEAM).set(|it| it.max_skills = Some(0)).refuses("--max-skills must be at least 1");
    case(TEAM).set(|it| it.max_members = Some(0)).refuses("--max-members must be at least 1");
}

#[test]
fn conditions_on_one_column_mean_either_and_on_several_all() {
    let excluded = |case: Case| picture(&case.problem()).matches("excluded").count();
    assert_eq!(excluded(case(TEAM).only("Department=Arts").only("4=Science")), 1);
    assert_eq!(excluded(case(TEAM).only("Department=Science").only("Grade=Junior")), 3);
    case(TEAM)
        .only("Grade=Senior")
        .notes("hired, but excluded by --where: \"Ana\"")
        .set(|settings| settings.required = strings(&["Cy"]))
        .refuses("\"Cy\" is required, but --where excludes them");
}

#[test]
fn those_who_fail_a_condition_need_no_cost() {
    let expected = "Ana 5: Math | Bo 0 excluded: Math | needs Math=1";
    let blank = "name,cost,site,skills\nAna,5,N,Math\nBo,,S,Math\n";
    case(blank).only("site=N").is(expected);
    case(blank).only("site=S").refuses("line 3: there is no cost for \"Bo\"");
    for costs in ["name,cost\nAna,5\n", "name,cost\nAna,5\nBo,\n"] {
        case("name,site,skills\nAna,N,Math\nBo,S,Math\n").costs(costs).only("site=N").is(expected);
    }
    case(
        r#"[{"name": "Ana", "cost": 5, "columns": {"site": "N"}, "skills": ["Math"]},
            {"name": "Bo", "skills": ["Math"]}]"#,
    )
    .refuses("no cost for \"Bo\"")
    .only("site=N")
    .is(expected);
}

#[test]
fn a_budget_is_read_as_a_cost_and_rounded_down() {
    let priced = |heading: &str, cost: &str| case(format!("name;{heading};skills\nAna;{cost};M\n"));
    for (heading, cost, budget, expected) in [
        ("cost", "1.5", "2.59", "2.5"),
        ("cost", "1,5", "1.200", "1200"),
        ("cost", "€1.5", "1,200 EUR", "1200"),
        ("cost", "3", "$1,200.50", "1200"),
        ("cost", "3", "1e30", "18446744073709551615"),
        ("cost", "3", "1e-60", "0"),
        ("seconds", "0.001", "1.5min", "90"),
        ("cost", "0.25 s", "1239ms", "1.23"),
        ("Time (min)", "2", "150s", "2"),
    ] {
        priced(heading, cost).budget(budget).has_terms(&format!("budget {expected}"));
    }
    priced("cost", "3")
        .budget("1,200")
        .refuses("add --decimal-mark")
        .set(|settings| settings.decimal_mark = Some(DecimalMark::Point))
        .has_terms("budget 1200");
    priced("cost", "€3").budget("$5").refuses("the budget is in $, but the costs are in €");
    priced("Cost (eur)", "3").budget("$5").refuses("the costs are in EUR");
    priced("Cost per hour", "3").budget("2h").refuses("the costs have no unit");
    priced("cost", "3").budget("-1").refuses("is negative");
    priced("cost", "3").budget("lots").refuses("\"lots\" is not a number");
    priced("cost", "3").costs("name,cost\nAna,0.25\n").budget("2.509").has_terms("budget 2.5");
}

#[test]
fn copies_come_from_a_column_or_are_unlimited() {
    let shifts = "name,hired,Stock,skills\nA,,2,M\nB,,,M\nC,,0,M;N\n";
    let reuse = |settings: &mut Settings| settings.reuse = true;
    case(TEAM).set(reuse).has_terms("copies any any any any");
    case(shifts)
        .copies("stock")
        .refuses("\"Stock\" of \"B\": the number of copies is blank")
        .set(reuse)
        .has_terms("copies 2 any 0")
        .notes("copies from \"Stock\"");
    case(shifts.replace("C,,", "C,yes,")).copies("3").set(reuse).refuses("has 0 copies");
    case(shifts.replace('2', "2.5")).copies("3").refuses("line 2, column 3: expected a number of");
}

#[test]
fn lowered_needs_count_copies() {
    let mut problem = case("name,n,skills\nA,2,M;N\nB,any,N\nC,any,N\nD,0,M;O\n")
        .copies("n")
        .set(|settings| settings.need = Some(9))
        .problem();
    assert_eq!(problem.lower_needs().len(), 2);
    assert_eq!(problem.instance().needs(), [2, 9, 0]);
}

#[test]
fn weights_count_only_where_needs_are_goals() {
    let expected = "Ana 1: Math Art Law | needs Math=1 Art=1 Law=1";
    let team = || case("name,skills\nAna,Math;Art;Law\n");
    team()
        .needs("skill,need,weight\nMath,1,0.25\nArt,1,\n")
        .has_terms("")
        .notes("the weights change nothing without --budget")
        .budget("1")
        .has_terms("budget 1 | weights 0.25 1 1");
    team()
        .needs("skill,weight\nArt,3\n")
        .is("Ana 1: Math Art Law | needs Math=1 Art=3 Law=1")
        .set(|settings| settings.curve = true)
        .is(expected)
        .has_terms("weights 1 3 1");
    team()
        .needs("skill,need,weight\nArt,1,-2\n")
        .is(expected)
        .budget("1")
        .refuses("needs, line 2, column 3: the weight \"-2\" is negative");
    team().needs("skill,weight\nArt,1e18\n").budget("1").refuses("the weights add up to more");
    case(r#"{"budget": 1, "candidates": {"Ana": ["Art"]}}"#)
        .needs("skill,weight\nArt,3\n")
        .refuses("\"weight\" may hold weights or needs");
}

#[test]
fn a_table_of_tests_speaks_of_tests() {
    let vocabulary = case("test,line\nt1,a.py:1\n").problem().vocabulary();
    assert_eq!((vocabulary.candidate, vocabulary.skill), ("test", "line"));
}

const VERSION_2: &str = r#"{"format": "hardnut-cover", "version": 2,
    "budget": 20.5, "max_members": 3, "max_skills": 2,
    "skills": [{"name": "Math", "need": 2, "weight": 1.5}, {"name": "Art"}],
    "candidates": [
        {"name": "Ana", "cost": 9.5, "skills": ["Math"], "copies": "any",
         "columns": {"Department": "Arts", "Floor": 2}},
        {"name": "Bo", "cost": 4, "skills": ["Art"], "copies": 2, "columns": {"Floor": "2"}}],
    "rules": [{"at_most": 3, "column": "Department", "value": "Arts"},
              {"at_least": 1, "column": "Floor"}, {"apart": ["Ana", "Bo"]},
              {"together": ["Bo", "Ana"]}]}"#;

#[test]
fn version_2_opens_and_settings_add_to_it() {
    let rest = "weights 1.5 1 | copies any 2 | AtMost(3) Department=Arts [0] | \
                AtLeast(1) Floor=2 [0, 1] | Apart [0, 1] | Together [0, 1]";
    case(VERSION_2)
        .is("Ana 9.5: Math | Bo 4: Art | needs Math=2 Art=1")
        .has_columns("Department: Arts, | Floor: 2,2")
        .has_terms(&format!("budget 20.5 | members 3 | skills 2 | {rest}"))
        .budget("7")
        .at_most("1:floor")
        .set(|settings| settings.max_skills = Some(1))
        .has_terms(&format!("budget 7 | members 3 | skills 1 | {rest} | AtMost(1) Floor=2 [0, 1]"));
    case(VERSION_2.replace("\"version\": 2,", "")).problem();
    for (old, new, message) in [
        ("\"version\": 2", "\"version\": 1", "version 1 has no \"budget\""),
        ("\"at_most\": 3,", "", "a rule is like"),
        ("\"any\"", "-1", "copies are a whole number"),
        ("1.5", "-1.5", "a weight cannot be negative"),
        ("\"Floor\": 2", "\"Department\": 2", "has the column \"Department\" twice"),
        ("\"Floor\": 2", "\"Floor\": []", "the value of a column is"),
        ("[\"Ana\", \"Bo\"]", "[]", "two different candidates"),
    ] {
        case(VERSION_2.replace(old, new)).refuses(message);
    }
}

#[test]
fn plain_covering_is_written_as_version_1() {
    let document = case("name,site,skills\nAna,N,Math\n").only("site=N").problem().document();
    let expected = concat!(
        r#"{"format":"hardnut-cover","version":1,"skills":[{"name":"Math","need":1}],"#,
        r#""candidates":[{"name":"Ana","cost":1,"hired":false,"excluded":false,"skills":["Math"]}]}"#,
    );
    assert_eq!(serde_json::to_string(&document).unwrap(), expected);
}

#[test]
fn any_terms_read_back_from_their_document() {
    let mut random = fastrand::Rng::with_seed(16);
    let mut with_terms = 0;
    for _ in 0..300 {
        let mut table = "name,cost,Wing,Stock,skills\nP0,1,East,1,A\nP1,2,West,1,B\n".to_owned();
        for person in 2..random.usize(3..7) {
            let cost = random.choice(["3", "0.25", "10.5"]).unwrap();
            let wing = random.choice(["East", "EAST", "West", "a \\ b", ""]).unwrap();
            let stock = random.choice(["0", "1", "4", "any"]).unwrap();
            table += &format!("P{person},{cost},{wing},{stock},A;C\n");
        }
        let mut case = case(table).needs("skill,need,weight\nA,2,0.5\nB,1,0\n").set(|settings| {
            let mut perhaps = |text: &str| (random.u8(..4) == 0).then(|| text.to_owned());
            settings.budget = perhaps("12.345");
            settings.copies_column = perhaps("Stock");
            settings.at_most.extend(perhaps("2:Wing"));
            settings.at_least.extend(perhaps("1:3").into_iter().chain(perhaps("1:wing=west")));
            settings.apart.extend(perhaps("P2,P0"));
            settings.together.extend(perhaps("P1,P2"));
            settings.conditions.extend(perhaps("Wing=East"));
            settings.max_members = perhaps("").map(|_| 3);
            settings.max_skills = perhaps("").map(|_| 1);
            settings.reuse = perhaps("").is_some();
        });
        let problem = case.problem();
        case = super::case(serde_json::to_string(&problem.document()).unwrap());
        let copy = case.is(&picture(&problem)).has_terms(&terms_picture(&problem)).problem();
        assert_eq!(copy.terms(), problem.terms());
        if !problem.terms().is_plain() {
            assert_eq!(copy.columns(), problem.columns());
            with_terms += 1;
        }
    }
    assert!((200..300).contains(&with_terms), "{with_terms}");
}
