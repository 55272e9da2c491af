//! Facts laid out as tables.

pub(super) mod cells;
pub(super) mod components;
pub(super) mod field;
pub(super) mod grid;
pub(super) mod layout;
mod lines;
pub(super) mod marks;
mod merge;
mod support;
mod whom;
