//! The directives that are written in Rust, with a file for each family. They use the reader, which
//! knows them only as the list that it is given.

mod admonitions;
mod code;
mod csv_table;
mod data;
mod design;
mod include;
mod layout;
mod math;
mod media;
mod raw;
mod tables;
mod toctree;

use super::fences::Directive;

/// Every family.
pub(super) const FAMILIES: &[&[Directive]] = &[
    admonitions::DIRECTIVES,
    code::DIRECTIVES,
    data::DIRECTIVES,
    design::DIRECTIVES,
    include::DIRECTIVES,
    layout::DIRECTIVES,
    math::DIRECTIVES,
    media::DIRECTIVES,
    raw::DIRECTIVES,
    tables::DIRECTIVES,
    toctree::DIRECTIVES,
];
