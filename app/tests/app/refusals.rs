use fanfare_app::refusal::parse_field;

#[test]
fn a_typed_mistake_names_its_field() {
    assert_eq!(parse_field::<u32>("quantity", " 12 "), Ok(12));
    for (typed, code) in [("  ", "required"), ("twelve", "invalid_input")] {
        let problem = parse_field::<u32>("quantity", typed).unwrap_err();
        assert_eq!((problem.status, problem.code.as_str(), problem.field.as_deref()), (422, code, Some("quantity")));
    }
}
