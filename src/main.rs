//! Arguments in, exit status out.

/// A build is many small allocations on several threads, where the system allocator is slow.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    relbook::cli::main()
}
