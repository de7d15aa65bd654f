//! The database: SQLite or PostgreSQL, through one set of queries.

mod access;
mod rows;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

pub use access::Invitation;
pub(crate) use access::{find_invitation, token_of};
use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
pub(crate) use rows::{Changes, participants_where};
pub use rows::{Participant, Standing};
use sqlx::any::AnyPoolOptions;
use sqlx::migrate::{MigrateError, Migration, MigrationType, Migrator};
use sqlx::{AnyConnection, AnyPool, Executor, SqlSafeStr, query, query_as, query_scalar};

use crate::{Definition, digest};

/// A released one is never edited: its checksum is in every database.
const MIGRATIONS: [&str; 1] = [include_str!("../../migrations/1.sql")];

/// `fullfsync` is what makes macOS flush, and `secure_delete` overwrites what is erased.
const SQLITE_SETTINGS: &str =
    "PRAGMA busy_timeout = 10000; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON; PRAGMA secure_delete = ON; PRAGMA cache_size = -16000";
/// A server that freezes in its turn must not hold up the others for good.
const POSTGRES_SETTINGS: &str =
    "SET synchronous_commit = on; SET idle_in_transaction_session_timeout = '60s'";

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("the database failed: {0}")]
    Database(#[from] sqlx::Error),
    #[error("cannot open the database {0}: {1}")]
    Open(String, String),
    #[error("the database holds a record that cannot be read: {0}")]
    Record(#[from] serde_json::Error),
    #[error("the database has no study named \"{0}\"; publish it first")]
    NoStudy(String),
    #[error("the database did not answer in time")]
    Timeout,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Open,
    /// Nobody can start. Those under way can finish.
    Paused,
    Closed,
}

impl Status {
    pub const ALL: [Status; 3] = [Status::Open, Status::Paused, Status::Closed];

    pub fn name(self) -> &'static str {
        ["open", "paused", "closed"][self as usize]
    }

    fn named(name: &str) -> Status {
        Status::ALL.into_iter().find(|status| status.name() == name).unwrap_or(Status::Closed)
    }
}

#[derive(Clone, Debug)]
pub struct Study {
    pub name: String,
    pub version: i64,
    pub status: Status,
    pub(crate) turn: i64,
}

impl Study {
    fn of((name, version, status, turn): (String, i64, String, i64)) -> Study {
        Study { name, version, status: Status::named(&status), turn }
    }
}

/// Clones share their connections.
#[derive(Clone)]
pub struct Store {
    pub(crate) pool: AnyPool,
    pub(crate) is_sqlite: bool,
}

pub(crate) fn now() -> i64 {
    jiff::Timestamp::now().as_millisecond()
}

/// Others on the machine have no business reading participants' answers.
fn create_private(path: &Path) -> std::io::Result<()> {
    let mut options = std::fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.append(true).create(true).open(path).map(drop)
}

impl Store {
    /// Takes a `postgres://` URL or the path of an SQLite file, which is made if it `may_be_new`.
    pub async fn open(location: &str, may_be_new: bool) -> Result<Store, StoreError> {
        sqlx::any::install_default_drivers();
        let is_sqlite = !location.starts_with("postgres://") && !location.starts_with("postgresql://");
        let path = Path::new(location.strip_prefix("sqlite://").unwrap_or(location));
        // A URL can hold a password.
        let shown = if location.contains("://") { "at that URL" } else { location };
        let failed = |cause: &dyn std::fmt::Display| StoreError::Open(shown.into(), cause.to_string());
        let url = if is_sqlite {
            if path.to_string_lossy().contains("://") {
                return Err(failed(&"give the path of an SQLite file, or a postgres:// URL"));
            }
            if !path.exists() && !may_be_new {
                return Err(failed(
                    &"there is no such file; serve or publish the study first, or give --database",
                ));
            }
            // Closing a file would drop the locks that this process's connections hold on it.
            if !path.exists() {
                create_private(path).map_err(|error| failed(&error))?;
            }
            let whole = std::path::absolute(path).map_err(|error| failed(&error))?;
            format!("sqlite:{}", percent_encode(whole.as_os_str().as_encoded_bytes(), NON_ALPHANUMERIC))
        } else {
            location.into()
        };
        let settings = if is_sqlite { SQLITE_SETTINGS } else { POSTGRES_SETTINGS };
        let pool = AnyPoolOptions::new()
            .max_connections(6)
            .acquire_timeout(Duration::from_secs(4))
            .test_before_acquire(!is_sqlite)
            .after_connect(move |connection, _| {
                Box::pin(async move { connection.execute(settings).await.map(drop) })
            })
            .connect(&url)
            .await
            .map_err(|error| match error {
                sqlx::Error::PoolTimedOut => failed(&"it does not answer; is it running?"),
                error => failed(&error),
            })?;
        let migration = |(sql, version): (&'static str, i64)| {
            Migration::new(version, "".into(), MigrationType::Simple, sql.into_sql_str(), false)
        };
        let migrator = Migrator::with_migrations(MIGRATIONS.into_iter().zip(1..).map(migration).collect());
        migrator.run(&pool).await.map_err(|error| match error {
            MigrateError::VersionMissing(_) => failed(&"a later version of Plainly has written to it"),
            error => failed(&error),
        })?;
        Ok(Store { pool, is_sqlite })
    }

