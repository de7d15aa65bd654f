//! Letting somebody into a study.

use sqlx::{query, query_as};

use super::turn::{Outcome, Turn};
use super::{Action, PanelIds, Screen, Visit};
use crate::definition::{Panel, Task};
use crate::secrets::random_letters;
use crate::store::participants_where;
use crate::{Definition, Fields, Invitation, Participant, Place, Refusal, Standing, Status, StoreError};

impl PanelIds {
    /// `None` where the link has no usable id, as when a panel has left its placeholder in.
    fn of(panel: &Panel, parameters: &Fields) -> Option<PanelIds> {
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.@:".contains(&byte);
        let get = |name: &str| {
            let value = parameters.iter().find(|(key, _)| key.eq_ignore_ascii_case(name))?.1.trim();
            ((1..=100).contains(&value.len()) && value.bytes().all(is_plain)).then(|| value.to_owned())
        };
        let [study, session] = ["STUDY_ID", "SESSION_ID"]
            .map(|name| get(name).filter(|_| panel.is_prolific).unwrap_or_default());
        Some(PanelIds { id: get(&panel.id_parameter)?, study, session })
    }
}

impl Turn<'_> {
    /// For each group, those who have completed or are under way, and those who have completed.
    async fn seats(&mut self, study: &Definition) -> Result<&mut Vec<(i64, i64)>, StoreError> {
        if self.seats.is_empty() {
            let mut seats = vec![(0, 0); study.groups() as usize];
            if seats.len() > 1 || study.places.is_some() {
                self.flush().await?;
                let sql = "SELECT cohort, standing, COUNT(*) FROM participants WHERE study = $1
                    AND (standing = 'completed' OR standing = 'active' AND seen_at > $2) GROUP BY cohort, standing";
                let counts =
                    query_as(sql).bind(&study.name).bind(self.now - (study.abandon_seconds * 1000.0) as i64);
                for row in counts.fetch_all(&mut *self.connection).await? {
                    let (group, standing, count): (i64, String, i64) = row;
                    let own = &mut seats[group as usize % study.groups() as usize];
                    *own = (own.0 + count, own.1 + count * i64::from(standing == Standing::Completed.name()));
                }
            }
            self.seats = seats;
        }
        Ok(&mut self.seats)
    }

    /// Whoever has started under this panel id. Prolific's session id is secret enough to go on in another browser.
    async fn returning(&mut self, token: &str, panel: &PanelIds) -> Result<Option<Screen>, StoreError> {
        self.flush().await?;
        let values = [&*self.study.name, &panel.id];
        let Some(known) =
            participants_where(self.connection, "study = $1 AND panel_id = $2", &values).await?.pop()
        else {
            return Ok(None);
        };
        if panel.session.is_empty() || known.panel != *panel {
            return Ok(Some(Screen::StartedElsewhere));
        }
        let update =
            query("UPDATE participants SET token = $1 WHERE token = $2").bind(token).bind(&known.token);
        update.execute(&mut *self.connection).await?;
        self.has_written = true;
        self.changes.participants.remove(&known.token);
        Ok(Some(Screen::At(Box::new(Participant { token: token.into(), ..known }))))
    }

    /// For a visitor of whom nothing is stored yet.
    pub(super) async fn enter(
        &mut self,
        visit: &Visit,
        token: &str,
        invitation: Option<Invitation>,
    ) -> Outcome {
        let version = self.study.version;
        let edition = self.editions.get(self.connection, &self.study, version, self.now).await?;
        let (study, mut pools) = (edition.study.clone(), edition.pools.iter().flatten().peekable());
        let has_work = pools.peek().is_none() || pools.any(|pool| pool.is_open());
        let show = |screen| Ok(Ok((screen, study.clone(), version)));
        let is_preview = invitation.as_ref().is_some_and(|invitation| invitation.is_preview);
        let panel = match study.panel.as_ref().filter(|_| invitation.is_none()) {
            Some(panel) => PanelIds::of(panel, &visit.parameters),
            None => (invitation.is_some() || !study.is_by_invitation).then(PanelIds::default),
        };
        let Some(panel) = panel else { return show(Screen::BadLink) };
        if !panel.id.is_empty() {
            match self.returning(token, &panel).await? {
                Some(Screen::At(known)) => return self.resume(*known, &Action::Look).await,
                Some(screen) => return show(screen),
                None => {}
            }
        }
        let taken: i64 = self.seats(&study).await?.iter().map(|(taken, _)| taken).sum();
        match self.study.status {
            _ if is_preview => {}
            Status::Paused => return show(Screen::Paused),
            Status::Closed => return show(Screen::Closed { has_started: false }),
            _ if !has_work || study.places.is_some_and(|places| taken >= places.into()) => {
                return show(Screen::Full);
            }
            Status::Open => {}
        }
        match &visit.action {
            // Consent to a text that has since been edited is no consent to the new one.
            Action::Answer { step: 0, version: shown, fields } if *shown == version => {
                match fields.get("consent").map(String::as_str) {
                    _ if !matches!(study.blocks[0].task, Task::Consent) => {}
                    Some("yes") => {}
                    Some("no") => return show(Screen::Refused),
                    _ => return Ok(Err(Refusal::Invalid)),
                }
            }
            Action::Answer { step: 1.., .. } => return Ok(Err(Refusal::NotAssigned)),
            _ => return show(Screen::Welcome { is_preview }),
        }
        let group =
            (0..self.seats.len()).min_by_key(|&group| (self.seats[group], self.random.u32(..))).unwrap_or(0);
        self.seats[group].0 += i64::from(!is_preview);
        let participant = Participant {
            token: token.into(),
            pseudonym: format!("p{}", random_letters(10)),
            version,
            panel,
            invitation: invitation.map(|invitation| invitation.id).unwrap_or_default(),
            code: random_letters(10).to_uppercase(),
            consent: study.consent_version(),
            started_at: self.now,
            standing: if is_preview { Standing::Preview } else { Standing::Active },
            seen_at: self.now,
            place: Place { group: group as u32, seed: self.random.u64(..), ..Place::default() },
        };
        self.resume(participant, &visit.action).await
    }
}
