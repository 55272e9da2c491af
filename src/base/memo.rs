//! Reuse by recorded reads.
//!
//! A [`Memo`] keeps a step's value and its problems. While the step runs, every [`Signal`] that
//! it reads (a file, a listing, another memo) notes it as a reader. Firing a signal makes its
//! readers stale, and theirs in turn, so a rebuild costs what changed and not what exists.
//!
//! The running step is kept per thread, so that template callbacks record their reads too. A
//! step must therefore stay on its thread: parallel loops belong outside memos.
//!
//! A problem goes to the running step. Outside any step, the caller either takes the problems with
//! [`capture`] or drops them with [`discard`]. If it does neither, they wait in [`take_unclaimed`].

use std::cell::RefCell;
use std::hash::Hash;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use foldhash::{HashMap, HashSet};
use smallvec::SmallVec;

use crate::base::meter;
use crate::base::problem::{Problem, Severity};

/// The problems of a step. They are shared, so one that several steps pass on is still one problem.
pub type Problems = Vec<Arc<Problem>>;

/// Locks a mutex whose data stays valid even if a holder panicked.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Something that steps can depend on.
#[derive(Debug, Default)]
pub struct Signal {
    fresh: AtomicBool,
    /// A gate goes stale without passing it on. See [`Gates`].
    is_gate: bool,
    /// One may be in it several times.
    readers: Mutex<SmallVec<[Weak<Signal>; 2]>>,
}

struct Frame {
    reader: Option<Arc<Signal>>,
    problems: Problems,
}

thread_local! {
    static RUNNING: RefCell<Vec<Frame>> = const { RefCell::new(Vec::new()) };
}

/// The problems that were reported, on any thread, while no step was running there.
static UNCLAIMED: Mutex<Problems> = Mutex::new(Vec::new());

impl Signal {
    /// Notes the running step as a reader.
    pub fn read(&self) {
        RUNNING.with_borrow(|frames| {
            if let Some(reader) = frames.last().and_then(|frame| frame.reader.as_ref()) {
                let mut readers = lock(&self.readers);
                if readers.iter().rev().take(4).any(|it| it.as_ptr() == Arc::as_ptr(reader)) {
                    return;
                }
                // A signal that never fires would otherwise gather dead and repeated readers for ever.
                if readers.len() == readers.capacity() {
                    readers.sort_unstable_by_key(Weak::as_ptr);
                    readers.dedup_by_key(|it| it.as_ptr());
                    readers.retain(|it| it.strong_count() > 0);
                    let live = readers.len();
                    readers.reserve(live);
                }
                readers.push(Arc::downgrade(reader));
            }
        });
    }

    /// Makes every reader stale.
    pub fn fire(&self) {
        let take = |signal: &Signal| std::mem::take(&mut *lock(&signal.readers));
        let mut pending = take(self);
        while let Some(reader) = pending.pop() {
            if let Some(reader) = reader.upgrade() {
                reader.fresh.store(false, Relaxed);
                if !reader.is_gate {
                    pending.extend(take(&reader));
                }
            }
        }
    }

    /// Whether any step that still exists has read it since it last fired.
    pub fn has_readers(&self) -> bool {
        lock(&self.readers).iter().any(|reader| reader.strong_count() > 0)
    }
}

fn run<T>(reader: Option<Arc<Signal>>, step: impl FnOnce() -> T) -> (T, Problems) {
    RUNNING.with_borrow_mut(|frames| frames.push(Frame { reader, problems: Vec::new() }));
    scopeguard::defer! { RUNNING.with_borrow_mut(Vec::pop); }
    let value = step();
    let taken = RUNNING.with_borrow_mut(|f| f.last_mut().map(|f| std::mem::take(&mut f.problems)));
    let mut problems = taken.unwrap_or_default();
    let mut seen = HashSet::default();
    problems.retain(|problem| seen.insert(Arc::as_ptr(problem)));
    (value, problems)
}

/// Runs `step` and returns its problems instead of reporting them. Its reads still count.
pub fn capture<T>(step: impl FnOnce() -> T) -> (T, Problems) {
    run(RUNNING.with_borrow(|frames| frames.last().and_then(|f| f.reader.clone())), step)
}

/// Runs `step` and drops its problems, which the caller knows to be gathered elsewhere.
pub fn discard<T>(step: impl FnOnce() -> T) -> T {
    capture(step).0
}

/// Takes the problems that no step was running to receive, so that they can still be shown.
pub fn take_unclaimed() -> Problems {
    std::mem::take(&mut *lock(&UNCLAIMED))
}

/// Adds a problem to the running step.
pub fn report(problem: Problem) {
    replay(&[Arc::new(problem)]);
}

/// Reports an error and gives up on the value.
pub fn reported<T>(result: Result<T, Problem>) -> Option<T> {
    result.map_err(report).ok()
}

/// Adds to the running step problems that were kept or captured earlier.
pub fn replay(problems: &[Arc<Problem>]) {
    if !problems.is_empty() {
        RUNNING.with_borrow_mut(|frames| match frames.last_mut() {
            Some(frame) => frame.problems.extend_from_slice(problems),
            None => lock(&UNCLAIMED).extend_from_slice(problems),
        });
    }
}

