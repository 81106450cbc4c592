crate::texts! {
    AUDIT = "Audit", "감사 로그";
    AUDIT_HINT = "Every change by staff, recorded together with the change itself.", "운영진의 모든 변경이 변경과 동시에 기록됩니다.";
    EXPORT = "Export CSV", "CSV 내보내기";
    RECENT = "Recent activity", "최근 활동";
    WHOLE_LOG = "Audit log", "감사 로그 보기";
    KIND = "Kind of object", "대상 종류";
    ANY = "Any", "전체";
    OBJECT_ID = "Object id", "대상 ID";
    FROM = "From", "시작";
    UNTIL = "Until", "끝";
    WHO = "Who", "수행자";
    ACTION = "Action", "동작";
    OBJECT = "Object", "대상";
    CHANGE = "Change", "변경 내용";
    WHEN = "When", "시각";
    fields(count) = "{count} fields", "{count}개 항목";
    left_out(count) = "And {count} more, which the export has.", "나머지 {count}개 항목은 내보낸 파일에서 볼 수 있습니다.";
    BEFORE = "Before", "변경 전";
    AFTER = "After", "변경 후";
    NO_ENTRIES = "Nothing has happened yet", "아직 기록이 없습니다";
    NO_ENTRIES_HINT = "Changes by staff will show here.", "운영진의 변경 내역이 여기에 표시됩니다.";

    TRAIL = "Audit trail", "감사 기록";
    NO_TRAIL = "No change has been recorded.", "기록된 변경이 없습니다.";
    IN_THE_LOG = "Open in the log", "감사 로그에서 보기";
    LATEST = "Latest", "최신 기록";
    OLDER = "Older", "이전 기록";
}

crate::glossary! {
    TERMS:
    "audit" = "Audit log", "감사 로그";
    "audit.export" = "Exported the audit log", "감사 로그 내보내기";
    "client_settings" = "Settings for apps and pages", "앱·웹 페이지 설정";
    "client_settings.save" = "Saved the settings for apps and pages", "앱·웹 페이지 설정 저장";
    "key.limit" = "Changed an API key’s limits", "API 키 제한 변경";
    "post" = "Post", "게시물";
    "product" = "Product", "상품";
    "signing_secret" = "Signing secret", "서명 비밀 키";
    "signing_secret.create" = "Created a signing secret", "서명 비밀 키 생성";
    "signing_secret.revoke" = "Revoked a signing secret", "서명 비밀 키 폐기";
}

crate::glossary! {
    REFUSALS:
    "invalid_rate" = "Enter a whole number from 1 to 1,000,000.", "1부터 1,000,000까지의 정수를 입력하세요.";
    "secret_not_found" = "There is no such secret, or it was revoked already.", "없는 비밀 키이거나 이미 폐기되었습니다.";
    "too_many_secrets" = "Five secrets can be valid at once. Revoke one first.",
        "비밀 키는 동시에 5개까지 유효합니다. 먼저 하나를 폐기하세요.";
}
