//! One transaction on one study.

use fastrand::Rng;
use sqlx::{AnyConnection, query, query_scalar};

use super::edition::{Edition, Editions};
use super::{Action, Reply, Screen, Visit};
use crate::answer::{Answer, Record};
use crate::definition::Task;
use crate::place::{Dealer, Trial};
use crate::pool::Tally;
use crate::store::{Changes, find_invitation, now, participants_where, take_turn, token_of};
use crate::{Fields, Participant, Place, Refusal, Standing, Status, Store, StoreError, Study};

pub(super) type Outcome = Result<Reply, StoreError>;

pub(super) struct Turn<'a> {
    pub connection: &'a mut AnyConnection,
    pub editions: &'a mut Editions,
    pub study: Study,
    pub changes: Changes,
    /// Counted when first needed.
    pub seats: Vec<(i64, i64)>,
    pub random: Rng,
    pub now: i64,
    pub has_written: bool,
    has_erased: bool,
}

/// Gives a reply for each visit, once all that they changed is durable.
pub(super) async fn take(
    store: &Store,
    editions: &mut Editions,
    visits: &[Visit],
) -> Result<Vec<Reply>, StoreError> {
    let (name, mut transaction) = (&visits[0].study, store.pool.begin().await?);
    let Some(study) = take_turn(&mut transaction, name).await? else {
        return Ok(vec![Err(Refusal::NoStudy); visits.len()]);
    };
    let tokens: Vec<String> = visits.iter().map(|visit| token_of(name, &visit.secret)).collect();
    let changes =
        Changes::load(&mut transaction, &tokens.iter().map(String::as_str).collect::<Vec<_>>()).await?;
    let mut turn = Turn {
        connection: &mut transaction,
        editions,
        study,
        changes,
        seats: Vec::new(),
        random: Rng::new(),
        now: now(),
        has_written: false,
        has_erased: false,
    };
    let mut replies = Vec::with_capacity(visits.len());
    for (visit, token) in visits.iter().zip(&tokens) {
        replies.push(turn.serve(visit, token).await?);
    }
    turn.flush().await?;
    let Turn { has_written, has_erased, study, .. } = turn;
    if has_written {
        transaction.commit().await?
    } else {
        transaction.rollback().await?
    }
    editions.finish(study.turn - i64::from(!has_written));
    if has_erased && store.is_sqlite {
        // The log still holds the erased rows. If a reader is in the way, the next checkpoints overwrite them.
        let pool = store.pool.clone();
        tokio::spawn(async move { query("PRAGMA wal_checkpoint(TRUNCATE)").execute(&pool).await });
    }
    Ok(replies)
}

