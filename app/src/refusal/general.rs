//! Refusals that belong to no one area.

crate::texts! {
    INVALID = "This value is not valid.", "올바르지 않은 값입니다.";
    REFUSED = "This was refused.", "요청이 거부되었습니다.";
}

crate::glossary! {
    REFUSALS:
    "required" = "This is required.", "필수 항목입니다.";
    "unauthenticated" = "Your session has ended. Sign in again.", "세션이 만료되었습니다. 다시 로그인하세요.";
    "forbidden" = "Your role does not allow this. An admin can help.", "현재 역할에는 권한이 없습니다. 관리자에게 문의하세요.";
    "cross_site_request" = "This request came from another site.", "다른 사이트에서 보낸 요청입니다.";
    "too_many_requests" = "Too many attempts. Try again in a few minutes.", "시도가 너무 많습니다. 몇 분 뒤에 다시 시도하세요.";
    "edit_conflict" = "A colleague has changed or created this meanwhile. Load the page again to see their work.",
        "그사이 다른 운영자가 수정했거나 만든 항목입니다. 페이지를 새로 불러와 확인하세요.";
    "already_done" = "This was done already.", "이미 처리되었습니다.";
    "not_found" = "This page is out of date. Load it again.", "오래된 페이지입니다. 새로 불러오세요.";
    "invalid_cursor" = "This link to a page of the list is not valid.", "목록의 페이지 링크가 올바르지 않습니다.";
    "unreachable" = "The server did not answer. Check the connection and try again.",
        "서버가 응답하지 않습니다. 연결을 확인하고 다시 시도하세요.";
    "unavailable" = "The database is not answering. Try again shortly.", "데이터베이스가 응답하지 않습니다. 잠시 뒤에 다시 시도하세요.";
    "internal" = "The server failed. Its log has the cause.", "서버 오류가 발생했습니다. 원인은 서버 로그에 있습니다.";
    "wrong_credentials" = "The email or password is wrong.", "이메일 또는 비밀번호가 올바르지 않습니다.";
    "invalid_email" = "This is not an email address.", "이메일 주소 형식이 아닙니다.";
    "email_taken" = "An account has this email already.", "이미 이 이메일을 쓰는 계정이 있습니다.";
    "password_too_short" = "This password is too short.", "비밀번호가 너무 짧습니다.";
    "unknown_time_zone" = "Choose a time zone, such as Asia/Seoul.", "Asia/Seoul과 같은 시간대를 선택하세요.";
    "invitation_gone" = "This link was used already, or has expired.", "이미 사용했거나 만료된 링크입니다.";
    "user_not_found" = "There is no such user.", "해당 사용자가 없습니다.";
}
