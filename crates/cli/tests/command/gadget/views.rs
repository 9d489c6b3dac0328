use super::random_table;
use crate::sandbox::{Sandbox, hardnut};

const FIND: &str = "gadget find \"T_1(x', long_2) = x' & !long_2\" --using my_R=10";

#[test]
fn dot_joins_each_constraint_to_its_arguments() {
    let run = hardnut(&format!("{FIND} --format dot")).exits(0);
    run.prints("v0 [label=\"x'\", shape=doublecircle];").prints("c0 -- v1 [label=\"2\"");
}

#[test]
fn latex_keeps_names_as_text() {
    let run = hardnut(&format!("{FIND} --format latex")).exits(0);
    run.prints(r"\text{T\_1}(x', \textit{long\_}_{2}) \iff {} & \text{my\_R}(x', ");
}

#[test]
fn every_kind_of_answer_is_drawn() {
    let sandbox = Sandbox::new();
    for (question, label, times) in [
        ("CH --using ONE", ">ONE</text>", 5),
        ("ONE --using CH", ">allowed</text>", 3),
        ("EQ --using OR2", "x1 equal to x2", 1),
        (&format!("{} --using ONE", random_table(8)), "too large to draw", 1),
    ] {
        sandbox.run(&format!("gadget find {question} --plot plot.svg")).exits(0);
        assert_eq!(sandbox.read("plot.svg").matches(label).count(), times, "{question}");
    }
}
