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
    FIND_HINT = "A user, product, mail or page", "사용자, 상품, 우편 또는 페이지";
    FOUND = "Results", "결과";
    PAGE = "Page", "페이지";
    USER = "User", "사용자";
    PRODUCT = "Product", "상품";
    BROADCAST = "Broadcast", "전체 우편";
    SEARCHING = "Searching…", "찾는 중…";
    NOTHING_FOUND = "Nothing has this name or id.", "이 이름이나 ID에 해당하는 항목이 없습니다.";
    KEYS_HINT = "↑ ↓ to choose, Enter to open, Esc to close", "↑ ↓ 선택, Enter 열기, Esc 닫기";
    find_in(words, area) = "Search {area} for “{words}”", "{area}에서 “{words}” 검색";
}