impl Turn<'_> {
    pub async fn flush(&mut self) -> Result<(), StoreError> {
        self.has_written |= self.changes.write(self.connection, &self.study.name, self.study.turn).await?;
        Ok(())
    }

    async fn show(&mut self, screen: Screen) -> Outcome {
        let edition = self.editions.get(self.connection, &self.study, self.study.version, self.now).await?;
        Ok(Ok((screen, edition.study.clone(), self.study.version)))
    }

    async fn serve(&mut self, visit: &Visit, token: &str) -> Outcome {
        if let Action::Erase(id) = &visit.action {
            let was_found = self.erase(id).await?;
            return self.show(Screen::Erased { was_found }).await;
        }
        let known = self.changes.participants.get(token).map(|(known, _)| known.clone());
        // An invitation's secret sent as a cookie is still the invitation's.
        let is_invited = visit.is_invited || known.as_ref().is_some_and(|known| !known.invitation.is_empty());
        let invitation = if is_invited { find_invitation(self.connection, token).await? } else { None };
        if is_invited && invitation.as_ref().is_none_or(|invitation| invitation.is_revoked) {
            return self.show(Screen::BadLink).await;
        }
        match known {
            Some(known) => self.resume(known, &visit.action).await,
            None => self.enter(visit, token, invitation).await,
        }
    }

    pub async fn resume(&mut self, mut own: Participant, action: &Action) -> Outcome {
        let edition = self.editions.get(self.connection, &self.study, own.version, self.now).await?;
        let (study, version) = (edition.study.clone(), own.version);
        let show = |screen| Ok(Ok((screen, study.clone(), version)));
        let was_attentive = own.place.failed_checks == 0;
        let is_closed = self.study.status == Status::Closed && own.standing == Standing::Active;
        own.place.waited = self.now - own.place.shown_at;
        match action {
            _ if own.standing == Standing::Withdrawn => return show(Screen::Withdrawn),
            Action::Withdraw if own.standing == Standing::Preview => return show(Screen::Withdrawn),
            Action::Withdraw => {
                self.forget(&own).await?;
                // What decides their pay is all that stays.
                let Place { block, failed_checks, .. } = own.place;
                (own.standing, own.place) =
                    (Standing::Withdrawn, Place { block, failed_checks, ..Place::default() });
                self.changes.participants.insert(own.token.clone(), (own, true));
                return show(Screen::Withdrawn);
            }
            _ if is_closed => return show(Screen::Closed { has_started: true }),
            Action::Answer { step, .. } if *step > own.place.step => return Ok(Err(Refusal::NotAssigned)),
            Action::Answer { step, fields, .. } if *step == own.place.step => {
                if let Err(refusal) =
                    answer(&mut own, fields, edition, &mut self.changes, &mut self.random, self.now)
                {
                    return Ok(Err(refusal));
                }
                if was_attentive && own.place.failed_checks > 0 {
                    self.uncount(&own, *step).await?;
                }
            }
            // It was stored before, and its acknowledgement was lost.
            Action::Answer { .. } => return show(Screen::At(Box::new(own))),
            _ if own.standing != Standing::Active => return show(Screen::At(Box::new(own))),
            _ => own.place.was_reloaded = true,
        }
        own.seen_at = if own.standing == Standing::Active { self.now } else { own.seen_at };
        if own.standing == Standing::Active && own.place.is_through(&study) {
            own.standing =
                if own.place.failed_checks > 0 { Standing::Inattentive } else { Standing::Completed };
        }
        self.changes.participants.insert(own.token.clone(), (own.clone(), true));
        show(Screen::At(Box::new(own)))
    }

    /// Gives the texts that a participant answered on before a step to others.
    async fn uncount(&mut self, own: &Participant, step: u32) -> Result<(), StoreError> {
        self.flush().await?;
        let select =
            query_scalar("SELECT record FROM answers WHERE study = $1 AND participant = $2 AND step < $3");
        let select = select.bind(&self.study.name).bind(&own.pseudonym).bind(i64::from(step));
        let records: Vec<String> = select.fetch_all(&mut *self.connection).await?;
        let edition = self.editions.get(self.connection, &self.study, own.version, self.now).await?;
        for record in records {
            let Record { block, counted, .. } = serde_json::from_str(&record)?;
            let block = edition.study.leader(block);
            counted
                .into_iter()
                .for_each(|text| edition.tally(&mut self.changes, block, text, Tally::counting(-1)));
        }
        Ok(())
    }

    /// Deletes a participant's answers, and gives their place and texts to others.
    async fn forget(&mut self, own: &Participant) -> Result<(), StoreError> {
        self.uncount(own, if own.place.failed_checks == 0 { u32::MAX } else { 0 }).await?;
        let delete = query("DELETE FROM answers WHERE study = $1 AND participant = $2");
        delete.bind(&self.study.name).bind(&own.pseudonym).execute(&mut *self.connection).await?;
        let edition = self.editions.get(self.connection, &self.study, own.version, self.now).await?;
        settle(own, edition);
        (self.has_written, self.has_erased, self.seats) = (true, true, Vec::new());
        Ok(())
    }

    async fn erase(&mut self, id: &str) -> Result<bool, StoreError> {
        if id.is_empty() || id.contains('\0') {
            return Ok(false);
        }
        self.flush().await?;
        let condition = "study = $1 AND (pseudonym = $2 OR panel_id = $2)";
        let found = participants_where(self.connection, condition, &[&self.study.name, id]).await?;
        for own in &found {
            self.forget(own).await?;
            self.changes.participants.remove(&own.token);
            for sql in
                ["DELETE FROM participants WHERE token = $1", "DELETE FROM invitations WHERE token = $1"]
            {
                query(sql).bind(&own.token).execute(&mut *self.connection).await?;
            }
        }
        Ok(!found.is_empty())
    }
}

