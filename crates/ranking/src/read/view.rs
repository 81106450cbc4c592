//! From a board, a period and a time to all that decides one ranking.

use std::sync::Arc;

use chrono::{DateTime, TimeDelta, Utc};
use fanfare_platform::Result;
use fanfare_types::ranking::{At, Context, Selection, Standing};

use super::list::{List, Placed};
use crate::{
    Ranking,
    memory::{
        mirror::Snapshot,
        order::{Recipe, Scored, Scorer},
        settings::Policy,
        table::Owner,
        tables::TableGuard,
    },
    rules::{calendar::Window, score::Carries},
};

#[derive(Clone)]
pub struct View {
    pub snapshot: Snapshot,
    pub policy: Arc<Policy>,
    pub window: Window,
    pub now: DateTime<Utc>,
    /// The version that the weights come from.
    pub version: i32,
    pub owner: Owner,
    pub recipe: Recipe,
    /// Positions and products.
    pub pins: Vec<(u32, u32)>,
}

impl Ranking {
    pub(super) async fn view(&self, selection: &Selection) -> Result<View> {
        loop {
            let (snapshot, now) = (self.mirror.current().await?, self.platform.now());
            let policy = snapshot.settings.policy(&selection.board)?.clone();
            let window = Window::at(policy.zone, selection.period, selection.at, now)?;
            let own = policy.governing(&window, now).number;
            let version = policy.version(selection.weights_version.unwrap_or(own))?;
            let Some(carries) = self.carries_into(&snapshot, &policy, &window, now).await? else { continue };

            let mut recipe = self.plain_recipe(&policy, version.weights.clone(), carries);
            let moment = window.deciding_moment(now);
            let rules = policy.rules.iter().filter(|rule| rule.validity.holds(moment));
            recipe.left_out = rules.clone().filter(|rule| rule.position.is_none()).map(|rule| rule.product).collect();
            recipe.left_out.sort_unstable();
            // A pin does not bring back what is excluded, sold out or of another category.
            let traits = self.mirror.catalogue().traits();
            let pins = rules.filter_map(|rule| Some((rule.position?, rule.product)));
            let pins: Vec<_> = pins.filter(|(_, product)| recipe.admits(*product, &traits)).collect();
            recipe.left_out.extend(pins.iter().map(|(_, product)| product));
            recipe.left_out.sort_unstable();

            let (version, owner) = (version.number, (policy.key, Some(version.number).filter(|it| *it != own)));
            return Ok(View { snapshot, policy, window, now, version, owner, recipe, pins });
        }
    }

    /// Without pins and exclusions.
    pub(crate) fn plain_recipe(&self, policy: &Policy, weights: Arc<[f64]>, carries: Arc<Carries>) -> Recipe {
        let catalogue = self.mirror.catalogue();
        let category = policy.board.category.as_deref().map(|name| catalogue.category(name));
        let reshelvings = catalogue.traits().reshelvings;
        Recipe { weights, carries, category, leaves_out_sold_out: true, left_out: Vec::new(), reshelvings }
    }

    /// The view's table, with its whole order.
    pub(super) async fn sorted(&self, view: &View) -> Result<TableGuard> {
        self.tables.read(self.platform.db(), &view.snapshot, &view.window.span, Some((view.owner, &view.recipe))).await
    }

    pub(super) async fn unsorted(&self, view: &View) -> Result<TableGuard> {
        self.tables.read(self.platform.db(), &view.snapshot, &view.window.span, None).await
    }

    /// Reads from the view's ranking at one moment.
    pub(super) async fn with_list<T>(&self, view: &View, read: impl FnOnce(&List<'_>) -> T) -> Result<T> {
        let table = self.sorted(view).await?;
        let traits = self.mirror.catalogue().traits();
        Ok(read(&List::whole(view, &table, &traits)))
    }

    /// The best products by a recipe that has no order, and how many it ranks. It hands the table back.
    pub(crate) async fn top_of(
        &self,
        table: TableGuard,
        recipe: Recipe,
        count: usize,
    ) -> Result<(TableGuard, Vec<Scored>, usize)> {
        let traits = self.mirror.catalogue().traits();
        let scan = move || {
            let (top, ranked) = Scorer::new(&table.columns, &recipe, &traits).top(count);
            (table, top, ranked)
        };
        Ok(tokio::task::spawn_blocking(scan).await?)
    }

    pub(super) async fn named(&self, placed: Vec<Placed>) -> Result<Vec<Standing>> {
        let products = self.mirror.describe(keys_of(&placed)).await?;
        Ok(placed.into_iter().zip(products).map(|(placed, product)| placed.standing_of(product)).collect())
    }
}

impl View {
    pub fn context(&self, total: u32) -> Result<Context> {
        let Self { snapshot: Snapshot { settings, .. }, policy, window, now, .. } = self;
        Ok(Context {
            board: policy.board.clone(),
            period: window.period,
            bounds: window.bounds(),
            is_open: !window.is_closed(*now),
            version: settings.version(policy, self.version, *now)?,
            own_version: policy.governing(window, *now).number,
            current_version: policy.in_force(*now).number,
            metrics: settings.metrics.clone(),
            total,
        })
    }
}

pub fn keys_of(placed: &[Placed]) -> Vec<u32> {
    placed.iter().map(|placed| placed.product).collect()
}

/// Another period of the same board and kind.
pub fn selecting(selection: &Selection, window: &Window) -> Selection {
    // The last 24 hours are named by their end, and every other period by any moment in it.
    let last_moment = window.end() - TimeDelta::seconds(1);
    Selection { at: Some(At::Time(last_moment)), ..selection.clone() }
}
