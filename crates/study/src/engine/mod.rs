//! Takes participants' requests in turns. All that wait when a turn begins share one transaction, and none is
//! answered before it has committed.

mod edition;
mod entry;
mod turn;

use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashMap;
use tokio::sync::{mpsc, oneshot};

use crate::{Definition, Fields, Participant, Refusal, Store, StoreError};
use edition::Editions;

const MOST_WAITING: usize = 20_000;
const MOST_IN_TURN: usize = 512;
const LONGEST_TURN: Duration = Duration::from_secs(30);

/// What a panel put in the participant's link.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PanelIds {
    pub id: String,
    pub study: String,
    pub session: String,
}

#[derive(Clone, Debug)]
pub enum Action {
    /// Loads the page.
    Look,
    /// `version` is that of the page on which they answered.
    Answer {
        version: i64,
        step: u32,
        fields: Fields,
    },
    Withdraw,
    /// For the owner alone: removes all trace of whoever has this pseudonym or panel id.
    Erase(String),
}

#[derive(Clone, Debug)]
pub struct Visit {
    pub study: String,
    /// The participant's own, or their invitation's.
    pub secret: String,
    pub is_invited: bool,
    /// The parameters of the link.
    pub parameters: Fields,
    pub action: Action,
}

/// What to show.
#[derive(Clone, Debug)]
pub enum Screen {
    /// The first block, to somebody of whom nothing is stored.
    Welcome {
        is_preview: bool,
    },
    At(Box<Participant>),
    Refused,
    Withdrawn,
    Paused,
    Closed {
        has_started: bool,
    },
    Full,
    /// The link lacks a panel id or a valid invitation.
    BadLink,
    StartedElsewhere,
    Erased {
        was_found: bool,
    },
}

type Reply = Result<(Screen, Arc<Definition>, i64), Refusal>;

/// Clones share one queue.
#[derive(Clone)]
pub struct Engine(mpsc::Sender<(Visit, oneshot::Sender<Reply>)>);

impl Engine {
    /// Runs until the last clone is dropped. `report` hears of each failure of the database.
    pub fn start(store: Store, report: impl Fn(&StoreError) + Send + 'static) -> Engine {
        let (sender, mut queue) = mpsc::channel::<(Visit, oneshot::Sender<Reply>)>(MOST_WAITING);
        tokio::spawn(async move {
            let (mut studies, mut waiting): (FxHashMap<String, Editions>, _) = Default::default();
            while queue.recv_many(&mut waiting, MOST_IN_TURN).await > 0 {
                while let Some(name) = waiting.first().map(|(visit, _)| visit.study.clone()) {
                    let (visits, replies): (Vec<_>, Vec<_>) =
                        waiting.extract_if(.., |(visit, _)| visit.study == name).unzip();
                    let (store, mut editions) = (store.clone(), studies.remove(&name).unwrap_or_default());
                    // As a task of its own, a turn that panics fails alone.
                    let turn = tokio::spawn(async move {
                        let turn = turn::take(&store, &mut editions, &visits);
                        let outcome = tokio::time::timeout(LONGEST_TURN, turn)
                            .await
                            .unwrap_or(Err(StoreError::Timeout));
                        (outcome, editions)
                    });
                    let Ok((outcome, mut editions)) = turn.await else { continue };
                    match outcome {
                        Ok(outcomes) => {
                            replies.into_iter().zip(outcomes).for_each(|(reply, own)| _ = reply.send(own))
                        }
                        Err(error) => {
                            editions.distrust();
                            report(&error);
                        }
                    }
                    if !editions.is_empty() {
                        studies.insert(name, editions);
                    }
                }
            }
        });
        Engine(sender)
    }

    /// Gives the screen, with the definition that it belongs to and that one's version.
    pub async fn visit(&self, visit: Visit) -> Reply {
        if !crate::definition::is_plain_name(&visit.study) {
            return Err(Refusal::NoStudy);
        }
        let (reply, replied) = oneshot::channel();
        self.0.try_send((visit, reply)).map_err(|_| Refusal::Unavailable)?;
        replied.await.unwrap_or(Err(Refusal::Unavailable))
    }
}
