//! The filters and functions that relbook adds to Jinja's.

use minijinja::value::{Kwargs, Value, ValueKind};
use minijinja::{AutoEscape, Environment, Error, State};

use super::nodes::content;
use crate::base::problem::{Code, Problem};
use crate::base::text::{Text, escape, escape_markdown, slug};
use crate::input::words::{Argument, Piece, Words};
use crate::release::compare_versions;
use crate::template::Part;
use crate::template::limits::check_size;
use crate::template::python::containers::{items_of, list};

/// Adds the filters and functions.
pub(crate) fn install(env: &mut Environment<'static>, words: &Words) {
    env.add_function("fail", |message: String| {
        Err::<Value, Error>(Problem::error(Code::Template, message).into())
    });
    env.add_filter("version_sort", version_sort);
    env.add_filter("slug", |text: String| slug(&text));
    env.add_filter("md", |text: String| escape_markdown(&text));
    let own = words.clone();
    env.add_filter("join_and", move |items: &Value| texts_of(items).map(|all| own.all_of(&all)));
    let own = words.clone();
    env.add_filter("join_or", move |items: &Value| texts_of(items).map(|all| own.any_of(&all)));
    let own = words.clone();
    env.add_filter("as_date", move |day: Option<String>| day.map(|day| own.date(&day)));
    let own = words.clone();
    env.add_function("say", move |state: &State, id: &str, values: Kwargs| {
        say(&own, state, id, &values)
    });
}

fn texts_of(items: &Value) -> Result<Vec<String>, Error> {
    Ok(items_of(items)?.iter().map(Value::to_string).collect())
}

/// A message of the phrasebook. On a page it is placed as plain words, among which a value that is a
/// node stays one. In a layout its words are escaped, and a value that is HTML stays so.
fn say(words: &Words, state: &State, id: &str, values: &Kwargs) -> Result<Value, Error> {
    if !words.messages().contains_key(id) {
        let problem = Problem::error(Code::Words, format!("there is no message `{id}`"));
        return Err(problem.suggest(id, words.messages().keys()).into());
    }
    let pieces = pieces_of(words, id, values)?;
    if *state.auto_escape() != AutoEscape::None {
        let html = |piece: &Value| match piece.is_safe() {
            true => piece.to_string(),
            false => escape(&piece.to_string()),
        };
        return Ok(Value::from_safe_string(pieces.iter().map(html).collect()));
    }
    let mut text = Text::default();
    for piece in &pieces {
        let piece = content(piece)?;
        check_size(text.len() + piece.len())?;
        text.push(&piece, 0..piece.len());
    }
    let is_other = |english: &&Words| !std::ptr::eq(english.messages(), words.messages());
    let english =
        Some(Words::english()).filter(is_other).filter(|it| it.messages().contains_key(id));
    let english = english.and_then(|english| pieces_of(english, id, values).ok());
    Ok(Part::Words(text, english.map(|all| all.iter().map(Value::to_string).collect())).place())
}

/// A message's own words, with the `values` of its variables between them.
fn pieces_of(words: &Words, id: &str, values: &Kwargs) -> Result<Vec<Value>, Error> {
    let argument = |name| {
        let value: Value = values.peek(name).ok()?;
        let argument = match (value.kind(), value.as_usize()) {
            (ValueKind::Bool, _) => {
                Argument::Text(if value.is_true() { "yes" } else { "no" }.into())
            }
            (ValueKind::Number, Some(number)) => Argument::Number(number),
            _ => Argument::Text(value.to_string().into()),
        };
        Some((name, argument))
    };
    let mut pieces = Vec::new();
    words.each_piece(id, &Vec::from_iter(values.args().filter_map(argument)), |piece| {
        pieces.push(match piece {
            Piece::Words(words) => Ok(Value::from(words)),
            Piece::Variable(name) => {
                let value = values.peek::<Value>(name).ok().filter(|value| !value.is_undefined());
                let needed = || Problem::error(Code::Undefined, format!("`{id}` needs `{name}=…`"));
                value.ok_or_else(|| needed().into())
            }
        })
    });
    pieces.into_iter().collect()
}

fn version_sort(items: &Value, reverse: Option<bool>, options: Kwargs) -> Result<Value, Error> {
    let attribute: Option<Value> = options.get("attribute")?;
    let reverse = reverse.or(options.get("reverse")?).unwrap_or(false);
    options.assert_all_used()?;
    let version = |item: &Value| {
        let path = attribute.iter().map(Value::to_string).collect::<String>();
        let step = |value: Value, name: &str| {
            name.parse().map_or_else(|_| value.get_attr(name), |at| value.get_item_by_index(at))
        };
        path.split_terminator('.').try_fold(item.clone(), step).map(|value| value.to_string())
    };
    let keyed = items_of(items)?.into_iter().map(|item| Ok((version(&item)?, item)));
    let mut keyed = keyed.collect::<Result<Vec<_>, Error>>()?;
    keyed.sort_by(
        |(a, _), (b, _)| if reverse { compare_versions(b, a) } else { compare_versions(a, b) },
    );
    Ok(list(keyed.into_iter().map(|(_, item)| item).collect()))
}
