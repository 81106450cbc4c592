//! An import that is under way, or has ended.

crate::texts! {
    NOT_STARTED = "Not started", "시작 전";
    IMPORTED = "Imported", "완료";
    PARTLY_IMPORTED = "Rows refused", "거부된 행 있음";
    CANCELLED = "Cancelled", "취소됨";
    STOPPED = "Stopped", "중단됨";

    PROGRESS = "Progress", "진행 상황";
    PROGRESS_HINT = "It goes on when you close this page.", "이 페이지를 닫아도 계속 진행됩니다.";
    CHECKING = "The whole file is checked before its first row is imported.", "첫 행을 반영하기 전에 파일 전체를 확인합니다.";
    rows_per_second(rows) = "{rows} rows/s", "초당 {rows}행";
    will_retry(error) = "It failed, and will be tried again: {error}", "실패하여 다시 시도합니다: {error}";
    REFRESH = "Refresh", "새로 고침";
    PAUSE = "Pause", "일시 정지";
    RESUME = "Resume", "재개";
    CANCEL_IMPORT = "Cancel the import", "가져오기 중단";
    CANCEL_TITLE = "Cancel this import?", "이 가져오기를 중단할까요?";
    CANCEL_HINT = "The rows that were taken stay, and the file is deleted. Importing it again adds only the rest.",
        "이미 반영된 행은 그대로 남고 파일은 삭제됩니다. 다시 가져오면 나머지만 추가됩니다.";
    CANCELLING = "The import is being cancelled.", "가져오기를 중단하고 있습니다.";

    ALL_TAKEN = "The import has finished. No row was refused.", "가져오기를 마쳤습니다. 거부된 행은 없습니다.";
    SOME_REFUSED = "The import has finished. Some rows were refused.", "가져오기를 마쳤습니다. 일부 행은 거부되었습니다.";
    WAS_CANCELLED = "The import was cancelled. The rows that were taken stay, and importing the file again adds only the rest.",
        "가져오기를 취소했습니다. 이미 반영된 행은 남아 있고, 파일을 다시 가져오면 나머지만 추가됩니다.";
    was_stopped(cause) = "The import was stopped: {cause}. Importing the file again adds only what is missing.",
        "가져오기가 중단되었습니다: {cause}. 파일을 다시 가져오면 빠진 행만 추가됩니다.";
    DUPLICATES_HINT = "Were there already", "이미 있던 행";
    first_of(shown, all) = "{shown} of {all}, by their row in the file.", "{all}개 중 {shown}개입니다. 번호는 파일의 행 번호입니다.";
    MEND = "Mend the refused rows", "거부된 행 고치기";
    mend_hint(time) = "Download them with their causes, mend them, and upload the file here: the settings carry over. They are kept until {time}.",
        "원인과 함께 내려받아 고친 뒤 여기에 올리세요. 설정은 그대로 이어집니다. {time}까지 보관됩니다.";
    DOWNLOAD = "Download the refused rows", "거부된 행 내려받기";
    delete_result_hint(time) = "Its result and its refused rows are deleted; what was imported stays. Left alone, they are deleted on {time}.",
        "결과와 거부된 행만 삭제되고, 반영된 내용은 그대로 남습니다. 그대로 두면 {time}에 삭제됩니다.";
}
