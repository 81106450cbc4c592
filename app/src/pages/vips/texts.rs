crate::texts! {
    VIPS = "VIPs", "VIP";
    VIPS_HINT = "Readers pull a VIP's posts; everyone else's are pushed. This changes a feed's cost, never its content.",
        "VIP의 글은 읽을 때 가져오고, 나머지 글은 푸시합니다. 피드의 비용만 달라지고 내용은 같습니다.";
    CURRENT = "Current VIPs", "현재 VIP";
    NO_VIPS = "No VIPs", "VIP가 없습니다";
    NO_VIPS_HINT = "A user becomes one at the threshold, or by an override.", "기준에 도달하거나 수동으로 지정하면 VIP가 됩니다.";
    NEAR = "Nearest to the threshold", "기준에 가까운 사용자";
    NEAR_HINT = "The most followed of the others, and those whom an override keeps out.", "VIP가 아닌 사용자 중 팔로워가 많은 순이며, 수동으로 제외한 사용자도 포함합니다.";
    NOBODY_NEAR = "Nobody else has a follower", "팔로워가 있는 다른 사용자가 없습니다";
    NOBODY_NEAR_HINT = "Follows come in through the API, or from an imported file.", "팔로우는 API나 파일 가져오기로 등록됩니다.";
    USER = "User", "사용자";
    FOLLOWERS = "Followers", "팔로워";
    OF_THRESHOLD = "Of the threshold", "기준 대비";
    WHY = "Why", "사유";
    DELETED = "Deleted", "삭제됨";
    OVER_THRESHOLD = "Threshold reached", "기준 이상";
    WITHIN_MARGIN = "Within the margin", "유지 구간";
    BELOW_THRESHOLD = "Below", "기준 미만";
    ALWAYS_BY_OVERRIDE = "Always, by override", "수동 지정";
    NEVER_BY_OVERRIDE = "Never, by override", "수동 제외";
    OVERRIDE = "Override VIP", "VIP 수동 설정";
    override_title(name) = "Is {name} a VIP?", "{name} 계정의 VIP 설정";
    VIP_STATUS = "VIP status", "VIP 여부";
    AUTOMATIC = "Automatic", "자동";
    AUTOMATIC_HINT = "The threshold decides.", "기준에 따라 정합니다.";
    ALWAYS = "Always", "항상 VIP";
    ALWAYS_HINT = "For an account that posts very often, or is about to grow.", "글을 아주 자주 올리거나 곧 팔로워가 급증할 계정에 알맞습니다.";
    NEVER = "Never", "항상 제외";
    NEVER_HINT = "Every post is pushed, however many follow.", "팔로워 수와 상관없이 모든 글을 푸시합니다.";
    SAVE = "Save", "저장";
    SAVED = "Saved.", "저장했습니다.";
    THRESHOLD = "Threshold", "VIP 기준";
    demoted_below(count) = "A VIP is demoted only below {count}.", "{count}명 미만이 되어야 VIP에서 해제됩니다.";
    ANOTHER_VALUE = "Another value", "다른 기준값";
    TRY = "Try", "미리 보기";
    would_move(promoted, demoted) = "It would promote {promoted} and demote {demoted}. No post is lost or repeated.",
        "{promoted}명이 VIP가 되고 {demoted}명이 해제됩니다. 빠지거나 중복되는 글은 없습니다.";
    apply_threshold(count) = "Set the threshold to {count}", "기준을 {count}명으로 변경";
    CACHE = "Cached feeds", "캐시된 피드";
    CACHED_POSTS = "Posts per feed", "피드당 글 수";
    CACHED_POSTS_HINT = "Older posts are read from the database.", "더 오래된 글은 데이터베이스에서 읽습니다.";
}
