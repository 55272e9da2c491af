//! The environment's formatter, filters and functions.

use std::sync::LazyLock;

use minijinja::formatting::{FormatStyle, format};
use minijinja::value::{Kwargs, Rest, Value, ValueKind, ValueOrKwargs};
use minijinja::{AutoEscape, Environment, Error, ErrorKind, Output, State, UndefinedBehavior};

use super::containers::{dict, items_of, list, own, own_field};
use super::methods;
use super::scope::{self, invalid, raise};
use crate::diag::Problem;
use crate::release::compare_versions;
use crate::text::{escape, join_and, slug};

/// Filters that take the name of an attribute, which Jinja2 also lets be a number, and the
/// position of that argument.
const TAKE_ATTRIBUTES: &[(&str, usize)] = &[
    ("groupby", 1),
    ("unique", 2),
    ("min", 2),
    ("max", 2),
    ("sum", 1),
    ("selectattr", 1),
    ("rejectattr", 1),
];

/// minijinja's own filters, for ours to build on.
static STOCK: LazyLock<Environment> = LazyLock::new(Environment::new);

pub fn install(env: &mut Environment<'static>) {
    minijinja_contrib::add_to_environment(env);
    env.set_formatter(print);
    env.set_unknown_method_callback(methods::on_any);

    // What `rewrite` inserts.
    env.add_function("__own", own);
    env.add_function("__field", own_field);
    env.add_function("__mod", modulo);
    env.add_function("__wrote", scope::wrote);
    env.add_filter("__text", as_text);

    env.add_function("dict", |args: Rest<ValueOrKwargs>| {
        methods::entries_of(&args.into_values()).map(dict)
    });
    env.add_function("namespace", namespace);
    env.add_function("fail", |message: String| {
        Err::<Value, _>(raise(Problem::error("template", message)))
    });
    env.add_filter("list", |value: &Value| own(items_of(value)?.into()));
    env.add_filter("join", join);
    env.add_filter("replace", replace);
    env.add_filter("indent", indent);
    env.add_filter("format", |state: &mut State, text: &Value, args: Rest<ValueOrKwargs>| {
        let args = args.into_values().into_iter().map(|arg| printable(arg).into());
        minijinja::filters::format(state, text, Rest(args.collect()))
    });
    for name in ["e", "escape"] {
        env.add_filter(
            name,
            |value: Value| if value.is_safe() { value } else { force_escape(&value) },
        );
    }
    env.add_filter("forceescape", force_escape);
    env.add_filter("center", |text: String, width: Option<usize>| {
        methods::pad(&text, '^', width.unwrap_or(80), " ")
    });
    env.add_test("callable", |value: &Value| {
        value.kind() == ValueKind::Plain
            || value.get_attr("arguments").is_ok_and(|a| !a.is_undefined())
    });
    env.add_test("sequence", |value: &Value| {
        matches!(
            value.kind(),
            ValueKind::String
                | ValueKind::Seq
                | ValueKind::Map
                | ValueKind::Iterable
                | ValueKind::Undefined
        )
    });
    for (name, zero) in [("int", Value::from(0)), ("float", Value::from(0.0))] {
        env.add_filter(name, move |args: Rest<ValueOrKwargs>| {
            let mut args = args.into_values();
            args.extend((args.len() == 1).then(|| zero.clone()));
            stock(name, &args)
        });
    }
    for name in ["batch", "slice"] {
        env.add_filter(name, move |args: Rest<ValueOrKwargs>| {
            own(stock(name, &args.into_values())?)
        });
    }
    env.add_filter(
        "truncate",
        |state: &mut State, text: &Value, args: Rest<Value>, options: Kwargs| {
            let options = by_keyword(&["length", "killwords", "end", "leeway"], &args, &options)?;
            Value::from_function(minijinja_contrib::filters::truncate)
                .call(state, &[text.clone(), options.into()])
        },
    );
    env.add_function("cycler", |items: Rest<Value>| minijinja_contrib::globals::cycler(items.0));
    env.add_filter("xmlattr", xml_attributes);
    env.add_filter("dictsort", dictsort);
    env.add_filter("sort", sort);
    env.add_filter("map", |state: &mut State, value: Value, args: Rest<ValueOrKwargs>| {
        let args = with_named_attribute(args.into_values(), None)?;
        minijinja::filters::map(state, value, Rest(args.into_iter().map(Into::into).collect()))
    });
    for &(name, position) in TAKE_ATTRIBUTES {
        env.add_filter(name, move |args: Rest<ValueOrKwargs>| {
            stock(name, &with_named_attribute(args.into_values(), Some(position))?)
        });
    }

    env.add_filter("version_sort", version_sort);
    env.add_filter("slug", |text: String| slug(&text));
    env.add_filter("md", |text: String| escape_markdown(&text));
    env.add_filter("join_and", |items: &Value| {
        Ok::<_, Error>(join_and(&items_of(items)?.iter().map(Value::to_string).collect::<Vec<_>>()))
    });
}

