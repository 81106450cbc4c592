use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::fmt;

use fanfare_backend::Backend;
use fanfare_platform::{Clock, Proof};
use fanfare_testing::{Answer, TestServer, TestStores};
use fanfare_types::access::{Role, Scope};
use fanfare_types::keys::{ClientSettings, MAX_REQUESTS_PER_SECOND, NewApiKey};
use fanfare_types::staff::Join;
use reqwest::{Method, RequestBuilder, header};

use super::row::{Door, Request, Row};
use crate::{BINARY, tokens::token_for};

pub const PASSWORD: &str = "a long enough password";
/// Whose token is sent with a request that has no user in its path.
pub const READER: &str = "reader";
const OTHER_READER: &str = "another reader";
/// Tables that change by themselves, or record that requests came, whatever their answer.
const BOOKKEEPING: &[&str] = &["activity", "processes", "credential_uses"];

/// A running server, and one visitor of each kind.
pub struct World {
    /// Its client holds a key with every scope.
    pub server: TestServer,
    /// The same stores from this process, to prepare what the API cannot.
    pub backend: Backend,
    visitors: Vec<Visitor>,
    signing_secret: String,
    serial: Cell<u32>,
    _stores: TestStores,
}

pub enum Visitor {
    Anonymous,
    Staff {
        role: Role,
        cookie: RefCell<String>,
    },
    Key {
        scope: Scope,
        secret: String,
    },
    /// Of the user whom the request names.
    OwnToken,
    OthersToken,
}

/// A hash of each table.
pub struct Snapshot(BTreeMap<String, String>);

impl World {
    pub async fn start() -> Self {
        let stores = TestStores::start().await;
        let server = TestServer::start_on(BINARY, &stores).await;
        let backend = Backend::connect(stores.config(&Clock::default())).await.unwrap();
        let signing_secret = admit_tokens(&server, &backend).await;
        let visitors = vec![Visitor::Anonymous, Visitor::OwnToken, Visitor::OthersToken];
        let mut world = Self { server, backend, visitors, signing_secret, serial: Cell::new(0), _stores: stores };
        for &role in Role::ALL {
            let (token, name) = (world.invitation(role).await, role.to_string());
            let join = Join { token, name, email: email_of(role), password: PASSWORD.into(), time_zone: None };
            world.backend.join(join).await.unwrap();
            let cookie = RefCell::new(world.sign_in(role).await);
            world.visitors.push(Visitor::Staff { role, cookie });
        }
        for &scope in Scope::ALL {
            let key = NewApiKey::new(scope.as_str(), &[scope]);
            let secret = world.backend.platform.create_key(Proof::system(), key).await.unwrap().secret;
            world.visitors.push(Visitor::Key { scope, secret });
        }
        world
    }

    pub fn visitors(&self) -> &[Visitor] {
        &self.visitors
    }

    /// An id that nothing has yet.
    pub fn new_id(&self) -> String {
        format!("id{}", self.serial.replace(self.serial.get() + 1))
    }

    pub async fn invitation(&self, role: Role) -> String {
        self.backend.platform.invite(Proof::system(), role, None).await.unwrap().token
    }

    pub async fn send(&self, visitor: &Visitor, row: &Row, request: &Request) -> Answer {
        let (method, template) = row.name.split_once(' ').unwrap();
        let mut parameters = request.parameters.iter().map(String::as_str);
        let fill = |part| if str::starts_with(part, '{') { parameters.next().expect(template) } else { part };
        let path = format!("{}?{}", template.split('/').map(fill).collect::<Vec<_>>().join("/"), request.query);
        let sent = match (row.door, &request.json) {
            (Door::Console, None) => self.console_request(&path).form(&request.form),
            (Door::Console, Some(json)) => self.console_request(&path).json(json),
            (Door::Api, None) => self.server.anonymous_request(method.parse().unwrap(), &path),
            (Door::Api, Some(json)) => self.server.anonymous_request(method.parse().unwrap(), &path).json(json),
        };
        let named = if template.starts_with("/v1/users/{id}") { request.parameters[0].as_str() } else { READER };
        let answer = Answer::to(match visitor {
            Visitor::Anonymous => sent,
            Visitor::Staff { cookie, .. } => sent.header(header::COOKIE, cookie.borrow().clone()),
            Visitor::Key { secret, .. } => sent.bearer_auth(secret),
            Visitor::OwnToken => sent.bearer_auth(token_for(named, &self.signing_secret)),
            Visitor::OthersToken => sent.bearer_auth(token_for(OTHER_READER, &self.signing_secret)),
        })
        .await;
        // The call may have ended the visitor's session, or begun another.
        if let Visitor::Staff { role, cookie } = visitor
            && session_cookie(&answer).is_some()
        {
            cookie.replace(self.sign_in(*role).await);
        }
        answer
    }

