//! Spreads work over threads without letting their number or timing show in the result.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::thread::{self, ScopedJoinHandle};
use std::time::Duration;

use super::spawn::spawn;

/// The files that take about as long to read as a thread takes to start.
pub const FILES_IN_BATCH: usize = 16;
const MOST_THREADS: usize = 8;

/// `PDE_THREADS`, else the number of cores.
fn thread_count() -> usize {
    let asked = std::env::var("PDE_THREADS").ok().and_then(|count| count.parse().ok());
    // Counting the cores reads several files, so it is done once.
    static CORES: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
    asked.unwrap_or_else(|| MOST_THREADS.min(*CORES)).max(1)
}

/// Runs two jobs side by side.
pub fn both<A, B: Send>(first: impl FnOnce() -> A, second: impl Fn() -> B + Sync) -> (A, B) {
    thread::scope(|scope| {
        let thread = (thread_count() > 1).then(|| spawn(scope, &second)).flatten();
        (first(), thread.map_or_else(&second, join))
    })
}

/// Applies `work` to each item and keeps their order. Each thread has its own state from `init`.
pub fn map_in_parallel<'a, I: Sync, S, T: Send>(
    items: &'a [I],
    init: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, &'a I) -> T + Sync,
) -> Vec<T> {
    map_in_batches(items, FILES_IN_BATCH, init, work)
}

/// [`map_in_parallel`] for work that is lighter or heavier than reading a file. Items are claimed
/// `batch` at a time, and no thread starts for less than two claims.
pub fn map_in_batches<'a, I: Sync, S, T: Send>(
    items: &'a [I],
    batch: usize,
    init: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, &'a I) -> T + Sync,
) -> Vec<T> {
    let mut results = Vec::with_capacity(items.len());
    let map = |state: &mut S, range: Range<usize>| -> Vec<T> {
        items[range].iter().map(|item| work(state, item)).collect()
    };
    for_batches(items.len(), batch, init, map, |batch| results.extend(batch));
    results
}

/// Applies `work` to each range of `batch` numbers below `count`, and hands `gather` the results in
/// order. They are gathered as they come, so that the next batches can reuse their memory.
pub fn for_batches<S, T: Send>(
    count: usize,
    batch: usize,
    init: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, Range<usize>) -> T + Sync,
    gather: impl FnMut(T) + Send,
) {
    let next = AtomicUsize::new(0);
    let queue = Mutex::new((gather, 0, BTreeMap::new()));
    let worker = || {
        let mut state = init();
        while let first = next.fetch_add(batch, Ordering::Relaxed)
            && first < count
        {
            let result = work(&mut state, first..count.min(first + batch));
            let (gather, due, early) = &mut *queue.lock().unwrap_or_else(PoisonError::into_inner);
            early.insert(first, result);
            while let Some(result) = early.remove(due) {
                gather(result);
                *due += batch;
            }
        }
    };
    let useful = count / (2 * batch);
    let extra_threads = if useful < 2 { 0 } else { thread_count().min(useful) - 1 };
    thread::scope(|scope| {
        let threads: Vec<_> = (0..extra_threads).filter_map(|_| spawn(scope, worker)).collect();
        worker();
        threads.into_iter().for_each(join);
    });
}

/// Frees `items` on another thread if they are many, so that an answer does not wait for that.
pub fn drop_later<T: Send + 'static>(items: Vec<T>) {
    const MANY: usize = 1000;
    /// A command has exited by then, and only a server has to free anything.
    const DELAY: Duration = Duration::from_millis(20);
    if items.len() >= MANY && thread_count() > 1 {
        // If the system refuses a thread, they are freed here.
        drop(thread::Builder::new().spawn(move || {
            thread::sleep(DELAY);
            drop(items);
        }));
    }
}

fn join<T>(thread: ScopedJoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
