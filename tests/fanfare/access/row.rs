use std::pin::Pin;

use fanfare_types::access::{Role, Scope};
use serde_json::Value;

use super::world::{Visitor, World};

/// One operation, who may call it, and how to make a request that succeeds.
pub struct Row {
    /// The method and the path, with its parameters in braces.
    pub name: String,
    pub door: Door,
    pub is_open_to_own_user: bool,
    /// A call that is let through ends at a code which the walk lacks, with 409 or 422.
    pub needs_a_secret: bool,
    welcome: Welcome,
    prepare: Box<Prepare>,
}

#[derive(Clone, Copy)]
pub enum Door {
    Api,
    Console,
}

enum Welcome {
    Everyone,
    Roles(&'static [Role]),
    Scopes(&'static [Scope]),
}

type Prepare = dyn for<'a> Fn(&'a World) -> Pin<Box<dyn Future<Output = Request> + 'a>>;

/// The values for a path's parameters, its query string, and a JSON or form body.
#[derive(Default)]
pub struct Request {
    pub parameters: Vec<String>,
    pub query: &'static str,
    pub json: Option<Value>,
    pub form: Vec<(String, String)>,
}

/// `prepare` runs before each call that should succeed, so it can make the object that the call uses up.
pub fn api(name: &str, scopes: &'static [Scope], prepare: impl AsyncFn(&World) -> Request + Copy + 'static) -> Row {
    Row::new(name.to_owned(), Door::Api, Welcome::Scopes(scopes), prepare)
}

/// An admin is let through besides `roles`.
pub fn console(
    endpoint: &str,
    roles: &'static [Role],
    prepare: impl AsyncFn(&World) -> Request + Copy + 'static,
) -> Row {
    Row::new(format!("POST /console/{endpoint}"), Door::Console, Welcome::Roles(roles), prepare)
}

pub async fn empty(_: &World) -> Request {
    Request::default()
}

pub fn form(fields: &[(&str, &str)]) -> Request {
    Request { form: fields.iter().map(|&(name, value)| (name.into(), value.into())).collect(), ..Request::default() }
}

pub fn at(parameters: &[&str]) -> Request {
    Request { parameters: parameters.iter().map(|&value| value.into()).collect(), ..Request::default() }
}

impl Request {
    pub fn json(self, body: Value) -> Self {
        Self { json: Some(body), ..self }
    }

    pub fn query(self, query: &'static str) -> Self {
        Self { query, ..self }
    }
}

impl Row {
    fn new(
        name: String,
        door: Door,
        welcome: Welcome,
        prepare: impl AsyncFn(&World) -> Request + Copy + 'static,
    ) -> Self {
        let prepare: Box<Prepare> = Box::new(move |world| Box::pin(async move { prepare(world).await }));
        Self { name, door, is_open_to_own_user: false, needs_a_secret: false, welcome, prepare }
    }

    /// Needs neither a session nor a key.
    pub fn public(self) -> Self {
        Self { welcome: Welcome::Everyone, ..self }
    }

    /// Also takes a token of the user whom the request names.
    pub fn or_own_token(self) -> Self {
        Self { is_open_to_own_user: true, ..self }
    }

    pub fn needing_a_secret(self) -> Self {
        Self { needs_a_secret: true, ..self }
    }

    pub async fn prepare(&self, world: &World) -> Request {
        (self.prepare)(world).await
    }

    pub fn lets_through(&self, visitor: &Visitor) -> bool {
        match (&self.welcome, visitor) {
            (Welcome::Everyone, _) => true,
            (Welcome::Roles(roles), Visitor::Staff { role, .. }) => *role == Role::Admin || roles.contains(role),
            (Welcome::Scopes(scopes), Visitor::Key { scope, .. }) => scopes.contains(scope),
            (_, Visitor::OwnToken) => self.is_open_to_own_user,
            _ => false,
        }
    }
}
