//! Tests on generated YAML that the cursor keeps up with serde_yaml, and that known rows change nothing.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_yaml::Value;

use crate::base::memo::capture;
use crate::base::problem::Span;
use crate::input::data::{Data, Node};

#[rustfmt::skip]
const PROPERTIES: &[&str] = &[
    "", "", "", "", "&a ", "!!str ", "!<tag:yaml.org,2002:str> ", "!!float ", "&b !!str ", "!!map ",
    "!<tag:a,[b]> &c ", "# c\n    ",
];

#[rustfmt::skip]
const SCALARS: &[&str] = &[
    "", "~", "null", "true", "1.10", "-0x1F", "7", "-.inf", "a b", "a\n      b", "a#b", "x #2",
    "''", "'it''s'", "\"a\\\"\\n\"", "\"a\n      b\"", "|\n      a\n      # b", ">- # c\n      a",
    "|", "[]", "[1.0, !!str , 'a',]", "{a, b: , \"c\":2.20}", "[a: 1, ? b]", "\n    - 1\n    -",
    "\n    k:\n    null: 1",
];

/// A list or a mapping of values in many styles. Some are not valid YAML.
fn documents() -> impl Strategy<Value = String> {
    let pick = proptest::sample::select;
    let item = (pick(&["k", "\"k", "? k", "&d k", "!!str k"][..]), pick(PROPERTIES), pick(SCALARS));
    (any::<bool>(), proptest::collection::vec(item, 1..5)).prop_map(|(is_list, items)| {
        let mut text = String::new();
        for (number, (key, properties, scalar)) in items.into_iter().enumerate() {
            text += &match key {
                _ if is_list => "-".to_owned(),
                "\"k" => format!("{key}{number}\":"),
                "? k" => format!("{key}{number}\n:"),
                _ => format!("{key}{number}:"),
            };
            text += &format!(" {properties}{scalar}\n");
        }
        text
    })
}

/// Whole items of a list, and lines that break one or only look like one. `{}` is the list's indentation.
#[rustfmt::skip]
const ROWS: &[&str] = &[
    "- {a: 1.10, b: [x, 'y z']}", "- {a: 2}", "- a: 1\n{}  b:", "- a:\n{}  - 1\n{}  - 2", "- - a\n{}  - b",
    "-", "-\n{}  a: ~", "- plain\n{}  on two lines", "- |+\n{}  kept\n", "- >\n{}  - a\n{}  - b", "- é",
    "- ''", "- a\n", "- a\u{2028}{}- b", "- &k {a: 3}", "- *k", "- {<<: *k}", "- x #2", "- a\n# c",
];

#[rustfmt::skip]
const ODD_ROWS: &[&str] = &[
    "- {a: 1, a: 2}", "- \"open", "- shut\"", "- [open,", "- shut]", "key:", "key: |", "---", " - a", "\t",
];

/// A long list, most often a valid one, in one of the places where it may stand.
fn lists() -> impl Strategy<Value = String> {
    let pick = proptest::sample::select;
    let place = pick(&[("", ""), ("rows:\n", ""), ("rows:\n", "  "), ("text: |\n", "  ")][..]);
    let row =
        prop_oneof![40 => proptest::sample::select(ROWS), 1 => proptest::sample::select(ODD_ROWS)];
    (place, proptest::collection::vec(row, 9..16)).prop_map(|((start, indent), rows)| {
        let rows = ["- &k {a: 0}"].iter().chain(&rows).map(|row| format!("{{}}{row}\n"));
        start.to_owned() + &String::from_iter(rows).replace("{}", indent)
    })
}

#[test]
fn a_row_is_parsed_only_once() {
    let list =
        |first: usize| String::from_iter((first..first + 20).map(|n| format!("- {{a: {n}}}\n")));
    super::parse(&list(0), &|_| Span::default());
    let (text, locate) = (list(2), &|_| Span::default());
    let rest = super::Rows::of(&text).rest();
    assert_eq!(rest, "- {a: 2}\n- {a: 19}\n- {a: 20}\n- {a: 21}\n");
    let (documents, _) = super::parse_new_rows(&text, locate).unwrap();
    assert_eq!(&text[documents[0].items()[9].get("a").unwrap().range()], "11");
}

fn agrees(node: &Node, value: &Value) -> bool {
    match (&node.data, value) {
        (Data::Null, Value::Null) => true,
        (Data::Bool(_), Value::Bool(flag)) => node.as_bool() == Some(*flag),
        (Data::Number(text) | Data::Text(text), Value::Number(number)) => {
            serde_yaml::from_str::<Value>(text).is_ok_and(|read| read.as_f64() == number.as_f64())
        }
        (Data::Text(text), Value::String(string)) => **text == **string,
        (Data::List(items), Value::Sequence(values)) => {
            items.len() == values.len() && items.iter().zip(values).all(|(a, b)| agrees(a, b))
        }
        (Data::Map(entries), Value::Mapping(values)) => {
            entries.len() == values.len()
                && entries.iter().zip(values).all(|(a, b)| agrees(&a.0, b.0) && agrees(&a.1, b.1))
        }
        _ => false,
    }
}

proptest! {
    #![proptest_config(Config {
        cases: 5000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_global_rejects: 50_000,
        ..Config::default()
    })]

    #[test]
    fn known_rows_change_no_value_place_or_problem(text in lists()) {
        let locate = &|range| Span::new(&Default::default(), range);
        let whole = format!("{:?}", capture(|| super::parse_whole(&text, locate)));
        prop_assert_eq!(format!("{:?}", capture(|| super::parse_all(&text, locate))), whole);
    }

    #[test]
    fn what_serde_yaml_reads_is_read_the_same(text in documents()) {
        let value = serde_yaml::from_str::<Value>(&text);
        prop_assume!(value.is_ok());
        let (node, problems) = capture(|| super::parse(&text, &|_| Span::default()));
        prop_assert!(node.is_some_and(|node| agrees(&node, &value.unwrap())), "{problems:?}");
    }
}
