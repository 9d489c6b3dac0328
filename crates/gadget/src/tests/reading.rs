use super::*;

pub(super) fn source(text: &str) -> Source {
    Source::from_bytes("f", text.to_owned())
}

#[track_caller]
pub(super) fn assert_refused<T: std::fmt::Debug>(
    outcome: Result<T, hardnut_input::Error>,
    message: &str,
) {
    let error = outcome.unwrap_err().to_string();
    assert!(error.contains(message), "{error}");
}

#[test]
fn every_spelling_gives_its_tuples() {
    for (spellings, tuples) in [
        (
            &[
                "ONE",
                "1in3",
                "R=001,010,100",
                "{001, 010, 100}",
                "001\n010\n100",
                "R = table 01101000",
            ][..],
            "001,010,100",
        ),
        (&["CH", "(x | y) & !(y & z)", "(x or y) and not (y and z) # why"], "010,100,101,110"),
        (
            &[
                "AND(x,y,z) = z == (x & y)",
                "x & y <-> z",
                "x,y,z\r\n0,0,0\n0,1,0\n1,0,0\n1,1,1\n,,",
            ],
            "000,010,100,111",
        ),
        (
            &[
                "IMPL",
                "S10",
                "x -> x'",
                "x → x’",
                "R(b, a) = a | ~b",
                "a;b;Allowed\n0;0;1\n0;1;1\n1;0;0\n1;1;1",
                "a b | f\n----+--\n0 0 | 1\n0 1 | 1\n1 0 | 0\n1 1 | 1",
            ],
            "00,01,11",
        ),
        (
            &[
                "XOR2",
                "NEQ",
                "NAE2",
                "x != y",
                "00 0\n01 1\n10 1\n11 0",
                "0 1\n1 0",
                "\"a\";\"b\"\n0;1\n1;0",
            ],
            "01,10",
        ),
        (&["EVEN3", "z == x ^ y"], "000,011,101,110"),
        (&["a | b & c", "(a ^ 0) | (b && c)"], "011,100,101,110,111"),
        (&["TRUE1", "0,1", "R(x) = 1", "0\n1"], "0,1"),
        (&["FALSE2", "R=FALSE2", "R(x, y) = 0", "3in2"], ""),
    ] {
        spellings
            .iter()
            .for_each(|text| assert_eq!(relation(text).spelled().join(","), tuples, "{text}"));
    }
}

#[test]
fn tuples_that_could_be_a_truth_table_get_a_note() {
    for (text, notes) in [("01101000", 1), ("x,y\n0,1\n1,1", 1), ("011", 0), ("0110\n1000", 0)] {
        assert_eq!(read_relations(source(text)).unwrap().notes.len(), notes, "{text}");
    }
}

#[test]
fn a_text_may_hold_several_relations() {
    let all = relations("ONE, CH\n\n# mine\nR(p, q) = p & q\n01,10\n0,1");
    let shapes: Vec<_> = all.iter().map(|it| (&*it.name, it.columns.join(" "))).collect();
    let expected =
        [("ONE", "x1 x2 x3"), ("CH", "x1 x2 x3"), ("R", "p q"), ("", "x1 x2"), ("", "x1")];
    assert_eq!(shapes, expected.map(|(name, columns)| (name, columns.to_owned())));
}

#[test]
fn bad_relations_are_refused_with_their_place() {
    let nested = format!("{}x", "(".repeat(50_000));
    for (text, message) in [
        ("z == x & y", "line 1, column 3: mixing == or != with &"),
        ("x | y == z", "needs brackets"),
        ("x == y == z", "needs brackets"),
        ("x -> y -> z", "a chain of -> needs brackets"),
        ("ONE\nR(x) = x & y", "line 2, column 12: \"y\" is not 0, 1 or one of the variables (x)"),
        ("R(x, x) = x", "\"x\" is listed twice"),
        ("R(x, y) = 001", "has 2 variables, but its tuples have 3"),
        ("x & ", "but the line ends"),
        ("01,1", "the tuples 01 and 1 differ in length"),
        ("01\n011", "line 2, column 1: this row has 3 digits, and the first has 2"),
        ("012", "\"012\" is not a tuple"),
        ("0,0,1", "write the digits of a tuple together"),
        ("R=", "FALSE3"),
        ("x,y\n0,1\n#N/A,0", "line 3: #N/A is a spreadsheet's error"),
        ("Half adder, 2026\n\nx,y\n0,1", "line 3: a table has at most one header line"),
        ("x,y\n(bit),(bit)\n0,1", "line 2: a table has at most one header line"),
        ("x,y\n0,yes", "line 2, column 1: expected a row of 0 and 1"),
        ("0,1\n1.0,0.0", "line 2, column 1: expected a row of 0 and 1"),
        ("x,allowed\n0,1\n1,1\n0,0", "0 is listed with both values"),
        ("allowed,x\n1,0\n0,1", "must come last"),
        ("x,allowed\n0,1", "no row for 1"),
        ("R=001,\n010", "needs a file of its own"),
        ("00 | 1\n01 | 1", "the truth table has no row for 10"),
        ("0 | 1\n0 | 0", "listed with both values"),
        ("a,b,c\n0,1", "the header has 3 names"),
        ("OR99999999999", "from 1 to 16 columns"),
        ("OR0", "from 1 to 16 columns"),
        (&"0".repeat(32), "R = table"),
        ("ONE TWO", "column 5: \"TWO\" is not a built-in name"),
        ("# nothing", "there is no relation"),
        (&nested, "nest at most 100 deep"),
        (&"ONE\n".repeat(300), "more than 256"),
    ] {
        assert_refused(read_relations(source(text)), message);
    }
}

