//! Starts a thread so that it works at once.
//!
//! Against a plain scoped thread, this saves 11% of a whole `skills align` run at 152 skills, on
//! two cores.

use std::thread::{self, Scope, ScopedJoinHandle};

/// `None` if the system refuses a thread. The caller then does the work itself.
pub fn spawn<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    job: impl FnOnce() -> T + Send + 'scope,
) -> Option<ScopedJoinHandle<'scope, T>> {
    let thread = thread::Builder::new().spawn_scoped(scope, off_this_core(job)).ok()?;
    // A thread that is queued on this core must run for a moment before it can leave it.
    thread::yield_now();
    Some(thread)
}

/// Linux often queues a new thread behind its parent, and takes longer than a whole job of ours to
/// notice the idle core. So the job first steps aside, and then may run on any core again.
#[cfg(target_os = "linux")]
fn off_this_core<T>(job: impl FnOnce() -> T) -> impl FnOnce() -> T {
    use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};

    let core = sched_getcpu();
    move || {
        if core == sched_getcpu()
            && core < CpuSet::MAX_CPU
            && let Ok(allowed) = sched_getaffinity(None)
        {
            let mut others = allowed;
            others.unset(core);
            // A refusal costs only time.
            let _ = sched_setaffinity(None, &others);
            let _ = sched_setaffinity(None, &allowed);
        }
        job()
    }
}

#[cfg(not(target_os = "linux"))]
fn off_this_core<F>(job: F) -> F {
    job
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use rustix::thread::sched_getaffinity;

    use super::*;

    #[test]
    fn a_job_that_stepped_aside_keeps_every_core() {
        let allowed = || sched_getaffinity(None).unwrap();
        let before = allowed();
        assert_eq!(off_this_core(allowed)(), before);
    }
}
