//! The area's first page.

crate::texts! {
    IMPORTS = "Imports", "가져오기";
    IMPORTS_HINT = "Bring in orders, a catalogue, users or another system's history.", "주문, 상품 목록, 사용자, 다른 시스템의 기록을 가져옵니다.";
    NEW_IMPORT = "New import", "새 가져오기";
    formats(size) = "CSV, text, xlsx or JSON Lines, gzipped or not, up to {size}. You see a preview before anything is imported.",
        "CSV, 텍스트, xlsx, JSON Lines 파일(gzip 압축 가능)을 {size}까지 올릴 수 있습니다. 반영하기 전에 미리보기를 보여 드립니다.";
    HOLDS = "Content", "내용";
    EVENTS = "Events and orders", "이벤트·주문";
    METRICS = "Daily metrics", "일별 지표";
    PRODUCTS = "Products", "상품";
    USERS = "Users", "사용자";
    FOLLOWS = "Follows", "팔로우";
    POSTS = "Posts", "게시물";
    MAIL = "Personal mail", "개별 우편";
    UPLOAD = "Upload and preview", "올리고 미리보기";
    uploading(share) = "Uploading: {share}", "올리는 중: {share}";
    READING = "Reading the first rows…", "처음 몇 행을 읽는 중…";

    UPLOADS = "Uploads", "업로드";
    UPLOADS_HINT = "A file is deleted once it is imported, or after 24 hours unstarted. Its result is kept for 7 days.",
        "파일은 가져오기가 끝나면, 시작하지 않으면 24시간 뒤에 삭제됩니다. 결과는 7일 동안 보관됩니다.";
    NO_UPLOADS = "No uploads", "업로드가 없습니다";
    NO_UPLOADS_HINT = "Choose a file above to see how it would be read.", "위에서 파일을 골라 어떻게 읽히는지 확인하세요.";

    IN_RANKINGS = "In the rankings", "랭킹에 반영된 파일";
    IN_RANKINGS_HINT = "Every import of events or metrics, from here or from the command line. Each can be undone.",
        "콘솔이나 명령줄에서 가져온 모든 이벤트·지표 파일입니다. 각각 되돌릴 수 있습니다.";
    FILE = "File", "파일";
    COVERS = "Covers", "데이터 기간";
    ACCEPTED = "Accepted", "반영";
    DUPLICATES = "Duplicates", "중복";
    REJECTED = "Refused", "거부";
    COUNTED = "Counted", "반영됨";
    UNDOING = "Being undone", "되돌리는 중";
    undo_import_title(name) = "Undo the import ‘{name}’?", "‘{name}’ 가져오기를 되돌릴까요?";
    undo_import_hint(rows) = "Its accepted rows ({rows}) leave every ranking. The file can then be imported again.",
        "반영된 {rows}개 행이 모든 랭킹에서 빠집니다. 그 뒤에 파일을 다시 가져올 수 있습니다.";
    UNDO_STARTED = "The import is being undone.", "가져오기를 되돌리고 있습니다.";
    NO_IMPORTS = "No events or metrics were imported", "아직 가져온 이벤트·지표가 없습니다";
    NO_IMPORTS_HINT = "Upload a file above, or send one of any size from the command line.", "위에서 파일을 올리거나, 명령줄에서 크기 제한 없이 보내세요.";
    STATE = "State", "상태";
    UNDO = "Undo", "되돌리기";
    UNDONE = "Undone", "되돌림";
}
