//! Arguments in, exit status out.

use mimalloc::MiMalloc;
use relbook::base::meter::memory::Counting;

/// A build is many small allocations on several threads, where the system allocator is slow.
#[global_allocator]
static ALLOCATOR: Counting<MiMalloc> = Counting(MiMalloc);

fn main() -> std::process::ExitCode {
    relbook::base::fault::word_panics();
    relbook::cli::main()
}