fn stock(name: &str, args: &[Value]) -> Result<Value, Error> {
    scope::step(args.first().and_then(Value::len).unwrap_or(0).saturating_mul(8));
    scope::wrote(0)?;
    STOCK.empty_state().apply_filter(name, args)
}

/// Whether it is undefined, other than as the result of an inline `if` without an `else`, which
/// Jinja2 prints as nothing. Only a strict environment can tell the two apart.
fn is_missing(value: &Value) -> bool {
    static STRICT: LazyLock<Environment> = LazyLock::new(|| {
        let mut env = Environment::empty();
        env.set_undefined_behavior(UndefinedBehavior::SemiStrict);
        env
    });
    value.is_undefined() && STRICT.empty_state().format(value.clone()).is_err()
}

fn print(out: &mut Output, state: &mut State, value: &Value) -> Result<(), Error> {
    if is_missing(value) {
        return Err(ErrorKind::UndefinedError.into());
    }
    let printed;
    let text = match value.as_str() {
        Some(text) => text,
        None if value.is_none() && scope::with(|scope| scope.none_is_blank) == Some(true) => "",
        None => {
            printed = bounded_text(value)?;
            &printed
        }
    };
    scope::refuse_undefined_text(text)?;
    scope::wrote(text.len())?;
    let escapes = !value.is_safe() && !matches!(state.auto_escape(), AutoEscape::None);
    Ok(if escapes && text.contains(['<', '>', '&', '"', '\'']) {
        out.write_str(&escape(text))
    } else {
        out.write_str(text)
    }?)
}

/// A list can hold one long text a million times over.
fn bounded_text(value: &Value) -> Result<String, Error> {
    struct Bounded(String);
    impl std::fmt::Write for Bounded {
        fn write_str(&mut self, text: &str) -> std::fmt::Result {
            self.0.push_str(text);
            scope::check_size(self.0.len()).map_err(|_| std::fmt::Error)
        }
    }
    let mut text = Bounded(String::new());
    let written = std::fmt::write(&mut text, format_args!("{value}"));
    scope::check_size(text.0.len())?;
    Ok(written.map(|()| text.0)?)
}

fn as_text(state: &State, value: Value, start: usize, end: usize) -> Result<Value, Error> {
    if is_missing(&value) {
        return Ok(scope::undefined_text((state.name().to_owned(), start..end)).into());
    }
    scope::check_size(value.as_str().map_or(0, str::len)).map(|()| value)
}

/// A value that is about to become part of a text.
pub fn printable(value: Value) -> Value {
    if is_missing(&value) { scope::undefined_text(Default::default()).into() } else { value }
}

/// The items to be joined, if the result is within the limit.
pub fn joinable(items: &Value, separator: usize) -> Result<Value, Error> {
    let items: Vec<Value> = items_of(items)?.into_iter().map(printable).collect();
    scope::check_size(
        items.iter().map(|item| item.as_str().map_or(0, str::len) + separator).sum(),
    )?;
    Ok(items.into())
}

fn join(
    state: &mut State,
    items: Value,
    args: Rest<Value>,
    options: Kwargs,
) -> Result<Value, Error> {
    let separator = args.first().cloned().or(options.get("d")?).unwrap_or_else(|| "".into());
    let items = match args.get(1).cloned().or(options.get("attribute")?) {
        Some(name) => stock(
            "map",
            &[items, Kwargs::from_iter([("attribute", name.to_string().into())]).into()],
        )?,
        None => items,
    };
    options.assert_all_used()?;
    let items = joinable(&items, separator.as_str().map_or(0, str::len))?;
    let separator = minijinja::value::StringInput::new(state, &separator)?;
    minijinja::filters::join(
        state,
        &items,
        Some(separator),
        None,
        Kwargs::from_iter::<[(&str, Value); 0]>([]),
    )
}

pub fn check_replacement(text: &str, from: &Value, to: &Value) -> Result<(), Error> {
    let growth = to.as_str().map_or(0, str::len);
    match text.len().saturating_mul(growth) > scope::MAX_OUTPUT {
        true => scope::check_size(text.matches(&from.to_string()).count().saturating_mul(growth)),
        false => Ok(()),
    }
}

fn replace(args: Rest<ValueOrKwargs>) -> Result<Value, Error> {
    let mut args = args.into_values();
    if let [text, from, to, ..] = &mut args[..] {
        check_replacement(text.as_str().unwrap_or_default(), from, to)?;
        *to = printable(to.clone());
    }
    stock("replace", &args)
}

