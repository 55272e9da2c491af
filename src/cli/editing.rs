//! The commands that edit sources.

use super::Failure;

#[derive(clap::Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(&self) -> Result<(), Failure> {
        match *self {}
    }
}
