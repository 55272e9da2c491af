//! Keeps a page from growing without end: by size, by depth, or in a cycle.

use std::sync::Arc;

use foldhash::HashMap;

use super::PageReader;
use crate::base::memo::{self, report};
use crate::base::path::SitePath;
use crate::base::problem::{Code, Problem, Span};
use crate::base::text::Text;
use crate::document::VIA;
use crate::document::tree::Node;
use crate::input::data::{DataFormat, NamedEncoding};
use crate::input::myst::{self, MAX_NESTING};
use crate::template::MAX_OUTPUT;

/// How deep quotes, lists and spans may lie within each other. The tree is walked by recursion.
const MAX_ELEMENTS: usize = 256;
/// Even an empty file costs something, or includes could double for ever.
const LEAST_COST: usize = 1024;

/// An included text or a template's call: a name to show, and a hash to know it by.
pub(super) type Identity = (String, u64);

/// How far a page has been expanded.
#[derive(Default)]
pub(super) struct Expansion {
    /// The includes and templates that are being read, outermost first.
    open: Vec<Identity>,
    open_directives: usize,
    open_elements: usize,
    bytes: usize,
    has_stopped: bool,
    /// The files that directives have read, so that each is decoded once.
    pub(super) files: HashMap<(SitePath, NamedEncoding), Arc<Text>>,
    /// How many templates have been run.
    pub(super) templates_run: usize,
}

impl Expansion {
    /// Starts with the page's own text.
    pub(super) fn begin(&mut self, page: Identity, bytes: usize) {
        self.open.push(page);
        self.bytes = bytes;
    }

    /// Whether a limit has been passed, after which the rest of the page is skipped.
    pub(super) fn has_stopped(&self) -> bool {
        self.has_stopped
    }

    /// Whether a directive's body, or what it brought in, is being read.
    pub(super) fn is_in_directive(&self) -> bool {
        self.open_directives > 0
    }

    /// Gives up on the page. Only the first cause is reported.
    pub(super) fn stop(&mut self, problem: Problem) {
        if !std::mem::replace(&mut self.has_stopped, true) {
            report(problem);
        }
    }

    /// Counts text that the page has grown by.
    pub(super) fn spend(&mut self, bytes: usize, span: &Span) {
        self.bytes = self.bytes.saturating_add(bytes);
        if self.bytes > MAX_OUTPUT {
            let message = "this page is over the limit of 64 MiB once it is expanded";
            let help = "look for includes or templates that repeat each other";
            self.stop(Problem::error(Code::Limit, message).at(span.clone()).help(help));
        }
    }

    /// Enters a quote, a list or a span, unless that is too deep.
    pub(super) fn enter_element(&mut self, span: impl FnOnce() -> Span) {
        self.open_elements += 1;
        if self.open_elements > MAX_ELEMENTS {
            let message = "this is over the limit of 256 nested quotes, lists and spans";
            self.stop(Problem::error(Code::Limit, message).at(span()).help("flatten the nesting"));
        }
    }

    /// Leaves the element that was entered last.
    pub(super) fn leave_element(&mut self) {
        self.open_elements -= 1;
    }

    fn cycle(&self, (name, hash): &Identity) -> Option<Problem> {
        let first = self.open.iter().position(|(_, open)| open == hash)?;
        let names: Vec<&str> = self.open[first..].iter().map(|(name, _)| &**name).collect();
        let message = format!("this forms a cycle: {} → {name}", names.join(" → "));
        Some(Problem::error(Code::Cycle, message).help("remove one of these steps"))
    }
}

impl PageReader {
    /// Runs a directive, one level deeper.
    pub(super) fn nested(
        &mut self,
        span: &Span,
        read: impl FnOnce(&mut Self) -> Vec<Node>,
    ) -> Vec<Node> {
        if self.expansion.open_directives >= MAX_NESTING {
            self.expansion.stop(myst::too_deep().at(span.clone()));
            return Vec::new();
        }
        self.expansion.open_directives += 1;
        let nodes = read(self);
        self.expansion.open_directives -= 1;
        nodes
    }

    /// Reads an included file or a template's output, unless that would be a cycle. Problems
    /// inside it also show the directive in the page that led there. `read` may change the
    /// surroundings, which are put back afterwards.
    pub(super) fn follow(
        &mut self,
        identity: Identity,
        directive: &Span,
        read: impl FnOnce(&mut Self) -> Vec<Node>,
    ) -> Vec<Node> {
        self.expansion.spend(LEAST_COST, directive);
        if let Some(problem) = self.expansion.cycle(&identity) {
            report(problem.at(directive.clone()));
            return Vec::new();
        }
        self.expansion.open.push(identity);
        let outside = self.around.clone();
        let nodes = if outside.via.is_some() {
            read(self)
        } else {
            self.around.via = Some(directive.clone());
            let (nodes, problems) = memo::capture(|| read(self));
            pass_on(problems, directive);
            nodes
        };
        self.around = outside;
        self.expansion.open.pop();
        nodes
    }
}

fn pass_on(problems: memo::Problems, directive: &Span) {
    for problem in problems {
        // A fault in a data file is the same whichever page reads it.
        let needs_note = |at: &Span| DataFormat::of(&at.file).is_none() && at != directive;
        if problem.span.as_ref().is_some_and(needs_note) {
            report(Problem::clone(&problem).note(VIA, directive.clone()));
        } else {
            memo::replay(&[problem]);
        }
    }
}
