//! Small sites run through the real binary, one module a topic. They share one test program, which
//! links much faster than many would.

mod editing;
mod support;
