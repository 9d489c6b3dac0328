use super::expression::number;
use super::*;
use crate::Watch;

fn value(postfix: &str) -> Result<i64, Flaw> {
    let token =
        |word: &str| serde_json::from_str(word).unwrap_or_else(|_| Token::Word(word.into()));
    let expression = postfix.split(' ').map(token).collect();
    number(&expression, &vec![("n", Value::Number(7))], &mut Watch::none()).map_err(|rejection| {
        match rejection {
            Rejection::Flawed(flaw) => *flaw.downcast().unwrap(),
            other => panic!("{other}"),
        }
    })
}

#[test]
fn arithmetic_is_as_the_manual_says() {
    for (postfix, expected) in [
        ("n -2 /", Ok(-4)),
        ("-7 2 %", Ok(1)),
        ("n -2 %", Ok(-1)),
        ("-1 9223372036854775807 pow()", Ok(-1)),
        ("0 1 0 / and", Ok(0)),
        ("n 1 0 / or", Ok(1)),
        ("1 1 0 / and", Err(Flaw::Undefined)),
        ("2 63 pow() 2 /", Err(Flaw::Undefined)),
        ("2 -1 pow()", Err(Flaw::Undefined)),
        ("-1 63 <<", Ok(i64::MIN)),
        ("1 63 <<", Err(Flaw::Undefined)),
        ("-7 99 >>", Ok(-1)),
        ("1 -1 >>", Err(Flaw::Undefined)),
        ("-1 bit_length()", Err(Flaw::Undefined)),
        ("n 2 1 0 / if()", Ok(2)),
        ("0 2 1 0 / if()", Err(Flaw::Undefined)),
        ("[3,1,4] 1 n slice() sum_of()", Ok(5)),
        ("360 divisors() len()", Ok(24)),
        ("[3,1,4] 3 item()", Err(Flaw::Undefined)),
        ("[3,1,4] -1 2 slice() len()", Err(Flaw::Undefined)),
        ("[3] 1 +", Err(Flaw::Undefined)),
        ("n len()", Err(Flaw::Undefined)),
        ("[3]", Err(Flaw::Undefined)),
        (r#"{"item":["k"],"clauses":[{"steps":["k",["n"],[0],[-3]]}]} sum_of()"#, Ok(12)),
        (r#"0 {"item":[1,0,"/"],"clauses":[]} len() and"#, Ok(0)),
        ("1 +", Err(Flaw::NotPostfix)),
        ("1 2", Err(Flaw::NotPostfix)),
        ("m", Err(Flaw::UnknownWord("m".into()))),
    ] {
        assert_eq!(value(postfix), expected, "{postfix}");
    }
}

#[test]
fn the_first_form_of_a_rule_opens_and_moves() {
    let rule: Rule = serde_json::from_str(
        r#"{"term": {"name": "pile", "arguments": ["n"]},
            "clauses": [{"range": ["a", [0], [2]]}, {"if": ["a", 1, "!="]}, {"set": ["b", [[1], [4]]]}],
            "leaves": [{"name": "pile", "arguments": [["n", "a", "-", "b", "-"]]}]}"#,
    )
    .unwrap();
    let mut moves = rule.moves(&[Value::Number(5)]);
    let left = std::iter::from_fn(|| moves.next(&mut Watch::none()).unwrap());
    assert_eq!(
        left.map(|terms| terms[0].arguments[0].clone()).collect::<Vec<_>>(),
        [4, 1, 2].map(Value::Number)
    );
}
