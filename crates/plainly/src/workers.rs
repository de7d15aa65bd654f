//! Threads that take jobs as they come and whose results are taken in the order given.

use std::cell::Cell;
use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{Receiver, Sender, SyncSender, channel, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread::Scope;

/// How far submitting may run ahead of the oldest unfinished job, for each thread.
const JOBS_AHEAD: usize = 16;
const BYTES_AHEAD: usize = 32 << 20;

thread_local! {
    /// How many threads the job that runs on this one may use for itself. With none, there is one for each core.
    static SHARE: Cell<Option<usize>> = const { Cell::new(None) };
}

fn with_share<T>(threads: usize, work: impl FnOnce() -> T) -> T {
    let before = SHARE.replace(Some(threads));
    (work(), SHARE.set(before)).0
}

/// Runs work that is parallel within one text. Its threads end with it, so it is safe in a process that forks.
#[cfg(feature = "deep")]
pub(crate) fn on_own_share<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    match rayon::current_thread_index() {
        Some(_) => work(),
        None => with_threads(SHARE.get().unwrap_or_else(|| thread_count(None)).try_into().ok(), work),
    }
}

/// A panic is sent back, or the jobs behind it would wait for a thread that has died.
type Task<J, R> = (J, SyncSender<std::thread::Result<R>>);

pub(crate) struct OrderedWorkers<'scope, 'env, J, R, W, T> {
    scope: &'scope Scope<'scope, 'env>,
    work: &'scope W,
    take: T,
    threads: usize,
    started: usize,
    sender: Sender<Task<J, R>>,
    tasks: Arc<Mutex<Receiver<Task<J, R>>>>,
    /// Each unfinished job's result, and its size.
    ahead: VecDeque<(Receiver<std::thread::Result<R>>, usize)>,
    bytes_ahead: usize,
}

impl<'scope, 'env, J, R, W, T, E> OrderedWorkers<'scope, 'env, J, R, W, T>
where
    J: Send + 'scope,
    R: Send + 'scope,
    W: Fn(J) -> R + Sync,
    T: FnMut(R) -> Result<(), E>,
{
    /// With one thread, all work is done on the caller's.
    pub fn new(scope: &'scope Scope<'scope, 'env>, threads: usize, work: &'scope W, take: T) -> Self {
        let (sender, tasks) = channel();
        let tasks = Arc::new(Mutex::new(tasks));
        OrderedWorkers {
            scope,
            work,
            take,
            threads,
            started: 0,
            sender,
            tasks,
            ahead: VecDeque::new(),
            bytes_ahead: 0,
        }
    }

    pub fn submit(&mut self, job: J, bytes: usize) -> Result<(), E> {
        if self.threads == 1 {
            return (self.take)(with_share(1, || (self.work)(job)));
        }
        // Threads start as they are needed, so a short run pays for none that it does not use.
        if self.started < self.threads {
            self.start_thread();
        }
        let (reply, result) = sync_channel(1);
        self.sender.send((job, reply)).expect("this holds a receiver");
        self.ahead.push_back((result, bytes));
        self.bytes_ahead += bytes;
        if self.ahead.len() > JOBS_AHEAD * self.threads {
            // Taking several at once wakes this thread less often.
            self.take_until(JOBS_AHEAD / 2 * self.threads)?;
        }
        while self.ahead.len() > self.threads && self.bytes_ahead > BYTES_AHEAD * self.threads {
            self.take_until(self.ahead.len() - 1)?;
        }
        Ok(())
    }

    /// Does the last job on this thread, and takes every result.
    pub fn finish(mut self, job: J) -> Result<(), E> {
        let last = with_share((self.threads - self.started).max(1), || (self.work)(job));
        self.take_until(0)?;
        (self.take)(last)
    }

    fn start_thread(&mut self) {
        let (tasks, work) = (Arc::clone(&self.tasks), self.work);
        self.started += 1;
        self.scope.spawn(move || {
            SHARE.set(Some(1));
            let next = || tasks.lock().ok()?.recv().ok();
            // The reply has nowhere to go once the run has stopped early.
            while next()
                .is_some_and(|(job, reply)| reply.send(catch_unwind(AssertUnwindSafe(|| work(job)))).is_ok())
            {
            }
        });
    }

    fn take_until(&mut self, left: usize) -> Result<(), E> {
        let count = self.ahead.len() - left;
        let mut results = Vec::with_capacity(count);
        // The newest is waited for first, by when the others are mostly done.
        for (result, bytes) in self.ahead.drain(..count).rev() {
            results.push(
                result.recv().expect("every job is answered").unwrap_or_else(|panic| resume_unwind(panic)),
            );
            self.bytes_ahead -= bytes;
        }
        results.into_iter().rev().try_for_each(&mut self.take)
    }
}

/// Runs `work` so that the library's parallel parts inside it use so many threads. With none, there is one for each core.
pub fn with_threads<T: Send>(threads: Option<std::num::NonZeroUsize>, work: impl FnOnce() -> T + Send) -> T {
    match threads.and_then(|threads| rayon::ThreadPoolBuilder::new().num_threads(threads.get()).build().ok())
    {
        Some(pool) => pool.install(work),
        None => work(),
    }
}

pub(crate) fn thread_count(threads: Option<std::num::NonZeroUsize>) -> usize {
    threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from)
}

/// Works on `jobs`, each with its size in bytes, and hands the results to `take` in order on this thread. Its
/// threads end with it, so it is safe in a process that forks.
pub fn in_order<J: Send, R: Send, E>(
    threads: Option<std::num::NonZeroUsize>,
    jobs: impl Iterator<Item = Result<(usize, J), E>>,
    work: impl Fn(J) -> R + Sync,
    take: impl FnMut(R) -> Result<(), E>,
) -> Result<(), E> {
    std::thread::scope(|scope| {
        let (mut workers, mut last) = (OrderedWorkers::new(scope, thread_count(threads), &work, take), None);
        for job in jobs {
            last.replace(job?).map_or(Ok(()), |(bytes, job)| workers.submit(job, bytes))?;
        }
        last.map_or(Ok(()), |(_, job)| workers.finish(job))
    })
}
