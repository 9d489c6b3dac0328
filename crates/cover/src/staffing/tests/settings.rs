use super::{case, strings};

const STAFF: &str = "name,hired,skills\nAna,yes,Math\nBo,,Math;Art\n";

#[test]
fn needs_override_the_need_and_may_name_new_skills() {
    for needs in ["skill,need\n art ,3\nLaw,1", "art;3\nLaw;1", "Need,Fach\n3,ART\n1.0,Law"] {
        case(STAFF)
            .needs(needs)
            .set(|settings| settings.need = Some(2))
            .is("Ana 1 hired: Math | Bo 1: Math Art | needs Math=2 Art=3 Law=1")
            .notes("the problem does not mention \"Law\"");
    }
}

#[test]
fn a_faulty_table_of_needs_refuses() {
    for (needs, message) in [
        ("skill,need\nArt,1.5", "needs, line 2, column 2: expected a need, such as 2"),
        ("skill,need\nArt,", "needs, line 2, column 2: expected a need"),
        ("skill,need\nArt,1\nart,2", "\"art\" is on line 2 too"),
        ("skill,need\nArt,1\nTotal,1", "is a summary"),
        ("Art,two\nMath,1", "expected the header \"skill,need\""),
    ] {
        case(STAFF).needs(needs).refuses(message);
    }
}

#[test]
fn only_the_named_skills_are_needed() {
    case(STAFF)
        .set(|settings| settings.skills = strings(&["art"]))
        .is("Ana 1 hired: Math | Bo 1: Math Art | needs Math=0 Art=1");
}

#[test]
fn every_candidate_needs_a_cost_from_somewhere() {
    case(STAFF)
        .costs("name;salary\nbo;0,25\nAna;10\nZed;?")
        .is("Ana 10 hired: Math | Bo 0.25: Math Art | needs Math=1 Art=1")
        .notes("no candidates: \"Zed\"");
    case(STAFF).costs("Ana,10").refuses("costs: there is no cost for \"Bo\"");
    case("name,cost,skills\nAna,1.5,M\nBo,2,M")
        .costs("Bo,0.25")
        .is("Ana 1.5: M | Bo 0.25: M | needs M=1");
}

#[test]
fn candidates_are_required_and_excluded_by_name() {
    let with = |required, excluded| {
        case(STAFF).set(|s| (s.required, s.excluded) = (strings(required), strings(excluded)))
    };
    with(&["bo"], &["Ana"])
        .is("Ana 1 excluded: Math | Bo 1 hired: Math Art | needs Math=1 Art=1")
        .notes("\"Ana\" is hired, but was excluded");
    with(&["Bo"], &["Bo"]).refuses("both required and excluded");
    with(&["An"], &[]).refuses("there is no candidate \"An\"; did you mean \"Ana\"?");
}

#[test]
fn whatever_a_side_table_holds_besides_is_named() {
    case(STAFF)
        .needs("skill,need,priority\nArt,1,5,soon\n")
        .notes("needs: read needs from \"need\"; left out \"priority\", column 4");
    case(STAFF).needs("skill,Anzahl\nArt,1\n").notes("needs: read needs from \"Anzahl\"");
    case(STAFF)
        .costs("name,salary,fee\nAna,1,2\nBo,3,4\n")
        .notes("costs: read costs from \"salary\"; left out \"fee\"");
    case("name,cost,skills\nAna,1,M\nBo,2,M").costs("Bo,3").notes("replaces the costs of 1 of 2");
    case(STAFF).set(|it| it.needs_sheet = Some("2".into())).notes("--needs-sheet does nothing");
}

#[test]
fn a_misspelt_skill_gets_the_nearest_name() {
    for table in [
        "name,skills\nAna,Math;Français\n",
        "name,Math,Français\nAna,x,x\n",
        "skill,Ana\nMath,x\nFrançais,x\n",
        ",Xu,Yo\nMath,x,\nFrançais,x,x\n",
        r#"{"Ana": ["Math", "Français"]}"#,
    ] {
        let with = |skills| case(table).set(|settings| settings.skills = strings(skills));
        with(&["Mtah"]).refuses("in: there is no skill \"Mtah\"; did you mean \"Math\"?");
        with(&["Math", "francais"]).refuses("did you mean \"Français\"?");
        with(&["Math", "Law"]).notes("the problem does not mention \"Law\"");
    }
    case(STAFF).needs("Arts,1").notes("does not mention \"Arts\"; did you mean \"Art\"?");
    case("name,skills\nAna,Math 1\n")
        .set(|settings| settings.skills = strings(&["Math 2"]))
        .notes("does not mention \"Math 2\"; did you mean \"Math 1\"?");
}

#[test]
fn other_misspelt_names_get_the_nearest_too() {
    case(STAFF).set(|it| it.excluded = strings(&["Anna"])).refuses("did you mean \"Ana\"?");
    case(STAFF).set(|it| it.ignored_rows = strings(&["Anna"])).refuses("did you mean \"Ana\"?");
    case(STAFF).set(|it| it.hired_column = Some("hierd".into())).refuses("did you mean \"hired\"?");
}