/// Lets go of the texts that were held for a participant.
fn settle(own: &Participant, edition: &mut Edition) {
    let (block, held) = own.place.held(&edition.study);
    for text in held.into_iter().filter(|_| own.standing == Standing::Active) {
        edition.locate(block, text).into_iter().for_each(|(pool, text)| pool.settle(text));
    }
}

/// Records the answer to the participant's present step, and assigns the next.
fn answer(
    own: &mut Participant,
    fields: &Fields,
    edition: &mut Edition,
    changes: &mut Changes,
    random: &mut Rng,
    now: i64,
) -> Result<(), Refusal> {
    let (study, is_preview) = (edition.study.clone(), own.standing == Standing::Preview);
    let (task, stops) = (&study.blocks[own.place.block].task, fields.contains_key("stop"));
    let is_mid_reading = matches!(task, Task::Reading { .. }) && own.place.trial != Trial::Ready;
    if stops && (is_mid_reading || own.place.done == 0 || !task.draw().is_some_and(|draw| draw.can_stop)) {
        return Err(Refusal::Invalid);
    }
    let answer = if stops { None } else { Answer::read(&study, &own.place, fields, now)? };
    let (ends_trial, (leader, held)) = (own.place.ends_trial(&study), own.place.held(&study));
    if stops || ends_trial {
        settle(own, edition);
    }
    if let Some(answer) = answer {
        let place = &mut own.place;
        place.failed_checks += answer.misses(task, true);
        place.is_spoiled |= matches!(answer, Answer::Reading { flag: Some(_), .. })
            || task.follows_reading() && answer.misses(task, false) > 0;
        let mut steps: Vec<(u32, Tally)> = Vec::new();
        match &answer {
            Answer::Pair { texts, code, .. } => {
                let (pool, left) = edition.locate(leader, texts[0]).expect("a pair block has a pool");
                let numbers = [left, left + texts[1] - texts[0]];
                steps.extend(texts.iter().copied().zip(pool.steps(numbers, *code)));
            }
            Answer::Batch(batch) => {
                let scored = batch.iter().filter(|text| text.score.is_some() && held.contains(&text.text));
                steps.extend(scored.map(|text| (text.text, Tally::counting(1))));
                place.anchors = batch
                    .iter()
                    .filter(|text| text.is_anchor)
                    .filter_map(|text| Some((text.text, text.score?)))
                    .collect();
            }
            _ if ends_trial && !place.is_spoiled => {
                steps.extend(held.iter().map(|&text| (text, Tally::counting(1))))
            }
            _ => {}
        }
        if !is_preview {
            let tallied = steps.iter().filter(|_| place.failed_checks == 0);
            tallied.for_each(|&(text, step)| edition.tally(changes, leader, text, step));
            let counted = steps.into_iter().map(|(text, _)| text).collect();
            let record = Record {
                block: place.block,
                trial: place.done + 1,
                elapsed: now - place.shown_at,
                answer,
                counted,
            };
            let record = serde_json::to_string(&record).expect("a record is plain data");
            changes.answers.push((own.pseudonym.clone(), place.step, now, record));
        }
    }
    own.place
        .advance(&mut Dealer { study: &study, pools: &mut edition.pools, random, now, is_preview }, stops);
    Ok(())
}
