crate::texts! {
    SIGN_IN = "Sign in", "로그인";
    NO_ACCOUNT = "No account, or lost your password? Ask an admin for a link. The first admin’s is printed when the server starts.",
        "계정이 없거나 비밀번호를 잊었다면 관리자에게 링크를 요청하세요. 첫 관리자용 링크는 서버를 시작할 때 출력됩니다.";
    continue_with(provider) = "Continue with {provider}", "{provider} 계정으로 계속";
    OR = "or", "또는";
    SECOND_STEP = "Enter your code", "인증 코드 입력";
    SECOND_STEP_HINT = "Your account has two-factor sign-in.", "2단계 인증을 사용하는 계정입니다.";
    CODE = "Code", "인증 코드";
    CODE_HINT = "The six digits in your authenticator app, or one of your recovery codes.",
        "인증 앱의 6자리 숫자 또는 복구 코드 하나를 입력하세요.";
    VERIFY = "Verify", "확인";
    START_OVER = "Start over", "처음부터 다시";
    RESET = "Choose a new password", "새 비밀번호 설정";
    reset_hint(email) = "For {email}. Its sessions will end.", "{email} 계정입니다. 기존 세션은 모두 종료됩니다.";
    NEW_PASSWORD = "New password", "새 비밀번호";
    SET_PASSWORD = "Set password", "비밀번호 설정";
    NAME = "Name", "이름";
    EMAIL = "Email", "이메일";
    PASSWORD = "Password", "비밀번호";
    password_hint(count) = "At least {count} characters.", "{count}자 이상 입력하세요.";
    TIME_ZONE = "Time zone", "시간대";
    TIME_ZONE_HINT = "The console shows times in it, and ranking days begin at its midnight.",
        "콘솔의 시각 표시와 랭킹의 하루 기준에 쓰입니다.";
    SET_UP = "Set up Fanfare", "Fanfare 설정";
    SET_UP_HINT = "Create the first admin. You can invite the team next.", "첫 관리자를 만드세요. 팀원은 그다음에 초대할 수 있습니다.";
    JOIN = "Join Fanfare", "Fanfare 가입";
    invited_as(role) = "You are invited with the {role} role.", "{role} 역할로 초대받았습니다.";
    CREATE_ACCOUNT = "Create account", "계정 만들기";
    LINK_GONE = "This link no longer works", "사용할 수 없는 링크입니다";
    LINK_GONE_HINT = "It was used already, or has expired. An admin can make a new one.",
        "이미 사용했거나 만료되었습니다. 관리자에게 새 링크를 요청하세요.";
}
