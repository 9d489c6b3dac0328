//! The typed entries, as a Rust program uses them.

use std::time::Duration;

use hardnut::cover::{Candidate, Cover, Role, Status};
use hardnut::gadget::{self, Relation};
use hardnut::game::{HeapGame, Outcome, Position};
use hardnut::{Answer, Budget, Certificate, Error, Format, InMemory, Request, Stop, Style, cover};

fn json(mut answer: impl Answer) -> String {
    let mut out = Vec::new();
    answer.write(Format::Json, Style::default(), &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

fn statement(certificate: &Certificate) -> String {
    let checked = certificate.check(&Budget::new()).unwrap();
    checked.statement.unwrap_or_else(|| panic!("rejected: {:?}", checked.reason))
}

fn spent() -> Budget {
    Budget::new().with_time_limit(Duration::ZERO)
}

#[test]
fn each_typed_position_is_the_one_that_its_words_name() {
    let heaps = |game| Position::heaps(game, [3, 5]);
    let positions = [
        (heaps(HeapGame::Nim), "nim 3 5"),
        (heaps(HeapGame::Bachet(2)), "bachet:2 3 5"),
        (heaps(HeapGame::ReverseNim(9)), "reverse-nim:9 3 5"),
        (heaps(HeapGame::Moore(2)), "moore:2 3 5"),
        (heaps(HeapGame::Lasker), "forked-nim 3 5"),
        (heaps(HeapGame::Staircase), "staircase 3 5"),
        (heaps(HeapGame::Subtraction(vec![1, 3, 4])), "subtract:1,3,4 3 5"),
        (heaps(HeapGame::Kayles), "kayles 3 5"),
        (heaps(HeapGame::Grundy), "grundy 3 5"),
        (Position::wythoff(3, 5), "wythoff 3 5"),
        (Position::chomp(2, 3) + Position::cram(2, 3).misere(), "chomp 2x3 + cram 2x3 --misere"),
    ];
    for (position, words) in positions {
        let parsed: Position = words.parse().unwrap();
        let (proved, certificate) = position.prove(&Budget::new()).unwrap();
        let (_, of_the_words) = parsed.prove(&Budget::new()).unwrap();
        assert_eq!(statement(&certificate), statement(&of_the_words));
        assert_eq!(json(proved), json(position.solve(&Budget::new()).unwrap()));
        assert_eq!(position.to_string().parse::<Position>().unwrap(), parsed);
    }
}

#[test]
fn a_move_keeps_the_convention() {
    let solved = Position::heaps(HeapGame::Nim, [1, 1, 5]).misere().solve(&Budget::new()).unwrap();
    let next = Position::after(&solved.winning_moves[0]);
    assert_eq!(next, Position::heaps(HeapGame::Nim, [1, 1, 1]).misere());
    assert_eq!(next.solve(&Budget::new()).unwrap().outcome, Some(Outcome::Loss));
}

#[test]
fn a_position_outside_the_limits_is_an_error() {
    let error = Position::chomp(0, 3).solve(&Budget::new()).unwrap_err();
    assert_eq!(error.to_string(), "a side of a Chomp bar has from 1 to 10000 squares, not 0");
    assert!("nim 3 x".parse::<Position>().is_err());
}

#[test]
fn a_limit_leaves_an_answer_but_no_proof() {
    let position = Position::cram(9, 9);
    assert_eq!(position.solve(&spent()).unwrap().outcome, None);
    assert!(matches!(position.prove(&spent()), Err(Error::Stopped(Stop::Time))));
}

fn teachers() -> cover::Problem {
    cover::Problem::new([
        Candidate::new("Ana", 30, ["Math", "Art"]).with_role(Role::Required),
        Candidate::new("Bo", 20, ["Math"]),
        Candidate::new("Cyril", 15, ["Art"]),
        Candidate::new("Dana", 31, ["Art", "Math"]),
    ])
}

#[test]
fn a_typed_problem_has_the_answer_and_the_proof_of_its_file() {
    let staff = "name,cost,hired,skills\n\
                 Ana,30,yes,Math;Art\nBo,20,,Math\nCyril,15,,Art\nDana,31,,Art;Math\n";
    let files = InMemory::new().with("staff.csv", staff);
    let mut request = Cover::default();
    request.files = vec!["staff.csv".into()];
    request.need = Some(2);
    request.certificate = Some("proof".into());
    let from_file = request.answer(&files, &Budget::new()).unwrap();

    let (answer, certificate) = teachers().with_default_need(2).prove(&Budget::new()).unwrap();
    assert_eq!(answer.chosen, ["Ana", "Dana"]);
    assert_eq!(json(answer), json(from_file));
    assert_eq!(certificate.as_json().as_bytes(), files.bytes("proof").unwrap());
}

#[test]
fn a_skill_that_nobody_has_is_a_proved_shortfall() {
    let (answer, certificate) = teachers().with_need("Latin", 1).prove(&Budget::new()).unwrap();
    assert_eq!(answer.status, Status::Infeasible);
    assert_eq!(answer.shortfalls[0].skill, "Latin");
    assert!(statement(&certificate).contains("Latin"));
}

#[test]
fn a_cover_that_is_cut_short_still_proves_what_it_claims() {
    let (answer, certificate) = teachers().with_default_need(2).prove(&spent()).unwrap();
    assert_eq!(certificate.as_json().contains("\"optimal\""), answer.status == Status::Optimal);
    statement(&certificate);
}

#[test]
fn two_candidates_of_one_name_are_refused() {
    let problem = cover::Problem::new([Candidate::new(7, 1, [1]), Candidate::new("7", 1, [2])]);
    let error = problem.solve(&Budget::new()).unwrap_err();
    assert_eq!(error.to_string(), "two candidates are called \"7\"");
}

#[test]
fn a_predicate_takes_its_columns_in_order() {
    let implies = Relation::from_fn("IMPL", |[x, y]| !x || y).unwrap();
    assert_eq!(implies, "IMPL".parse().unwrap());
}

#[test]
fn each_freedom_reaches_the_search() {
    let problem = |target: &str, using: &str| {
        gadget::Problem::new(target.parse().unwrap(), [using.parse().unwrap()])
    };
    let cases = [
        (problem("NAND2", "OR2"), problem("NAND2", "OR2").with_negation()),
        (problem("1in1", "IMPL"), problem("1in1", "IMPL").with_constants()),
        (problem("EQ", "OR2"), problem("EQ", "OR2").with_equality().smallest()),
    ];
    for (without, with) in cases {
        for (problem, status) in
            [(without, gadget::Status::Impossible), (with, gadget::Status::Found)]
        {
            let (found, certificate) = problem.prove(&Budget::new()).unwrap();
            assert_eq!(found.status, status, "{problem:?}");
            statement(&certificate);
        }
    }
}

#[test]
fn a_name_that_would_not_read_back_is_refused() {
    for name in ["", "A B", "A\"]", "R=01", &"R".repeat(101)] {
        assert!(Relation::from_fn(name, |[x]| x).is_err(), "{name}");
    }
}

#[test]
fn a_stored_certificate_is_checked_and_not_trusted() {
    let (_, certificate) = Position::chomp(3, 4).prove(&Budget::new()).unwrap();
    let stored = certificate.to_string();
    assert_eq!(statement(&Certificate::from_json(&stored)), statement(&certificate));

    let forged = Certificate::from_json(stored.replace("\"win\"", "\"loss\""));
    assert!(!forged.check(&Budget::new()).unwrap().valid);
    assert!(Certificate::from_json("{}").check(&Budget::new()).is_err());
}

#[test]
fn a_function_is_minimised_and_proved_from_a_closure_or_from_text() {
    use gadget::{Fewest, Function};
    let budget = Budget::new();
    let selector = |[s, a, b, y]: [bool; 4]| Some(y == if s { a } else { b });
    let typed = Function::from_fn("M", ["s", "a", "b", "y"], selector).unwrap();
    let parsed: Function = "M(s,a,b,y) = y == (s ? a : b)".parse().unwrap();
    for (fewest, size) in
        [(Fewest::Clauses, 4), (Fewest::Terms, 4), (Fewest::PropagatingClauses, 6)]
    {
        let (answer, certificate) = typed.prove(fewest, &budget).unwrap();
        assert_eq!((answer.clauses.len() + answer.terms.len(), answer.minimal), (size, true));
        assert!(certificate.check(&budget).unwrap().valid);
        assert_eq!(json(answer), json(parsed.minimise(fewest, &budget).unwrap()));
    }
    for inputs in [["a", "a"], ["a", "F"], ["a", "b c"]] {
        assert!(Function::from_fn("F", inputs, |_| None).is_err(), "{inputs:?}");
    }
}
