//! The commands that write a site's sources.
//!
//! Each only works out an [`Edit`], and reports its problems. The caller then shows the edit's
//! [`Plan`] or commits it.

mod add;
mod bump;
pub mod changelog;
mod commit;
mod import;
mod init;
mod plan;
mod release;
mod set;
pub mod splice;
mod workspace;
pub mod yaml;

pub use add::add;
pub use bump::{Next, bump};
pub use commit::Lock;
pub use import::import;
pub use init::init;
pub use plan::Plan;
pub use release::release;
pub use set::{Assignment, set};
pub use workspace::Workspace;

pub struct Edit {
    pub plan: Plan,
    /// What has been done once the plan is committed, and what the author would do next.
    pub done: String,
    pub next: String,
}
