//! Which sites' pages may call the API, and how fast one user may.

use fanfare_types::{
    Problem,
    keys::{ClientSettings, check_rate},
};
use sqlx::{PgConnection, PgExecutor};
use url::Url;

use crate::{Platform, Proof, Result, audit::Entry, can};

const MAX_ORIGINS: usize = 100;
const MAX_ORIGIN_BYTES: usize = 300;

impl Platform {
    pub async fn client_settings(&self, _: Proof<can::ManageKeys>) -> Result<ClientSettings> {
        load(self.db()).await
    }

    /// `settings.revision` is the one that the caller saw.
    pub async fn save_client_settings(&self, proof: Proof<can::ManageKeys>, settings: ClientSettings) -> Result<()> {
        check_rate("user_requests_per_second", settings.user_requests_per_second)?;
        let settings = ClientSettings { origins: checked_origins(&settings.origins)?, ..settings };
        let mut change = self.begin(&proof).await?;
        lock(change.db()).await?;
        let before = load(change.db()).await?;
        if before.revision != settings.revision {
            return Err(Problem::conflict("edit_conflict", "somebody else has saved these settings meanwhile").into());
        }
        sqlx::query!(
            "update client_settings set origins = $1, user_requests_per_second = $2, revision = revision + 1",
            &settings.origins,
            settings.user_requests_per_second,
        )
        .execute(change.db())
        .await?;
        self.commit_access(change, Entry::new("client_settings.save", "").before(before).after(settings)).await
    }
}

pub(crate) async fn load(db: impl PgExecutor<'_>) -> Result<ClientSettings> {
    let settings =
        sqlx::query_as!(ClientSettings, "select origins, user_requests_per_second, revision from client_settings");
    Ok(settings.fetch_one(db).await?)
}

pub(crate) async fn lock(db: &mut PgConnection) -> Result<()> {
    sqlx::query!("select revision from client_settings for update").fetch_one(db).await?;
    Ok(())
}

fn checked_origins(typed: &[String]) -> Result<Vec<String>, Problem> {
    if typed.len() > MAX_ORIGINS {
        return Err(Problem::invalid("origins", format!("the list holds at most {MAX_ORIGINS} origins")));
    }
    let checked = typed.iter().map(|typed| {
        as_browsers_send_it(typed).ok_or_else(|| {
            let detail = format!("“{typed:.100}” is not an origin such as https://example.com, with no path and no *");
            Problem::invalid("origins", detail)
        })
    });
    let mut origins = checked.collect::<Result<Vec<_>, _>>()?;
    origins.sort();
    origins.dedup();
    Ok(origins)
}

/// Any scheme will do: an app's web view has its own, such as `capacitor://localhost`.
fn as_browsers_send_it(typed: &str) -> Option<String> {
    let url = Url::parse(typed).ok().filter(|_| typed.len() <= MAX_ORIGIN_BYTES && !typed.contains('*'))?;
    let port = url.port().map(|port| format!(":{port}")).unwrap_or_default();
    let origin = format!("{}://{}{port}", url.scheme(), url.host_str()?);
    (url.as_str().trim_end_matches('/') == origin).then_some(origin)
}
