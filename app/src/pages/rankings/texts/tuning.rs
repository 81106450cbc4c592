//! The weight studio, and versions.

crate::texts! {
    STUDIO = "Weight studio", "가중치 스튜디오";
    STUDIO_HINT = "Try weights on real numbers. Nothing changes until you apply them.",
        "실제 수치로 가중치를 시험합니다. 적용하기 전에는 아무것도 바뀌지 않습니다.";
    REVIEW = "Review and apply", "검토 후 적용";
    WEIGHTS = "Weights", "가중치";
    slider_of(metric) = "{metric} slider", "{metric} 슬라이더";
    PER_UNIT = "× the total", "× 합계";
    PER_LOGARITHM = "× ln(1 + the total)", "× ln(1 + 합계)";
    was(weight) = "was {weight}", "기존 {weight}";
    WEIGHT_RANGE = "Give a number from 0 to 1,000,000.", "0에서 1,000,000 사이의 수를 입력하세요.";
    COMPARE = "Compare", "비교";
    reset_to(version) = "Reset to version {version}", "버전 {version}(으)로 초기화";
    SHARE_CANDIDATE = "Link to this candidate", "이 후보의 링크";
    NOTHING_TO_TUNE = "Choose a longer period, or an earlier date.", "더 긴 기간이나 이전 날짜를 선택하세요.";

    SIDE_BY_SIDE = "Side by side", "나란히 비교";
    CURRENT = "Current", "현재";
    CANDIDATE = "Candidate", "후보";
    shares_of_top(count) = "What makes the top {count}'s score", "상위 {count}개 상품의 점수 구성";
    RISERS = "Risers", "상승";
    FALLERS = "Fallers", "하락";
    ENTRIES = "Entries", "진입";
    EXITS = "Exits", "이탈";
    NONE = "None", "없음";
    and_more(count) = "and {count} more", "외 {count}개";
    beyond(rank) = "not in the top {rank}", "{rank}위 밖";

    BACKTEST = "Backtest", "백테스트";
    BACKTEST_HINT = "The share of the next day's sales that each day's top would have held.",
        "각 날의 상위 상품이 다음 날 매출에서 차지했을 비율입니다.";
    RUN_BACKTEST = "Run backtest", "백테스트 실행";
    FIRST_DAY = "First day", "시작일";
    LAST_DAY = "Last day", "종료일";
    TOP_SIZE = "Size of the top", "상위 상품 수";
    DAILY_MEAN = "mean of the days", "일 평균";
    in_percent(name) = "{name} (%)", "{name}(%)";
    percentage_points(points) = "{points} pp", "{points}%p";
    better_on(better, days) = "better on {better} of {days} days", "{days}일 중 {better}일 우세";
    NO_BACKTEST = "No day to test", "시험할 날이 없습니다";
    NO_BACKTEST_HINT = "A day counts once the day after it has closed with sales. Try another range.",
        "다음 날이 매출과 함께 마감된 날만 시험할 수 있습니다. 다른 범위를 선택하세요.";

    APPLY_WEIGHTS = "Apply weights", "가중치 적용";
    APPLY_HINT = "They become a new version, which you can roll back in one click.", "새 버전으로 저장되며, 클릭 한 번으로 되돌릴 수 있습니다.";
    APPLIED = "The new version is saved.", "새 버전을 저장했습니다.";
    NEW_VERSION = "New version", "새 버전";
    on_board(board) = "On the board ‘{board}’.", "‘{board}’ 보드";
    DIFFERENCE = "Difference", "차이";
    SETTING = "Setting", "항목";
    PERIODS_THAT_CHANGE = "Periods that change", "바뀌는 기간";
    periods_hint(start, zone) = "From {start}. Other closed periods keep their weights. Periods are in {zone}.",
        "{start}부터 적용됩니다. 그 밖의 마감된 기간은 기존 가중치를 유지합니다. 기간은 {zone} 기준입니다.";
    FIRST_TO_CHANGE = "Open at the start", "시작 시점에 진행 중인 기간";
    CLOSED_RECOMPUTED = "Closed, and recomputed", "다시 계산하는 마감된 기간";
    recomputed_since(count, date) = "{count}, since {date}", "{date}부터 {count}개";
    NOTE = "Note", "메모";
    NOTE_HINT = "Why, for those who read the history.", "이력을 볼 사람을 위해 이유를 적어 두세요.";
    STARTS = "Starts", "시작";
    ENDS = "Ends", "종료";
    AT_ONCE = "Empty: at once.", "비워 두면 바로 시작합니다.";
    VERSION_NEVER_ENDS = "Empty: it stays. After an end, the earlier weights come back.",
        "비워 두면 계속 유지됩니다. 종료하면 이전 가중치로 돌아갑니다.";
    RECOMPUTE_FROM = "Also recompute from", "과거 기간도 다시 계산";
    RECOMPUTE_FROM_HINT = "Empty: closed periods stay as they are.", "비워 두면 마감된 기간은 그대로 둡니다.";
    CARRY_TOP = "Carry top", "이월 대상 수";
    CARRY_RATE = "Carry rate", "이월 비율";
    CARRY_HINT = "Yesterday's top products start a day with this share of their score. Empty: as it is.",
        "어제의 상위 상품은 그 점수의 이 비율만큼을 안고 하루를 시작합니다. 비워 두면 그대로입니다.";

    VERSIONS = "Versions", "버전";
    VERSIONS_HINT = "Every change of this board's weights: who, when and why.", "이 보드의 가중치를 누가, 언제, 왜 바꿨는지 봅니다.";
    VERSION = "Version", "버전";
    version(number) = "Version {number}", "버전 {number}";
    HISTORY = "History", "이력";
    SCHEDULED = "Scheduled", "예약됨";
    IN_FORCE = "In force", "적용 중";
    SUSPENDED = "Comes back", "복귀 예정";
    ENDED = "Ended", "종료됨";
    ALWAYS = "Always", "항상";
    restores(number) = "Rolled back to version {number}.", "버전 {number}(으)로 되돌렸습니다.";
    ROLL_BACK = "Roll back to this", "이 버전으로 되돌리기";
    rolled_back(number) = "The weights of version {number} are in force again.", "버전 {number}의 가중치를 다시 적용했습니다.";
    CALL_OFF = "Call off", "예약 취소";
    END_NOW = "End now", "지금 종료";
    end_title(number) = "End version {number}?", "버전 {number}을(를) 종료할까요?";
    END_HINT = "The weights that it would displace stay, or come back.", "이 버전이 대신하던 가중치가 유지되거나 다시 적용됩니다.";
    VERSION_ENDED = "The version has ended.", "버전을 종료했습니다.";
    COMPARE_FROM = "From", "기준";
    COMPARE_TO = "To", "비교 대상";

    RECOMPUTES = "Recomputes", "다시 계산";
    RECOMPUTE = "Recompute", "다시 계산";
    RECOMPUTE_TITLE = "Recompute closed periods", "마감된 기간 다시 계산";
    RECOMPUTE_HINT = "The closed periods in this range take the version's weights. Readers see the old rankings until all the new ones are ready.",
        "이 범위의 마감된 기간에 해당 버전의 가중치를 적용합니다. 새 순위가 모두 준비될 때까지는 기존 순위가 보입니다.";
    UNTIL_NOW_HINT = "Empty: until now.", "비워 두면 지금까지입니다.";
    VERSION_IN_FORCE_HINT = "Empty: the one in force.", "비워 두면 적용 중인 버전입니다.";
    RECOMPUTE_STARTED = "The recompute has begun. It goes on if you close this tab.", "다시 계산을 시작했습니다. 탭을 닫아도 계속됩니다.";
    NO_RECOMPUTES = "No recomputes yet", "다시 계산한 적이 없습니다";
    NO_RECOMPUTES_HINT = "A closed period keeps the weights that it closed under, until you recompute it.",
        "마감된 기간은 다시 계산하기 전까지 마감 당시의 가중치를 유지합니다.";
    since(date) = "Since {date}", "{date}부터";
    DONE = "Done", "완료";
    WAITING = "Waiting", "대기 중";
}
