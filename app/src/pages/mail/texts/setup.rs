crate::texts! {
    CATALOGUE = "Reward items", "보상 아이템";
    CATALOGUE_HINT = "Mail can give only these, and only this much.", "우편에는 여기 있는 아이템만, 정해진 한도까지 담을 수 있습니다.";
    NO_ITEMS = "No items yet", "아직 아이템이 없습니다";
    NO_ITEMS_HINT = "Add the items that your game can grant, each with a cap.", "게임에서 지급할 수 있는 아이템을 한도와 함께 등록하세요.";
    NEW_ITEM = "New item", "새 아이템";
    edit_item(name) = "Edit {name}", "{name} 수정";
    ITEM_ID = "Id", "ID";
    ITEM_ID_HINT = "As your game knows it. It cannot change.", "게임에서 쓰는 ID입니다. 나중에 바꿀 수 없습니다.";
    NAME = "Name", "이름";
    ICON = "Icon", "아이콘";
    GIFT_ICON = "Gift", "선물";
    GEM_ICON = "Gem", "보석";
    COINS_ICON = "Coins", "동전";
    LIGHTNING_ICON = "Lightning", "번개";
    TICKET_ICON = "Ticket", "티켓";
    HEART_ICON = "Heart", "하트";
    STAR_ICON = "Star", "별";
    KEY_ICON = "Key", "열쇠";
    SWORD_ICON = "Sword", "검";
    SHIELD_ICON = "Shield", "방패";
    CROWN_ICON = "Crown", "왕관";
    POTION_ICON = "Potion", "물약";
    CAP = "Cap per mail", "우편당 한도";
    CAP_HINT = "No mail can give more.", "어떤 우편도 이보다 많이 줄 수 없습니다.";
    APPROVAL_ABOVE = "Approval above", "승인 기준";
    APPROVAL_ABOVE_HINT = "Empty: no approval is needed.", "비우면 승인이 필요 없습니다.";
    PER_PLAYER = "Daily, per player", "플레이어당 일일 한도";
    PER_PLAYER_HINT = "For staff's one-to-one mail. Empty: one unapproved mail's worth.", "운영진의 개인 우편 한도입니다. 비우면 승인 없이 보낼 수 있는 한 통 분량입니다.";
    PER_AGENT = "Daily, per agent", "담당자당 일일 한도";
    PER_AGENT_HINT = "Empty: ten players' worth.", "비우면 플레이어 열 명 분량입니다.";
    SAVE_ITEM = "Save item", "아이템 저장";
    SAVED = "Saved.", "저장했습니다.";

    LISTS = "Audience lists", "대상 목록";
    LISTS_HINT = "A broadcast can go only to a list, or leave one out.", "전체 우편을 목록에만 보내거나 목록을 제외할 수 있습니다.";
    NO_LISTS = "No lists yet", "아직 목록이 없습니다";
    NO_LISTS_HINT = "Upload a file of user ids to see how they match.", "사용자 ID 파일을 올려 일치 여부를 확인하세요.";
    UPLOAD_A_LIST = "Upload a list", "목록 올리기";
    FILE = "File", "파일";
    FILE_HINT = "CSV, text or xlsx, with up to a million ids. Uploading sends no mail.", "CSV, 텍스트, xlsx 파일에 ID를 100만 개까지 담을 수 있습니다. 올려도 우편은 발송되지 않습니다.";
    COLUMN = "Column", "열";
    COLUMN_HINT = "Its header or number, if the file has several and none is headed id or user.", "열이 여럿이고 id나 user 열이 없다면 열 이름이나 번호를 입력하세요.";
    UPLOAD = "Upload and match", "올리고 대조";
    UPLOADED = "Uploaded", "올린 시각";
    UPLOADED_HINT = "Nothing was sent. The matched users are the list, which you can now pick in a broadcast.",
        "발송된 우편은 없습니다. 일치한 사용자가 목록이 되며, 전체 우편에서 선택할 수 있습니다.";
    MATCHED = "Matched", "일치";
    UNKNOWN = "Unknown", "없는 ID";
    REPEATED = "Repeated", "중복";

    SETTINGS = "Mail settings", "우편 설정";
    WEBHOOKS = "Webhooks", "웹훅";
    CLAIM_WEBHOOK = "Claim webhook", "수령 웹훅";
    CLAIM_WEBHOOK_HINT = "Your game's server gets each claim here, and grants it once per claim_id.", "게임 서버가 수령 내역을 받아 claim_id마다 한 번 지급합니다.";
    CHAT_WEBHOOK = "Chat webhook", "채팅 웹훅";
    CHAT_WEBHOOK_HINT = "Hears of mail that waits for approval, in Slack's format.", "승인을 기다리는 우편을 Slack 형식으로 알립니다.";
    TEST_USERS = "Test users", "테스트 사용자";
    TEST_USER_IDS = "Their ids", "사용자 ID";
    TEST_USERS_HINT = "One on each line. A test send reaches only them, and they can claim its rewards.",
        "한 줄에 하나씩 입력하세요. 테스트 우편은 이들에게만 가며, 보상도 수령할 수 있습니다.";
    CEILINGS_HINT = "The most per mail that an author may approve alone. With no item here, no one may.",
        "작성자가 혼자 승인할 수 있는 우편당 최대 수량입니다. 아이템을 넣지 않으면 긴급 승인을 할 수 없습니다.";
    SAVE_SETTINGS = "Save settings", "설정 저장";
    SIGNING_SECRET = "Signing secret", "서명 비밀 키";
    SIGNING_SECRET_HINT = "Any Standard Webhooks library verifies claims with it.", "Standard Webhooks 라이브러리로 수령 내역을 검증할 때 씁니다.";
    SHOW_SECRET = "Show the secret", "비밀 키 보기";
    RENEW = "Renew", "재발급";
    RENEW_TITLE = "Renew the signing secret?", "서명 비밀 키를 재발급할까요?";
    RENEW_HINT = "The old one keeps signing for 24 hours. Give your game the new one by then.", "이전 키로도 24시간 동안 함께 서명합니다. 그 전에 게임에 새 키를 적용하세요.";
    RENEW_SECRET = "Renew secret", "비밀 키 재발급";
    MOVING_IN = "Moving in", "기존 게임 이전";
    MOVING_IN_HINT = "If clients have stored a last index, start above it.", "클라이언트에 저장된 마지막 인덱스가 있다면 그보다 큰 값에서 시작하세요.";
    FIRST_INDEX = "First index", "첫 인덱스";
    SET_FIRST_INDEX = "Set the first index", "첫 인덱스 설정";
    FIRST_INDEX_FIXED = "A broadcast has gone live, so the first index is fixed.", "이미 발송된 전체 우편이 있어 첫 인덱스를 바꿀 수 없습니다.";

    WEBHOOK = "Webhook log", "웹훅 기록";
    DELIVERY_LOG = "Claims sent to the game", "게임으로 보낸 수령 내역";
    DELIVERY_LOG_HINT = "A claim is tried again for about three days.", "실패하면 약 3일 동안 다시 시도합니다.";
    ALL = "All", "전체";
    UNDELIVERED = "Undelivered", "미전송";
    NO_DELIVERIES = "No claim has been sent", "보낸 수령 내역이 없습니다";
    NO_DELIVERIES_HINT = "Set the claim webhook, and each claim from then on shows here.", "수령 웹훅을 설정하면 이후의 수령 내역이 여기에 표시됩니다.";
    POSITION = "Position", "순번";
    ATTEMPTS = "Attempts", "시도";
    REPLAY = "Replay", "재전송";
    RETRY_UNDELIVERED = "Retry undelivered", "미전송 다시 시도";
    REPLAY_FROM = "Replay from…", "범위 재전송…";
    REPLAY_TITLE = "Replay the ledger", "원장 재전송";
    FROM_POSITION = "From position", "시작 순번";
    REPLAY_HINT = "Every claim from there on is sent again. Make sure that your game grants each claim_id only once.",
        "이 순번부터 모든 수령 내역을 다시 보냅니다. 게임이 claim_id마다 한 번만 지급하는지 확인하세요.";
    QUEUED = "Queued for the webhook.", "웹훅 전송을 예약했습니다.";
    WEBHOOK_QUEUED = "It is queued for the game's webhook.", "게임 웹훅으로 전송 대기 중입니다.";
    webhook_took_it(time) = "The game's webhook took it on {time}.", "게임 웹훅이 {time}에 받았습니다.";
    webhook_will_retry(cause, time) = "The game's webhook has not taken it ({cause}). The next try is on {time}.",
        "게임 웹훅이 받지 못했습니다({cause}). {time}에 다시 시도합니다.";
    webhook_gave_up(cause) = "The game's webhook never took it ({cause}). An admin can replay it.",
        "게임 웹훅이 끝내 받지 못했습니다({cause}). 관리자가 재전송할 수 있습니다.";
}
