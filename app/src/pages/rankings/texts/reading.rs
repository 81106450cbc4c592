//! The ranking, a product's page and the overview's card.

crate::texts! {
    RANKINGS = "Rankings", "랭킹";
    RANKINGS_HINT = "What is popular, and why.", "어떤 상품이 왜 인기인지 봅니다.";
    RANKING = "Ranking", "순위표";
    BOARD = "Board", "보드";
    DEFAULT_BOARD = "Default board", "기본 보드";
    PERIOD = "Period", "기간";
    HOUR = "Hour", "시간별";
    LAST_24_HOURS = "Last 24 h", "최근 24시간";
    DAY = "Day", "일간";
    WEEK = "Week", "주간";
    MONTH = "Month", "월간";
    YEAR = "Year", "연간";
    DATE = "Date", "날짜";
    EARLIER = "Previous period", "이전 기간";
    LATER = "Next period", "다음 기간";
    NOW = "Now", "현재";
    SEARCH = "Search", "검색";
    FIND_PRODUCT = "Find a product", "상품 찾기";
    EXPORT = "Export CSV", "CSV 내보내기";
    TUNE = "Tune weights", "가중치 조정";

    VIEWS = "Views", "조회";
    LIKES = "Likes", "좋아요";
    SALES = "Sales", "매출";
    UNITS = "Units sold", "판매 수량";
    CARRY = "Carry", "이월 점수";
    RANKED = "Products ranked", "순위에 오른 상품";
    RANK = "Rank", "순위";
    MOVE = "Move", "변동";
    PRODUCT = "Product", "상품";
    PRODUCTS = "Products", "상품";
    SCORE = "Score", "점수";
    MADE_OF = "Made of", "점수 구성";
    TREND = "Trend", "추이";
    TREND_HINT = "The score of each part of the period", "기간 내 구간별 점수";
    NEW = "New", "신규";
    UNCHANGED = "Unchanged", "변동 없음";
    up_by(places) = "Up {places}", "{places}계단 상승";
    down_by(places) = "Down {places}", "{places}계단 하락";
    PINNED = "Pinned", "고정";
    NOTHING_RANKED = "Nothing is ranked in this period", "이 기간에는 순위에 오른 상품이 없습니다";
    NOTHING_RANKED_HINT = "Products appear as events arrive at POST /v1/events. You can also import your orders.",
        "POST /v1/events로 이벤트가 들어오면 상품이 나타납니다. 주문 파일을 가져올 수도 있습니다.";

    under_version(version) = "Weights version {version}", "가중치 버전 {version}";
    closed_under(own, current) = "This period has version {own} of the weights. Version {current} is in force now.",
        "이 기간에는 가중치 버전 {own}이(가) 적용되며, 지금은 버전 {current}을(를) 씁니다.";
    what_if(shown, own) = "This is how version {shown} would rank it. Nothing has changed: the period keeps version {own}.",
        "버전 {shown}(으)로 계산해 본 순위입니다. 실제 순위는 버전 {own} 그대로입니다.";
    SEE_TODAYS_WEIGHTS = "See it under today's weights", "현재 가중치로 보기";
    SEE_OWN_WEIGHTS = "See it as it is", "실제 순위 보기";

    TODAYS_RANKING = "Today's ranking", "오늘의 랭킹";
    SEE_RANKINGS = "See rankings", "랭킹 보기";

    CORRECT = "Correct", "보정";
    of_ranked(total) = "of {total}", "전체 {total}개 중";
    BEST_RANK = "Best rank", "최고 순위";
    in_last_periods(count) = "in the last {count} periods", "최근 {count}개 기간 중";
    RANK_OVER_TIME = "Rank over time", "순위 추이";
    rank_in(rank, period) = "{period}: rank {rank}", "{period}: {rank}위";
    SCORE_AS_SUM = "How the score adds up", "점수 계산";
    SIGNAL = "Signal", "신호";
    WORKING = "Total × weight", "합계 × 가중치";
    POINTS = "Points", "점수";
    CARRY_WORKING = "A share of the day before's score, for its top products", "전날 상위 상품이 받는 전날 점수의 일부";
    carried_from(score, rate) = "{score} the day before × {rate}", "전날 {score} × {rate}";
    NEVER_SEEN = "No product has this id: it has no events, and is not in the catalogue.",
        "이 ID의 상품이 없습니다. 이벤트도 없고 카탈로그에도 없습니다.";
    IS_EXCLUDED = "This product is not ranked, because it is excluded from this board.", "이 보드에서 제외된 상품이라 순위에 없습니다.";
    IS_SOLD_OUT = "This product is not ranked, because it is sold out.", "품절된 상품이라 순위에 없습니다.";
    IS_OF_OTHER_CATEGORY = "This product is not ranked, because this board is for another category.",
        "이 보드의 카테고리에 속하지 않아 순위에 없습니다.";
    HAS_NO_SCORE = "This product is not ranked, because its score in this period is not above 0.",
        "이 기간의 점수가 0 이하라 순위에 없습니다.";
}
