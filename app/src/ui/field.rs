//! The fields of a [`Form`](super::Form) or of [`Filters`](super::Filters).
//!
//! A field's `name` is the server function's argument: `title`, or `weights[views]` for a field of a struct and
//! `rewards[0][item]` for one in a list. It shows the refusal that names it (`weights.views`), or names its `error_key`.

use std::fmt::Display;

use leptos::{html, prelude::*};

use super::{Call, surfaces::escape_markup};
use crate::href::{Href, percent_encode};

/// One option of a [`Select`], [`Choices`] or tabs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    pub value: String,
    pub label: String,
    pub hint: Option<String>,
}

impl Choice {
    pub fn new(value: impl Display, label: impl Into<String>) -> Self {
        Self { value: value.to_string(), label: label.into(), hint: None }
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }
}

#[component]
pub fn Input(
    #[prop(into)] name: String,
    #[prop(into)] label: String,
    /// HTML's `type`: `number`, `email`, `password`, `search`, `date`, `datetime-local`, `range`.
    #[prop(default = "text")]
    kind: &'static str,
    #[prop(optional, into)] value: String,
    /// Follows what is typed, and sets it. Its first value replaces `value`.
    #[prop(optional)]
    bind: Option<RwSignal<String>>,
    #[prop(optional, into)] hint: Option<String>,
    #[prop(optional, into)] placeholder: Option<String>,
    #[prop(optional)] required: bool,
    #[prop(optional)] autofocus: bool,
    #[prop(default = "off")] autocomplete: &'static str,
    #[prop(optional, into)] min: Option<String>,
    #[prop(optional, into)] max: Option<String>,
    #[prop(optional)] step: Option<&'static str>,
    #[prop(optional)] maxlength: Option<usize>,
    #[prop(optional, into)] error_key: Option<String>,
) -> impl IntoView {
    let (field, element) = (Field::new(&name, error_key), NodeRef::<html::Input>::new());
    let value = field.first_value(bind, value);
    field.follow(bind, move || element.get(), |input| input.value(), |input, value| input.set_value(value));
    let control = view! {
        <input
            class="input" node_ref=element id=field.id.clone() name=name type=kind value=value placeholder=placeholder
            required=required autofocus=autofocus autocomplete=autocomplete min=min max=max step=step maxlength=maxlength
            aria-invalid=field.invalid() aria-describedby=field.note_id() on:input=write_to(bind)
        />
    };
    field.around(label, hint, control.into_any())
}

#[component]
pub fn TextArea(
    #[prop(into)] name: String,
    #[prop(into)] label: String,
    #[prop(optional, into)] value: String,
    #[prop(optional)] bind: Option<RwSignal<String>>,
    #[prop(optional, into)] hint: Option<String>,
    #[prop(optional, into)] placeholder: Option<String>,
    #[prop(optional)] required: bool,
    #[prop(default = 4)] rows: u8,
    #[prop(optional)] maxlength: Option<usize>,
    #[prop(optional, into)] error_key: Option<String>,
) -> impl IntoView {
    let (field, element) = (Field::new(&name, error_key), NodeRef::<html::Textarea>::new());
    let value = escape_markup(&field.first_value(bind, value));
    field.follow(bind, move || element.get(), |area| area.value(), |area, value| area.set_value(value));
    let control = view! {
        <textarea
            class="input" node_ref=element id=field.id.clone() name=name rows=rows placeholder=placeholder
            required=required maxlength=maxlength inner_html=value
            aria-invalid=field.invalid() aria-describedby=field.note_id() on:input=write_to(bind)
        ></textarea>
    };
    field.around(label, hint, control.into_any())
}

#[component]
pub fn Select(
    #[prop(into)] name: String,
    #[prop(into)] label: String,
    choices: Vec<Choice>,
    #[prop(optional, into)] value: String,
    #[prop(optional)] bind: Option<RwSignal<String>>,
    #[prop(optional, into)] hint: Option<String>,
    #[prop(optional)] required: bool,
    #[prop(optional, into)] error_key: Option<String>,
) -> impl IntoView {
    let (field, element) = (Field::new(&name, error_key), NodeRef::<html::Select>::new());
    let chosen = field.first_value(bind, value);
    field.follow(bind, move || element.get(), |select| select.value(), |select, value| select.set_value(value));
    let option = |Choice { value, label, .. }| {
        let selected = value == chosen;
        view! { <option value=value selected=selected>{label}</option> }
    };
    let options = choices.into_iter().map(option).collect_view();
    let control = view! {
        <select
            class="input" node_ref=element id=field.id.clone() name=name required=required
            aria-invalid=field.invalid() aria-describedby=field.note_id() on:input=write_to(bind)
        >
            {options}
        </select>
    };
    field.around(label, hint, control.into_any())
}

/// Radio buttons, or with `multiple` check boxes. Check boxes fill a `#[server(default)] name: Vec<_>`.
#[component]
pub fn Choices(
    #[prop(into)] name: String,
    #[prop(into)] label: String,
    choices: Vec<Choice>,
    #[prop(optional)] chosen: Vec<String>,
    #[prop(optional)] multiple: bool,
    #[prop(optional, into)] error_key: Option<String>,
) -> impl IntoView {
    let field = Field::new(&name, error_key);
    let (kind, name) = if multiple { ("checkbox", format!("{name}[]")) } else { ("radio", name) };
    let chosen = field.scope.and_then(|scope| scope.values(&name)).unwrap_or(chosen);
    let choice = |choice: Choice| checkable(kind, name.clone(), chosen.contains(&choice.value), choice);
    let choices = choices.into_iter().map(choice).collect_view();
    let note_id = field.note_id();
    view! { <fieldset class="field" aria-describedby=note_id><legend>{label}</legend> {choices} {field.note(None)}</fieldset> }
        .into_any()
}