fn indent(text: Value, args: Rest<Value>, options: Kwargs) -> Result<Value, Error> {
    let argument = |at: usize, name| {
        Ok::<_, Error>(args.get(at).cloned().or(options.get(name)?).unwrap_or_default())
    };
    let (width, first, blank) =
        (argument(0, "width")?, argument(1, "first")?, argument(2, "blank")?);
    options.assert_all_used()?;
    let spaces = || methods::pad("", '<', width.as_usize().unwrap_or(4), " ");
    let prefix = width.as_str().map_or_else(spaces, |prefix| Ok(prefix.to_owned()))?;
    let (source, mut out) = (text.to_string(), String::new());
    for (number, line) in source.split('\n').enumerate() {
        out += if number > 0 { "\n" } else { "" };
        if if number == 0 { first.is_true() } else { !line.is_empty() || blank.is_true() } {
            out += &prefix;
        }
        out += line;
        scope::check_size(out.len())?;
    }
    Ok(if text.is_safe() { Value::from_safe_string(out) } else { out.into() })
}

fn force_escape(value: &Value) -> Value {
    Value::from_safe_string(value.as_str().map_or_else(|| escape(&value.to_string()), escape))
}

fn modulo(left: Value, right: Value) -> Result<Value, Error> {
    let Some(pattern) = left.as_str() else {
        static REMAINDER: LazyLock<Result<minijinja::Expression, Error>> =
            LazyLock::new(|| STOCK.compile_expression("a % b"));
        let operands = Value::from_pairs([("a", left), ("b", right)]);
        let result = REMAINDER.as_ref().map_err(|error| invalid(error.to_string()))?.eval(operands);
        return result
            .map_err(|error| invalid(error.detail().unwrap_or("cannot take this remainder")));
    };
    let args = if right.is_tuple() { items_of(&right)? } else { vec![right] };
    let args: Vec<Value> = args.into_iter().map(printable).collect();
    format(FormatStyle::Printf, pattern, &args).map(Value::from)
}

fn namespace(args: Rest<ValueOrKwargs>) -> Result<Value, Error> {
    let fields = methods::entries_of(&args.into_values())?.into_iter();
    let fields = fields.map(|(name, value)| Ok((name, own_field(value)?)));
    minijinja::functions::namespace(Some(dict(fields.collect::<Result<_, Error>>()?).into()))
}

/// Spells a numeric `attribute` as text, which is all that minijinja takes.
fn with_named_attribute(
    mut args: Vec<Value>,
    position: Option<usize>,
) -> Result<Vec<Value>, Error> {
    let spelled = |value: Value| if value.is_integer() { value.to_string().into() } else { value };
    if let Some(arg) = position.and_then(|at| args.get_mut(at)) {
        *arg = spelled(arg.clone());
    }
    if let Some(options) = args.last_mut().filter(|last| last.is_kwargs()) {
        let given = Kwargs::try_from(options.clone())?;
        let option = |name: &str| {
            let value: Value = given.peek(name)?;
            Ok((name.to_owned(), if name == "attribute" { spelled(value) } else { value }))
        };
        *options = given.args().map(option).collect::<Result<Kwargs, Error>>()?.into();
    }
    Ok(args)
}

/// Names the options that Jinja2 also takes by position.
fn by_keyword(keywords: &[&str], args: &[Value], options: &Kwargs) -> Result<Kwargs, Error> {
    let mut all: Vec<(&str, Value)> = keywords.iter().copied().zip(args.iter().cloned()).collect();
    for name in options.args() {
        all.push((name, options.get(name)?));
    }
    Ok(Kwargs::from_iter(all))
}

fn sorted(filter: &str, value: Value, options: Kwargs) -> Result<Value, Error> {
    own(stock(filter, &with_named_attribute(vec![value, options.into()], None)?)?)
}

fn xml_attributes(attributes: &Value) -> Result<Value, Error> {
    let mut out = String::new();
    for (name, value) in methods::entries_of(std::slice::from_ref(attributes))? {
        if !value.is_none() && !value.is_undefined() {
            out += &format!(" {}=\"{}\"", force_escape(&name), force_escape(&value));
        }
    }
    Ok(Value::from_safe_string(out))
}

fn sort(value: Value, args: Rest<Value>, options: Kwargs) -> Result<Value, Error> {
    sorted("sort", value, by_keyword(&["reverse", "case_sensitive", "attribute"], &args, &options)?)
}

fn dictsort(value: Value, args: Rest<Value>, options: Kwargs) -> Result<Value, Error> {
    sorted("dictsort", value, by_keyword(&["case_sensitive", "by", "reverse"], &args, &options)?)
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

/// Text as Markdown that shows it as it is, wherever in a line it stands.
pub fn escape_markdown(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    let digits = text.len() - text.trim_start_matches(|c: char| c.is_ascii_digit()).len();
    for (at, c) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        let special = match c {
            '\\' | '`' | '*' | '[' | ']' | '<' | '>' | '#' | '|' | '~' | '&' | '{' | '}' => true,
            '_' => {
                !(before.ends_with(char::is_alphanumeric)
                    && after.starts_with(char::is_alphanumeric))
            }
            '.' | ')' if at == digits && at > 0 => after.is_empty() || after.starts_with(' '),
            _ => at == 0 && c.is_ascii_punctuation(),
        };
        out.extend(special.then_some('\\'));
        out.push(if c == '\n' { ' ' } else { c });
    }
    out
}
