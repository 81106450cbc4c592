crate::texts! {
    NAME = "Name", "이름";
    STAFF = "Staff", "운영진";
    STAFF_HINT = "People join by invitation. Open someone to change their role or sign-in.",
        "초대를 받아 가입합니다. 이름을 누르면 역할과 로그인 방식을 바꿀 수 있습니다.";
    ROLE = "Role", "역할";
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
    SIGN_IN = "Sign-in", "로그인";
    LAST_SIGN_IN = "Last sign-in", "최근 로그인";
    DISABLED = "Disabled", "비활성";
    PASSWORD = "Password", "비밀번호";
    SINGLE_SIGN_ON = "Single sign-on", "SSO";
    TWO_FACTOR = "Two-factor", "2단계 인증";
    MUST_ENROL = "Needs two-factor", "2단계 인증 필요";

    INVITED_EMAIL = "Email (optional)", "이메일 (선택)";
    INVITED_EMAIL_HINT = "Then only this address can join by the link. Fanfare sends no email.",
        "입력하면 이 주소로만 가입할 수 있습니다. 이메일은 발송되지 않습니다.";
    INVITED_EMAIL_SSO_HINT = "Then only this address can join: by the link, or by single sign-on without it. Fanfare sends no email.",
        "입력하면 이 주소로만 가입할 수 있으며, 링크 없이 SSO로도 가입할 수 있습니다. 이메일은 발송되지 않습니다.";
    PENDING = "Pending invitations", "대기 중인 초대";
    NONE_PENDING = "No invitation is waiting", "대기 중인 초대가 없습니다";
    NONE_PENDING_HINT = "One shows here until it is used, revoked or a week old.", "초대는 사용하거나 취소하거나 일주일이 지날 때까지 여기에 표시됩니다.";
    FOR = "For", "대상";
    ANYONE = "Anyone with the link", "링크를 가진 누구나";
    EXPIRES = "Expires", "만료";
    REVOKE = "Revoke", "초대 취소";
    revoke_title(invitee, role) = "Revoke the {role} invitation for “{invitee}”?", "“{invitee}”의 {role} 초대를 취소할까요?";
    REVOKE_HINT = "Its link will stop working.", "초대 링크를 더 이상 쓸 수 없습니다.";
    REVOKE_INVITATION = "Revoke invitation", "초대 취소하기";
    INVITATION_REVOKED = "Invitation revoked.", "초대를 취소했습니다.";

    ROLE_HINT = "A change holds from the person’s next request.", "변경한 역할은 다음 요청부터 적용됩니다.";
    CHANGE_ROLE = "Change role", "역할 변경";
    ROLE_CHANGED = "Role changed.", "역할을 변경했습니다.";
    METHODS = "Signs in with", "로그인 방식";
    STATE = "State", "상태";
    IS_OWN = "Change your own sign-in on your account page.", "본인의 로그인 방식은 내 계정 페이지에서 변경하세요.";
    IS_DISABLED = "Enable the account first.", "먼저 계정을 활성화하세요.";
    RESET_PASSWORD = "Reset password", "비밀번호 재설정";
    reset_title(name) = "Create a reset link for {name}?", "{name} 님의 재설정 링크를 만들까요?";
    RESET_HINT = "Whoever opens it chooses the new password. Their present one works until then, and their second factor stays.",
        "링크를 여는 사람이 새 비밀번호를 정합니다. 그때까지 기존 비밀번호는 유효하며, 2단계 인증은 유지됩니다.";
    RESET_LINK_CREATED = "Reset link created.", "재설정 링크를 만들었습니다.";
    RESET_LINK_READY = "Send this link to them alone.", "이 링크를 본인에게만 전달하세요.";
    RESET_TWO_FACTOR = "Reset two-factor", "2단계 인증 초기화";
    HAS_NO_TWO_FACTOR = "They have not set it up.", "2단계 인증을 설정하지 않은 계정입니다.";
    reset_two_factor_title(name) = "Remove the second factor of {name}?", "{name} 님의 2단계 인증을 초기화할까요?";
    RESET_TWO_FACTOR_HINT = "Their sessions end, and their app and recovery codes stop working. Make sure that it is they who ask.",
        "세션이 종료되고, 인증 앱과 복구 코드를 더 이상 쓸 수 없습니다. 본인의 요청인지 확인하세요.";
    REMOVE_TWO_FACTOR = "Remove second factor", "초기화";
    TWO_FACTOR_RESET = "Second factor removed.", "2단계 인증을 초기화했습니다.";
    DISABLE = "Disable", "비활성화";
    disable_title(name) = "Disable the account of {name}?", "{name} 님의 계정을 비활성화할까요?";
    DISABLE_HINT = "They are signed out at once, and the links that they issued stop working. API keys are not affected.",
        "즉시 로그아웃되며, 이 사람이 발급한 링크도 쓸 수 없게 됩니다. API 키에는 영향이 없습니다.";
    DISABLE_ACCOUNT = "Disable account", "계정 비활성화";
    ACCOUNT_DISABLED = "Account disabled.", "계정을 비활성화했습니다.";
    ENABLE = "Enable", "활성화";
    ACCOUNT_ENABLED = "Account enabled.", "계정을 활성화했습니다.";

    SECURITY = "Security", "보안";
    TWO_FACTOR_SIGN_IN = "Two-factor sign-in", "2단계 인증";
    REQUIRE_HINT = "While it is required, someone without it can do nothing but set it up. That includes single sign-on.",
        "필수로 지정하면, 설정하지 않은 사람은 설정을 마칠 때까지 아무 작업도 할 수 없습니다. SSO 로그인도 마찬가지입니다.";
    REQUIRED = "Required", "필수";
    OPTIONAL = "Optional", "선택";
    WITHOUT_TWO_FACTOR = "People without it", "미설정 인원";
    REQUIRE = "Require for everyone", "모두에게 필수로 지정";
    MAKE_OPTIONAL = "Make optional", "선택으로 변경";
    SAVED = "Saved.", "저장했습니다.";
    SINGLE_SIGN_ON_HINT = "By OpenID Connect, for people who are on the staff or invited.", "운영진과 초대받은 사람이 OpenID Connect로 로그인합니다.";
    PROVIDER = "Provider", "제공자";
    ISSUER = "Issuer", "발급자";
    NO_PROVIDER = "Off. To turn it on, start the server with FANFARE_OIDC_ISSUER, FANFARE_OIDC_CLIENT_ID and FANFARE_OIDC_CLIENT_SECRET.",
        "사용하지 않습니다. 사용하려면 FANFARE_OIDC_ISSUER, FANFARE_OIDC_CLIENT_ID, FANFARE_OIDC_CLIENT_SECRET을 설정하고 서버를 시작하세요.";
    RETURN_URL = "The redirect URI to register at the provider:", "제공자에 등록할 리디렉션 URI:";

    GENERAL = "General", "일반";
    TIME_ZONE = "Time zone", "시간대";
    TIME_ZONE_HINT = "The console shows times in it, and reads typed times in it. Boards and repeating mail keep their own zones.",
        "콘솔에서 시각을 표시하고 입력할 때 쓰입니다. 보드와 반복 우편의 시간대는 바뀌지 않습니다.";
    ZONE = "Zone", "지역";
    SET_TIME_ZONE = "Set time zone", "시간대 저장";
}
