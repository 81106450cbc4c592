use fanfare_app::text::Language;

#[test]
fn the_first_known_language_wins() {
    assert_eq!(Language::preferred("ko-KR,ko;q=0.9,en;q=0.8"), Some(Language::Korean));
    assert_eq!(Language::preferred("fr, EN-gb;q=0.8, ko;q=0.5"), Some(Language::English));
    assert_eq!(Language::preferred("kok, *"), None);
}
