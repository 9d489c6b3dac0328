//! Folders of traces, and diffs, as a developer has them on a disk.

use super::with_examples;

/// Their names are those of AFL, which Windows would refuse.
#[cfg(unix)]
fn with_traces() -> crate::sandbox::Sandbox {
    let sandbox = crate::sandbox::Sandbox::new();
    std::fs::create_dir_all(sandbox.path("traces/more")).unwrap();
    sandbox
        .with("traces/id:0,time:0,orig:a", "000001:1\n000002:1\n")
        .with("traces/id:1,time:9,orig:b", "000001:1\n")
        .with("traces/more/c", "000002:1\n")
}

#[test]
#[cfg(unix)]
fn a_folder_of_traces_gives_names_to_copy() {
    let sizes = "name\tsize\nid:0,time:0,orig:a\t90\nid:1,time:9,orig:b\t4\nmore/c\t5\n";
    let sandbox = with_traces().with("sizes.tsv", sizes);
    std::os::unix::fs::symlink("..", sandbox.path("traces/more/circle")).unwrap();
    let cover = "cover traces --input-format sets --format names";
    assert_eq!(sandbox.run(cover).exits(0).stdout, "id:0,time:0,orig:a\n");
    let smallest = sandbox.run(&format!("{cover} --costs sizes.tsv")).exits(0);
    assert_eq!(smallest.stdout, "id:1,time:9,orig:b\nmore/c\n");
    sandbox.run("cover traces").refuses("add --input-format sets");
    std::os::unix::fs::symlink("nowhere", sandbox.path("traces/lost")).unwrap();
    sandbox.run(cover).refuses("traces/lost");
}

#[test]
fn a_diff_that_no_test_reaches_leaves_no_list() {
    let sandbox = with_examples();
    let cover = "cover coverage.json --costs junit.xml --diff - --format names";
    let diff = |path| format!("--- a/{path}\n+++ b/{path}\n@@ -3 +3 @@\n-x\n+y\n");
    let chosen = sandbox.pipe(cover, diff("shop.py")).exits(0);
    assert_eq!(chosen.stdout, "test_shop.py::test_empty_order\n");
    sandbox.pipe(&format!("{cover} -o keep.txt"), diff("README")).refuses("no tests to choose");
    assert!(!sandbox.path("keep.txt").exists());
}
