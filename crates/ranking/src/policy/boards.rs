//! Boards. The totals know no zone and no category, so a change of either rebuilds nothing but the carry.

use chrono_tz::Tz;
use fanfare_platform::{Proof, Result, audit::Entry, can};
use fanfare_types::{
    BoardId, Problem, limits,
    ranking::{Board, BoardUpdate, DEFAULT_BOARD, MAX_BOARDS, MAX_CATEGORY_CHARS},
};

use crate::{
    Ranking,
    carry::stale::{self, Marks},
};

impl Ranking {
    /// In order of id.
    pub async fn boards(&self, _: Proof<can::ReadRankings>) -> Result<Vec<Board>> {
        Ok(self.mirror.current().await?.settings.boards.values().map(|policy| policy.board.clone()).collect())
    }

    /// Creates a board, or recuts it. Its periods show on return, and its carry by `idle`.
    pub async fn save_board(
        &self,
        proof: Proof<can::ManageRankings>,
        id: BoardId,
        update: BoardUpdate,
    ) -> Result<Board> {
        let zone: Tz = update.time_zone.parse().map_err(|_| {
            Problem::new(422, "unknown_time_zone", "give an IANA time zone, such as Asia/Seoul").at("time_zone")
        })?;
        update.category.iter().try_for_each(|it| limits::check_required_text("category", it, MAX_CATEGORY_CHARS))?;
        let (mut change, lock, settings) = self.change_settings(&proof).await?;
        let before = settings.boards.get(&id).map(|policy| &policy.board);
        match (update.based_on, before) {
            (Some(0), Some(_)) => {
                return Err(Problem::conflict("board_exists", "this board exists already").at("id").into());
            }
            (Some(seen), _) if seen != before.map_or(0, |board| board.revision) => {
                return Err(Problem::conflict("edit_conflict", "someone else has changed this board").into());
            }
            (_, None) if settings.boards.len() >= MAX_BOARDS => {
                return Err(Problem::conflict("too_many_boards", format!("there can be {MAX_BOARDS} boards")).into());
            }
            _ => {}
        }
        let entry = Entry::new("board.save", &id).before(before);
        if let Some(board) = before.filter(|it| it.time_zone == zone.name() && it.category == update.category) {
            return change.commit(entry.after(board), board.clone()).await;
        }
        let saved = sqlx::query_file!(
            "src/policy/save_board.sql",
            id.as_str(),
            zone.name(),
            update.category,
            proof.actor().name(),
            change.now(),
        );
        let saved = saved.fetch_one(change.db()).await?;
        let days = stale::active_days(change.db()).await?;
        Marks::default().add(saved.key, zone, &days).write(change.db(), &lock, None).await?;
        let board =
            Board { id, time_zone: zone.name().to_owned(), category: update.category, revision: saved.revision };
        change.commit(entry.after(&board), board).await
    }

    /// Gives the default board the installation's zone, unless someone has changed that board already.
    pub async fn adopt_time_zone(&self, proof: Proof<can::ManageRankings>, zone: Tz) -> Result<()> {
        let update = BoardUpdate { time_zone: zone.name().to_owned(), category: None, based_on: Some(1) };
        match self.save_board(proof, BoardId::from_stored(DEFAULT_BOARD.to_owned()), update).await {
            Err(error) if error.code() == Some("edit_conflict") => Ok(()),
            saved => saved.map(drop),
        }
    }

    /// Its versions, pins and exclusions go with it. The events stay.
    pub async fn delete_board(&self, proof: Proof<can::ManageRankings>, id: &BoardId) -> Result<()> {
        if id.as_str() == DEFAULT_BOARD {
            return Err(Problem::conflict("default_board", "the default board cannot be deleted").into());
        }
        let (mut change, _, settings) = self.change_settings(&proof).await?;
        let policy = settings.policy(id)?;
        sqlx::query!("delete from boards where key = $1", policy.key).execute(change.db()).await?;
        change.commit(Entry::new("board.delete", id).before(&policy.board), ()).await
    }
}
