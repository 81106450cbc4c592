use fanfare_types::users::ListedUser;

use super::{deletions::DELETIONS_PATH, frame::badges, texts, user_link};
use crate::prelude::*;

const MATCHES_SHOWN: usize = 50;

#[component]
pub fn UsersPage() -> impl IntoView {
    let (words, cursor) = (query("q"), query("cursor"));
    let users = load(move || (words.get(), cursor.get()), |(words, cursor)| search_users(words, cursor));
    view! {
        <PageHeader title=texts::USERS description=texts::USERS_HINT>
            <LinkButton href=DELETIONS_PATH icon=icons::LuTrash2>{texts::DELETIONS}</LinkButton>
        </PageHeader>
        <Filters verb=texts::SEARCH>
            <Input name="q" kind="search" label=texts::ID_OR_NAME placeholder=texts::SEARCH_HINT maxlength=200 />
        </Filters>
        <Card flush=true>{users.view(move |page| user_table(page, words.read().is_some()))}</Card>
    }
}

fn user_table(Page { items, next_cursor }: Page<ListedUser>, is_search: bool) -> AnyView {
    let table = Table::new(texts::USERS, &items)
        .column(texts::USER, |user| user_link(&user.profile.user_name()))
        .column(texts::STATUS, |user| badges(&user.profile, &user.standing))
        .figure(texts::FOLLOWERS, |user| number(user.standing.followers))
        .figure(texts::FOLLOWING, |user| number(user.standing.following))
        .secondary()
        .column(texts::LAST_SEEN, |user| user.profile.last_seen_at.map(|at| view! { <Time at /> }))
        .secondary()
        .or_empty(|| match is_search {
            true => view! { <NoMatch /> }.into_any(),
            false => view! {
                <Empty icon=icons::LuUsers title=texts::NO_USERS hint=texts::NO_USERS_HINT>
                    <Copyable text="fanfare import users users.csv" />
                </Empty>
            }
            .into_any(),
        });
    let more = (is_search && items.len() == MATCHES_SHOWN)
        .then(|| view! { <p class="list-remark">{texts::first_matches(MATCHES_SHOWN)}</p> });
    view! { {table} {more} <Pager next=next_cursor /> }.into_any()
}

#[server(prefix = "/console", endpoint = "users/search")]
async fn search_users(words: Option<String>, cursor: Option<String>) -> Answer<Page<ListedUser>> {
    let page = PageRequest { limit: words.as_ref().map(|_| MATCHES_SHOWN), cursor };
    Ok(backend().search_users(proof()?, &words.unwrap_or_default(), page).await?)
}
