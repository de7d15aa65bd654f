//! Participants, answers and tallies, read and written many rows to a statement.

use rustc_hash::FxHashMap;
use sqlx::any::{AnyArguments, AnyRow};
use sqlx::query::Query;
use sqlx::{Any, AnyConnection, AssertSqlSafe, Row, query};

use super::StoreError;
use crate::definition::Task;
use crate::pool::Tally;
use crate::{Definition, PanelIds, Place};

const MOST_ROWS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Active,
    Completed,
    /// Completed, with a failed attention check.
    Inattentive,
    Withdrawn,
    Preview,
}

impl Standing {
    const ALL: [Standing; 5] = [
        Standing::Active,
        Standing::Completed,
        Standing::Inattentive,
        Standing::Withdrawn,
        Standing::Preview,
    ];

    pub fn name(self) -> &'static str {
        ["active", "completed", "inattentive", "withdrawn", "preview"][self as usize]
    }
}

#[derive(Clone, Debug)]
pub struct Participant {
    pub(crate) token: String,
    pub pseudonym: String,
    pub version: i64,
    pub panel: PanelIds,
    /// The id of the one that they came by.
    pub invitation: String,
    /// Their own completion code.
    pub code: String,
    /// The version of the consent text, which they agreed to when they started.
    pub consent: String,
    pub started_at: i64,
    pub standing: Standing,
    pub seen_at: i64,
    pub place: Place,
}

impl Participant {
    /// One failed attention check excludes them from the analysis, but it takes two to cost them their pay.
    pub fn completion_code<'a>(&'a self, study: &'a Definition) -> Option<&'a str> {
        let has_code =
            study.blocks.iter().any(|block| matches!(block.task, Task::Completion { has_code: true }));
        let Some(panel) = study.panel.as_ref().filter(|_| !self.panel.id.is_empty()) else {
            return has_code.then_some(&self.code);
        };
        let failure = panel.failed_attention.as_deref().filter(|_| self.place.failed_checks >= 2);
        failure.or(panel.completed.as_deref()).or(Some(&self.code))
    }

    fn of(row: AnyRow) -> Result<Participant, StoreError> {
        let standing: String = row.try_get(12)?;
        Ok(Participant {
            token: row.try_get(0)?,
            pseudonym: row.try_get(2)?,
            version: row.try_get(3)?,
            panel: PanelIds { id: row.try_get(4)?, study: row.try_get(5)?, session: row.try_get(6)? },
            invitation: row.try_get(7)?,
            code: row.try_get(8)?,
            consent: row.try_get(9)?,
            started_at: row.try_get(10)?,
            standing: Standing::ALL
                .into_iter()
                .find(|own| own.name() == standing)
                .unwrap_or(Standing::Withdrawn),
            seen_at: row.try_get(13)?,
            place: serde_json::from_str(&row.try_get::<String, _>(14)?)?,
        })
    }
}

/// Pieces whose lengths are powers of two, so that few different statements are prepared.
fn pieces<T>(mut rest: &[T]) -> impl Iterator<Item = &[T]> {
    std::iter::from_fn(move || rest.split_off(..1 << rest.len().min(MOST_ROWS).checked_ilog2()?))
}

/// `($1, $2), ($3, $4)` for two rows of two.
fn placeholders(rows: usize, columns: usize) -> String {
    let row =
        |row: usize| (1..=columns).map(|at| format!("${}", row * columns + at)).collect::<Vec<_>>().join(",");
    format!("({})", (0..rows).map(row).collect::<Vec<_>>().join("),("))
}

/// `condition` has a placeholder for each of `values`.
pub(crate) async fn participants_where(
    connection: &mut AnyConnection,
    condition: &str,
    values: &[&str],
) -> Result<Vec<Participant>, StoreError> {
    let select = query(AssertSqlSafe(format!("SELECT * FROM participants WHERE {condition}")));
    let rows = values.iter().fold(select, |select, value| select.bind(*value)).fetch_all(connection).await?;
    rows.into_iter().map(Participant::of).collect()
}

type Insert<'q> = Query<'q, Any, AnyArguments>;

async fn insert<'q, T>(
    connection: &mut AnyConnection,
    (table, columns, on_conflict): (&str, usize, &str),
    rows: &[T],
    bind: impl Fn(Insert<'q>, &T) -> Insert<'q>,
) -> Result<(), StoreError> {
    for piece in pieces(rows) {
        let sql = format!("INSERT INTO {table} VALUES {} {on_conflict}", placeholders(piece.len(), columns));
        piece.iter().fold(query(AssertSqlSafe(sql)), &bind).execute(&mut *connection).await?;
    }
    Ok(())
}

/// What one turn has read and has yet to write.
#[derive(Default)]
pub(crate) struct Changes {
    /// By token, with whether they have changed.
    pub participants: FxHashMap<String, (Participant, bool)>,
    /// The pseudonym, step, time and record.
    pub answers: Vec<(String, u32, i64, String)>,
    /// What to add, by item.
    pub tallies: FxHashMap<i64, Tally>,
}

impl Changes {
    pub async fn load(connection: &mut AnyConnection, tokens: &[&str]) -> Result<Changes, StoreError> {
        let mut changes = Changes::default();
        for piece in pieces(tokens) {
            let found =
                participants_where(connection, &format!("token IN {}", placeholders(1, piece.len())), piece)
                    .await?;
            changes.participants.extend(found.into_iter().map(|own| (own.token.clone(), (own, false))));
        }
        Ok(changes)
    }

    /// Tells whether there was anything to write.
    pub async fn write(
        &mut self,
        connection: &mut AnyConnection,
        study: &str,
        turn: i64,
    ) -> Result<bool, StoreError> {
        let mut changed = Vec::new();
        for (own, has_changed) in self.participants.values_mut() {
            if std::mem::take(has_changed) {
                changed.push((&*own, serde_json::to_string(&own.place)?));
            }
        }
        let update = "ON CONFLICT (token) DO UPDATE SET standing = excluded.standing, seen_at = excluded.seen_at, place = excluded.place";
        insert(connection, ("participants", 15, update), &changed, |sql, (own, place)| {
            let sql = sql.bind(&own.token).bind(study).bind(&own.pseudonym).bind(own.version);
            let sql =
                sql.bind(&own.panel.id).bind(&own.panel.study).bind(&own.panel.session).bind(&own.invitation);
            let sql =
                sql.bind(&own.code).bind(&own.consent).bind(own.started_at).bind(i64::from(own.place.group));
            sql.bind(own.standing.name()).bind(own.seen_at).bind(place)
        })
        .await?;
        let answers = std::mem::take(&mut self.answers);
        insert(connection, ("answers", 5, ""), &answers, |sql, (pseudonym, step, time, record)| {
            sql.bind(study).bind(pseudonym).bind(i64::from(*step)).bind(*time).bind(record)
        })
        .await?;
        let tallies: Vec<(i64, Tally)> = self.tallies.drain().collect();
        let add = "ON CONFLICT (study, item) DO UPDATE SET answers = tallies.answers + excluded.answers, turn = excluded.turn,
            logit = tallies.logit + excluded.logit, information = tallies.information + excluded.information";
        insert(connection, ("tallies", 6, add), &tallies, |sql, (item, step)| {
            sql.bind(study).bind(*item).bind(step.answers).bind(step.logit).bind(step.precision).bind(turn)
        })
        .await?;
        Ok(!changed.is_empty() || !tallies.is_empty())
    }
}
