crate::texts! {
    IMPORTS = "Imports", "가져오기";
    IMPORTS_HINT = "Files of events and metrics that went into the rankings.", "랭킹에 반영된 이벤트·지표 파일입니다.";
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
    NO_IMPORTS = "No imports yet", "아직 가져온 파일이 없습니다";
    NO_IMPORTS_HINT = "Bring in orders, or another system's history, from the command line.", "명령줄에서 주문이나 다른 시스템의 기록을 가져오세요.";
    STATE = "State", "상태";
    UNDO = "Undo", "되돌리기";
    UNDONE = "Undone", "되돌림";
}
