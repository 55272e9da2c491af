//! The memory that one piece of work holds on its thread, as the allocator counts it.

use std::alloc::{GlobalAlloc, Layout};
use std::cell::Cell;

/// So far below zero that no amount of allocation brings it near.
const UNMEASURED: isize = isize::MIN / 2;

thread_local! {
    /// Bytes allocated and not freed since the measuring began.
    static HELD: Cell<isize> = const { Cell::new(UNMEASURED) };
}

/// Runs `work` with a count of its own, and then puts that of the outer work back.
fn counting_from<T>(start: isize, work: impl FnOnce() -> T) -> T {
    let _outer = scopeguard::guard(HELD.replace(start), |outer| HELD.set(outer));
    work()
}

fn is_measuring() -> bool {
    HELD.get() > UNMEASURED / 2
}

/// Counts what `work` holds. Work inside other measured work adds to that count.
pub fn measured<T>(work: impl FnOnce() -> T) -> T {
    if is_measuring() { work() } else { counting_from(0, work) }
}

/// Leaves `work` out of the count of the work around it.
pub fn unmeasured<T>(work: impl FnOnce() -> T) -> T {
    if is_measuring() { counting_from(UNMEASURED, work) } else { work() }
}

/// The bytes that the current measured work holds, or zero if there is none.
pub fn held() -> usize {
    usize::try_from(HELD.get()).unwrap_or(0)
}

/// An allocator that counts. Unless it is the global one, [`held`] is always zero.
pub struct Counting<A>(pub A);

#[inline]
fn count(taken: usize, given_back: usize) {
    HELD.set(HELD.get().wrapping_add_unsigned(taken).wrapping_sub_unsigned(given_back));
}

// SAFETY: each call is passed on unchanged, and nothing here unwinds.
unsafe impl<A: GlobalAlloc> GlobalAlloc for Counting<A> {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size(), 0);
        unsafe { self.0.alloc(layout) }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size(), 0);
        unsafe { self.0.alloc_zeroed(layout) }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size, layout.size());
        unsafe { self.0.realloc(block, layout, size) }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(0, layout.size());
        unsafe { self.0.dealloc(block, layout) }
    }
}
