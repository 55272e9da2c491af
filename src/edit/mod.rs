//! The commands that write a site's sources.
