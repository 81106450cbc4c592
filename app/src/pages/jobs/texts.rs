crate::texts! {
    JOBS = "Jobs", "작업";
    JOBS_HINT = "Work that goes on in the background, whether or not this tab is open.", "이 탭을 닫아도 백그라운드에서 계속되는 작업입니다.";
    QUEUES = "Queues", "대기열";
    WORK = "Work", "작업";
    WAITING = "Waiting", "대기 중";
    RUNNING = "Running", "실행 중";
    RETRYING = "Retrying", "재시도 중";
    LAST_ERROR = "Last error", "마지막 오류";
    NO_JOBS = "The queues are empty", "대기열이 비어 있습니다";
    NO_JOBS_HINT = "Every job has been done.", "모든 작업을 마쳤습니다.";
    TASKS = "Long tasks", "장기 작업";
    TASKS_HINT = "Each saves its progress, and goes on after a restart.", "진행 상황이 저장되어 재시작 후에도 이어집니다.";
    PROGRESS = "Progress", "진행률";
    RATE = "Rate", "속도";
    STATE = "State", "상태";
    STARTED = "Started", "시작 시각";
    FINISHED = "Finished", "완료";
    done_of(done, total) = "{done} of {total}", "{total} 중 {done}";
    per_second(count) = "{count}/s", "초당 {count}";
    left(time) = "{time} left", "{time} 남음";
    NO_TASKS = "No long tasks yet", "아직 장기 작업이 없습니다";
    NO_TASKS_HINT = "Work such as the purge of a deleted account will show here.", "삭제된 계정의 정리 같은 작업이 여기에 표시됩니다.";
}

crate::glossary! {
    TERMS:
    "housekeeping" = "Housekeeping", "정기 정리";
    "jobs" = "Queued jobs", "대기열 작업";
}
