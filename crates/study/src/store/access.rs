//! Who may come in: the owner, and those whom they invite. Only hashes are stored.

use sqlx::{AnyConnection, query, query_as, query_scalar};

use super::{Store, StoreError, now};
use crate::secrets::{digest, new_secret, random_letters};

const SESSION_MILLISECONDS: i64 = 12 * 3600 * 1000;

#[derive(Clone, Debug, serde::Serialize)]
pub struct Invitation {
    pub id: String,
    /// The owner's note of whom it is for.
    pub label: String,
    #[serde(skip)]
    pub is_preview: bool,
    pub is_revoked: bool,
}

impl Invitation {
    fn of((id, label, is_preview, revoked_at): (String, String, i64, i64)) -> Invitation {
        Invitation { id, label, is_preview: is_preview != 0, is_revoked: revoked_at != 0 }
    }
}

/// What a participant's secret is stored as. It opens one study only.
pub(crate) fn token_of(study: &str, secret: &str) -> String {
    digest(&format!("{study}/{secret}"))
}

pub(crate) async fn find_invitation(
    connection: &mut AnyConnection,
    token: &str,
) -> Result<Option<Invitation>, StoreError> {
    let found =
        query_as("SELECT id, label, is_preview, revoked_at FROM invitations WHERE token = $1").bind(token);
    Ok(found.fetch_optional(connection).await?.map(Invitation::of))
}

impl Store {
    /// Makes the owner's secret if there is none. `anew` replaces it, and ends every session.
    pub async fn make_owner_secret(&self, anew: bool) -> Result<Option<String>, StoreError> {
        let (secret, mut transaction) = (new_secret(), self.pool.begin().await?);
        if anew {
            query("DELETE FROM secrets").execute(&mut *transaction).await?;
        }
        let insert =
            query("INSERT INTO secrets VALUES ('owner', $1, 0) ON CONFLICT DO NOTHING").bind(digest(&secret));
        let is_new = insert.execute(&mut *transaction).await?.rows_affected() > 0;
        transaction.commit().await?;
        Ok(is_new.then_some(secret))
    }

    /// Takes the owner's secret or a session's.
    pub async fn is_owner(&self, secret: &str) -> Result<bool, StoreError> {
        let sql = "SELECT COUNT(*) FROM secrets WHERE digest = $1 AND (expires_at = 0 OR expires_at > $2)";
        let count: i64 = query_scalar(sql).bind(digest(secret)).bind(now()).fetch_one(&self.pool).await?;
        Ok(count > 0)
    }

    /// Gives a session's secret, if `secret` is the owner's.
    pub async fn sign_in(&self, secret: &str) -> Result<Option<String>, StoreError> {
        let (session, sql) = (
            new_secret(),
            "INSERT INTO secrets SELECT $1, $1, $2 FROM secrets WHERE name = 'owner' AND digest = $3",
        );
        let insert =
            query(sql).bind(digest(&session)).bind(now() + SESSION_MILLISECONDS).bind(digest(secret));
        Ok((insert.execute(&self.pool).await?.rows_affected() > 0).then_some(session))
    }

    pub async fn sign_out(&self, session: &str) -> Result<(), StoreError> {
        let delete = query("DELETE FROM secrets WHERE expires_at > 0 AND (digest = $1 OR expires_at < $2)");
        delete.bind(digest(session)).bind(now()).execute(&self.pool).await?;
        Ok(())
    }

    /// Gives the invitation's id, and the part of its link after the server's address. That cannot be had again.
    pub async fn invite(
        &self,
        study: &str,
        label: &str,
        is_preview: bool,
    ) -> Result<(String, String), StoreError> {
        self.study(study).await?;
        let (id, secret) = (random_letters(8), new_secret());
        let label: String = label.trim().chars().filter(|c| !c.is_control()).take(200).collect();
        let insert = query("INSERT INTO invitations VALUES ($1, $2, $3, $4, $5, $6, 0)")
            .bind(token_of(study, &secret));
        insert
            .bind(study)
            .bind(&id)
            .bind(label)
            .bind(i64::from(is_preview))
            .bind(now())
            .execute(&self.pool)
            .await?;
        Ok((id, format!("/s/{study}?invite={secret}")))
    }

    /// Tells whether there is such an invitation.
    pub async fn revoke(&self, study: &str, id: &str) -> Result<bool, StoreError> {
        let update = query("UPDATE invitations SET revoked_at = $3 WHERE study = $1 AND id = $2");
        Ok(update.bind(study).bind(id).bind(now()).execute(&self.pool).await?.rows_affected() > 0)
    }

    pub async fn invitations(&self, study: &str) -> Result<Vec<Invitation>, StoreError> {
        let sql = "SELECT id, label, is_preview, revoked_at FROM invitations WHERE study = $1 AND is_preview = 0 ORDER BY created_at, id";
        Ok(query_as(sql).bind(study).fetch_all(&self.pool).await?.into_iter().map(Invitation::of).collect())
    }
}
