//! The one answer to "is it supported?", and what follows from it for a reader's own system.
//!
//! Everything here is a value. `release/words` puts it into sentences.
//!
//! `static/js/` follows the rules of these files for the matrix and
//! the upgrade guide, and a seeded browser test holds it to `relbook diff --for`.

mod choice;
mod look;
mod standing;
mod steps;
mod system;
mod verdict;

pub use choice::Unchosen;
pub use standing::{Absence, Standing};
pub(super) use standing::{deciding, inherit_statuses};
pub use steps::{Guide, Named, UpgradeStep};
pub use system::{Reference, System};
pub use verdict::{Answer, Newest, Verdict};
