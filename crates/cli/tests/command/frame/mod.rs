//! The rules that every command shares.

mod docs;
#[cfg(unix)]
mod endings;
mod files;
#[cfg(target_os = "linux")]
mod limits;

use crate::sandbox::{Sandbox, hardnut};

#[test]
fn bad_usage_says_what_would_work() {
    hardnut("game list --memory lots").refuses("such as 64M");
    hardnut("game list --time-limit soon").refuses("number of seconds");
    hardnut("game list --threads 0").refuses("--threads");
    hardnut("game solve nim 1 --format dot").refuses("it has text, json");
    hardnut("game list --json --format text").refuses("cannot be used with");
}

#[test]
fn an_unknown_format_lists_those_of_the_command_alone() {
    hardnut("gaps absent --format xml")
        .refuses("no format xml; it has text, json, csv, ids, xlsx\n");
    hardnut("--format xml game list").refuses("no format xml; it has text, json\n");
    hardnut("man --format xml").refuses("takes no --json or --format");
    hardnut("completions bash").exits(0).prints("text json csv names");
}

#[test]
fn no_flag_of_output_is_ignored() {
    for command in
        ["game play nim 1 --json", "game play nim 1 -o out", "serve --json", "man --json"]
    {
        hardnut(command).refuses("takes no --json");
    }
}

#[test]
fn a_missing_file_or_a_folder_is_named() {
    for command in ["cover", "gaps", "check", "contest headmaster"] {
        hardnut(&format!("{command} absent.txt")).refuses("absent.txt");
        let cause = if command == "gaps" { "holds no files" } else { "is a directory" };
        hardnut(&format!("{command} .")).refuses(cause);
    }
}

#[test]
fn a_file_name_cannot_drive_the_terminal() {
    assert!(!hardnut("check '\x1b[2J'").exits(2).stderr.contains('\x1b'));
}

#[test]
fn every_json_answer_says_whether_it_is_complete() {
    let sandbox = Sandbox::new().with("ids", "1\n3\n").with("staff", "name,skill\nAna,Math\n");
    for command in [
        "game solve nim 1 --certificate proof",
        "game position nim 1",
        "game values kayles --to 3",
        "game period kayles",
        "game survey 0.77 --to 500",
        "game list",
        "cover staff",
        "gaps ids",
        "gadget find CH --using ONE",
        "gadget eval 'ONE(x,y,p)' --inputs x,y",
        "gadget classify ONE",
        "gadget encode ONE",
        "check proof",
    ] {
        let answer = sandbox.run(&format!("{command} --json")).exits(0).json();
        assert_eq!(answer["complete"], true, "{command}");
    }
}

#[test]
fn a_failed_run_leaves_an_earlier_result_alone() {
    let sandbox = Sandbox::new().with("out", "earlier");
    sandbox.run("game solve nim banana -o out").exits(2);
    assert_eq!(sandbox.read("out"), "earlier");
    assert_eq!(sandbox.run("game solve nim 1 --json -o out").exits(0).stdout, "");
    assert!(sandbox.read("out").contains("\"win\""));
    assert_eq!(sandbox.listing(), ["out"]);
}

#[test]
fn an_output_replaces_neither_an_input_nor_another_output() {
    let sandbox = Sandbox::new().with("ids", "1\n3\n").with("staff", "name,skill\nAna,Math\n");
    for command in ["gaps ids -o ./ids", "gaps ids --save ids", "cover staff --certificate staff"] {
        sandbox.run(command).refuses("this input would be replaced");
    }
    sandbox.run("game solve nim 1 -o new --certificate ./new").refuses("two outputs");
    sandbox.run("game period kayles --checkpoint new --certificate new").refuses("new: ");
    assert_eq!(sandbox.listing(), ["ids", "staff"]);
    sandbox.run("game solve nim 1 -o /dev/null --certificate /dev/null").exits(0);
    sandbox.run("gaps ids --save all.gaps").exits(0);
    assert_eq!(sandbox.run("gaps all.gaps ids --save all.gaps --json").json()["rows"], 4);
}

#[test]
fn an_unwritable_output_fails_before_the_work() {
    hardnut("game period 0.007 -o absent/out").refuses("absent/out");
    hardnut("game period 0.007 --certificate absent/out").refuses("absent/out");
}

#[test]
fn what_is_no_certificate_is_bad_input_and_not_a_rejection() {
    let check = |text: &str| Sandbox::new().pipe("check -", text);
    check("").refuses("it is empty");
    check("hello").refuses("not a hardnut certificate");
    check(&"[".repeat(50_000)).refuses("not a hardnut certificate");
    check(r#"{"format": "hardnut-certificate", "version": 2}"#).refuses("has version 2");
    check(r#"{"format": "hardnut-certificate", "version": 1, "kind": "x"}"#).refuses("known kind");
    check(r#"{"format": "hardnut-certificate", "version": 1, "kind": "cover"}"#)
        .exits(1)
        .prints("the problem is malformed");
}

#[test]
fn help_has_the_common_flags_first_and_the_rest_in_groups() {
    for (command, common, formats) in [("cover", "--need", "names"), ("gaps", "--from", "xlsx")] {
        let help = hardnut(&format!("{command} --help")).exits(0).stdout;
        assert_eq!(help, hardnut(&format!("{command} -h")).stdout);
        let (_, flags) = help.split_once("\nOptions:\n").unwrap();
        let (first_group, _) = flags.split_once("\n\n").unwrap();
        assert!(first_group.contains(common), "{first_group}");
        assert!(first_group.lines().count() <= 24, "{first_group}");
        assert!(flags.split_once("\nFormats: ").unwrap().1.contains(formats), "{help}");
    }
}

#[test]
fn completions_and_the_man_page_know_every_flag() {
    for shell in ["bash", "zsh", "fish"] {
        hardnut(&format!("completions {shell}")).exits(0).prints("min-level");
    }
    hardnut("man").exits(0).prints("HARDNUT GADGET FIND").prints(r"min\-level");
}
