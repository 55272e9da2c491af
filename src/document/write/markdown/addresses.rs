//! Words in which GitHub finds links of its own: bare addresses, mentions and issues' numbers.

use super::escape::escape_into;
use super::{Dialect, MarkdownWriter, SEPARATOR};
use crate::document::Address;
use crate::document::tree::Node;

/// Where the first bare address starts.
fn address_start(words: &str) -> Option<usize> {
    let starts_one = |at: &usize| {
        ["http://", "https://", "www."].iter().any(|start| words[*at..].starts_with(start))
            && !words[..*at].ends_with(char::is_alphanumeric)
    };
    words.match_indices(['h', 'w']).map(|(at, _)| at).find(starts_one)
}

/// The address that `word` starts with, without the punctuation of its sentence.
fn address_in(word: &str) -> &str {
    let mut address = word.split(['<', '>']).next().unwrap_or_default();
    let mut unopened = [('(', ')'), ('[', ']')].map(|(open, close)| {
        address.matches(close).count().saturating_sub(address.matches(open).count())
    });
    while let Some(last) = address.chars().next_back() {
        match last {
            ')' if unopened[0] > 0 => unopened[0] -= 1,
            ']' if unopened[1] > 0 => unopened[1] -= 1,
            '?' | '!' | '.' | ',' | ':' | ';' | '*' | '_' | '~' | '"' | '\'' => {}
            _ => break,
        }
        address = &address[..address.len() - 1];
    }
    address
}

impl MarkdownWriter<'_> {
    /// Appends the words of a text. `next` is the node after it.
    pub(super) fn words(&self, out: &mut String, mut words: &str, next: Option<&Node>) {
        // GitHub links all from an address's start to the next space, backslashes too. So one that
        // needs any, or that markup follows, is written as a link.
        let finds_links = self.dialect != Dialect::Myst && !self.in_link;
        while let Some(start) = finds_links.then(|| address_start(words)).flatten() {
            self.plain_words(out, &words[..start]);
            let word = words[start..].split(char::is_whitespace).next().unwrap_or_default();
            let (address, mut escaped) = (address_in(word), String::new());
            words = &words[start + word.len()..];
            escape_into(&mut escaped, word, self.dialect);
            let touches_markup = words.is_empty() && !matches!(next, None | Some(Node::SoftBreak));
            if escaped == word && !touches_markup {
                out.push_str(word);
                continue;
            }
            if address.starts_with("www.") {
                let mut text = String::new();
                escape_into(&mut text, address, self.dialect);
                self.link(out, &Address::Outside(format!("http://{address}")), "", &text);
            } else {
                out.extend(["<", address, ">"]);
            }
            self.plain_words(out, &word[address.len()..]);
        }
        self.plain_words(out, words);
        // The reader ends a text after a sign that its author escaped. GitHub drops a backslash
        // before it looks for mentions, so only something between the two keeps them apart.
        if self.dialect == Dialect::GitHub
            && words.ends_with(['@', '#'])
            && matches!(next, Some(Node::Text(_)))
        {
            out.push_str(SEPARATOR);
        }
    }

    fn plain_words(&self, out: &mut String, words: &str) {
        if !(self.in_heading && self.dialect == Dialect::GitHub) {
            return escape_into(out, words, self.dialect);
        }
        for part in words.split_inclusive('@') {
            escape_into(out, part, self.dialect);
            // After a letter it is no mention.
            let before = out.strip_suffix('@');
            if before.is_some_and(|before| !before.ends_with(char::is_alphanumeric)) {
                out.push_str(SEPARATOR);
            }
        }
    }
}
