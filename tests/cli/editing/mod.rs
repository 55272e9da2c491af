//! The commands that edit sources.
