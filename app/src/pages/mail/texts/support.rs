crate::texts! {
    MAILBOX = "Mailbox", "우편함";
    AS_THEY_SEE_IT = "As they see it", "사용자에게 보이는 우편함";
    AS_THEY_SEE_IT_HINT = "If they opened it now. Looking delivers nothing.", "지금 열었을 때의 모습입니다. 조회만으로는 전달되지 않습니다.";
    EMPTY_MAILBOX = "Their mailbox is empty.", "우편함이 비어 있습니다.";
    OLDER_IN_HISTORY = "Older mail is in the history.", "더 오래된 우편은 내역에 있습니다.";
    HISTORY = "Mail history", "우편 내역";
    HISTORY_HINT = "What they have been given, until 30 days after it expires.", "전달된 우편이 만료 30일 뒤까지 표시됩니다.";
    NO_HISTORY = "No mail yet", "아직 우편이 없습니다";
    NO_HISTORY_HINT = "Broadcasts are delivered when they open their mailbox.", "전체 우편은 사용자가 우편함을 열 때 전달됩니다.";
    UNREAD = "Unread", "읽지 않음";
    EXPIRED = "Expired", "만료됨";
    DELETED_BY_USER = "Deleted", "삭제함";
    TAKEN_BACK = "Taken back", "취소됨";

    SEND_MAIL = "Send mail", "우편 보내기";
    send_to(user) = "Send mail to {user}", "{user} 님에게 우편 보내기";
    SEND = "Send", "보내기";
    GRANT_DONE = "The mail is in their history.", "우편 내역에 추가했습니다.";
    GRANT_WAITS = "It reaches them once a second person approves it.", "다른 사람이 승인하면 전달됩니다.";
    EARLIER_GRANTS = "They were given rewards before:", "이전에 보상을 받은 적이 있습니다:";
    TICKET = "Ticket", "티켓";
    TICKET_HINT = "The case that this is for. The player does not see it.", "관련 문의 번호입니다. 플레이어에게는 보이지 않습니다.";
    TAKE_BACK = "Take back", "발송 취소";
    take_back_title(title) = "Take back “{title}”?", "‘{title}’ 우편을 취소할까요?";
    TAKE_BACK_HINT = "It leaves this mailbox for good, and can no longer be claimed.", "이 우편함에서 완전히 사라지며 수령할 수 없게 됩니다.";
    TAKE_IT_BACK = "Take it back", "취소하기";
    REISSUE = "Reissue", "재발급";
    reissue_title(title) = "Reissue “{title}”?", "‘{title}’ 우편을 재발급할까요?";
    REISSUE_HINT = "They get the same mail for 14 days, within the usual limits and approvals. This works once.",
        "같은 우편을 14일 기한으로 다시 보냅니다. 한도와 승인 기준이 그대로 적용되며, 한 번만 가능합니다.";
    REISSUE_IT = "Reissue it", "재발급하기";
    REISSUED = "Reissued.", "재발급했습니다.";

    WHY_NOT = "Why didn't they get it?", "왜 받지 못했나요?";
    PICK_A_BROADCAST = "Pick one", "선택하세요";
    EXPLAIN = "Explain", "확인";
    why_not_live(status) = "It has not gone out to anyone. Its status is: {status}.", "아직 아무에게도 발송되지 않았습니다. 현재 상태: {status}";
    why_not_opened(time) = "They have not opened their mailbox since it went live on {time}. It will be there when they do.",
        "{time}에 발송된 뒤로 우편함을 열지 않았습니다. 열면 받을 수 있습니다.";
    why_outside(cause) = "They are outside its audience. {cause}", "발송 대상이 아닙니다. {cause}";
    NOT_ON_LIST = "They are not on its list.", "대상 목록에 없습니다.";
    ON_EXCLUDED_LIST = "They are on the list that it leaves out.", "제외 목록에 있습니다.";
    CLAIMED_ANOTHER = "They claimed a mail whose claimers it leaves out.", "수령자를 제외하도록 지정된 우편을 수령했습니다.";
    attribute_was(rule, value) = "The rule is “{rule}”, and their value was {value}.", "조건은 “{rule}”이고, 사용자의 값은 {value}입니다.";
    attribute_missing(rule) = "The rule is “{rule}”, and they had no such attribute.", "조건은 “{rule}”이고, 사용자에게는 해당 속성이 없었습니다.";
    created_too_late(time) = "Their account is too new: it was created on {time}.", "가입 시각({time})이 기준보다 늦습니다.";
    last_seen_was(time) = "When it went live they had last been seen on {time}, which is outside its window.",
        "발송 시작 당시 마지막 접속 시각({time})이 조건을 벗어납니다.";
    DATE_NEVER_SUPPLIED = "It has a rule on dates, and the game had not supplied theirs.", "날짜 조건이 있지만 게임에서 이 사용자의 날짜를 보내지 않았습니다.";
    why_too_late(time) = "They did not open their mailbox before the deadline, {time}.", "전달 기한({time}) 전에 우편함을 열지 않았습니다.";
    why_expired(time) = "It expired on {time}, unclaimed.", "수령하지 않은 채 {time}에 만료되었습니다.";
    why_recalled(time) = "It was recalled or replaced on {time}, before they claimed it.", "수령하기 전인 {time}에 회수되거나 대체되었습니다.";
    why_taken_back(time) = "Staff took it back or rejected it on {time}.", "운영진이 {time}에 취소하거나 반려했습니다.";
    why_deleted(time) = "They deleted it on {time}.", "사용자가 {time}에 삭제했습니다.";
    why_read(time) = "It is in their mailbox. They read it on {time}, and have not claimed it.", "우편함에 있습니다. {time}에 읽었지만 수령하지 않았습니다.";
    WHY_UNREAD = "It is in their mailbox, unread.", "우편함에 있으며 아직 읽지 않았습니다.";
    why_claimed(time, id) = "They claimed it on {time}, as claim {id}.", "{time}에 수령했습니다(수령 ID {id}).";
    why_claimed_elsewhere(time) = "They claimed it on {time}, in the game's earlier back end.", "이전 백엔드에서 {time}에 수령했습니다.";
    NO_WEBHOOK_CALL = "It did not go to a webhook: the game has it from the answer or the ledger.", "웹훅으로는 보내지 않았습니다. 게임은 응답이나 원장으로 확인합니다.";
}