    pub async fn snapshot(&self) -> Snapshot {
        self.server.settle().await;
        let hashes = sqlx::query_as(
            "select tablename::text, md5(query_to_xml(format('select t::text from %I t order by 1', tablename), true, true, '')::text)
             from pg_tables where schemaname = 'public' and tablename::text <> all($1)",
        );
        Snapshot(hashes.bind(BOOKKEEPING).fetch_all(self.backend.platform.db()).await.unwrap().into_iter().collect())
    }

    /// Those of the visitors' and the installation's secrets that the audit log or a stored answer holds.
    pub async fn leaked_secrets(&self) -> Vec<String> {
        let kept = "select concat((select json_agg(a) from audit_entries a), (select json_agg(answer) from idempotent_answers))";
        let kept: String = sqlx::query_scalar(kept).fetch_one(self.backend.platform.db()).await.unwrap();
        let webhook_secret = self.backend.mail.setup(Proof::system()).await.unwrap().signing_secret;
        let mut secrets = vec![PASSWORD.to_owned(), self.signing_secret.clone(), webhook_secret];
        for visitor in &self.visitors {
            if let Visitor::Key { secret, .. } = visitor {
                secrets.push(secret.clone());
            }
        }
        secrets.into_iter().filter(|secret| kept.contains(secret.as_str())).collect()
    }

    async fn sign_in(&self, role: Role) -> String {
        let fields = [("email", &*email_of(role)), ("password", PASSWORD)];
        let answer = Answer::to(self.console_request("/console/sign-in").form(&fields)).await;
        session_cookie(&answer).unwrap_or_else(|| panic!("no session: {answer:?}"))
    }

    fn console_request(&self, path: &str) -> RequestBuilder {
        let request = self.server.anonymous_request(Method::POST, path).header(header::ACCEPT, "application/json");
        request.header(header::ORIGIN, self.server.url()).header("sec-fetch-site", "same-origin")
    }
}

/// Registers the readers, lifts their rate limit, and returns a signing secret.
async fn admit_tokens(server: &TestServer, backend: &Backend) -> String {
    server.post("/v1/users", serde_json::json!({"users": [{"id": READER}, {"id": OTHER_READER}]})).await.success();
    let settings =
        ClientSettings { origins: Vec::new(), user_requests_per_second: MAX_REQUESTS_PER_SECOND, revision: 1 };
    backend.platform.save_client_settings(Proof::system(), settings).await.unwrap();
    backend.platform.create_signing_secret(Proof::system(), "Walk").await.unwrap().secret
}

fn session_cookie(answer: &Answer) -> Option<String> {
    let mut cookies =
        answer.headers.get_all(header::SET_COOKIE).iter().filter_map(|it| it.to_str().ok()?.split(';').next());
    cookies.find(|cookie| cookie.starts_with("fanfare_session=")).map(str::to_owned)
}

pub fn email_of(role: Role) -> String {
    format!("{role}@example.com")
}

impl Snapshot {
    pub fn changed_since(self, before: &Self) -> Vec<String> {
        self.0.into_iter().filter(|(table, hash)| before.0.get(table) != Some(hash)).map(|(table, _)| table).collect()
    }
}

impl fmt::Display for Visitor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Anonymous => f.write_str("a stranger"),
            Self::Staff { role, .. } => write!(f, "the {role} role"),
            Self::Key { scope, .. } => write!(f, "a key with {scope}"),
            Self::OwnToken => f.write_str("the user's own token"),
            Self::OthersToken => f.write_str("another user's token"),
        }
    }
}
