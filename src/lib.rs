//! The library exists for the `relbook` binary and its tests. It is no public interface.
//!
//! Each module may use only those listed before it. `docs/architecture.md` has the overview.
#![doc(hidden)]

pub mod path;

pub mod diag;

pub mod memory;

mod stopwatch;

pub mod memo;

pub mod files;

pub mod text;
pub mod theme;

pub mod config;
pub mod data;

pub mod myst;

pub mod release;

pub mod pages;

pub mod jinja;

pub mod highlight;
pub mod html;

pub mod expand;

pub mod index;

pub mod output;
pub mod search;

pub mod page;

pub mod export;

pub mod build;

pub mod edit;
pub mod serve;

pub mod cli;
