//! The download of the audit log, which is a file and so not a server function.

use axum::{
    body::Body,
    extract::Query,
    http::header,
    response::{IntoResponse, Response},
};
use fanfare_platform::{Caller, Error};
use fanfare_types::Problem;

use super::{functions::refuse, visit::Visit};
use crate::{pages::audit::Asked, refusal::parse_field};

pub async fn download(visit: Visit, Query(asked): Query<Asked>) -> Response {
    let export = async {
        let member = visit.member.clone().ok_or_else(|| Problem::unauthenticated("sign in first"))?;
        let (proof, backend) = (Caller::staff(member).proof()?, &visit.console.backend);
        let zone: chrono_tz::Tz = parse_field("time_zone", &backend.platform.installation().await?.time_zone)?;
        let file = backend.export_audit_log(proof, asked.filter(&zone.into())?).await?;
        let headers = [
            (header::CONTENT_TYPE, "text/csv; charset=utf-8"),
            (header::CONTENT_DISPOSITION, "attachment; filename=\"audit-log.csv\""),
        ];
        Ok::<_, Error>((headers, Body::from_stream(file)).into_response())
    };
    export.await.unwrap_or_else(refuse)
}
