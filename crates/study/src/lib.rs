//! Studies on the web: what they ask, who is given what, where the answers go and what they show.

pub mod analysis;
mod answer;
pub mod definition;
mod engine;
pub mod export;
mod outcome;
pub mod phrases;
mod place;
pub mod pool;
mod results;
mod secrets;
mod store;
pub mod templates;

pub use answer::{Fields, LONGEST_COMMENT, MOST_ANCHORS, Refusal};
pub use definition::Definition;
pub use engine::{Action, Engine, PanelIds, Screen, Visit};
pub use place::{Place, Trial};
pub use results::Results;
pub use secrets::{digest, new_secret};
pub use store::{Invitation, Participant, Standing, Status, Store, StoreError, Study};
