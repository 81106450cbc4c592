//! The download of a ranking, which is a file and so not a server function.

use axum::{
    extract::Query,
    http::header,
    response::{IntoResponse, Response},
};
use fanfare_platform::{Caller, Error};
use fanfare_types::Problem;

use super::{functions::refuse, visit::Visit};
use crate::pages::rankings::Asked;

pub async fn download(visit: Visit, Query(asked): Query<Asked>) -> Response {
    let export = async {
        let member = visit.member.clone().ok_or_else(|| Problem::unauthenticated("sign in first"))?;
        let (name, csv) =
            visit.console.backend.export_ranking(Caller::staff(member).proof()?, asked.selection()?).await?;
        let headers = [
            (header::CONTENT_TYPE, "text/csv; charset=utf-8".to_owned()),
            (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\"")),
        ];
        Ok::<_, Error>((headers, csv).into_response())
    };
    export.await.unwrap_or_else(refuse)
}
