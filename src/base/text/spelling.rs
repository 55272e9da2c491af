//! Plain text as an id, as HTML, as Markdown, and as a list in a sentence.

/// Lower case, with each run of characters that are not letters or digits as one `-`.
pub fn slug(text: &str) -> String {
    use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};
    let folded = (!text.is_ascii()).then(|| text.nfc().collect::<String>().to_lowercase());
    let text = folded.as_deref().unwrap_or(text);
    let words =
        text.split(|c: char| !c.is_alphanumeric() && (!is_combining_mark(c) || c == '\u{FE0F}'));
    let mut slug = String::with_capacity(text.len());
    for word in words.filter(|word| !word.is_empty()) {
        if !slug.is_empty() {
            slug.push('-');
        }
        slug.push_str(word);
    }
    slug.make_ascii_lowercase();
    if slug.is_empty() { "section".into() } else { slug }
}

/// The [`slug`] by which a tab is linked and synchronised. `C` and `C++` get different ones.
pub fn tab_slug(label: &str) -> String {
    slug(&label.replace('+', " plus "))
}

/// Appends `text` so that it stays text in HTML and XML, in content or in a quoted attribute.
pub fn escape_into(out: &mut String, text: &str) {
    // Most text needs nothing, and a test without an early exit is vectorised.
    let is_special = |byte: u8| byte < b' ' || matches!(byte, b'<' | b'>' | b'&' | b'"' | b'\'');
    if !text.bytes().fold(false, |any, byte| any | is_special(byte)) {
        return out.push_str(text);
    }
    let mut done = 0;
    for (at, byte) in text.bytes().enumerate() {
        let escaped = match byte {
            b'<' => "&lt;",
            b'>' => "&gt;",
            b'&' => "&amp;",
            b'"' => "&quot;",
            b'\'' => "&#39;",
            // XML has no way to write these.
            0..=8 | 11 | 12 | 14..=31 => "\u{FFFD}",
            _ => continue,
        };
        out.push_str(&text[done..at]);
        out.push_str(escaped);
        done = at + 1;
    }
    out.push_str(&text[done..]);
}

/// `text`, escaped so that it stays text in HTML and XML.
pub fn escape(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    escape_into(&mut out, text);
    out
}

/// `text` with one space for each run of white space, and none at its ends.
pub fn on_one_line(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

/// `a`, `a and b`, `a, b and c`; with semicolons if the items hold commas.
pub fn join_and<S: AsRef<str>>(items: &[S]) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    let has_commas = items.len() > 2 && items.iter().any(|item| item.contains(", "));
    let (comma, and) = if has_commas { ("; ", "; and ") } else { (", ", " and ") };
    match items.split_last() {
        Some((last, [])) => last.to_string(),
        Some((last, others)) => others.join(comma) + and + last,
        None => String::new(),
    }
}

/// Text as Markdown that shows it as it is, wherever in a line it stands.
pub fn escape_markdown(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    let digits = text.len() - text.trim_start_matches(|c: char| c.is_ascii_digit()).len();
    for (at, c) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        let special = match c {
            '\\' | '`' | '*' | '[' | ']' | '<' | '>' | '#' | '|' | '~' | '&' | '{' | '}' | '$' => {
                true
            }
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
