crate::texts! {
    OVERVIEW = "Overview", "개요";
    times_in(zone) = "Times are shown in {zone}.", "시각은 {zone} 기준입니다.";
    milliseconds(count) = "{count} ms", "{count}ms";

    TRAFFIC = "Traffic", "트래픽";
    RANGE = "Range", "기간";
    HOUR = "1 hour", "1시간";
    DAY = "24 hours", "24시간";
    WEEK = "7 days", "7일";
    PER_MINUTE = "per minute", "1분당";
    PER_HALF_HOUR = "per 30 minutes", "30분당";
    PER_THREE_HOURS = "per 3 hours", "3시간당";
    rate(count, per) = "{count} {per}", "{per} {count}";
    HOUR_BEFORE = "An hour before", "1시간 전";
    DAY_BEFORE = "A day before", "하루 전";
    WEEK_BEFORE = "A week before", "일주일 전";
    against(earlier) = "vs {earlier}", "{earlier} 대비";
    EVENTS = "Events", "이벤트";
    POSTS = "Posts", "게시물";
    FEED_DELIVERIES = "Feed deliveries", "피드 전달";
    MAIL_DELIVERIES = "Mail deliveries", "우편 전달";
    CLAIMS = "Claims", "보상 수령";
    LAG = "Lag", "지연";
    LONGEST_WAIT = "longest wait", "최대 대기 시간";
    FAN_OUT = "Fan-out", "팬아웃";
    RANKING = "Ranking", "랭킹";

    CONCERNS = "Needs attention", "확인 필요";
    NO_CONCERNS = "Nothing waits for you, and no work is failing.", "처리할 요청도, 실패한 작업도 없습니다.";
    failing(work) = "Failing: {work}", "실패 중: {work}";
    paused(work) = "Paused: {work}", "일시 정지됨: {work}";
    stuck_topic(name) = "The Kafka topic {name} is stuck", "Kafka 토픽 처리가 멈췄습니다: {name}";
    DEAD_LETTERS = "Refused Kafka messages", "거부된 Kafka 메시지";
    FAILED_JOBS = "Failed jobs", "실패한 작업";
    UNDELIVERED_CLAIMS = "Claims that the webhook did not take", "웹훅이 받지 못한 수령 내역";
    FAILING_CHAT = "The chat webhook is failing", "채팅 웹훅 전송 실패";
    APPROVALS = "Mail that waits for approval", "승인을 기다리는 우편";
    REFUSED_EVENTS = "Events refused in 24 hours", "24시간 동안 거부된 이벤트";
    PAUSED_TASKS = "Paused tasks", "일시 정지된 장기 작업";

    HEALTH = "Health", "상태";
    SEE_JOBS = "See jobs", "작업 보기";
    STORES = "Stores", "저장소";
    WORKING = "Working", "정상";
    DEGRADED = "Degraded", "일부 장애";
    AWAY = "Away", "연결 끊김";
    to_read(count) = "{count} to read", "{count}건 남음";
    nodes_up(up, total) = "{up} of {total} nodes", "노드 {total}개 중 {up}개";
    CAUGHT_UP = "Caught up", "지연 없음";
    BEHIND = "Behind", "밀림";
    PROCESSES = "Processes", "프로세스";
    WEB = "Web", "웹";
    WORKER = "Worker", "워커";
    WEB_AND_WORKER = "Web and worker", "웹 및 워커";
    ALIVE = "Alive", "실행 중";
    SILENT = "Silent", "응답 없음";
    process_on(host, pid) = "{host}, process {pid}", "{host}, 프로세스 {pid}";
    started(time) = "Started {time}", "{time} 시작";
    last_heard(time) = "Last heard {time}", "마지막 응답 {time}";

    GUIDE = "Get started", "시작하기";
    GUIDE_HINT = "Each step is ticked off as its data arrives. To look around first, start Fanfare with --demo.",
        "데이터가 들어오면 각 단계가 완료로 표시됩니다. 먼저 둘러보려면 --demo 옵션으로 시작하세요.";
    DONE = "Done", "완료";
    STEP_KEY = "Create an API key", "API 키 만들기";
    step_key_hint(scopes) = "Give it the scopes {scopes}, and export it as FANFARE_API_KEY.",
        "{scopes} 범위를 주고, FANFARE_API_KEY 환경 변수에 넣으세요.";
    TO_KEYS = "Go to API keys", "API 키로 이동";
    STEP_EVENT = "Send an event", "이벤트 보내기";
    STEP_EVENT_HINT = "The product shows in today’s ranking.", "상품이 오늘의 랭킹에 나타납니다.";
    STEP_POST = "Publish a post", "게시물 올리기";
    STEP_POST_HINT = "This registers two users, has one follow the other, and fills the reader’s feed.",
        "사용자 두 명을 등록하고 한쪽이 다른 쪽을 팔로우하게 한 뒤, 독자의 피드에 게시물을 보냅니다.";
    STEP_MAIL = "Send a mail", "우편 보내기";
    STEP_MAIL_HINT = "It goes to the reader from the step before, and to no one else.",
        "앞 단계에서 등록한 독자에게만 전달됩니다.";
    HIDE = "Hide", "숨기기";
    HIDE_TITLE = "Hide “Get started”?", "‘시작하기’를 숨길까요?";
    HIDE_HINT = "It goes for all staff, and does not come back.", "모든 직원에게서 사라지며 다시 표시되지 않습니다.";
    HIDDEN = "The guide is hidden.", "안내를 숨겼습니다.";
}

crate::glossary! {
    STORE_NAMES:
    "postgres" = "Postgres", "Postgres";
    "redis" = "Redis", "Redis";
    "graph" = "Follow graph", "팔로우 그래프";
    "kafka" = "Kafka", "Kafka";
}

crate::glossary! {
    OUTAGES:
    "kafka" = "Messages wait in their topics meanwhile.", "그동안 메시지는 토픽에서 대기합니다.";
    "redis" = "Reads come from Postgres meanwhile, more slowly. Nothing is lost.",
        "그동안 Postgres에서 읽으므로 느려질 수 있습니다. 데이터는 유실되지 않습니다.";
}

crate::glossary! {
    TERMS:
    "guide" = "Guide", "시작 안내";
    "guide.hide" = "Hid the guide", "시작 안내 숨김";
}
