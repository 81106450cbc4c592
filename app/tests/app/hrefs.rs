use fanfare_app::href::Href;

#[test]
fn an_id_stays_inside_its_segment() {
    assert_eq!(Href::new("/users").segment("a/b?c#d 가").to_string(), "/users/a%2Fb%3Fc%23d%20%EA%B0%80");
}

#[test]
fn a_value_survives_the_query() {
    for value in ["100%25", "a&b=c", "1+1", "가 나"] {
        let written = Href::new("/audit").with("object", value).to_string();
        let read = Href::new("/audit").with_query(written.split_once('?').unwrap().1);
        assert_eq!(read.value("object"), Some(value));
    }
}

#[test]
fn setting_a_value_replaces_it_and_keeps_the_others() {
    let href = Href::new("/mail").with_query("tab=sent&cursor=x&empty=&q=1");
    assert_eq!(href.with("tab", "drafts").without("cursor").to_string(), "/mail?q=1&tab=drafts");
}
