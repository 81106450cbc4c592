use fanfare_platform::{Proof, Result, can};
use fanfare_types::{
    PageRequest, limits,
    mail::BroadcastSearch,
    ranking::Product,
    search::{MAX_WORDS_CHARS, Matches},
};

use crate::Backend;

const MATCHES_OF_A_KIND: usize = 5;

impl Backend {
    /// Looks among the kinds of thing that the caller may read, and leaves the others empty.
    pub async fn search(&self, proof: Proof<can::ReadStatus>, words: &str) -> Result<Matches> {
        limits::check_required_text("words", words, MAX_WORDS_CHARS)?;
        let (caller, words, mut matches) = (proof.caller(), words.trim(), Matches::default());
        if let Ok(proof) = caller.proof() {
            let users = self.search_users(proof, words, PageRequest::first(MATCHES_OF_A_KIND)).await?;
            matches.users = users.items.iter().map(|user| user.profile.user_name()).collect();
        }
        if let Ok(proof) = caller.proof() {
            let products = self.ranking.find_products(proof, words).await?;
            matches.products = products.iter().take(MATCHES_OF_A_KIND).map(|it| Product::clone(it)).collect();
        }
        if let Ok(proof) = caller.proof() {
            let (text, limit) = (Some(words.to_owned()), Some(MATCHES_OF_A_KIND));
            let search = BroadcastSearch { text, limit, ..BroadcastSearch::default() };
            matches.broadcasts = self.mail.broadcasts(proof, search).await?.items;
        }
        Ok(matches)
    }
}
