crate::texts! {
    SETTINGS = "Settings", "설정";
    SETTINGS_HINT = "Who and what may use this installation.", "이 서버를 사용할 수 있는 사람과 프로그램을 관리합니다.";
    NAME = "Name", "이름";

    STAFF = "Staff", "운영진";
    STAFF_HINT = "People join through a one-time link, which fixes their role.", "역할이 정해진 일회용 링크로 가입합니다.";
    ROLE = "Role", "역할";
    MAY = "May", "권한";
    INVITE = "Invite", "초대";
    INVITE_TITLE = "Invite a colleague", "동료 초대";
    CREATE_LINK = "Create link", "링크 만들기";
    LINK_CREATED = "Invitation created.", "초대 링크를 만들었습니다.";
    link_ready(role) = "Send this link to the new {role} member.", "새 {role} 담당자에게 이 링크를 보내세요.";
    link_hint(time) = "It is shown only now, and works once, until {time}.", "지금만 표시되며, {time}까지 한 번 사용할 수 있습니다.";
    ADMIN = "Admin", "관리자";
    ADMIN_HINT = "Everything, with staff, keys and the audit log", "운영진, 키, 감사 로그를 포함한 모든 권한";
    LIVE_OPS = "Live-ops", "라이브 운영";
    LIVE_OPS_HINT = "Send and approve mail; manage rewards, VIPs and deletions", "우편 발송과 승인, 보상·VIP·계정 삭제 관리";
    PRODUCT = "Product", "프로덕트";
    PRODUCT_HINT = "Change ranking weights and boards", "랭킹 가중치와 보드 변경";
    SUPPORT = "Support", "고객 지원";
    SUPPORT_HINT = "Look into feeds and mailboxes; send one-to-one mail", "피드와 우편함 조회, 개인 우편 발송";
    VIEWER = "Viewer", "뷰어";
    VIEWER_HINT = "Read rankings, broadcasts and the overview", "랭킹, 전체 우편, 개요 열람";

    KEYS = "API keys", "API 키";
    KEYS_HINT = "Give each of your services its own key, with only the scopes that it needs.",
        "서비스마다 필요한 범위만 담은 키를 따로 발급하세요.";
    KEY = "Key", "키";
    SCOPES = "Scopes", "범위";
    CREATED = "Created", "만든 시각";
    NO_KEYS = "No keys yet", "아직 키가 없습니다";
    NO_KEYS_HINT = "Create one, and your servers can call the API.", "키를 만들면 서버에서 API를 호출할 수 있습니다.";
    NEW_KEY = "New key", "새 키";
    NEW_KEY_TITLE = "New API key", "새 API 키";
    KEY_NAME_EXAMPLE = "Game server", "게임 서버";
    CREATE_KEY = "Create key", "키 만들기";
    KEY_CREATED = "Key created.", "키를 만들었습니다.";
    key_ready(name) = "Copy the key “{name}” now.", "“{name}” 키를 지금 복사하세요.";
    KEY_HINT = "It is not stored, and cannot be shown again.", "저장되지 않으므로 다시 볼 수 없습니다.";
    REVOKE = "Revoke", "폐기";
    revoke_title(name) = "Revoke the key “{name}”?", "“{name}” 키를 폐기할까요?";
    REVOKE_HINT = "Every request with it will be refused within a second. This cannot be undone.",
        "1초 안에 이 키를 쓰는 모든 요청이 거부됩니다. 되돌릴 수 없습니다.";
    REVOKE_KEY = "Revoke key", "키 폐기";
    KEY_REVOKED = "Key revoked.", "키를 폐기했습니다.";
    REVOKED = "Revoked", "폐기됨";
    USERS_READ = "Read users", "사용자 조회";
    USERS_WRITE = "Register and update users", "사용자 등록과 수정";
    USERS_DELETE = "Delete and restore users", "사용자 삭제와 복구";
    FEED_READ = "Read feeds and follows", "피드와 팔로우 조회";
    FEED_WRITE = "Write posts and follows", "게시물과 팔로우 쓰기";
    FEED_MANAGE = "Change the feed’s settings", "피드 설정 변경";
    MAIL_READ = "Read broadcasts, peek into mailboxes", "전체 우편과 우편함 조회";
    MAIL_CLAIM = "Open mailboxes and claim rewards", "우편함 열기와 보상 수령";
    MAIL_SEND = "Send one-to-one mail", "개인 우편 발송";
    MAIL_MANAGE = "Publish broadcasts, manage rewards", "전체 우편 발행과 보상 관리";
    RANKINGS_READ = "Read rankings", "랭킹 조회";
    RANKINGS_WRITE = "Send events and products", "이벤트와 상품 전송";
    RANKINGS_MANAGE = "Change boards and weights", "보드와 가중치 변경";
}

crate::glossary! {
    REFUSALS:
    "key_not_found" = "There is no such key, or it was revoked already.", "없는 키이거나 이미 폐기된 키입니다.";
}

crate::glossary! {
    TERMS:
    "staff" = "Staff", "운영진";
    "staff.join" = "Joined", "가입";
    "staff.sign_in" = "Signed in", "로그인";
    "invitation" = "Invitation", "초대";
    "invitation.create" = "Created an invitation", "초대 링크 생성";
    "key" = "API key", "API 키";
    "key.create" = "Created an API key", "API 키 생성";
    "key.revoke" = "Revoked an API key", "API 키 폐기";
}
