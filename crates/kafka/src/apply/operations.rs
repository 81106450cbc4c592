//! Which of the API's operations an action takes.
//!
//! An operation that is taken whole or not at all moves the bookmark in its own commit. A batch of events or of new
//! posts may be taken in part, and the dead letters for the rest must be stored first: it leaves the bookmark where it
//! is, which is safe because its ids make a repeat change nothing.

use fanfare_backend::Backend;
use fanfare_platform::{Error, Proof, Result, bookmark::Move};
use fanfare_types::{
    PostId, Problem, UserId,
    feed::{Follow, FollowBatch, NewPost, PostBatch, PostEdit},
    ranking::EventBatch,
    users::{UserBatch, UserUpdate},
};
use serde_json::value::RawValue;

use crate::decode::{Action, Entry, PostRow, Publication};

pub struct Operations<'a> {
    pub backend: &'a Backend,
    /// From before the actions to after them.
    pub step: Move,
}

/// What became of the bookmark.
pub enum Outcome {
    Moved,
    /// With the actions that were refused, by index.
    Stayed(Vec<(usize, Problem)>),
}

const NOTHING_TO_DO: Result<Outcome> = Ok(Outcome::Stayed(Vec::new()));

/// Whether one operation can take the entry together with the run.
pub fn can_join(run: &[Entry<'_>], entry: &Entry<'_>) -> bool {
    let Ok(action) = &entry.action else { return true };
    let Some(last) = run.iter().rev().find_map(|entry| entry.action.as_ref().ok()) else { return true };
    matches!(
        (last, action),
        (Action::Count(_), Action::Count(_))
            | (Action::Publish(_), Action::Publish(_))
            | (Action::Follow(_), Action::Follow(_))
    )
}

impl Operations<'_> {
    pub async fn apply(&self, actions: &[&Action]) -> Result<Outcome> {
        let (mut events, mut posts, mut follows) = (Vec::new(), Vec::new(), Vec::new());
        for action in actions {
            match action {
                Action::Count(event) => events.push(&**event),
                Action::Publish(post) => posts.push(post),
                Action::Follow(follow) => follows.push(follow.clone()),
                Action::Edit(id, edit) => return self.edit(id, edit.clone()).await,
                Action::Mirror(row) => return self.mirror(row).await,
                Action::Delete(id) => return self.delete(id).await,
                Action::Unfollow(follow) => return self.unfollow(follow).await,
            }
        }
        match posts[..] {
            [post] => self.publish(post).await,
            [_, ..] => self.publish_batch(&posts).await,
            [] if !events.is_empty() => self.count(&events).await,
            [] if !follows.is_empty() => self.follow(follows).await,
            [] => NOTHING_TO_DO,
        }
    }

    async fn count(&self, events: &[&RawValue]) -> Result<Outcome> {
        let batch = EventBatch { events: events.iter().collect() };
        let rejected = self.backend.ranking.count_events(Proof::system(), batch).await?.rejected;
        Ok(Outcome::Stayed(rejected.into_iter().map(|it| (it.index, Problem::new(422, &it.code, it.detail))).collect()))
    }

    async fn publish_batch(&self, posts: &[&Publication]) -> Result<Outcome> {
        self.register(posts.iter().map(|it| it.post.author.clone()).collect()).await?;
        let batch = PostBatch { posts: posts.iter().map(|it| it.post.clone()).collect() };
        let saved = self.staying(self.backend.feed.publish_batch(Proof::system(), batch)).await?;
        let may_be_outdated = saved.duplicates > 0 && posts.iter().any(|it| it.snapshot.is_some());
        if may_be_outdated || saved.rejected.iter().any(|it| it.code == "id_conflict") {
            return Err(Problem::conflict("id_conflict", "some of these posts need a look of their own").into());
        }
        let refused = saved.rejected.into_iter().map(|it| (it.index, Problem::new(422, &it.code, it.detail)));
        Ok(Outcome::Stayed(refused.collect()))
    }

    async fn publish(&self, publication: &Publication) -> Result<Outcome> {
        if let Some(row) = &publication.snapshot {
            return self.mirror(row).await;
        }
        match self.publish_one(publication.post.clone()).await {
            // A producer's repeat comes in a message with another timestamp.
            Err(error) if error.code() == Some("id_conflict") && !publication.has_own_time => {
                self.publish_one(NewPost { created_at: None, ..publication.post.clone() }).await
            }
            outcome => outcome,
        }
    }

    async fn publish_one(&self, post: NewPost) -> Result<Outcome> {
        self.register(vec![post.author.clone()]).await?;
        self.moving(self.backend.feed.publish(Proof::system(), post)).await
    }

    async fn edit(&self, id: &PostId, edit: PostEdit) -> Result<Outcome> {
        self.moving(self.backend.feed.edit_post(Proof::system(), id, edit)).await
    }

    /// Makes the post what the row says, whether or not it is known. One that was deleted stays so.
    async fn mirror(&self, PostRow { id, author, edit, whole }: &PostRow) -> Result<Outcome> {
        if let Some(known) = unless("post_not_found", self.backend.feed.post(Proof::system(), id).await)? {
            if known.author.id != *author {
                return Err(
                    Problem::conflict("id_conflict", format!("post {:?} has another author", id.as_str())).into()
                );
            }
            // Most updates of a row are to other columns, such as a count of likes.
            if edit.body.iter().all(|body| *body == known.body) && edit.data.iter().all(|data| *data == known.data) {
                return NOTHING_TO_DO;
            }
        }
        match unless("post_not_found", self.edit(id, edit.clone()).await)? {
            Some(outcome) => Ok(outcome),
            None => unless("id_conflict", self.publish_one(whole.clone()?).await)?.map_or(NOTHING_TO_DO, Ok),
        }
    }

    async fn delete(&self, id: &PostId) -> Result<Outcome> {
        let deletion = self.moving(self.backend.feed.delete_post(Proof::system(), id)).await;
        unless("post_not_found", deletion)?.map_or(NOTHING_TO_DO, Ok)
    }

    async fn follow(&self, follows: Vec<Follow>) -> Result<Outcome> {
        self.register(follows.iter().flat_map(|it| [it.follower.clone(), it.followee.clone()]).collect()).await?;
        self.moving(self.backend.feed.follow_batch(Proof::system(), FollowBatch { follows })).await
    }

    /// An unknown user has no follows. A deleted one may be restored with theirs, so that refusal stands.
    async fn unfollow(&self, Follow { follower, followee }: &Follow) -> Result<Outcome> {
        let outcome = self.moving(self.backend.feed.unfollow(Proof::system(), follower, followee)).await;
        if outcome.as_ref().is_err_and(|error| error.code() == Some("user_not_found")) {
            for user in [follower, followee] {
                if unless("user_not_found", self.backend.account(Proof::system(), user).await)?.is_none() {
                    return NOTHING_TO_DO;
                }
            }
        }
        outcome
    }

    /// Topics keep no order among each other, nor with the API, so a user may be named before they are registered.
    async fn register(&self, ids: Vec<UserId>) -> Result<()> {
        let users = ids.into_iter().map(UserUpdate::new).collect();
        self.staying(self.backend.users.register(Proof::system(), UserBatch { users })).await.map(drop)
    }

    async fn moving<T>(&self, operation: impl Future<Output = Result<T>>) -> Result<Outcome> {
        self.step.clone().along_with(operation).await.map(|_| Outcome::Moved)
    }

    /// Commits only if no other process has moved on meanwhile.
    async fn staying<T>(&self, operation: impl Future<Output = Result<T>>) -> Result<T> {
        Move { to: self.step.from.clone(), ..self.step.clone() }.along_with(operation).await
    }
}

/// `None` for a refusal with this code.
fn unless<T>(code: &str, outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(Error::Refused(problem)) if problem.code == code => Ok(None),
        outcome => outcome.map(Some),
    }
}
