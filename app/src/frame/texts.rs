crate::texts! {
    SKIP = "Skip to the page", "본문으로 건너뛰기";
    NAVIGATION = "Main", "주 메뉴";
    ENVIRONMENT = "Environment", "환경";
    NO_ENVIRONMENT = "local", "로컬";
    DEMO_ENVIRONMENT = "demo", "데모";
    DEMO = "Demo data", "데모 데이터";
    DEMO_HINT = "Every user, product and mail here is generated.", "이곳의 사용자, 상품, 우편은 모두 생성된 것입니다.";
    account(name) = "Account: {name}", "계정: {name}";
    LANGUAGE = "Language", "언어";
    THEME = "Theme", "테마";
    SYSTEM = "System", "시스템";
    LIGHT = "Light", "밝게";
    DARK = "Dark", "어둡게";
    SIGN_OUT = "Sign out", "로그아웃";
    FIND = "Find", "찾기";
    FIND_SHORTCUT = "Ctrl K", "Ctrl K";
    FIND_HINT = "A page, or an id to look for", "페이지 이름 또는 찾을 ID";
    FOUND = "Results", "결과";
    NOTHING_FOUND = "Nothing has this name.", "이 이름에 해당하는 항목이 없습니다.";
    find_in(words, area) = "Find “{words}” in {area}", "{area}에서 “{words}” 찾기";
}