/// Fills a `#[server(default)] name: bool`.
#[component]
pub fn Checkbox(
    #[prop(into)] name: String,
    #[prop(into)] label: String,
    #[prop(optional)] checked: bool,
    #[prop(optional, into)] hint: Option<String>,
) -> impl IntoView {
    let typed = use_context::<Scope>().and_then(|scope| scope.values(&name));
    let checked = typed.map_or(checked, |values| !values.is_empty());
    checkable("checkbox", name, checked, Choice { value: "true".into(), label, hint })
}

#[component]
pub fn Hidden(#[prop(into)] name: String, #[prop(into)] value: String) -> impl IntoView {
    view! { <input type="hidden" name=name value=value /> }.into_any()
}

/// What a field is inside.
#[derive(Clone, Copy)]
pub(super) enum Scope {
    Form { action: Call, names: StoredValue<Vec<String>> },
    Filters(Memo<Href>),
}

impl Scope {
    /// The values that replace the field's own, if this scope has any.
    fn values(self, name: &str) -> Option<Vec<String>> {
        match self {
            Self::Form { action, .. } => action.typed.read_value().as_ref().map(|fields| {
                fields.iter().filter(|(other, _)| other == name).map(|(_, value)| value.clone()).collect()
            }),
            Self::Filters(here) => here.read_untracked().value(name).map(|value| vec![value.to_owned()]),
        }
    }
}

struct Field {
    id: String,
    name: String,
    scope: Option<Scope>,
    error: Signal<Option<String>>,
}

impl Field {
    fn new(name: &str, error_key: Option<String>) -> Self {
        let scope = use_context::<Scope>();
        let (form, error) = match scope {
            Some(Scope::Form { action, names }) => {
                let key = error_key.unwrap_or_else(|| name.to_owned());
                names.write_value().push(key.clone());
                (action.id.get_value(), Signal::derive(move || action.refusal()?.at(&key)))
            }
            _ => ("field".to_owned(), Signal::stored(None)),
        };
        Self { id: format!("{form}-{}", percent_encode(name)), name: name.to_owned(), scope, error }
    }

    fn first_value(&self, bind: Option<RwSignal<String>>, own: String) -> String {
        let typed = self.scope.and_then(|scope| scope.values(&self.name)?.pop());
        if let (Some(bind), Some(typed)) = (bind, &typed) {
            bind.set(typed.clone());
        }
        typed.or(bind.map(|bind| bind.get_untracked())).unwrap_or(own)
    }

    /// Keeps the element's value in step with the bound signal, or with the URL.
    fn follow<Element: 'static>(
        &self,
        bind: Option<RwSignal<String>>,
        element: impl Fn() -> Option<Element> + 'static,
        read: fn(&Element) -> String,
        write: fn(&Element, &str),
    ) {
        let name = self.name.clone();
        let wanted: Signal<String> = match (bind, self.scope) {
            (Some(bind), _) => bind.into(),
            (None, Some(Scope::Filters(here))) => {
                Memo::new(move |_| here.read().value(&name).unwrap_or_default().to_owned()).into()
            }
            _ => return,
        };
        let first = wanted.get_untracked();
        Effect::new(move |mounted: Option<bool>| {
            let (wanted, Some(element)) = (wanted.get(), element()) else { return false };
            let shown = read(&element);
            let typed_before_scripts = mounted != Some(true) && shown != first;
            match bind {
                Some(bind) if typed_before_scripts => bind.set(shown),
                _ if !typed_before_scripts && shown != wanted => write(&element, &wanted),
                _ => {}
            }
            true
        });
    }

    fn invalid(&self) -> impl Fn() -> Option<&'static str> + Send + use<> {
        let error = self.error;
        move || error.read().is_some().then_some("true")
    }

    fn note_id(&self) -> String {
        format!("{}-note", self.id)
    }

    /// The error, or else the hint.
    fn note(&self, hint: Option<String>) -> AnyView {
        let (id, error) = (self.note_id(), self.error);
        let note = move || match error.get() {
            Some(error) => Some(view! { <p class="field-error" id=id.clone() role="alert">{error}</p> }.into_any()),
            None => hint.clone().map(|hint| view! { <p class="field-hint" id=id.clone()>{hint}</p> }.into_any()),
        };
        note.into_any()
    }

    fn around(self, label: String, hint: Option<String>, control: AnyView) -> AnyView {
        let note = self.note(hint);
        view! { <div class="field"><label for=self.id>{label}</label> {control} {note}</div> }.into_any()
    }
}

fn write_to(bind: Option<RwSignal<String>>) -> impl Fn(leptos::ev::Event) {
    move |event| {
        if let Some(bind) = bind {
            bind.set(event_target_value(&event));
        }
    }
}

fn checkable(kind: &'static str, name: String, checked: bool, Choice { value, label, hint }: Choice) -> AnyView {
    view! {
        <label class="choice">
            <input type=kind name=name value=value checked=checked />
            <span>{label}</span>
            {hint.map(|hint| view! { <span class="field-hint">{hint}</span> })}
        </label>
    }
    .into_any()
}