    pub async fn close(&self) {
        self.pool.close().await;
    }

    /// The setting that makes a commit wait for the disk, as the database reports it.
    pub async fn durability(&self) -> Result<String, StoreError> {
        let sql = match self.is_sqlite {
            true => {
                "SELECT 'synchronous=' || CASE synchronous WHEN 2 THEN 'FULL' ELSE synchronous END FROM pragma_synchronous"
            }
            false => "SELECT 'synchronous_commit=' || current_setting('synchronous_commit')",
        };
        Ok(query_scalar(sql).fetch_one(&self.pool).await?)
    }

    /// Gives the study's version, and whether it is a new one.
    pub async fn publish(&self, study: &Definition) -> Result<(i64, bool), StoreError> {
        let (json, mut transaction) = (serde_json::to_string(study)?, self.pool.begin().await?);
        query("INSERT INTO studies VALUES ($1, 0, 'open', 0) ON CONFLICT DO NOTHING")
            .bind(&study.name)
            .execute(&mut *transaction)
            .await?;
        let last = take_turn(&mut transaction, &study.name).await?.map_or(0, |study| study.version);
        let known: Option<String> =
            query_scalar("SELECT digest FROM versions WHERE study = $1 AND version = $2")
                .bind(&study.name)
                .bind(last)
                .fetch_optional(&mut *transaction)
                .await?;
        let own = digest(&json);
        if known.as_ref() == Some(&own) {
            return Ok((last, false));
        }
        let insert =
            query("INSERT INTO versions VALUES ($1, $2, $3, $4, $5)").bind(&study.name).bind(last + 1);
        insert.bind(own).bind(now()).bind(json).execute(&mut *transaction).await?;
        let update =
            query("UPDATE studies SET version = $2 WHERE name = $1").bind(&study.name).bind(last + 1);
        update.execute(&mut *transaction).await?;
        transaction.commit().await?;
        Ok((last + 1, true))
    }

    pub async fn studies(&self) -> Result<Vec<Study>, StoreError> {
        let rows =
            query_as("SELECT name, version, status, turn FROM studies ORDER BY name").fetch_all(&self.pool);
        Ok(rows.await?.into_iter().map(Study::of).collect())
    }

    pub async fn study(&self, name: &str) -> Result<Study, StoreError> {
        let found = self.studies().await?.into_iter().find(|study| study.name == name);
        found.ok_or_else(|| StoreError::NoStudy(name.into()))
    }

    pub async fn set_status(&self, name: &str, status: Status) -> Result<(), StoreError> {
        self.study(name).await?;
        query("UPDATE studies SET status = $2 WHERE name = $1")
            .bind(name)
            .bind(status.name())
            .execute(&self.pool)
            .await?;
        Ok(())
    }
}

/// Locks a study until the transaction ends.
pub(crate) async fn take_turn(
    connection: &mut AnyConnection,
    name: &str,
) -> Result<Option<Study>, StoreError> {
    let sql = "UPDATE studies SET turn = turn + 1 WHERE name = $1 RETURNING name, version, status, turn";
    // SQLite finishes the statement only when every row has been read.
    Ok(query_as(sql).bind(name).fetch_all(connection).await?.pop().map(Study::of))
}

pub(crate) async fn definition(
    connection: &mut AnyConnection,
    name: &str,
    version: i64,
) -> Result<Arc<Definition>, StoreError> {
    let found = query_scalar("SELECT definition FROM versions WHERE study = $1 AND version = $2");
    let json: String = found.bind(name).bind(version).fetch_one(connection).await?;
    Ok(Arc::new(serde_json::from_str(&json)?))
}
