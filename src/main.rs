//! Arguments in, exit status out.

use relbook::base::allocator::BySize;
use relbook::base::meter::memory::Counting;

#[global_allocator]
static ALLOCATOR: Counting<BySize> = Counting(BySize);

fn main() -> std::process::ExitCode {
    relbook::base::fault::word_panics();
    relbook::cli::main()
}
