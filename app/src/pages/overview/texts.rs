crate::texts! {
    OVERVIEW = "Overview", "개요";
    times_in(zone) = "Times are shown in {zone}.", "시각은 {zone} 기준입니다.";
    HEALTH = "Health", "상태";
    SEE_JOBS = "See jobs", "작업 보기";
    DATABASE = "Postgres", "Postgres";
    CACHE = "Redis", "Redis";
    WORKING = "Working", "정상";
    AWAY = "Away", "연결 끊김";
    CACHE_AWAY = "Reads come from Postgres meanwhile, more slowly. Nothing is lost.",
        "그동안 Postgres에서 읽으므로 느려질 수 있습니다. 데이터는 유실되지 않습니다.";
    BACKLOG = "Backlog", "밀린 작업";
    CAUGHT_UP = "Caught up", "없음";
    behind(count) = "{count} to go", "{count}건 남음";

    GUIDE = "Get started", "시작하기";
    GUIDE_HINT = "Fanfare has no data yet. To look around first, start it with --demo.",
        "아직 데이터가 없습니다. 먼저 둘러보려면 --demo 옵션으로 시작하세요.";
    STEP_KEY = "Create an API key", "API 키 만들기";
    STEP_KEY_HINT = "Give it the scopes rankings:write and users:write, and export it as FANFARE_API_KEY.",
        "rankings:write와 users:write 범위를 주고, FANFARE_API_KEY 환경 변수에 넣으세요.";
    TO_KEYS = "Go to API keys", "API 키로 이동";
    STEP_EVENT = "Send an event", "이벤트 보내기";
    STEP_EVENT_HINT = "The product shows in today’s ranking.", "상품이 오늘의 랭킹에 나타납니다.";
    STEP_USER = "Register a user", "사용자 등록하기";
    STEP_USER_HINT = "Each user has a feed and a mailbox.", "사용자마다 피드와 우편함이 생깁니다.";
    STEP_IMPORT = "Or import what you have", "또는 기존 데이터 가져오기";
    STEP_IMPORT_HINT = "CSV, Excel or JSON Lines, from the server’s machine.", "서버에서 CSV, Excel, JSON Lines 파일을 가져옵니다.";
}
