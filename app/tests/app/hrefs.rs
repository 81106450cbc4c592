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

#[test]
fn previous_retraces_next_as_far_as_the_trail_goes() {
    let mut pages = vec![Href::new("/users").with("q", "a")];
    for number in 2..=30 {
        pages.push(pages.last().unwrap().next_page(&format!("c{number}")));
    }
    assert_eq!(pages[0].previous_page(), None);
    for pair in pages[..12].windows(2) {
        assert_eq!(pair[1].previous_page().as_ref(), Some(&pair[0]));
    }
    let earliest = std::iter::successors(pages.pop(), Href::previous_page).last().unwrap();
    assert_eq!(earliest.to_string(), "/users?q=a&cursor=c20&page=20");
}

#[test]
fn a_bare_or_edited_link_claims_no_page_number() {
    for query in ["cursor=c", "cursor=c&page=0", "cursor=c&page=x"] {
        let href = Href::new("/users").with_query(query);
        assert_eq!((href.page_number(), href.previous_page()), (None, None));
        assert_eq!(href.next_page("d").previous_page().unwrap().to_string(), "/users?cursor=c");
    }
    let left_over = Href::new("/users").with_query("page=5&trail=a~b");
    assert_eq!(left_over.next_page("c").to_string(), "/users?cursor=c&page=2");
}
