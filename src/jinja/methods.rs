//! Python's methods of lists, dicts and strings, where minijinja-contrib lacks them.

use minijinja::value::{Kwargs, Rest, Tuple, Value, ValueKind, from_args};
use minijinja::{Error, ErrorKind, State};

use super::containers::{
    Dict, Entries, List, check_length, dict, is_key, items_of, list, own, own_item,
};
use super::scope::{self, invalid};

/// A Python index, which may count from the end.
fn position(index: i64, length: usize) -> Option<usize> {
    let distance = usize::try_from(index.unsigned_abs()).ok()?;
    if index < 0 { length.checked_sub(distance) } else { Some(distance) }
}

fn index_of(items: &[Value], wanted: &Value) -> Result<usize, Error> {
    scope::step(items.len());
    items
        .iter()
        .position(|item| item == wanted)
        .ok_or_else(|| invalid(format!("{wanted:?} is not in the list")))
}

pub fn on_list(this: &List, state: &mut State, name: &str, args: &[Value]) -> Result<Value, Error> {
    let snapshot = || this.with(|items| items.clone());
    match name {
        "append" => {
            let item = own_item(from_args::<(Value,)>(args)?.0)?;
            this.with(|items| items.push(item));
        }
        "extend" => {
            let more = items_of(from_args::<(&Value,)>(args)?.0)?.into_iter().map(own_item);
            let more = more.collect::<Result<Vec<_>, _>>()?;
            this.with(|items| items.extend(more));
        }
        "insert" => {
            let (index, item): (i64, Value) = from_args(args)?;
            let item = own_item(item)?;
            this.with(|items| {
                scope::step(items.len() / 16);
                items.insert(position(index, items.len()).unwrap_or(0).min(items.len()), item)
            });
        }
        "pop" => {
            let index = from_args::<(Option<i64>,)>(args)?.0.unwrap_or(-1);
            let popped = this.with(|items| {
                let at = position(index, items.len()).filter(|at| *at < items.len())?;
                scope::step((items.len() - at) / 16);
                Some(items.remove(at))
            });
            return popped.ok_or_else(|| invalid("there is no such item to pop"));
        }
        "remove" => {
            let at = index_of(&snapshot(), from_args::<(&Value,)>(args)?.0)?;
            this.with(|items| items.remove(at));
        }
        "sort" => {
            let (options,): (Kwargs,) = from_args(args)?;
            let reverse = Value::from(options.get::<Option<bool>>("reverse")?.unwrap_or(false));
            options.assert_all_used()?;
            let options =
                Kwargs::from_iter([("reverse", reverse), ("case_sensitive", true.into())]);
            let sorted =
                items_of(&state.apply_filter("sort", &[snapshot().into(), options.into()])?)?;
            this.with(|items| *items = sorted);
        }
        "reverse" => this.with(|items| {
            scope::step(items.len());
            items.reverse()
        }),
        "clear" => drop(this.with(std::mem::take)),
        "copy" => return own(snapshot().into()),
        _ => return Err(ErrorKind::UnknownMethod.into()),
    }
    check_length(this.with(|items| items.len()))?;
    scope::wrote(0).map(|()| Value::from(()))
}

fn key(value: Value) -> Result<Value, Error> {
    if is_key(&value) {
        Ok(value)
    } else {
        Err(invalid(format!("a {} cannot be a key", value.kind())))
    }
}

/// The entries that Python's `dict(...)` and `update(...)` take: mappings, pairs and keywords.
pub fn entries_of(args: &[Value]) -> Result<Entries, Error> {
    let mut entries = Entries::default();
    for source in args {
        for item in items_of(source)? {
            let (name, value) = match source.kind() {
                ValueKind::Map => (item.clone(), source.get_item(&item)?),
                _ if item.len() == Some(2) => {
                    (item.get_item_by_index(0)?, item.get_item_by_index(1)?)
                }
                _ => return Err(invalid("expected a mapping, or pairs of a key and a value")),
            };
            entries.insert(key(name)?, own_item(value)?);
        }
    }
    Ok(entries)
}

