use super::{Case, case, strings};
use crate::staffing::{InputFormat, Vocabulary};

fn corpus(inputs: &[&str]) -> Case {
    let mut corpus = case("");
    corpus.files = (corpus.files)
        .with("d/id:1,src:0", "000001:1\r\n\r\n000002:1 \r\n000001:1")
        .with("d/e/B", "000001:4\n")
        .with("d/e/b", "")
        .with("d/.DS_Store", "\0")
        .with("d/.state/x", "9\n");
    corpus.inputs = strings(inputs);
    corpus
}

fn sets(inputs: &[&str]) -> Case {
    corpus(inputs).set(|settings| settings.format = Some(InputFormat::Sets))
}

#[test]
fn the_files_of_a_folder_go_by_their_paths_within_it() {
    let needs = "needs 000001:4=1 000001:1=1 000002:1=1";
    let folder = sets(&["d/"])
        .is(&format!("e/B 1: 000001:4 | e/b 1: | id:1,src:0 1: 000001:1 000002:1 | {needs}"))
        .notes("left out the hidden files \"d/.DS_Store\"");
    assert_eq!(folder.problem().vocabulary(), Vocabulary::selection("file", "item"));
    sets(&["d/e", "d/id:1,src:0"])
        .is(&format!("d/e/B 1: 000001:4 | d/e/b 1: | d/id:1,src:0 1: 000001:1 000002:1 | {needs}"));
}

#[test]
fn a_table_of_sizes_gives_the_costs() {
    let sized = sets(&["d"]).costs("name\tsize\ne/B\t10\ne/b\t2\nid:1,src:0\t7\n").problem();
    let costs: Vec<u64> = (0..3).map(|file| sized.instance().cost(file)).collect();
    assert_eq!(costs, [10, 2, 7]);
    assert!(!sized.vocabulary().in_seconds);
}

#[test]
fn sets_are_never_guessed() {
    corpus(&["d"]).refuses("is a directory").refuses("add --input-format sets");
    corpus(&["d/e/B", "d/e/b"]).refuses("add --input-format sets");
    sets(&["d/.DS_Store"]).refuses("line 1: there is a NUL character");
    sets(&["nowhere"]).refuses("no file of this name");
}

#[test]
fn a_setting_of_another_format_is_refused() {
    let others = || [sets(&["d"]), case("p ds 1 0"), case("name,skills\nAna,Math\n")];
    for other in others() {
        other.set(|settings| settings.branches = true).refuses("--branches does not apply");
    }
    for other in others() {
        other.set(|settings| settings.diff = Some("in".into())).refuses("--diff does not apply");
    }
    sets(&["d"]).set(|settings| settings.within = Some("3".into())).refuses("--within does not");
    case("p ds 1 0")
        .set(|settings| settings.format = Some(InputFormat::Gr))
        .set(|settings| settings.points = Some("in".into()))
        .set(|settings| settings.within = Some("3".into()))
        .refuses("--points does not apply");
}
