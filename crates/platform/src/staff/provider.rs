//! The OpenID Connect provider: the code flow, with PKCE, a state and a nonce.
//!
//! It is first asked when someone signs in, so a provider that is down keeps nothing else from working.

use std::{
    pin::Pin,
    time::{Duration, Instant},
};

use anyhow::Context;
use fanfare_types::Problem;
use openidconnect::{
    AsyncHttpClient, AuthType, AuthorizationCode, ClientId, ClientSecret, CsrfToken, EndpointMaybeSet, EndpointNotSet,
    EndpointSet, HttpRequest, HttpResponse, IssuerUrl, Nonce, OAuth2TokenResponse, PkceCodeChallenge, PkceCodeVerifier,
    RedirectUrl, Scope, TokenResponse,
    core::{CoreAuthenticationFlow, CoreClient, CoreClientAuthMethod, CoreProviderMetadata, CoreUserInfoClaims},
};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use super::Identity;
use crate::{Result, new_secret};

const TIMEOUT: Duration = Duration::from_secs(10);
/// Long enough that strangers cannot make us flood the provider, and short enough to follow a change of its keys.
const METADATA_LIFETIME: Duration = Duration::from_secs(60);

type Client =
    CoreClient<EndpointSet, EndpointNotSet, EndpointNotSet, EndpointNotSet, EndpointMaybeSet, EndpointMaybeSet>;

#[derive(Clone)]
pub struct ProviderSettings {
    pub issuer: String,
    pub client_id: String,
    pub client_secret: String,
    /// What staff call it, such as Okta.
    pub name: String,
}

pub struct Provider {
    settings: ProviderSettings,
    http: Http,
    metadata: Mutex<Option<(Instant, CoreProviderMetadata)>>,
}

/// The secrets of one sign-in. The browser keeps them while it is away, and that ties the answer to it.
#[derive(Serialize, Deserialize)]
pub struct Handshake {
    state: String,
    nonce: String,
    verifier: String,
}

impl Provider {
    pub fn new(settings: ProviderSettings) -> anyhow::Result<Self> {
        let http = reqwest::Client::builder().timeout(TIMEOUT).redirect(reqwest::redirect::Policy::none());
        let http = http.user_agent("Fanfare").build().context("cannot prepare single sign-on")?;
        Ok(Self { settings, http: Http(http), metadata: Mutex::default() })
    }

    pub fn name(&self) -> &str {
        &self.settings.name
    }

    pub fn issuer(&self) -> &str {
        &self.settings.issuer
    }

    /// Where to send the browser.
    pub async fn begin(&self, return_url: &str) -> Result<(String, Handshake)> {
        let client = self.client(return_url).await?;
        let (challenge, verifier) = PkceCodeChallenge::new_random_sha256();
        let (url, state, nonce) = client
            .authorize_url(
                CoreAuthenticationFlow::AuthorizationCode,
                || CsrfToken::new(new_secret()),
                || Nonce::new(new_secret()),
            )
            .add_scopes(["email", "profile"].map(|scope| Scope::new(scope.into())))
            .set_pkce_challenge(challenge)
            .url();
        let (state, nonce, verifier) = (state.secret().clone(), nonce.secret().clone(), verifier.secret().clone());
        Ok((url.into(), Handshake { state, nonce, verifier }))
    }

    /// `state` and `code` are what the browser came back with.
    pub async fn finish(&self, return_url: &str, handshake: Handshake, state: &str, code: String) -> Result<Identity> {
        if state != handshake.state {
            return Err(Problem::conflict("sign_in_expired", "this answer is for another sign-in").into());
        }
        let client = self.client(return_url).await?;
        let identity = self.redeem(&client, handshake, code).await;
        Ok(identity.map_err(|error| failure(&error, 401, "sso_failed", "the provider's answer was not accepted"))?)
    }

    async fn redeem(&self, client: &Client, handshake: Handshake, code: String) -> anyhow::Result<Identity> {
        let exchange = client.exchange_code(AuthorizationCode::new(code))?;
        let exchange = exchange.set_pkce_verifier(PkceCodeVerifier::new(handshake.verifier));
        let tokens = exchange.request_async(&self.http).await?;
        let id_token = tokens.id_token().context("the provider sent no ID token")?;
        let claims = id_token.claims(&client.id_token_verifier(), &Nonce::new(handshake.nonce))?;

        // In the code flow a provider may keep these out of the ID token.
        let (email, is_verified, name) = if claims.email().is_some() && claims.email_verified().is_some() {
            (claims.email().cloned(), claims.email_verified(), claims.name().cloned())
        } else {
            let request = client.user_info(tokens.access_token().clone(), Some(claims.subject().clone()))?;
            let profile: CoreUserInfoClaims = request.request_async(&self.http).await?;
            (profile.email().cloned(), profile.email_verified(), profile.name().cloned())
        };
        Ok(Identity {
            issuer: self.settings.issuer.clone(),
            subject: claims.subject().as_str().to_owned(),
            verified_email: email.filter(|_| is_verified == Some(true)).map(|email| email.as_str().to_owned()),
            name: name.and_then(|name| Some(name.get(None)?.as_str().to_owned())),
        })
    }

    async fn client(&self, return_url: &str) -> Result<Client> {
        let metadata = self.metadata().await;
        let metadata =
            metadata.map_err(|error| failure(&error, 503, "sso_unavailable", "the provider is not answering"))?;
        let methods = metadata.token_endpoint_auth_methods_supported();
        let takes_basic = methods.is_none_or(|methods| methods.contains(&CoreClientAuthMethod::ClientSecretBasic));
        let id = ClientId::new(self.settings.client_id.clone());
        let secret = ClientSecret::new(self.settings.client_secret.clone());
        let return_url = RedirectUrl::new(return_url.to_owned())
            .map_err(|_| Problem::new(400, "sso_failed", "the request's host is not valid"))?;
        Ok(CoreClient::from_provider_metadata(metadata, id, Some(secret))
            .set_auth_type(if takes_basic { AuthType::BasicAuth } else { AuthType::RequestBody })
            .set_redirect_uri(return_url))
    }

    async fn metadata(&self) -> anyhow::Result<CoreProviderMetadata> {
        let known = self.metadata.lock().clone();
        if let Some((_, metadata)) = known.filter(|(fetched_at, _)| fetched_at.elapsed() < METADATA_LIFETIME) {
            return Ok(metadata);
        }
        let issuer = IssuerUrl::new(self.settings.issuer.clone())?;
        let metadata = CoreProviderMetadata::discover_async(issuer, &self.http).await?;
        *self.metadata.lock() = Some((Instant::now(), metadata.clone()));
        Ok(metadata)
    }
}

/// The cause is for the operator, in the log.
fn failure(cause: &anyhow::Error, status: u16, code: &str, detail: &str) -> Problem {
    tracing::warn!(cause = ?format!("{cause:#}"), "single sign-on failed: {detail}");
    Problem::new(status, code, detail)
}

/// The library's own client would bring a second reqwest.
struct Http(reqwest::Client);

impl<'a> AsyncHttpClient<'a> for Http {
    type Error = reqwest::Error;
    type Future = Pin<Box<dyn Future<Output = reqwest::Result<HttpResponse>> + Send + 'a>>;

    fn call(&'a self, request: HttpRequest) -> Self::Future {
        Box::pin(async move {
            let answer = self.0.execute(request.try_into()?).await?;
            let mut response = HttpResponse::default();
            *response.status_mut() = answer.status();
            *response.headers_mut() = answer.headers().clone();
            *response.body_mut() = answer.bytes().await?.to_vec();
            Ok(response)
        })
    }
}
