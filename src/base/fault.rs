//! What is said when relbook, or a crate that it uses, panics.

use std::cell::Cell;
use std::io::Write;
use std::panic::{self, UnwindSafe};

thread_local! {
    static IS_EXPECTED: Cell<bool> = const { Cell::new(false) };
}

/// Replaces Rust's own message with one line that a user can report.
pub fn word_panics() {
    panic::set_hook(Box::new(|fault| {
        if !IS_EXPECTED.get() {
            let what = fault.payload_as_str().and_then(|text| text.lines().next()).unwrap_or("");
            let place = fault.location().map(ToString::to_string).unwrap_or_default();
            let message = format!("error[internal]: a fault of relbook's own, at {place}: {what}");
            writeln!(std::io::stderr(), "{message}").ok();
        }
    }));
}

/// Runs a parser that is known to panic on some bad input. If it does, nothing is printed.
pub fn unless_it_panics<T>(parse: impl FnOnce() -> T + UnwindSafe) -> Option<T> {
    let before = IS_EXPECTED.replace(true);
    let result = panic::catch_unwind(parse);
    IS_EXPECTED.set(before);
    result.ok()
}
