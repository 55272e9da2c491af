//! The program's allocator: mimalloc for small blocks, and the system's for the others.
//!
//! A build is many small allocations on several threads, where the system's allocator is slow. But
//! mimalloc keeps a pool for each size, and a page's HTML grows through many large sizes. Their idle
//! pools would be a tenth of a build's memory.

use std::alloc::{GlobalAlloc, Layout, System};

use mimalloc::MiMalloc;

/// Chooses an allocator by each block's size.
pub struct BySize;

fn is_small(size: usize) -> bool {
    size <= 1024
}

// SAFETY: a block's size says which allocator has it, and `realloc` moves one that changes sides.
unsafe impl GlobalAlloc for BySize {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        match is_small(layout.size()) {
            true => unsafe { MiMalloc.alloc(layout) },
            false => unsafe { System.alloc(layout) },
        }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        match is_small(layout.size()) {
            true => unsafe { MiMalloc.alloc_zeroed(layout) },
            false => unsafe { System.alloc_zeroed(layout) },
        }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        match is_small(layout.size()) {
            true => unsafe { MiMalloc.dealloc(block, layout) },
            false => unsafe { System.dealloc(block, layout) },
        }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        match (is_small(layout.size()), is_small(size)) {
            (true, true) => unsafe { MiMalloc.realloc(block, layout, size) },
            (false, false) => unsafe { System.realloc(block, layout, size) },
            _ => unsafe {
                let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
                if !moved.is_null() {
                    moved.copy_from_nonoverlapping(block, size.min(layout.size()));
                    self.dealloc(block, layout);
                }
                moved
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_keeps_its_bytes_and_its_alignment_as_it_grows_and_shrinks() {
        for align in [1, 8, 64] {
            let mut layout = Layout::from_size_align(100, align).unwrap();
            // SAFETY: each call is given the block and the layout of the call before.
            unsafe {
                let mut block = BySize.alloc_zeroed(layout);
                assert_eq!(std::slice::from_raw_parts(block, 100), [0; 100]);
                block.write_bytes(7, 100);
                for size in [1024, 1025, 1 << 20, 1024, 5000, 100] {
                    block = BySize.realloc(block, layout, size);
                    layout = Layout::from_size_align(size, align).unwrap();
                    assert_eq!(std::slice::from_raw_parts(block, 100), [7; 100]);
                    assert_eq!(block.addr() % align, 0);
                }
                BySize.dealloc(block, layout);
            }
        }
    }
}
