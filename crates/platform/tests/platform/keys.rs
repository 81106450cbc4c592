use fanfare_platform::{Caller, Clock, Proof, can};
use fanfare_types::{access::Scope, keys::NewApiKey};

use crate::{eventually, start};

#[tokio::test]
async fn a_key_has_its_scopes_until_it_is_revoked_and_is_not_stored() {
    let (stores, platform) = start().await;
    let other = stores.platform(&Clock::default()).await;
    let new = NewApiKey { name: "shop".into(), scopes: vec![Scope::RankingsWrite] };
    let created = platform.create_key(Proof::system(), new).await.unwrap();

    let caller = Caller::new(other.authenticate_key(&created.secret).await.unwrap());
    assert!(caller.proof::<can::WriteEvents>().is_ok());
    assert_eq!(caller.proof::<can::PublishMail>().err().unwrap().code(), Some("forbidden"));

    let everything = "select (select json_agg(k) from api_keys k)::text || (select json_agg(a) from audit_entries a)";
    let stored: String = sqlx::query_scalar(everything).fetch_one(platform.db()).await.unwrap();
    assert!(stored.contains(&created.key.prefix) && !stored.contains(&created.secret));

    platform.revoke_key(Proof::system(), created.key.id).await.unwrap();
    assert_eq!(platform.authenticate_key(&created.secret).await.unwrap_err().code(), Some("unauthenticated"));
    eventually(async || other.authenticate_key(&created.secret).await.is_err()).await;
}
