//! Pins, corrections, refused events, boards and metrics.

crate::texts! {
    RULES = "Pins and exclusions", "고정·제외";
    RULES_HINT = "Hold a product at a position, or keep it off this board.", "상품을 특정 순위에 고정하거나 이 보드에서 제외합니다.";
    PIN = "Pin", "고정";
    PIN_TITLE = "Pin a product", "상품 고정";
    PIN_DONE = "The pin is saved.", "고정을 저장했습니다.";
    EXCLUDE = "Exclude", "제외";
    EXCLUDE_TITLE = "Exclude a product", "상품 제외";
    EXCLUDE_DONE = "The exclusion is saved.", "제외를 저장했습니다.";
    PRODUCT_ID = "Product id", "상품 ID";
    POSITION = "Position", "순위";
    ALL_HISTORY = "Empty: past periods too.", "비워 두면 과거 기간에도 적용됩니다.";
    UNTIL_REMOVED = "Empty: until it is removed.", "비워 두면 삭제할 때까지 유지됩니다.";
    pinned_at(position) = "Pinned at {position}", "{position}위 고정";
    EXCLUDED = "Excluded", "제외";
    EFFECT = "Effect", "효과";
    WHEN = "When", "시각";
    REMOVE = "Remove", "삭제";
    REMOVED = "Removed.", "삭제했습니다.";
    remove_rule_title(product) = "Remove this rule for ‘{product}’?", "‘{product}’의 규칙을 삭제할까요?";
    REMOVE_RULE_HINT = "Past periods, too, will be as if it had never been.", "과거 기간도 이 규칙이 없었던 것처럼 바뀝니다.";
    NO_RULES = "No pins or exclusions", "고정하거나 제외한 상품이 없습니다";
    NO_RULES_HINT = "Pin a product that you promote, or exclude one that is not for sale, such as postage.",
        "홍보할 상품은 고정하고, 배송비처럼 상품이 아닌 항목은 제외하세요.";

    CORRECTIONS = "Corrections", "보정";
    CORRECTIONS_HINT = "Put wrong numbers right, on every board. Each correction is audited, and can be undone.",
        "잘못된 수치를 모든 보드에서 바로잡습니다. 보정은 감사 로그에 남고 취소할 수 있습니다.";
    UNDO_AN_IMPORT = "Undo an import", "가져오기 취소";
    NEW_CORRECTION = "New correction", "새 보정";
    FROM = "From", "시작";
    TO = "To", "종료";
    ROUNDED_DOWN = "Rounded down to a quarter-hour.", "15분 단위로 내림합니다.";
    ROUNDED_UP = "Rounded up to a quarter-hour.", "15분 단위로 올림합니다.";
    FACTOR = "Multiply by", "곱할 값";
    FACTOR_HINT = "0 removes a bot's views. 0.01 mends prices sent in cents.", "봇 조회를 지우려면 0, 100배로 들어온 가격을 고치려면 0.01입니다.";
    would_correct(before, after) = "The total in this range would go from {before} to {after}.", "이 범위의 합계가 {before}에서 {after}(으)로 바뀝니다.";
    REASON = "Reason", "사유";
    APPLY_CORRECTION = "Apply correction", "보정 적용";
    CORRECTED = "The numbers are corrected.", "수치를 보정했습니다.";
    UNDO = "Undo", "되돌리기";
    UNDONE = "Undone", "되돌림";
    undo_correction_title(id) = "Undo correction {id}?", "보정 {id}번을 되돌릴까요?";
    UNDO_CORRECTION_HINT = "The numbers go back to what was sent.", "수치가 보정 전으로 돌아갑니다.";
    CORRECTION_UNDONE = "The correction is undone.", "보정을 되돌렸습니다.";
    NO_CORRECTIONS = "No corrections yet", "아직 보정이 없습니다";
    NO_CORRECTIONS_HINT = "Name a product, a metric and a time, and you will see the effect before you apply it.",
        "상품, 지표, 시간을 입력하면 적용하기 전에 결과를 볼 수 있습니다.";

    REFUSED = "Refused events", "거부된 이벤트";
    REFUSED_HINT = "Events that were not counted. Many of one cause mean a broken integration.",
        "집계되지 않은 이벤트입니다. 같은 원인이 많다면 연동에 문제가 있는 것입니다.";
    NO_REFUSALS = "Nothing was refused", "거부된 이벤트가 없습니다";
    NO_REFUSALS_HINT = "An event that cannot be counted will show here, with its cause.", "집계할 수 없는 이벤트는 원인과 함께 여기에 표시됩니다.";
    CAUSES = "By cause", "원인별";
    CAUSE = "Cause", "원인";
    ALL_CAUSES = "All causes", "모든 원인";
    LAST_7_DAYS = "Last 7 days", "최근 7일";
    SHARE = "Share", "비중";
    LAST_SEEN = "Last seen", "마지막 발생";
    LATEST = "The latest", "최근 이벤트";
    LATEST_HINT = "Unknown fields show only their name, since they may hold personal data.", "알 수 없는 필드는 개인정보일 수 있어 이름만 표시합니다.";
    EVENT = "Event", "이벤트";
    SENDER = "Sent by", "보낸 키";

    BOARDS_AND_METRICS = "Boards and metrics", "보드·지표";
    SETUP_HINT = "What is ranked, and what is counted.", "무엇의 순위를 매기고 무엇을 집계할지 정합니다.";
    BOARDS = "Boards", "보드";
    BOARDS_HINT = "Each is a view of the same events, past ones too, with weights of its own.",
        "모든 보드는 과거를 포함한 같은 이벤트를 각자의 가중치로 봅니다.";
    NEW_BOARD = "New board", "새 보드";
    CREATE_BOARD = "Create board", "보드 만들기";
    BOARD_SAVED = "The board is saved.", "보드를 저장했습니다.";
    BOARD_ID = "Id", "ID";
    BOARD_ID_HINT = "Its name in the API, such as shoes.", "API에서 쓰는 이름입니다. 예: shoes";
    TIME_ZONE = "Time zone", "시간대";
    TIME_ZONE_HINT = "Where its days begin and end, such as Asia/Seoul.", "하루의 기준이 되는 시간대입니다. 예: Asia/Seoul";
    CATEGORY = "Category", "카테고리";
    CATEGORY_HINT = "Exactly as in the catalogue. Empty: all products.", "카탈로그와 똑같이 적으세요. 비워 두면 모든 상품입니다.";
    ALL_PRODUCTS = "All products", "모든 상품";
    EDIT = "Edit", "수정";
    SAVE = "Save", "저장";
    edit_board_title(board) = "Edit the board ‘{board}’", "‘{board}’ 보드 수정";
    EDIT_BOARD_HINT = "A change applies to all its past periods as well.", "변경 내용은 과거의 모든 기간에도 적용됩니다.";
    DELETE = "Delete", "삭제";
    delete_board_title(board) = "Delete the board ‘{board}’?", "‘{board}’ 보드를 삭제할까요?";
    DELETE_BOARD_HINT = "Its versions, pins and exclusions go with it, and requests for it will fail. The events stay.",
        "버전, 고정, 제외도 함께 삭제되고 이 보드에 대한 요청은 실패합니다. 이벤트는 남습니다.";
    BOARD_DELETED = "The board is deleted.", "보드를 삭제했습니다.";
    DEFAULT_BOARD_STAYS = "The default board cannot be deleted.", "기본 보드는 삭제할 수 없습니다.";

    METRICS = "Metrics", "지표";
    METRIC = "Metric", "지표";
    METRICS_HINT = "Each has a weight on every board.", "각 지표는 보드마다 가중치를 가집니다.";
    NEW_METRIC = "New metric", "새 지표";
    NEW_METRIC_HINT = "It weighs 0 until you give it a weight. It cannot be changed or deleted later.",
        "가중치를 정하기 전까지는 0입니다. 나중에 바꾸거나 삭제할 수 없습니다.";
    DEFINE_METRIC = "Define metric", "지표 만들기";
    METRIC_DEFINED = "The metric is defined, and its events are accepted.", "지표를 만들었습니다. 이제 해당 이벤트를 받습니다.";
    NAME = "Name", "이름";
    EVENT_TYPE = "Event type", "이벤트 유형";
    BUILT_IN = "Built in", "기본 제공";
    AGGREGATE = "Total", "집계 방식";
    COUNT = "Counted", "횟수";
    COUNT_HINT = "Each event adds 1.", "이벤트마다 1을 더합니다.";
    SUM = "Summed", "합산";
    SUM_HINT = "Each event adds its value.", "이벤트의 value를 더합니다.";
    SCALE = "Scale", "척도";
    LINEAR = "Linear", "선형";
    LOGARITHMIC = "Logarithmic", "로그";
}
