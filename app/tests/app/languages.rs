use fanfare_app::text::{Language, in_reading_order};

#[test]
fn the_first_known_language_wins() {
    assert_eq!(Language::preferred("ko-KR,ko;q=0.9,en;q=0.8"), Some(Language::Korean));
    assert_eq!(Language::preferred("fr, EN-gb;q=0.8, ko;q=0.5"), Some(Language::English));
    assert_eq!(Language::preferred("kok, *"), None);
}

#[test]
fn a_name_cannot_turn_the_rest_of_a_sentence_around() {
    assert_eq!(in_reading_order("\u{2069}\u{202e}Mia gets 100".into()), "Mia gets 100");
    assert_eq!(in_reading_order("مريم 김서연".into()), "مريم 김서연");
}
