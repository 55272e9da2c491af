//! The one answer to "is it supported?", and what follows from it for a reader's own system.
//!
//! Everything here is a value. `release/words` puts it into sentences.
//!
//! The scripts of the same names in `static/js/` follow these rules for the matrix and the upgrade
//! guide, and `tests/browser/answers.test.mjs` holds them to `supports` and `diff --for`.

mod choice;
mod look;
mod standing;
mod steps;
mod system;
mod verdict;

pub use standing::{Absence, Standing};
pub(super) use standing::{deciding, inherit_statuses};
pub use steps::{Guide, Named, UpgradeStep};
pub(super) use system::Setting;
pub use system::{Reference, System};
pub use verdict::{Answer, Newest, Verdict};
