//! The commands that write a site's sources.
//!
//! Each only works out an [`Edit`], and reports its problems. The caller then shows the edit's
//! [`Plan`] or commits it.

mod add;
mod backfill;
mod bump;
pub mod changelog;
mod commit;
mod import;
mod init;
mod issue;
mod links;
mod outside;
mod plan;
mod rebase;
mod recode;
mod release;
mod set;
pub mod splice;
mod unreleased;
mod workspace;
pub mod yaml;

pub use add::{Destinations, add};
pub use backfill::{BackfillOptions, backfill};
pub use bump::{BumpOptions, Next, bump};
pub use commit::Lock;
pub use import::import;
pub use init::init;
pub use issue::{Affected, NewIssue, fix_issue, open_issue};
pub use outside::STDIN;
pub use plan::Plan;
pub use rebase::rebase;
pub use recode::{recode_files, recode_site};
pub use release::release;
pub use set::{Assignment, set};
pub use workspace::Workspace;

/// What an editing command would write, and what it tells the author afterwards.
pub struct Edit {
    /// The files to write.
    pub plan: Plan,
    /// The message that says what was done, shown once the plan is committed.
    pub done: String,
    /// What the author would do next, worded to follow `Next: `.
    pub next: String,
}
