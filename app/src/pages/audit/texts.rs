crate::texts! {
    AUDIT = "Audit", "감사 로그";
    AUDIT_HINT = "Every change by staff, recorded together with the change itself.", "운영진의 모든 변경이 변경과 동시에 기록됩니다.";
    RECENT = "Recent activity", "최근 활동";
    WHOLE_LOG = "Audit log", "감사 로그 보기";
    KIND = "Kind of object", "대상 종류";
    ANY_KIND = "Any", "전체";
    OBJECT_ID = "Object id", "대상 ID";
    WHO = "Who", "수행자";
    ACTION = "Action", "동작";
    OBJECT = "Object", "대상";
    CHANGE = "Change", "변경 내용";
    WHEN = "When", "시각";
    DETAILS = "Details", "자세히";
    BEFORE = "Before", "변경 전";
    AFTER = "After", "변경 후";
    NO_ENTRIES = "Nothing has happened yet", "아직 기록이 없습니다";
    NO_ENTRIES_HINT = "Changes by staff will show here.", "운영진의 변경 내역이 여기에 표시됩니다.";
}