pub fn on_dict(this: &Dict, name: &str, args: &[Value]) -> Result<Value, Error> {
    let none = || Value::from(());
    let result = match (name, args) {
        ("update", _) => {
            let more = entries_of(args)?;
            this.with(|entries| entries.extend(more));
            none()
        }
        ("__setitem__", [name, value]) => {
            let (name, value) = (key(name.clone())?, own_item(value.clone())?);
            this.with(|entries| entries.insert(name, value));
            none()
        }
        ("setdefault", [name, rest @ ..]) => {
            let (name, value) =
                (key(name.clone())?, own_item(rest.first().cloned().unwrap_or_else(none))?);
            this.with(|entries| entries.entry(name).or_insert(value).clone())
        }
        ("get", [name, rest @ ..]) => {
            let name = key(name.clone())?;
            this.with(|entries| entries.get(&name).cloned())
                .or(rest.first().cloned())
                .unwrap_or_else(none)
        }
        ("pop", [name, rest @ ..]) => {
            let name = key(name.clone())?;
            let popped = this.with(|entries| {
                scope::step(entries.len() / 4);
                entries.shift_remove(&name)
            });
            popped
                .or(rest.first().cloned())
                .ok_or_else(|| invalid(format!("there is no key {name:?} to pop")))?
        }
        ("popitem", []) => {
            let (name, value) =
                this.with(Entries::pop).ok_or_else(|| invalid("the dict is empty"))?;
            Tuple::from([name, value]).into()
        }
        ("clear", []) => {
            this.with(std::mem::take);
            none()
        }
        ("copy", []) => {
            let copy = this.with(|entries| entries.clone());
            scope::step(copy.len());
            dict(copy)
        }
        _ => return Err(ErrorKind::UnknownMethod.into()),
    };
    check_length(this.with(|entries| entries.len()))?;
    scope::wrote(0).map(|()| result)
}

/// Called for any method that a value does not have itself.
pub fn on_any(
    state: &mut State,
    value: &Value,
    name: &str,
    args: &[Value],
) -> Result<Value, Error> {
    let is_sequence = matches!(value.kind(), ValueKind::Seq | ValueKind::Iterable);
    match (value.as_str(), name, args) {
        (Some(text), "format", _) => {
            super::printing::check_widths(text)?;
            let args: Vec<Value> = args.iter().cloned().map(super::printing::printable).collect();
            minijinja_contrib::pycompat::unknown_method_callback(state, &text.into(), name, &args)
        }
        (Some(text), "join", [items]) => minijinja_contrib::pycompat::unknown_method_callback(
            state,
            value,
            name,
            &[super::printing::joinable(items, text.len())?],
        ),
        (Some(text), "replace", [from, to, ..]) => {
            super::filters::check_replacement(text, from, to)?;
            minijinja_contrib::pycompat::unknown_method_callback(state, value, name, args)
        }
        (Some(text), ..) if let Some(result) = on_string(text, name, args)? => Ok(result),
        (None, "index", [wanted]) if is_sequence => {
            index_of(&items_of(value)?, wanted).map(Value::from)
        }
        (None, "copy", []) if is_sequence || value.kind() == ValueKind::Map => own(value.clone()),
        (
            None,
            "append" | "extend" | "insert" | "pop" | "remove" | "update" | "setdefault" | "sort",
            _,
        ) if is_sequence || value.kind() == ValueKind::Map => Err(invalid(format!(
            "this value cannot take `{name}`: store it with `set` first, and change that"
        ))),
        _ => minijinja_contrib::pycompat::unknown_method_callback(state, value, name, args),
    }
}

/// Pads as Python's `ljust` (`<`), `rjust` (`>`) and `center` (`^`) do.
pub fn pad(text: &str, align: char, width: usize, fill: &str) -> Result<String, Error> {
    scope::check_size(width.saturating_mul(fill.len()))?;
    let missing = width.saturating_sub(text.chars().count());
    let left = match align {
        '<' => 0,
        '>' => missing,
        _ => missing / 2 + (missing & width & 1),
    };
    Ok(fill.repeat(left) + text + &fill.repeat(missing - left))
}

