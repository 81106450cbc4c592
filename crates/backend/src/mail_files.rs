//! Mail's files: lists of users in, recipients out.

use std::io::Cursor;

use fanfare_import::{Fault, Options, export::CsvWriter, read_ids};
use fanfare_platform::{Error, Proof, Result, can};
use fanfare_types::{
    Page, Problem, UserId,
    imports::{Cause, Settings},
    limits::MAX_BATCH_ENTRIES,
    mail::{BroadcastId, ListUpload, MAX_LIST_IDS, Recipient, RecipientSearch, UploadedList},
};
use futures::{Stream, StreamExt, stream};

use crate::Backend;

impl Backend {
    /// One unreadable row refuses the whole file: a list of exclusions with holes in it would pay the wrong users.
    pub async fn upload_audience_list(
        &self,
        proof: Proof<can::PublishMail>,
        upload: ListUpload,
        file: impl AsRef<[u8]> + Send + 'static,
    ) -> Result<UploadedList> {
        let ListUpload { name, column, encoding, sheet, ids_as_written } = upload;
        let columns = column.into_iter().map(|column| ("id".to_owned(), column)).collect();
        let settings = Settings { columns, encoding, sheet, ids_as_written, ..Settings::default() };
        let options = Options::try_from(settings.without_blanks())?;
        let ids = tokio::task::spawn_blocking(move || ids_in(file, &options)).await?.map_err(unreadable)?;
        self.mail.save_list(proof, &name, ids).await
    }

    /// A CSV file, in pieces of bounded size. A refusal comes before the first piece.
    pub async fn export_recipients(
        &self,
        proof: Proof<can::InspectMailboxes>,
        id: BroadcastId,
        claimed: bool,
    ) -> Result<impl Stream<Item = Result<Vec<u8>>> + use<>> {
        let (mail, caller) = (self.mail.clone(), proof.caller().clone());
        let search = move |cursor| RecipientSearch { claimed, limit: Some(MAX_BATCH_ENTRIES), cursor };
        let Page { items, next_cursor } = mail.recipients(proof, id, search(None)).await?;
        let first = CsvWriter::new(Vec::new(), &["user", "delivered_at", "read_at", "claimed_at"]);
        let first = written(first.map_err(anyhow::Error::from)?, items);
        let rest = stream::try_unfold(next_cursor, move |cursor| {
            let (mail, caller) = (mail.clone(), caller.clone());
            async move {
                let Some(cursor) = cursor else { return Ok::<_, Error>(None) };
                let page = mail.recipients(caller.proof()?, id, search(Some(cursor))).await?;
                Ok(Some((written(CsvWriter::continuing(Vec::new()), page.items)?, page.next_cursor)))
            }
        });
        Ok(stream::iter([first]).chain(rest))
    }
}

/// It reads one id more than a list may hold, which is enough to refuse it.
fn ids_in(file: impl AsRef<[u8]> + Send + 'static, options: &Options) -> Result<Vec<UserId>, Fault> {
    let id_of = |row: Result<fanfare_import::Row<String>, Fault>| {
        let row = row?;
        row.value.map(UserId::from_stored).map_err(|fault| fault.in_row(row.number))
    };
    read_ids(Cursor::new(file), options)?.take(MAX_LIST_IDS + 1).map(id_of).collect()
}

/// Each setting that a list can need is a parameter of the same name. The console words the cause itself.
fn unreadable(fault: Fault) -> Problem {
    let advice = fault.setting.map(|setting| format!("; the parameter {} settles it", setting.word()));
    Problem::new(422, "unreadable_file", format!("{}{}", fault.detail, advice.unwrap_or_default()))
        .at("file")
        .with("cause", serde_json::json!(Cause::from(fault)))
}

fn written(mut writer: CsvWriter<Vec<u8>>, recipients: Vec<Recipient>) -> Result<Vec<u8>> {
    let rows = recipients.into_iter().try_for_each(|Recipient { user, delivered_at, read_at, claimed_at }| {
        writer.row([user.as_str().into(), delivered_at.into(), read_at.into(), claimed_at.into()])
    });
    Ok(rows.and_then(|()| writer.finish()).map_err(anyhow::Error::from)?)
}
