crate::texts! {
    SETTINGS = "Settings", "설정";
    SETTINGS_HINT = "Who and what may use this installation.", "이 서버를 사용할 수 있는 사람과 프로그램을 관리합니다.";
    NAME = "Name", "이름";
}

crate::glossary! {
    REFUSALS:
    "staff_not_found" = "There is no such person on the staff.", "해당 운영진이 없습니다.";
    "last_admin" = "This is the last admin. Make someone else an admin first.", "마지막 관리자입니다. 먼저 다른 사람을 관리자로 지정하세요.";
    "own_account" = "Change your own sign-in on your account page.", "본인의 로그인 방식은 내 계정 페이지에서 변경하세요.";
    "account_disabled" = "This account is disabled.", "비활성화된 계정입니다.";
    "other_email_invited" = "This invitation is for another email.", "다른 이메일로 발급된 초대입니다.";
    "reset_link_gone" = "This link was used already, or has expired.", "이미 사용했거나 만료된 링크입니다.";
    "wrong_password" = "This is not your current password.", "현재 비밀번호가 올바르지 않습니다.";
    "wrong_code" = "This code is wrong, or was used already.", "올바르지 않거나 이미 사용한 코드입니다.";
    "sign_in_expired" = "This sign-in has expired. Start over.", "로그인 시간이 지났습니다. 처음부터 다시 시도하세요.";
    "two_factor_required" = "Set up two-factor sign-in first, on your account page.", "먼저 내 계정 페이지에서 2단계 인증을 설정하세요.";
    "enrol_first" = "Set up two-factor sign-in for yourself first.", "먼저 본인의 2단계 인증을 설정하세요.";
    "already_enrolled" = "Two-factor sign-in is on already.", "이미 2단계 인증을 사용하고 있습니다.";
    "not_enrolled" = "Two-factor sign-in is off.", "2단계 인증을 사용하고 있지 않습니다.";
    "sso_unavailable" = "The sign-in provider is not answering. Try again shortly, or use your password.",
        "로그인 제공자가 응답하지 않습니다. 잠시 뒤에 다시 시도하거나 비밀번호로 로그인하세요.";
    "sso_denied" = "The provider did not let you sign in.", "로그인 제공자가 로그인을 허용하지 않았습니다.";
    "sso_email_unverified" = "The provider has not verified your email.", "로그인 제공자에서 인증되지 않은 이메일입니다.";
    "sso_not_invited" = "Your email is not on the staff. Ask an admin for an invitation.",
        "운영진에 등록되지 않은 이메일입니다. 관리자에게 초대를 요청하세요.";
    "sso_other_identity" = "The account with your email belongs to another identity at the provider. Ask an admin for a reset link.",
        "이 이메일의 계정은 로그인 제공자의 다른 사용자와 연결되어 있습니다. 관리자에게 재설정 링크를 요청하세요.";
    "sso_failed" = "Single sign-on failed. The server’s log has the cause.", "SSO 로그인에 실패했습니다. 원인은 서버 로그에 있습니다.";
    "enrolment_not_begun" = "This QR code has expired. Load the page again.", "만료된 QR 코드입니다. 페이지를 새로 고치세요.";
    "key_not_found" = "There is no such key, or it was revoked already.", "없는 키이거나 이미 폐기된 키입니다.";
}

crate::glossary! {
    TERMS:
    "staff" = "Staff", "운영진";
    "staff.join" = "Joined", "가입";
    "staff.sign_in" = "Signed in", "로그인";
    "staff.change_role" = "Changed a role", "역할 변경";
    "staff.disable" = "Disabled an account", "계정 비활성화";
    "staff.enable" = "Enabled an account", "계정 활성화";
    "staff.change_password" = "Changed their password", "비밀번호 변경";
    "staff.issue_reset_link" = "Created a reset link", "재설정 링크 생성";
    "staff.reset_password" = "Used a reset link", "재설정 링크 사용";
    "staff.begin_two_factor" = "Began to set up two-factor", "2단계 인증 설정 시작";
    "staff.enable_two_factor" = "Turned two-factor on", "2단계 인증 사용";
    "staff.disable_two_factor" = "Turned two-factor off", "2단계 인증 해제";
    "staff.reset_two_factor" = "Reset someone’s two-factor", "2단계 인증 초기화";
    "staff.use_recovery_code" = "Used a recovery code", "복구 코드 사용";
    "staff.renew_recovery_codes" = "Made new recovery codes", "복구 코드 재발급";
    "staff.bind_identity" = "Connected single sign-on", "SSO 연결";
    "settings" = "Settings", "설정";
    "settings.require_two_factor" = "Changed the two-factor requirement", "2단계 인증 필수 여부 변경";
    "settings.set_time_zone" = "Changed the time zone", "시간대 변경";
    "invitation.revoke" = "Revoked an invitation", "초대 취소";
    "invitation" = "Invitation", "초대";
    "invitation.create" = "Created an invitation", "초대 링크 생성";
    "key" = "API key", "API 키";
    "key.create" = "Created an API key", "API 키 생성";
    "key.revoke" = "Revoked an API key", "API 키 폐기";
}
