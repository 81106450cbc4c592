crate::texts! {
    EDIT_BROADCAST = "Edit broadcast", "전체 우편 수정";
    COMPOSER_HINT = "You review its audience and its cost before anything is sent.", "발송 전에 대상과 비용을 검토합니다.";
    FROM_TEMPLATE = "Start from a template", "템플릿으로 시작";
    EDIT_UNPUBLISHES = "Saving makes it a draft again and voids any approval. It will not go out until it is published anew.",
        "저장하면 초안으로 돌아가고 승인이 무효가 됩니다. 다시 발송하기 전에는 나가지 않습니다.";
    TOO_LATE_TO_EDIT = "This mail can no longer be edited. Its own page has what can still be done.",
        "더 이상 수정할 수 없는 우편입니다. 가능한 작업은 우편 페이지에 있습니다.";
    AGAIN_HINT = "This stands in for an earlier mail. No one can claim both, and the earlier one leaves the mailboxes where it is unclaimed.",
        "이전 우편을 대신하는 우편입니다. 둘 다 수령할 수는 없으며, 수령하지 않은 이전 우편은 우편함에서 사라집니다.";
    SAVE_AND_REVIEW = "Save and review", "저장하고 검토";
    NOTHING_SENT_YET = "This sends nothing yet.", "아직 발송되지 않습니다.";

    TEXT = "Text", "내용";
    TEXT_HINT = "{name} becomes the player's name. A player whose locale is pt-BR gets pt-BR, or else pt, or else the default.",
        "{name}은 플레이어 이름으로 바뀝니다. 로캘이 pt-BR이면 pt-BR, pt, 기본 순서로 찾습니다.";
    TITLE = "Title", "제목";
    MESSAGE = "Message", "본문";
    LANGUAGE = "Language", "언어";
    TRANSLATED_TITLE = "Translated title", "번역 제목";
    TRANSLATED_MESSAGE = "Translated message", "번역 본문";
    ADD_LANGUAGE = "Add a language", "언어 추가";
    AS_PLAYERS_SEE_IT = "As a player sees it", "플레이어에게 보이는 모습";
    DEFAULT_LANGUAGE = "Default", "기본";
    SAMPLE_NAME = "Player", "플레이어";
    UNTITLED = "No title yet", "제목 없음";
    expires_on(time) = "Expires on {time}", "{time} 만료";

    REWARDS = "Rewards", "보상";
    ITEM = "Item", "아이템";
    QUANTITY = "Quantity", "수량";
    NONE = "None", "없음";
    ADD_REWARD = "Add another item", "아이템 추가";
    ADD_ITEMS_FIRST = "To give rewards, first add items to the catalogue.", "보상을 주려면 먼저 보상 아이템을 등록하세요.";
    cap_is(cap) = "At most {cap} per mail.", "우편당 최대 {cap}개입니다.";
    approval_is_above(threshold) = "More than {threshold} needs approval.", "{threshold}개를 넘으면 승인이 필요합니다.";
    LINK = "Link", "링크";
    ADD_LINK = "Add another link", "링크 추가";

    AUDIENCE = "Audience", "대상";
    AUDIENCE_HINT = "Everyone, unless you narrow it. Then every rule must hold.", "조건을 넣지 않으면 전체 사용자입니다. 조건은 모두 만족해야 합니다.";
    LATER_SIGNUPS = "Do players who sign up later get it?", "나중에 가입한 플레이어도 받나요?";
    EXISTING_ONLY = "No, existing accounts only", "아니요, 기존 계정만";
    EXISTING_ONLY_HINT = "Those made before it goes live. Right for compensation.", "발송 시작 전에 만든 계정입니다. 보상 지급에 알맞습니다.";
    LATER_SIGNUPS_TOO = "Yes, later sign-ups too", "예, 신규 가입자도";
    LATER_SIGNUPS_HINT = "Each new account gets the rewards until the mail ends.", "우편이 끝날 때까지 새 계정마다 보상을 받습니다.";
    NARROW = "Narrow the audience", "대상 좁히기";
    ONLY_LIST = "Only this list", "이 목록만";
    EXCLUDE_LIST = "Not this list", "이 목록 제외";
    ONLY_IDS = "Only these users", "이 사용자만";
    ONLY_IDS_HINT = "One id on each line, in place of a list.", "목록 대신, 한 줄에 ID를 하나씩 입력하세요.";
    CREATED_BEFORE = "Created before", "가입 시각이 이보다 앞";
    ANY_AGE = "Empty: accounts of any age.", "비우면 가입 시각을 따지지 않습니다.";
    SEEN_WITHIN = "Seen within, in days", "최근 접속(일 이내)";
    AWAY_FOR = "Away for more than, in days", "미접속(일 초과)";
    AS_OF_GOING_LIVE = "Counted back from going live.", "발송 시작 시점 기준입니다.";
    ATTRIBUTE = "Attribute", "속성";
    ONE_OF = "Is one of", "다음 중 하나";
    NONE_OF = "Is none of", "다음 제외";
    AT_LEAST = "At least", "최소";
    AT_MOST = "At most", "최대";
    ADD_RULE = "Add another rule", "조건 추가";
    EXCLUDE_CLAIMED = "Not those who claimed", "이 우편의 수령자 제외";
    ADD_EXCLUSION = "Add another broadcast", "우편 추가";

    SCHEDULE = "Schedule", "일정";
    STARTS = "Starts", "시작";
    STARTS_HINT = "Empty: when it is published.", "비우면 발송 즉시 시작합니다.";
    DELIVERED_UNTIL = "Delivered until", "전달 기한";
    DELIVERED_UNTIL_HINT = "Empty: until it expires.", "비우면 만료될 때까지 전달합니다.";
    EXPIRES = "Expires", "만료";
    EXPIRES_HINT = "Empty: it never leaves the mailbox.", "비우면 우편함에 계속 남습니다.";
    REPEAT = "Repeat", "반복";
    ONCE = "Does not repeat", "반복 안 함";
    EVERY_DAY = "Every day", "매일";
    EVERY_WEEK = "Every week", "매주";
    REPEAT_ZONE = "By the clocks of", "반복 기준 시간대";
    REPEAT_UNTIL = "Last repeat by", "반복 종료";
    REPEAT_UNTIL_HINT = "Empty: until it is recalled.", "비우면 회수할 때까지 반복합니다.";

    REVIEW = "Review", "검토";
    revision_is(revision) = "This is revision {revision}. If anyone edits it meanwhile, publishing or approving here is refused.",
        "{revision}번째 수정본입니다. 그사이 누군가 수정하면 여기에서 발송하거나 승인할 수 없습니다.";
    MOST_IT_CAN_COST = "The most it can cost", "최대 비용";
    audience_today(users) = "Users in its audience today: {users}.", "현재 대상은 {users}명입니다.";
    EACH_GETS = "Each gets", "1인당 보상";
    USUALLY = "Usually", "평소 수량";
    USERS = "Users", "사용자 수";
    NO_REWARDS = "It gives no rewards.", "보상이 없는 우편입니다.";
    far_above_usual(item, each, total) = "{item} is far above the usual, which is {each} each and {total} in all.",
        "{item} 지급량이 평소(1인당 {each}, 총 {total})보다 훨씬 많습니다.";
    NO_ONE_MATCHES = "No one is in this audience today.", "현재 조건에 맞는 사용자가 없습니다.";
    left_out_undated(users) = "Left out only because the game never supplied their date: {users}.",
        "게임에서 날짜를 보내지 않았다는 이유만으로 제외되는 사용자가 {users}명 있습니다.";
    lists_have_unknown(ids) = "Ids in its lists that belong to no user: {ids}.", "목록에서 사용자를 찾지 못한 ID가 {ids}개 있습니다.";
    SIGNUPS_ADD_TO_COST = "Later sign-ups can add to this.", "신규 가입자만큼 비용이 늘어날 수 있습니다.";
    COST_REPEATS = "It costs this again each time it repeats.", "반복될 때마다 이만큼의 비용이 듭니다.";

    AUDIENCE_AND_TIMES = "Audience and times", "대상과 일정";
    EVERYONE = "Everyone", "전체 사용자";
    WITH_LATER_SIGNUPS = "Later sign-ups too", "신규 가입자 포함";
    WITHOUT_LATER_SIGNUPS = "Only accounts that exist when it goes live", "발송 시작 시점의 기존 계정만";
    NOT_EARLIER_CLAIMERS = "Not those who claimed the earlier mail", "이전 우편의 수령자 제외";
    TYPED_IDS = "Named users", "직접 지정한 사용자";
    list_of(name, users) = "{name} ({users})", "{name}({users}명)";
    only_list(list) = "Only: {list}", "대상: {list}";
    not_list(list) = "Not: {list}", "제외: {list}";
    only_created_before(time) = "Created before {time}", "{time} 이전 가입";
    only_seen_within(days) = "Seen within {days} d of going live", "발송 시작 전 {days}일 이내 접속";
    only_away_for(days) = "Away for more than {days} d at going live", "발송 시작 시점에 {days}일 넘게 미접속";
    not_claimers_of(id) = "Not those who claimed broadcast #{id}", "전체 우편 #{id} 수령자 제외";
    is_one_of(values) = "is {values}", "= {values}";
    is_none_of(values) = "is not {values}", "≠ {values}";
    ON_PUBLISHING = "When it is published", "발송 즉시";
    UNTIL_IT_EXPIRES = "It expires", "만료될 때까지";
    NO_END = "No end", "기한 없음";
    NEVER = "Never", "없음";
    UNTIL_RECALLED = "until it is recalled", "회수할 때까지";
    until(time) = "until {time}", "{time}까지";

    SEND_TEST = "Send to test users", "테스트 사용자에게 보내기";
    test_sent(users) = "Test users who got it: {users}.", "테스트 사용자 {users}명에게 보냈습니다.";
    TEST_WITHOUT_REWARDS = "Its rewards need approval, so they were left out.", "승인이 필요한 보상은 빼고 보냈습니다.";
    PUBLISH = "Publish", "발송";
    WILL_WAIT = "A reward is above its threshold, so it waits for a second person, also past its start.",
        "승인 기준을 넘는 보상이 있어, 시작 시각이 지나도 다른 사람의 승인을 기다립니다.";
    WILL_START_THEN = "It goes live at its start, or at once if that has passed.", "시작 시각에 발송되며, 이미 지났다면 바로 발송됩니다.";
    WILL_START_NOW = "It goes live at once. A recall stops it, but cannot take back what was claimed.",
        "바로 발송됩니다. 회수할 수는 있지만 이미 수령한 보상은 되돌릴 수 없습니다.";
    type_to_confirm(word) = "Type {word} to confirm", "확인하려면 {word}를 입력하세요";
    REQUEST_APPROVAL = "Request approval", "승인 요청";
    SCHEDULE_IT = "Schedule", "예약";
    PUBLISH_NOW = "Publish now", "지금 발송";
    APPROVAL_REQUESTED = "Approval requested.", "승인을 요청했습니다.";
    PUBLISHED = "Published.", "발송을 등록했습니다.";
}
