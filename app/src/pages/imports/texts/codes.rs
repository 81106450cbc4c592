//! Words for the server's codes.

crate::glossary! {
    REFUSALS:
    "upload_not_found" = "There is no such upload. It may have been deleted when its time was up.",
        "해당 업로드가 없습니다. 보관 기간이 지나 삭제되었을 수 있습니다.";
    "upload_too_large" = "This file is larger than 512 MB. Gzip it, split it, or use fanfare import.",
        "파일이 512 MB를 넘습니다. gzip으로 압축하거나 나누어 올리거나, fanfare import를 사용하세요.";
    "list_too_large" = "This file is larger than 64 MB. Keep only the column of ids.", "파일이 64 MB를 넘습니다. ID 열만 남기세요.";
    "upload_interrupted" = "The file did not arrive whole. Upload it again.", "파일이 끝까지 전송되지 않았습니다. 다시 올리세요.";
    "upload_started" = "This import has been started already.", "이미 시작된 가져오기입니다.";
    "upload_not_importing" = "This import is not under way.", "진행 중인 가져오기가 아닙니다.";
    "preview_outdated" = "The settings have changed. Update the preview, and check it before you start.",
        "설정이 바뀌었습니다. 미리보기를 갱신하고 확인한 뒤 시작하세요.";
    "nothing_to_import" = "None of the first rows can be read yet.", "아직 읽을 수 있는 행이 없습니다.";
    "column_and_value" = "Choose a column or give one value, not both.", "열을 고르거나 값을 입력하세요. 둘 다 지정할 수는 없습니다.";
    "unknown_encoding" = "There is no such encoding.", "알 수 없는 인코딩입니다.";
    "unreadable_file" = "This file cannot be read.", "읽을 수 없는 파일입니다.";
}

crate::glossary! {
    TERMS:
    "upload" = "Upload", "업로드";
    "upload.receive" = "Uploaded a file", "파일 업로드";
    "upload.configure" = "Changed how a file is read", "파일 읽기 설정 변경";
    "upload.start" = "Started an import", "가져오기 실행";
    "upload.pause" = "Paused an import", "가져오기 일시 정지";
    "upload.resume" = "Resumed an import", "가져오기 재개";
    "upload.cancel" = "Cancelled an import", "가져오기 취소";
    "upload.discard" = "Deleted an upload", "업로드 삭제";
    "upload.download" = "Downloaded refused rows", "거부된 행 다운로드";
    "import_upload" = "Import of a file", "파일 가져오기";
}
