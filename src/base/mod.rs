//! What every other room stands on: paths, problems, text with origins, memos, and the door to files.

pub mod allocator;
pub mod fault;
pub mod files;
pub mod memo;
pub mod meter;
pub mod path;
pub mod problem;
pub mod reuse;
pub mod text;

/// A map that keeps its order, with a fast hash.
pub type IndexMap<K, V> = indexmap::IndexMap<K, V, foldhash::fast::RandomState>;
/// A set that keeps its order, with a fast hash.
pub type IndexSet<T> = indexmap::IndexSet<T, foldhash::fast::RandomState>;
