crate::texts! {
    YOUR_ACCOUNT = "Your account", "내 계정";
    MUST_ENROL = "An admin requires two-factor sign-in. Set it up to use the console.",
        "관리자가 2단계 인증을 필수로 지정했습니다. 설정을 마쳐야 콘솔을 사용할 수 있습니다.";

    PASSWORD = "Password", "비밀번호";
    PASSWORD_HINT = "Changing it signs you out everywhere else.", "변경하면 다른 모든 곳에서 로그아웃됩니다.";
    NO_PASSWORD = "You sign in through single sign-on, and have no password. An admin’s reset link would give you one.",
        "SSO로 로그인하는 계정이라 비밀번호가 없습니다. 필요하면 관리자에게 재설정 링크를 요청하세요.";
    CURRENT_PASSWORD = "Current password", "현재 비밀번호";
    CHANGE_PASSWORD = "Change password", "비밀번호 변경";
    PASSWORD_CHANGED = "Password changed. Your other sessions have ended.", "비밀번호를 변경했습니다. 다른 세션은 모두 종료되었습니다.";

    TWO_FACTOR = "Two-factor sign-in", "2단계 인증";
    TWO_FACTOR_HINT = "Each sign-in also asks for a code from an authenticator app.", "로그인할 때마다 인증 앱의 코드를 함께 입력합니다.";
    ON = "On", "사용 중";
    OFF = "Off", "사용 안 함";
    SET_UP = "Set up", "설정하기";
    SCAN = "Scan this with your authenticator app, or type the key below into it.", "인증 앱으로 QR 코드를 스캔하거나 아래 키를 입력하세요.";
    QR_CODE = "QR code for an authenticator app", "인증 앱용 QR 코드";
    FIRST_CODE_HINT = "The six digits that the app now shows.", "앱에 표시된 6자리 숫자를 입력하세요.";
    TURN_ON = "Turn on", "사용하기";
    SAVE_CODES = "Save these recovery codes.", "복구 코드를 보관하세요.";
    SAVE_CODES_HINT = "Each signs you in once without the app. They are shown only now.",
        "코드마다 한 번씩 앱 없이 로그인할 수 있습니다. 지금만 표시됩니다.";
    CODES_SAVED = "I have saved them", "보관했습니다";
    codes_left(count) = "Recovery codes left: {count}", "남은 복구 코드: {count}개";
    NEW_CODES = "New recovery codes", "복구 코드 재발급";
    NEW_CODES_TITLE = "Replace your recovery codes?", "복구 코드를 새로 발급할까요?";
    NEW_CODES_HINT = "The present ones will stop working.", "기존 복구 코드는 더 이상 쓸 수 없습니다.";
    REPLACE_CODES = "Replace codes", "재발급";
    CODES_REPLACED = "Recovery codes replaced.", "복구 코드를 새로 발급했습니다.";
    TURN_OFF = "Turn off", "해제";
    TURN_OFF_TITLE = "Turn off two-factor sign-in?", "2단계 인증을 해제할까요?";
    TURN_OFF_HINT = "The app’s codes and your recovery codes will stop working. To move to a new phone, set it up again next.",
        "앱의 코드와 복구 코드를 더 이상 쓸 수 없습니다. 새 휴대폰으로 옮기려면 해제한 뒤 다시 설정하세요.";
    TURN_OFF_REQUIRED_HINT = "It is required here, so you must set it up again before you can do anything else.",
        "2단계 인증이 필수이므로, 다시 설정하기 전에는 다른 작업을 할 수 없습니다.";
    TURN_OFF_VERB = "Turn off two-factor", "2단계 인증 해제";
    TURNED_OFF = "Two-factor sign-in is off.", "2단계 인증을 해제했습니다.";
}
