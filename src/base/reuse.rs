//! Work that is the same in every language of a site, such as parsing a data file. The first language
//! to need a result leaves it here for the others.

use std::any::Any;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use foldhash::HashMap;
use xxhash_rust::xxh3::Xxh3;

use super::memo::lock;

/// A result, and how many more times it is expected to be asked for.
type Kept = (Box<dyn Any + Send>, usize);

/// The results that wait for another language. With one language it holds nothing.
#[derive(Debug, Default)]
pub struct Reuse {
    others: AtomicUsize,
    /// By the hash of their inputs.
    kept: Mutex<HashMap<u128, Kept>>,
}

impl Reuse {
    /// Forgets everything. From now on, each result is kept for this many `others`.
    pub fn reset(&self, others: usize) {
        self.others.store(others, Relaxed);
        *lock(&self.kept) = HashMap::default();
    }

    /// What `make` gives, which within one build must depend on nothing but `inputs`.
    pub fn get<T: Any + Clone + Send>(&self, inputs: &[&str], make: impl FnOnce() -> T) -> T {
        let others = self.others.load(Relaxed);
        if others == 0 {
            return make();
        }
        let mut hash = Xxh3::new();
        for input in inputs {
            hash.update(&input.len().to_le_bytes());
            hash.update(input.as_bytes());
        }
        let key = hash.digest128();
        let found = lock(&self.kept).remove(&key);
        let found =
            found.and_then(|(result, left)| Some((*result.downcast::<T>().ok()?, left - 1)));
        let (result, left) = found.unwrap_or_else(|| (make(), others));
        if left > 0 {
            lock(&self.kept).insert(key, (Box::new(result.clone()), left));
        }
        result
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_result_is_kept_for_the_other_languages_and_then_dropped() {
        let reuse = Reuse::default();
        assert_eq!([1, 2].map(|made| reuse.get(&["a"], || made)), [1, 2]);
        reuse.reset(2);
        assert_eq!(reuse.get(&["a", "b"], || 0), 0);
        assert_eq!([1, 2, 3, 4].map(|made| reuse.get(&["ab", ""], || made)), [1, 1, 1, 4]);
    }
}