fn network(text: &str, using: &str) -> Result<Relation, hardnut_input::Error> {
    let using = if using.is_empty() { Vec::new() } else { relations(using) };
    let rules = NetworkRules { using, ..NetworkRules::default() };
    let named = match read_network(source(text), &rules, &Budget::new()) {
        Ok(reading) => reading.content,
        Err(NetworkFault::BrokenRule(error) | NetworkFault::Unreadable(error)) => {
            return Err(error);
        }
    };
    Ok(brute_force::simulated(&named.network, &named.language))
}

#[test]
fn a_network_may_define_and_allow_what_it_uses() {
    let classic = "inputs x, y, z\nONE(n,n,j), ONE(y,z,p) & ONE(x,x',n)\nONE(y,y’,n) ONE(x',y',q);";
    assert_eq!(network(classic, "ONE").unwrap(), relation("CH"));
    let own = "allow negation, constants\nS1 = 001,010,100\nS1(b, ~a, 0)\ninputs: a b";
    assert_eq!(network(own, "").unwrap(), relation("EQ"));
}

#[test]
fn bad_networks_are_refused_with_their_place() {
    for (text, using, message) in [
        ("inputs x\nONE(x,y)", "", "line 2, column 1: \"ONE\" takes 3 arguments, and has 2"),
        ("ONE(x,y,0)", "", "column 9: a constant argument needs --constants"),
        ("allow negation\nONE(x,y,!z)", "ONE", "needs --negation"),
        ("CH(x,y,z)", "ONE", "not among the relations that --using allows"),
        ("ONE = 010,100\nONE(x,y,z)", "ONE", "two different relations are called \"ONE\""),
        ("Q(x)", "", "define it on a line above"),
        ("ONE(x,y,2)", "", "begins with a letter"),
        ("ONE(x,y,z", "", "expected a comma or a closing bracket"),
        ("ONE(x,y,z)", "", "--inputs x,y,z"),
    ] {
        assert_refused(network(text, using), message);
    }
}

#[test]
fn a_refused_network_leaves_the_spelling_of_settings_to_the_front_end() {
    for (text, using, ending) in [
        ("ONE(x,y,0)", "", "needs <constants>"),
        ("ONE(x,y,!z)", "", "needs <negation>"),
        ("CH(x,y,z)", "ONE", "that <using> allows"),
        ("Q(x)", "", "give it with <using>"),
        ("ONE(x,y,z)", "", "as in <inputs>"),
    ] {
        let message = network(text, using).unwrap_err().message();
        let worded = message.worded(|setting| format!("<{}>", setting.name));
        assert!(worded.ends_with(ending) && !worded.contains("--"), "{worded}");
    }
}

#[test]
fn a_bad_list_of_inputs_is_refused_without_naming_a_flag() {
    let error = input_list("x,x").unwrap_err();
    assert_eq!(error.to_string(), "the list of inputs, line 1, column 3: \"x\" is listed twice");
}

#[test]
fn dimacs_is_read_as_found_in_the_wild() {
    for (text, notes) in [
        ("c a\np cnf 3 2\n1 -2 0\n3 0\n", 0),
        ("p  cnf 3\t2 \r\n 1\r\nc between\r\n-2 0 3\r\n0\r\n%\r\n0\r\n\r\n", 0),
        ("1 -2 0 c why\n+3 0", 0),
        ("p cnf 3 2\n1 -2 0\n3", 1),
        ("p cnf 3 2\n1 -2 0\n3 0\n0", 1),
        ("p cnf 2 1\n1 -2 0\n3 0", 2),
    ] {
        let reading = read_dimacs(source(text), &Budget::new()).unwrap();
        assert_eq!(
            (&*format!("{:?}", reading.content.clauses), reading.notes.len()),
            ("[[1, -2], [3]]", notes)
        );
    }
}

#[test]
fn bad_dimacs_is_refused_with_its_line() {
    for (text, message) in [
        ("p cnf 9 99999999999\n1 0", "line 2: the header promises 99999999999 clauses"),
        ("p wcnf 3 1\n1 0", "line 1: expected a header"),
        ("p cnf 3 1\n1 x 0", "line 2: expected a literal"),
        ("-2147483648 0", "expected a literal"),
        ("1 0\n%\n2 0", "line 3: a clause follows the %"),
        ("1 0\np cnf 1 1", "the header comes once"),
        ("c only", "no header"),
    ] {
        assert_refused(read_dimacs(source(text), &Budget::new()), message);
    }
}