/// Whether any of `problems` is an error whatever `[lint]` says.
pub fn has_errors(problems: &[Arc<Problem>]) -> bool {
    problems.iter().any(|problem| problem.severity == Severity::Error && !problem.is_lint)
}

/// The value of one step.
pub struct Memo<V> {
    signal: Arc<Signal>,
    kept: Mutex<Option<(V, Problems)>>,
}

impl<V> Default for Memo<V> {
    fn default() -> Self {
        Self { signal: Arc::default(), kept: Mutex::new(None) }
    }
}

impl<V: Clone> Memo<V> {
    /// The kept value, or that of `step` if there is none or it is stale.
    pub fn get(&self, step: impl FnOnce() -> V) -> V {
        self.signal.read();
        let mut kept = lock(&self.kept);
        if !self.is_fresh() && !self.signal.is_gate {
            *kept = None;
        }
        let (value, problems) = kept.get_or_insert_with(|| self.run(step));
        replay(problems);
        value.clone()
    }

    fn run(&self, step: impl FnOnce() -> V) -> (V, Problems) {
        self.signal.fresh.store(true, Relaxed);
        // The result is shared, so it is not the cost of the template that first asks for it.
        meter::apart(|| run(Some(self.signal.clone()), step))
    }

    /// Whether the step has run, and nothing that it read has changed since.
    pub fn is_fresh(&self) -> bool {
        self.signal.fresh.load(Relaxed)
    }
}

/// A memo for each key.
pub struct Memos<K, V>(Mutex<HashMap<K, Arc<Memo<V>>>>);

impl<K, V> Default for Memos<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Eq + Hash, V: Clone> Memos<K, V> {
    /// The kept value for `key`, or that of `step` if there is none or it is stale.
    pub fn get(&self, key: K, step: impl FnOnce() -> V) -> V {
        let memo = lock(&self.0).entry(key).or_default().clone();
        memo.get(step)
    }

    /// Frees the stale values, and says whether there were any.
    pub fn sweep(&self) -> bool {
        let mut memos = lock(&self.0);
        let before = memos.len();
        memos.retain(|_, memo| memo.is_fresh());
        memos.len() < before
    }
}

/// Small answers drawn from something large, such as one entry of the site's index.
///
/// When the large thing changes, the answers' readers are left alone until [`Gates::settle`]
/// finds which answers really differ.
pub struct Gates<K, V>(Memos<K, V>);

impl<K, V> Default for Gates<K, V> {
    fn default() -> Self {
        Self(Memos::default())
    }
}

impl<K: Eq + Hash + Clone, V: Clone + PartialEq> Gates<K, V> {
    /// The kept answer to `key`, even a stale one, or else that of `step`. An answer carries no
    /// problems: they belong to the large thing, and whoever makes that must gather them.
    pub fn get(&self, key: K, step: impl FnOnce() -> V) -> V {
        let gate = || {
            let signal = Arc::new(Signal { is_gate: true, ..Signal::default() });
            Arc::new(Memo { signal, kept: Mutex::new(None) })
        };
        let memo = lock(&self.0.0).entry(key).or_insert_with(gate).clone();
        memo.get(|| discard(step))
    }

    /// Answers each stale question again, and fires those whose answer changed.
    pub fn settle(&self, step: impl Fn(&K) -> V) {
        let mut stale = Vec::new();
        lock(&self.0.0).retain(|key, memo| {
            let wanted = memo.is_fresh() || memo.signal.has_readers();
            if wanted && !memo.is_fresh() {
                stale.push((key.clone(), memo.clone()));
            }
            wanted
        });
        for (key, memo) in stale {
            let (answer, _) = memo.run(|| step(&key));
            let mut kept = lock(&memo.kept);
            if kept.as_ref().is_none_or(|(old, _)| *old != answer) {
                *kept = Some((answer, Vec::new()));
                memo.signal.fire();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;
    use crate::base::problem::Code;

    #[test]
    fn a_memo_is_reused_with_its_problems_until_an_input_fires() {
        let (input, inner, outer, runs) =
            (Signal::default(), Memo::default(), Memo::default(), Cell::new(0));
        let step = || {
            input.read();
            report(Problem::error(Code::Internal, "kept"));
            runs.replace(runs.get() + 1)
        };
        let get = || capture(|| outer.get(|| inner.get(step)));
        assert_eq!(get().0, 0);
        assert_eq!((get().0, get().1.len()), (0, 1));
        input.fire();
        assert_eq!((get().0, get().1.len()), (1, 1));
    }

    #[test]
    fn a_gate_passes_on_only_a_changed_answer() {
        let (input, number) = (Signal::default(), Cell::new(2));
        let (gates, reader) = (Gates::default(), Memo::default());
        let is_even = |_: &()| {
            input.read();
            number.get() % 2 == 0
        };
        assert!(reader.get(|| gates.get((), || is_even(&()))));
        for (next, stays_fresh) in [(4, true), (5, false)] {
            number.set(next);
            input.fire();
            gates.settle(is_even);
            assert_eq!(reader.is_fresh(), stays_fresh);
        }
    }
}
