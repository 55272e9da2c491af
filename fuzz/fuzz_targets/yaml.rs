//! The YAML reader never panics, and agrees with serde_yaml where both have the same rules.
#![no_main]

use std::collections::HashSet;

use relbook::input::data::{Data, Node};
use serde_yaml::Value;

fn repeats_an_anchor(text: &str) -> bool {
    let ends_name = |c: char| !c.is_ascii_alphanumeric() && !matches!(c, '_' | '-');
    let mut seen = HashSet::new();
    !text.split('&').skip(1).all(|rest| seen.insert(rest.split(ends_name).next()))
}

fn agrees(node: &Node, value: &Value) -> bool {
    match (&node.data, value) {
        (Data::Null, Value::Null) => true,
        (Data::Bool(_), Value::Bool(flag)) => node.as_bool() == Some(*flag),
        // A number keeps its spelling, which may make it text.
        (Data::Number(text) | Data::Text(text), Value::Number(number)) => {
            let tag = if number.is_f64() { "!!float" } else { "!!int" };
            serde_yaml::from_str::<Value>(&format!("{tag} {text}")).is_ok_and(|read| read == *value)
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

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = relbook::edit::splice::decode(bytes);
    let Some(node) = relbook::edit::yaml::read(&text) else { return };
    // The second time, the rows of a long list are known.
    assert_eq!(relbook::edit::yaml::read(&text).as_ref(), Some(&node));
    if !text.contains("<<")
        && !repeats_an_anchor(&text)
        && let Ok(value) = serde_yaml::from_str::<Value>(&text)
    {
        assert!(agrees(&node, &value), "{node:?}\n{value:?}");
    }
});
