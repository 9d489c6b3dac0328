//! `game solve --batch`.

use serde_json::json;

use crate::sandbox::Sandbox;

#[test]
fn each_line_has_the_answer_that_it_has_alone() {
    let files =
        ["bar.txt", "moves.txt", "petersen.txt", "rules/draws.rules", "rules/treblecross.rules"];
    let sandbox = files
        .iter()
        .fold(Sandbox::new(), |it, file| it.with_project_file(&format!("examples/{file}")));
    let positions = [
        "nim 1 2 3",
        "kayles 5 + 0.77 1000000000000",
        "grundy 50",
        "grundy 20 300",
        "--misere kayles 9",
        "chomp 4x5",
        "chomp 4,2,2",
        "chomp 5x2",
        "wythoff 30 40",
        "wythoff 3 50",
        "fibonacci-nim 30 + fibonacci-nim 12/3",
        "nut-chocolate bar.txt@2x3",
        "nut-chocolate bar.txt",
        "graph moves.txt@maze",
        "graph moves.txt@hedge + nim 1",
        "node-kayles petersen.txt",
        "draws.rules pile:12",
        "draws.rules pile:11",
        "draws.rules pile:8",
        "treblecross.rules 'row(\". . x..\")' strip:9",
    ];
    sandbox.write("all", positions.join("\r\n"));
    for moves in [0, 3] {
        let batch =
            sandbox.run(&format!("game solve --batch all --json --moves {moves}")).exits(0).json();
        for (index, position) in positions.iter().enumerate() {
            let mut alone =
                sandbox.run(&format!("game solve {position} --json --moves {moves}")).json();
            alone["reason"] = json!(null);
            alone["line"] = json!(index + 1);
            assert_eq!(batch["answers"][index], alone, "{position}");
        }
    }
}

#[test]
fn text_is_an_outcome_a_line_and_words_may_come_first() {
    let run = |flags: &str| {
        Sandbox::new()
            .pipe(&format!("game solve nim --batch - {flags}"), "# heaps\n1 1\n\n 2 8 13\n")
    };
    assert_eq!(run("").exits(0).stdout, "loss\nwin\n");
    assert_eq!(run("--misere").stdout, "win\nwin\n");
    assert_eq!(run("--moves 1").stdout, "loss\nwin\ttake 3 from heap 3\n");
}

#[test]
fn a_mistake_names_its_line_and_leaves_no_answers() {
    let sandbox = Sandbox::new().with("a", "nim 1\nnim x\n").with("empty", "\n");
    sandbox.run("game solve --batch a").refuses("a, line 2: a heap must be a whole number");
    sandbox.run("game solve --batch empty").refuses("there is no position");
    sandbox.run("game solve --batch a --certificate proof").refuses("cannot be used with");
    sandbox.run("game solve").refuses("required");
}

#[test]
fn a_line_that_does_not_fit_in_memory_is_unknown_and_the_others_go_on() {
    let sandbox = Sandbox::new()
        .with("up.rules", "up(n) -> up(n + 1)")
        .with("a", "nim 1\nup.rules up:0\nnim 0");
    assert_eq!(
        sandbox.run("game solve --batch a --memory 1M").exits(3).stdout,
        "win\nunknown\nloss\n"
    );
}
