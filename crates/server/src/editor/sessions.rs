//! What is remembered of a draft between two keystrokes. It is only in memory, and is soon dropped.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use plainly::check::Session;

use crate::Problem;
use crate::analyser::{Analyser, Choices};

const MOST: usize = 32;
const IDLE: Duration = Duration::from_secs(300);

type Open = HashMap<String, (Choices, Session, Instant)>;

#[derive(Default)]
pub struct Sessions(Mutex<Open>);

impl Sessions {
    fn open(&self) -> MutexGuard<'_, Open> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn drop_idle(&self) {
        self.open().retain(|_, (.., used)| used.elapsed() < IDLE);
    }
}

impl Analyser {
    /// `id` is a random one that the browser tab has made.
    pub(super) fn in_session<T>(
        &self,
        id: &str,
        choices: &Choices,
        work: impl FnOnce(&mut Session) -> T,
    ) -> Result<T, Problem> {
        let known = self.sessions.open().remove(id).filter(|(own, ..)| own == choices);
        let mut session = match known {
            Some((_, session, _)) => session,
            None => Session::new(self.checker(choices)?, true),
        };
        let (done, mut open) = (work(&mut session), self.sessions.open());
        if let Some(oldest) = open.values().map(|(.., used)| *used).min().filter(|_| open.len() >= MOST) {
            open.retain(|_, (.., used)| *used > oldest);
        }
        open.extend((id.len() <= 64).then(|| (id.into(), (choices.clone(), session, Instant::now()))));
        Ok(done)
    }
}
