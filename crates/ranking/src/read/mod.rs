//! Reads. Each resolves a [`view::View`], takes its places from a table in memory, and then adds the products' names.

mod backtest;
mod export;
mod leaderboard;
mod list;
mod pages;
mod preview;
mod product;
mod view;
