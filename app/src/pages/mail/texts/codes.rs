crate::glossary! {
    REFUSALS:
    "broadcast_not_found" = "There is no such broadcast.", "해당 전체 우편이 없습니다.";
    "mail_not_found" = "This mailbox has no such mail.", "이 우편함에 해당 우편이 없습니다.";
    "approval_not_found" = "There is no such request.", "해당 승인 요청이 없습니다.";
    "wrong_status" = "Its status has changed since you opened it. Load the page again.", "그사이 상태가 바뀌었습니다. 페이지를 새로 불러오세요.";
    "unknown_item" = "The catalogue has no such item.", "등록되지 않은 아이템입니다.";
    "reward_above_cap" = "This is more than one mail may give of the item.", "이 아이템의 우편당 한도를 넘습니다.";
    "not_a_quantity" = "Type a whole number, in digits alone.", "숫자로만 된 정수를 입력하세요.";
    "invalid_language" = "Give each language once, as a tag such as ko or pt-BR.", "언어는 ko, pt-BR 같은 태그로 한 번씩만 입력하세요.";
    "empty_audience" = "None of these ids belongs to a user.", "일치하는 사용자가 없습니다.";
    "skipped_time" = "The clocks skip this time. Pick another.", "서머타임 때문에 존재하지 않는 시각입니다. 다른 시각을 고르세요.";
    "deadline_passed" = "The deadline has passed.", "이미 지난 기한입니다.";
    "deadline_before_start" = "The deadline lies before the start.", "기한이 시작 시각보다 앞섭니다.";
    "deadline_is_over" = "A deadline that has passed cannot move. Send the mail again instead.", "지난 기한은 바꿀 수 없습니다. 우편을 다시 보내세요.";
    "repeat_needs_deadline" = "A repeating mail needs a deadline, or a newcomer would get every occurrence at once.",
        "반복 우편에는 기한이 필요합니다. 없으면 신규 사용자가 지난 회차를 한꺼번에 받습니다.";
    "not_confirmed" = "Type the word to confirm.", "확인 단어를 입력하세요.";
    "no_test_users" = "An admin has to mark test users first, in the mail settings.", "먼저 관리자가 우편 설정에서 테스트 사용자를 지정해야 합니다.";
    "own_mail" = "You had a hand in this mail, so someone else has to do that.", "작성에 참여한 우편이므로 다른 사람이 처리해야 합니다.";
    "approval_closed" = "This request was settled, or its mail was edited since. Load the page again.",
        "이미 처리되었거나 우편이 수정된 요청입니다. 페이지를 새로 불러오세요.";
    "not_an_allowed_emergency" = "An admin has not allowed emergency approval of this much, or the mail repeats.",
        "관리자가 정한 긴급 승인 한도를 벗어나거나 반복 우편입니다.";
    "player_cap_reached" = "With this, the player would get more from staff in 24 hours than the item's daily cap.",
        "이 플레이어의 24시간 지급 한도를 넘습니다.";
    "agent_cap_reached" = "With this, you would give more in 24 hours than the item's daily cap.", "담당자의 24시간 지급 한도를 넘습니다.";
    "cannot_take_back" = "It was claimed, or has left the mailbox.", "이미 수령했거나 우편함에 없는 우편입니다.";
    "cannot_reissue" = "Only a reward that expired unclaimed can be reissued, once.", "수령하지 않고 만료된 보상만 한 번 재발급할 수 있습니다.";
    "first_index_taken" = "A broadcast has gone live, so the first index is fixed.", "이미 발송된 전체 우편이 있어 첫 인덱스를 바꿀 수 없습니다.";
    "invalid_url" = "Give a full address that starts with https:// or http://.", "https:// 또는 http://로 시작하는 주소를 입력하세요.";
    "link_local_address" = "A webhook cannot point at a link-local address.", "링크 로컬 주소는 웹훅으로 쓸 수 없습니다.";
    "no_webhook" = "Set the claim webhook first.", "먼저 수령 웹훅을 설정하세요.";
}

crate::glossary! {
    TERMS:
    "broadcast" = "Broadcast", "전체 우편";
    "broadcast.draft" = "Wrote a draft", "초안 작성";
    "broadcast.edit" = "Edited a draft", "초안 수정";
    "broadcast.copy" = "Copied a broadcast", "전체 우편 복사";
    "broadcast.delete" = "Deleted a draft", "초안 삭제";
    "broadcast.send_test" = "Sent a test", "테스트 발송";
    "broadcast.publish" = "Published a broadcast", "전체 우편 발송";
    "broadcast.correct" = "Corrected a broadcast", "전체 우편 정정";
    "broadcast.recall" = "Recalled a broadcast", "전체 우편 회수";
    "broadcast.view_recipients" = "Looked at recipients", "받은 사용자 조회";
    "approval" = "Approval", "승인";
    "approval.approve" = "Approved mail", "우편 승인";
    "approval.reject" = "Rejected mail", "우편 반려";
    "approval.approve_in_emergency" = "Approved mail in an emergency", "우편 긴급 승인";
    "approval.review" = "Reviewed an emergency approval", "긴급 승인 검토";
    "reward_item" = "Reward item", "보상 아이템";
    "reward_item.save" = "Saved a reward item", "보상 아이템 저장";
    "audience_list" = "Audience list", "대상 목록";
    "audience_list.upload" = "Uploaded an audience list", "대상 목록 업로드";
    "mail" = "Mail", "우편";
    "mail.import" = "Imported mail", "우편 가져오기";
    "mail_settings" = "Mail settings", "우편 설정";
    "mail_settings.save" = "Saved the mail settings", "우편 설정 저장";
    "mail_settings.renew_secret" = "Renewed the signing secret", "서명 비밀 키 재발급";
    "mail_settings.set_first_index" = "Set the first index", "첫 인덱스 설정";
    "claim_webhook" = "Claim webhook", "수령 웹훅";
    "claim_webhook.replay" = "Replayed claims", "수령 내역 재전송";
    "user.view_mailbox" = "Looked at a mailbox", "우편함 조회";
    "user.send_mail" = "Sent one-to-one mail", "개인 우편 발송";
    "user.take_back_mail" = "Took back mail", "우편 발송 취소";
    "user.reissue_mail" = "Reissued a reward", "보상 재발급";
    "mail_schedule" = "Scheduled mail", "예약 우편";
    "mail_ledger" = "Ledger of claims", "수령 원장";
}
