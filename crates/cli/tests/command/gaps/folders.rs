//! Folders, the names in them, and the tables of a database.

use super::listed;
use crate::sandbox::Sandbox;

#[test]
fn a_folder_is_its_files_with_their_hive_keys() {
    let sandbox = Sandbox::new()
        .with("events/topic=a%2Fb/partition=0/1.csv", "offset\n1\n")
        .with("events/topic=a%2Fb/partition=0/2.csv", "offset\n3\n")
        .with("events/topic=a%2Fb/partition=1/1.csv", "offset\n2\n")
        .with("events/topic=a%2Fb/partition=1/.1.csv.crc", "9")
        .with("events/_SUCCESS", "9");
    let run = sandbox.run("gaps events --column offset --by topic --by partition --json");
    assert_eq!(listed(&run, "missing"), "2");
    assert_eq!(run.notes("_SUCCESS").json()["series"][0]["group"], "a/b, 0");
    let run = sandbox.run("gaps events --column offset --where partition=0 --json");
    assert_eq!(listed(&run, "missing"), "2");
    sandbox.run("gaps events --column offset").notes("--by topic --by partition");
    sandbox.write("events/_delta_log/0.json", "{}");
    sandbox.run("gaps events --column offset").refuses("Delta");
}

#[test]
fn the_names_in_a_folder_are_ids() {
    let sandbox = Sandbox::new()
        .with("shots/a/f.0001.exr", "x")
        .with("shots/a/f.0003.exr", "")
        .with("shots/b/f.0002.exr", "x")
        .with("shots/notes.txt", "x");
    let run = sandbox.run("gaps --names shots --json").notes("empty: \"a/f.0003.exr\"");
    assert_eq!(listed(&run.notes("notes.txt"), "missing"), "a/f.0002.exr");
    let run = sandbox.run("gaps --names shots --pattern f.([0-9]+) --json");
    assert_eq!([&run.json()["rows"], &run.json()["missing_count"]], [3, 0]);
    sandbox.run("gaps --names absent").refuses("no such folder");
}

#[test]
fn a_table_of_a_database_is_chosen_by_name() {
    let sandbox = Sandbox::new().with_project_file("examples/shop.coverage");
    sandbox.run("gaps shop.coverage").refuses("--table");
    sandbox.run("gaps shop.coverage --table 'file\"; --'").refuses("context");
    let run = sandbox.run("gaps shop.coverage --table file --column id --from 0 --rows --json");
    assert_eq!(listed(&run, "missing"), "0");
    assert!(run.json()["findings"][0]["rows"][0]["cells"]["path"].is_string());
    sandbox.write("shop.coverage-wal", "rows that are not yet in the file");
    sandbox.run("gaps shop.coverage --table file --column id").refuses("-wal");
}