fn on_string(text: &str, name: &str, args: &[Value]) -> Result<Option<Value>, Error> {
    let first = || from_args::<(&str,)>(args).map(|(first,)| first);
    let chars_before = |at: Option<usize>| at.map(|at| text[..at].chars().count());
    Ok(Some(match name {
        "split" | "rsplit" => split(text, name == "rsplit", args)?,
        "removeprefix" => text.strip_prefix(first()?).unwrap_or(text).into(),
        "removesuffix" => text.strip_suffix(first()?).unwrap_or(text).into(),
        "partition" | "rpartition" => {
            let separator = first()?;
            let (found, missing) = match name {
                "partition" => (text.split_once(separator), [text, "", ""]),
                _ => (text.rsplit_once(separator), ["", "", text]),
            };
            let parts = found.map_or(missing, |(before, after)| [before, separator, after]);
            Tuple::new(parts.map(Value::from).into()).into()
        }
        "index" | "rindex" => {
            let at = if name == "index" { text.find(first()?) } else { text.rfind(first()?) };
            chars_before(at).ok_or_else(|| invalid("the text is not found"))?.into()
        }
        "ljust" | "rjust" | "center" => {
            let (width, fill): (usize, Option<&str>) = from_args(args)?;
            let align = match name {
                "ljust" => '<',
                "rjust" => '>',
                _ => '^',
            };
            pad(text, align, width, fill.unwrap_or(" "))?.into()
        }
        "zfill" => {
            let (sign, digits) = text.split_at(usize::from(text.starts_with(['+', '-'])));
            let width = from_args::<(usize,)>(args)?.0.saturating_sub(sign.len());
            (sign.to_owned() + &pad(digits, '>', width, "0")?).into()
        }
        "find" | "startswith" if let [wanted, start] = args => {
            let skipped =
                position(i64::try_from(start.clone())?, text.chars().count()).unwrap_or(0);
            let (rest, wanted): (String, _) =
                (text.chars().skip(skipped).collect(), wanted.to_string());
            let found = rest.find(&wanted).map(|at| rest[..at].chars().count() + skipped);
            if name == "find" {
                found.map_or(Value::from(-1), Value::from)
            } else {
                rest.starts_with(&wanted).into()
            }
        }
        "casefold" => text.to_lowercase().replace('ß', "ss").into(),
        "swapcase" => {
            let swap = |c: char| {
                if c.is_uppercase() {
                    c.to_lowercase().to_string()
                } else {
                    c.to_uppercase().to_string()
                }
            };
            text.chars().map(swap).collect::<String>().into()
        }
        "isdecimal" => (!text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())).into(),
        _ => return Ok(None),
    }))
}

fn split(text: &str, from_right: bool, args: &[Value]) -> Result<Value, Error> {
    let (given, options): (Rest<Value>, Kwargs) = from_args(args)?;
    let argument = |at: usize, name| Ok::<_, Error>(given.get(at).cloned().or(options.get(name)?));
    let (separator, most) = (argument(0, "sep")?.unwrap_or_default(), argument(1, "maxsplit")?);
    let pieces =
        most.and_then(|most| most.as_usize()).unwrap_or(usize::MAX).min(scope::MAX_ITEMS) + 1;
    let mut parts: Vec<&str> = Vec::new();
    match separator.as_str() {
        Some("") => return Err(invalid("the separator is empty")),
        Some(separator) if from_right => parts.extend(text.rsplitn(pieces, separator)),
        Some(separator) => parts.extend(text.splitn(pieces, separator)),
        None => {
            let mut rest = if from_right { text.trim_end() } else { text.trim_start() };
            while !rest.is_empty() {
                let cut = match from_right {
                    _ if parts.len() + 1 == pieces => None,
                    true => rest
                        .rsplit_once(char::is_whitespace)
                        .map(|(rest, word)| (word, rest.trim_end())),
                    false => rest
                        .split_once(char::is_whitespace)
                        .map(|(word, rest)| (word, rest.trim_start())),
                };
                let (word, after) = cut.unwrap_or((rest, ""));
                parts.push(word);
                rest = after;
            }
        }
    }
    check_length(parts.len())?;
    if from_right {
        parts.reverse();
    }
    Ok(list(parts.into_iter().map(Value::from).collect()))
}
