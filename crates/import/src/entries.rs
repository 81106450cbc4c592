//! A record as the API's entry, for each kind of import.

use fanfare_types::feed::NewPost;
use fanfare_types::mail::ImportedMail;
use fanfare_types::ranking::{
    BUILT_IN_EVENT_TYPES, PAYMENT_REFUNDED, PAYMENT_SUCCEEDED, PRODUCT_LIKED, PRODUCT_UNLIKED, PRODUCT_VIEWED,
    ProductUpdate,
};
use fanfare_types::users::UserUpdate;

use crate::draft::Draft;
use crate::fault::fault;
use crate::row_ids::RowIds;
use crate::table::Record;
use crate::values::read_time;
use crate::{Fault, Kind, Setting};

const SHORT_EVENT_TYPES: [(&str, &str); 5] = [
    ("view", PRODUCT_VIEWED),
    ("like", PRODUCT_LIKED),
    ("unlike", PRODUCT_UNLIKED),
    ("purchase", PAYMENT_SUCCEEDED),
    ("refund", PAYMENT_REFUNDED),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// One JSON object, as the batch of its kind takes it.
    pub json: String,
    /// The users to register first: those that a follow or a post names.
    pub users: Vec<String>,
}

/// The outer error ends the file; the inner one refuses the row.
pub(crate) fn read(kind: Kind, record: &Record<'_>, row_ids: &mut RowIds) -> Result<Result<Entry, Fault>, Fault> {
    let mut draft = Draft::default();
    let users = match fill(kind, record, &mut draft) {
        Ok(users) => users,
        Err(fault) => return Ok(Err(fault)),
    };
    if matches!(kind, Kind::Events | Kind::Posts) && !draft.has("id") {
        let unused = ["price", "quantity", "value"].into_iter().filter(|name| !draft.has(name));
        let id = row_ids.next(&draft.0, record.other_cells().chain(unused.map(|name| (name, record.cell(name)))))?;
        draft.set("id", id);
    }
    Ok(Ok(Entry { json: draft.to_json(), users }))
}

/// Gives the users to register first.
fn fill(kind: Kind, record: &Record<'_>, draft: &mut Draft) -> Result<Vec<String>, Fault> {
    match kind {
        Kind::Events => event(record, draft)?,
        Kind::Metrics => daily_metrics(record, draft)?,
        Kind::Products => product(record, draft)?,
        Kind::Users => user(record, draft)?,
        Kind::Follows => return follow(record, draft),
        Kind::Posts => return post(record, draft),
        Kind::Mail => mail(record, draft)?,
    }
    Ok(Vec::new())
}

fn event(record: &Record<'_>, draft: &mut Draft) -> Result<(), Fault> {
    draft.set("id", record.optional("id", |cell| record.id(cell))?);
    draft.set("product", required_id(record, "product")?);
    draft.set("occurred_at", record.required("occurred_at", |cell| read_time(cell, record.layout.times))?);
    let written = required_text(record, "type")?;
    let built_in = SHORT_EVENT_TYPES
        .into_iter()
        .find(|(short, long)| written.eq_ignore_ascii_case(short) || written.eq_ignore_ascii_case(long));
    let mut kind = built_in.map_or(written.as_str(), |(_, long)| long);
    if [PAYMENT_SUCCEEDED, PAYMENT_REFUNDED].contains(&kind) {
        let quantity = record.count("quantity")?.unwrap_or(1);
        if quantity < 0 {
            kind = PAYMENT_REFUNDED;
        }
        draft.set("price", record.required("price", |cell| record.amount(cell))?);
        draft.set("quantity", quantity.unsigned_abs());
    } else if !BUILT_IN_EVENT_TYPES.contains(&kind) {
        draft.set("value", record.optional("value", |cell| record.amount(cell))?);
    }
    draft.set("type", kind);
    Ok(())
}

fn daily_metrics(record: &Record<'_>, draft: &mut Draft) -> Result<(), Fault> {
    if !["views", "likes", "sales"].into_iter().any(|name| record.has_column(name) || !record.cell(name).is_empty()) {
        let fault =
            fault!("the file has no column views, likes or sales", "파일에 views, likes, sales 중 어느 열도 없습니다");
        return Err(fault.settled_by(Setting::Column));
    }
    draft.set("date", record.required("date", |cell| record.date(cell))?);
    draft.set("product", required_id(record, "product")?);
    draft.set("views", record.count("views")?);
    draft.set("likes", record.count("likes")?);
    draft.set("sales", record.optional("sales", |cell| record.amount(cell))?);
    Ok(())
}

fn product(record: &Record<'_>, draft: &mut Draft) -> Result<(), Fault> {
    draft.set("id", required_id(record, "id")?);
    draft.set("name", required_text(record, "name")?);
    for name in ["brand", "category", "image_url"] {
        draft.set(name, record.text(name)?);
    }
    draft.set("available", record.yes_or_no("available")?);
    draft.check(ProductUpdate::check)
}

fn user(record: &Record<'_>, draft: &mut Draft) -> Result<(), Fault> {
    draft.set("id", required_id(record, "id")?);
    draft.set("name", record.text("name")?);
    draft.set("created_at", record.time("created_at")?);
    draft.set("last_seen_at", record.time("last_seen_at")?);
    draft.set("locale", record.text("locale")?);
    draft.set("attributes", record.json("attributes")?);
    draft.check(UserUpdate::check)
}

fn follow(record: &Record<'_>, draft: &mut Draft) -> Result<Vec<String>, Fault> {
    let (follower, followee) = (required_id(record, "follower")?, required_id(record, "followee")?);
    draft.set("follower", &follower);
    draft.set("followee", &followee);
    Ok(vec![follower, followee])
}

fn post(record: &Record<'_>, draft: &mut Draft) -> Result<Vec<String>, Fault> {
    let author = required_id(record, "author")?;
    draft.set("id", record.optional("id", |cell| record.id(cell))?);
    draft.set("author", &author);
    draft.set("body", record.text("body")?.unwrap_or_default());
    draft.set("data", record.json("data")?);
    draft.set("created_at", record.time("created_at")?);
    // Whether it lies in the future is for the server's clock to say.
    draft.check(|post: &NewPost| post.check(post.created_at.unwrap_or_default()))?;
    Ok(vec![author])
}

fn mail(record: &Record<'_>, draft: &mut Draft) -> Result<(), Fault> {
    draft.set("id", required_id(record, "id")?);
    draft.set("user", required_id(record, "user")?);
    draft.set("title", required_text(record, "title")?);
    draft.set("content", record.text("content")?.unwrap_or_default());
    draft.set("actions", record.json("actions")?);
    for name in ["sent_at", "expires_at", "read_at", "claimed_at"] {
        draft.set(name, record.time(name)?);
    }
    draft.check(ImportedMail::check)
}

fn required_id(record: &Record<'_>, name: &str) -> Result<String, Fault> {
    record.required(name, |cell| record.id(cell))
}

fn required_text(record: &Record<'_>, name: &str) -> Result<String, Fault> {
    record.required(name, |cell| Ok(cell.prose()))
}
