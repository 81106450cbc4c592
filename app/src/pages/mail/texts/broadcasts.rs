crate::texts! {
    MAIL = "Mail", "우편";
    MAIL_HINT = "One write reaches every player, and each reward is paid once.", "한 번의 발송으로 모든 플레이어에게 전달되고, 보상은 한 번만 지급됩니다.";
    BROADCAST = "Broadcast", "전체 우편";
    BROADCASTS = "Broadcasts", "전체 우편";
    NEW_BROADCAST = "New broadcast", "새 전체 우편";
    SEE_BROADCASTS = "See broadcasts", "전체 우편 보기";
    TO_APPROVE = "To approve", "승인 대기";

    TEMPLATE = "Template", "템플릿";
    DRAFT = "Draft", "초안";
    AWAITING_APPROVAL = "Awaiting approval", "승인 대기";
    SCHEDULED = "Scheduled", "예약됨";
    LIVE = "Live", "발송 중";
    ENDED = "Ended", "종료";
    RECALLED = "Recalled", "회수됨";

    VIEW = "View", "보기";
    LIST = "List", "목록";
    TIMELINE = "Timeline", "타임라인";
    timeline_hint(zone) = "Solid while it is delivered, pale while it can still be claimed. Days are in {zone}.",
        "진한 구간은 전달 기간, 옅은 구간은 수령 가능 기간입니다. 날짜는 {zone} 기준입니다.";
    NOW = "Now", "현재";
    QUIET_WEEKS = "No mail in these four weeks", "이 4주 동안에는 우편이 없습니다";
    STATUS = "Status", "상태";
    ALL_BUT_TEMPLATES = "All but templates", "템플릿 외 전체";
    TITLE_OR_ID = "Title or mail id", "제목 또는 우편 ID";
    NO_BROADCASTS = "No broadcasts yet", "아직 전체 우편이 없습니다";
    NO_BROADCASTS_HINT = "Write one here, or publish it through the API.", "여기에서 작성하거나 API로 발송하세요.";
    NO_TEMPLATES = "No templates yet", "아직 템플릿이 없습니다";
    NO_TEMPLATES_HINT = "Open any broadcast and save it as a template.", "전체 우편을 열어 템플릿으로 저장하세요.";

    FUNNEL = "Funnel", "전달 현황";
    DELIVERED = "Delivered", "전달";
    READ = "Read", "읽음";
    CLAIMED = "Claimed", "수령";
    CLAIMS = "Claims", "수령";
    CLAIMS_OVER_TIME = "Claims over time", "시간별 수령";
    per_bar(length, zone) = "Each bar is {length}. Times are in {zone}.", "막대 하나는 {length}이며, 시각은 {zone} 기준입니다.";
    PAID = "Paid", "지급";
    paid_in(item) = "{item} paid", "{item} 지급량";
    of_at_most(most) = "of {most} for the whole audience", "전체 대상 기준 {most} 중";
    paid_so_far(claims, rewards) = "Claims so far: {claims}, which paid {rewards}.", "지금까지 {claims}건 수령되어 {rewards} 지급되었습니다.";
    NOTHING_PAID = "Nothing has been paid.", "지급된 보상이 없습니다.";
    RECIPIENTS = "Recipients", "받은 사용자";
    USER = "User", "사용자";
    EXPORT = "Export CSV", "CSV 내보내기";
    NO_RECIPIENTS = "No one yet", "해당하는 사용자가 없습니다";
    NO_RECIPIENTS_HINT = "Users are listed from when they open their mailbox until 30 days after the mail expires.",
        "우편함을 연 사용자가 우편 만료 30일 뒤까지 표시됩니다.";

    EDIT = "Edit", "수정";
    COPY = "Copy", "복사";
    SAVE_AS_TEMPLATE = "Save as template", "템플릿으로 저장";
    USE_TEMPLATE = "Use template", "템플릿 사용";
    DELETE = "Delete", "삭제";
    delete_title(title) = "Delete “{title}”?", "‘{title}’ 우편을 삭제할까요?";
    DELETE_HINT = "It was never sent. This cannot be undone.", "발송된 적이 없는 우편입니다. 되돌릴 수 없습니다.";
    DELETE_FOR_GOOD = "Delete for good", "완전히 삭제";
    DELETED = "Deleted.", "삭제했습니다.";

    CORRECT = "Correct", "정정";
    correct_title(title) = "Correct “{title}”", "‘{title}’ 정정";
    CORRECT_HINT = "Every mailbox shows the change at once. The rewards and the audience cannot change.",
        "모든 우편함에 바로 반영됩니다. 보상과 대상은 바꿀 수 없습니다.";
    SAVE_CORRECTION = "Save correction", "정정 저장";
    CORRECTED = "Corrected in every mailbox.", "모든 우편함에서 정정했습니다.";

    RECALL = "Recall", "회수";
    recall_title(title) = "Recall “{title}”?", "‘{title}’ 우편을 회수할까요?";
    RECALL_HINT = "From now on no one can receive or claim it. Those who have claimed it keep their rewards.",
        "지금부터 아무도 받거나 수령할 수 없습니다. 이미 수령한 보상은 그대로 남습니다.";
    RECALL_UNSENT_HINT = "It has not gone out, and now it will not.", "아직 발송되지 않았으며, 앞으로도 발송되지 않습니다.";
    RECALL_STOPS_SERIES = "It also stops repeating.", "반복 발송도 중단됩니다.";
    RECALL_NOW = "Recall now", "지금 회수";
    RECALL_DONE = "Recalled.", "회수했습니다.";
    recalled_at(time) = "Recalled on {time}.", "{time}에 회수되었습니다.";
    replaced_at(time) = "It was sent again on {time}, and the new mail took its place.", "{time}에 다시 발송되어 새 우편으로 대체되었습니다.";
    HAS_ENDED = "It is no longer delivered.", "전달이 끝났습니다.";
    NEVER_WENT_OUT = "Its deadline passed before it could start, so it never went out.", "시작하기 전에 기한이 지나 발송되지 않았습니다.";
    SEND_AGAIN = "Send again to those who did not claim it", "수령하지 않은 사용자에게 다시 보내기";
    CORRECTED_COPY = "Write a corrected copy for everyone else", "나머지 사용자에게 보낼 정정본 작성";
    SEE_WHO_CLAIMED = "See who claimed it", "수령한 사용자 보기";

    APPROVAL = "Approval", "승인";
    APPROVALS = "Approvals", "승인";
    APPROVALS_HINT = "Mail above an item's threshold waits for someone who had no hand in it.",
        "아이템의 승인 기준을 넘는 우편은 작성에 참여하지 않은 사람이 승인해야 합니다.";
    WAITING = "Waiting", "대기 중";
    SETTLED = "Settled", "처리됨";
    NO_APPROVALS = "Nothing here", "항목이 없습니다";
    NO_APPROVALS_HINT = "Set an item's threshold in the catalogue, and mail above it comes here.",
        "보상 아이템에 승인 기준을 정하면, 이를 넘는 우편이 여기에 표시됩니다.";
    APPROVE = "Approve", "승인";
    approve_title(title) = "Approve “{title}”?", "‘{title}’ 우편을 승인할까요?";
    APPROVE_AND_SEND = "Approve and send", "승인하고 발송";
    APPROVED = "Approved.", "승인했습니다.";
    can_cost(users, most) = "Its audience today is {users}. At most it pays them {most}.", "현재 대상은 {users}명이며, 최대 지급량은 {most}입니다.";
    user_gets(user, rewards) = "{user} gets {rewards}.", "{user} 님에게 지급할 보상: {rewards}";
    REJECT = "Reject", "반려";
    reject_title(title) = "Reject “{title}”?", "‘{title}’ 우편을 반려할까요?";
    REJECT_IT = "Reject it", "반려하기";
    REJECTED = "Rejected.", "반려했습니다.";
    REASON = "Reason", "사유";
    OWN_MAIL = "You had a hand in this mail, so someone else has to do that.", "작성에 참여한 우편이므로 다른 사람이 처리해야 합니다.";
    EMERGENCY = "Emergency approval", "긴급 승인";
    emergency_title(title) = "Approve “{title}” alone?", "‘{title}’ 우편을 혼자 승인할까요?";
    EMERGENCY_HINT = "This works only up to a ceiling that an admin has set. A colleague reviews it afterwards.",
        "관리자가 정한 한도 안에서만 가능하며, 나중에 동료가 검토합니다.";
    APPROVE_ALONE = "Approve alone", "혼자 승인";
    MARK_REVIEWED = "Mark as reviewed", "검토 완료로 표시";
    MARKED_REVIEWED = "Marked as reviewed.", "검토 완료로 표시했습니다.";
    requested_by(name, time) = "{name} asked for approval on {time}.", "{name} 님이 {time}에 승인을 요청했습니다.";
    approved_by(name, time) = "Approved by {name} on {time}.", "{name} 님이 {time}에 승인했습니다.";
    approved_alone_by(name, time, reason) = "Approved in an emergency by {name} on {time}: “{reason}”", "{name} 님이 {time}에 긴급 승인했습니다: “{reason}”";
    rejected_by(name, time, reason) = "Rejected by {name} on {time}: “{reason}”", "{name} 님이 {time}에 반려했습니다: “{reason}”";
    reviewed_by(name) = "Reviewed by {name}.", "{name} 님이 검토했습니다.";
    NOT_REVIEWED = "Not yet reviewed.", "아직 검토되지 않았습니다.";
    VOID = "Void: the mail was edited or withdrawn.", "우편이 수정되거나 취소되어 무효가 되었습니다.";
}
