crate::texts! {
    CANCEL = "Cancel", "취소";
    COPY = "Copy", "복사";
    COPIED = "Copied.", "복사했습니다.";
    COPY_BY_HAND = "The browser did not allow copying. Select the text and copy it.",
        "브라우저가 복사를 허용하지 않았습니다. 직접 선택해서 복사하세요.";
    ACTIONS = "Actions", "동작";
    APPLY = "Apply", "적용";
    PAGES = "Pages", "페이지";
    FIRST_PAGE = "First", "처음";
    PREVIOUS_PAGE = "Previous", "이전";
    page(number) = "Page {number}", "{number}페이지";
    NEXT_PAGE = "Next", "다음";
    LOADING = "Loading", "불러오는 중";
    NO_MATCH = "Nothing matches", "일치하는 항목이 없습니다";
    NO_MATCH_HINT = "Try other filters, or clear them.", "필터를 바꾸거나 지워 보세요.";
    CLEAR_FILTERS = "Clear filters", "필터 지우기";
    FAILED = "This could not be loaded", "불러오지 못했습니다";
    NOT_ALLOWED = "Your role cannot see this", "현재 역할로는 볼 수 없습니다";
    NOT_THERE = "Not found", "찾을 수 없습니다";
    TRY_AGAIN = "Try again", "다시 시도";
    LIVE = "Live", "실시간";
    PAUSED = "Paused", "일시 정지";
    stale(since) = "Not updated since {since}", "{since} 이후 갱신되지 않음";
    forbidden_for(role) = "The {role} role may not do this.", "{role} 역할에는 이 권한이 없습니다.";
    seconds(count) = "{count} s", "{count}초";
    minutes(count) = "{count} min", "{count}분";
    hours(count) = "{count} h", "{count}시간";
    days(count) = "{count} d", "{count}일";
}
