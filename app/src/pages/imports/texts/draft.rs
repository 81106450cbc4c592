//! A file before it is imported.

crate::texts! {
    NOT_READY = "This file cannot be imported yet", "아직 이 파일을 가져올 수 없습니다";
    all_readable(rows) = "First rows checked: {rows}. All can be read.", "처음 {rows}개 행을 모두 읽을 수 있습니다.";
    some_readable(readable, rows) = "First rows checked: {rows}. Of those, {readable} can be read.",
        "처음 {rows}개 행 중 {readable}개를 읽을 수 있습니다.";
    CAN_BE_UNDONE = "Nothing is imported until you start. Rows that came before are not counted twice, and the import can be undone.",
        "시작하기 전에는 아무것도 반영되지 않습니다. 이미 가져온 행은 두 번 집계되지 않으며, 가져온 뒤에 되돌릴 수 있습니다.";
    IS_FINAL = "Nothing is imported until you start. An import of this kind cannot be undone.",
        "시작하기 전에는 아무것도 반영되지 않습니다. 이 종류의 가져오기는 되돌릴 수 없습니다.";
    SETTLE_FIRST = "Settle the problem below first.", "먼저 아래 문제를 해결하세요.";
    START = "Start the import", "가져오기 시작";
    UPDATE_PREVIEW = "Update the preview", "미리보기 갱신";
    APPLY = "Apply", "적용";
    in_row(row, cause) = "Row {row}: {cause}", "{row}행: {cause}";
    CHOOSE_COLUMNS = "Under Columns, choose where each field comes from.", "아래 ‘열 연결’에서 각 필드를 어디서 읽을지 고르세요.";
    DELETE = "Delete", "삭제";
    DELETED = "The upload is deleted.", "업로드를 삭제했습니다.";
    delete_title(name) = "Delete the upload ‘{name}’?", "‘{name}’ 업로드를 삭제할까요?";
    delete_draft_hint(time) = "Nothing of it was imported. Left alone, it is deleted on {time}.",
        "반영된 내용은 없습니다. 그대로 두면 {time}에 삭제됩니다.";

    PREVIEW = "Preview", "미리보기";
    PREVIEW_HINT = "The first rows, as they would be imported.", "처음 몇 행이 이렇게 반영됩니다.";
    starts_at(row) = "The table starts at row {row}.", "표는 {row}행에서 시작합니다.";
    NO_HEADER = "The first row is read as data, not as a header.", "첫 행을 머리글이 아닌 데이터로 읽습니다.";
    READ_DAY_FIRST = "Dates have the day first.", "날짜는 일/월/년 순서로 읽습니다.";
    READ_MONTH_FIRST = "Dates have the month first.", "날짜는 월/일/년 순서로 읽습니다.";
    READ_DECIMAL_COMMA = "Numbers have a decimal comma.", "쉼표를 소수점으로 읽습니다.";
    not_imported(columns) = "Not imported: {columns}.", "가져오지 않는 열: {columns}.";
    ROW = "Row", "행";
    CAUSE = "Cause", "원인";
    PROBLEMS = "Refused rows", "거부된 행";
    PREVIEW_PROBLEMS_HINT = "These would be left out. After the import you can download all such rows, mend them and import them.",
        "이 행들은 제외됩니다. 가져온 뒤에 거부된 행을 모두 내려받아 고치고 다시 가져올 수 있습니다.";

    COLUMNS = "Columns", "열 연결";
    COLUMNS_HINT = "Each field is read from a column, or has one value in all rows. A header with a field's name is found by itself.",
        "각 필드는 열에서 읽거나 모든 행에 같은 값을 씁니다. 필드와 이름이 같은 머리글은 자동으로 연결됩니다.";
    required(field) = "{field} (required)", "{field} (필수)";
    NO_COLUMN = "No column", "열 없음";
    found(header) = "{header} (found)", "{header} (자동)";
    column(number, header) = "Column {number}: {header}", "{number}열: {header}";
    headed(header) = "Under the header ‘{header}’", "머리글이 ‘{header}’인 열";
    without_header(number, value) = "Column {number}, no header: {value}, …", "{number}열, 머리글 없음: {value}, …";
    ONE_VALUE = "or one value for all rows", "또는 모든 행에 쓸 값";
    one_value_for(field) = "One value for {field}", "{field}의 고정 값";

    SETTINGS = "How the file is written", "파일 표기 방식";
    SETTINGS_HINT = "Needed only where the file leaves it open. Nothing is guessed.", "파일만으로 알 수 없을 때만 필요합니다. 추측하지 않습니다.";
    COLUMN = "Column", "열";
    set_and_upload_again(setting) = "Set ‘{setting}’, and upload the file again.", "‘{setting}’ 항목을 지정하고 파일을 다시 올리세요.";
    NOT_SET = "Not set", "지정 안 함";
    AS_SHOWN = "As the file shows", "파일에 나타난 대로";
    TIME_ZONE = "Time zone", "시간대";
    DATE_ORDER = "Date order", "날짜 순서";
    DAY_FIRST = "Day first: 31/01/2024", "일이 먼저: 31/01/2024";
    MONTH_FIRST = "Month first: 01/31/2024", "월이 먼저: 01/31/2024";
    DECIMAL_MARK = "Decimal mark", "소수점 기호";
    DECIMAL_POINT = "Point: 1,234.5", "마침표: 1,234.5";
    DECIMAL_COMMA = "Comma: 1.234,5", "쉼표: 1.234,5";
    REPEATED_HOUR = "The hour that comes twice", "두 번 있는 시각";
    FIRST_HOUR = "Before the clocks go back", "서머타임 종료 전";
    SECOND_HOUR = "After the clocks go back", "서머타임 종료 후";
    SEPARATOR = "Separator", "구분 문자";
    TAB = "Tab", "탭";
    SEMICOLON = "Semicolon", "세미콜론";
    BAR = "Vertical bar", "세로 막대";
    COMMA = "Comma", "쉼표";
    SPACE = "Space", "공백";
    SHEET = "Sheet", "시트";
    AS_WRITTEN = "Take ids as written", "ID를 적힌 그대로 사용";
    AS_WRITTEN_HINT = "Also 16325.0 and 22,086.", "16325.0, 22,086 같은 값도 받습니다.";
    ENCODING = "Encoding", "인코딩";
    UTF_8 = "UTF-8, or as the file marks it", "UTF-8 또는 파일에 표시된 대로";
    KOREAN = "Korean", "한국어";
    JAPANESE = "Japanese", "일본어";
    SIMPLIFIED_CHINESE = "Simplified Chinese", "중국어 간체";
    TRADITIONAL_CHINESE = "Traditional Chinese", "중국어 번체";
    WESTERN = "Western European", "서유럽어";
    CENTRAL_EUROPEAN = "Central European", "중앙 유럽어";
    CYRILLIC = "Cyrillic", "키릴 문자";
    UNICODE = "Unicode", "유니코드";
}
