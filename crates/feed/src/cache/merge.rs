use fanfare_types::feed::Via;

use super::{Entry, List};

/// A reader's cached feed and the lists of their VIPs, as one: newest first, without repeats.
#[derive(Clone, Debug)]
pub struct Merged {
    /// It ends at the highest floor of its lists. Below that, one of them may lack a post.
    pub floor: Entry,
    pub pulled_authors: usize,
    lists: Vec<Vec<(Entry, Via)>>,
}

impl Merged {
    pub fn new(own: List, mut pulled: Vec<List>) -> Self {
        pulled.iter_mut().flat_map(|list| &mut list.entries).for_each(|(_, via)| *via = Via::Pulled);
        let floor = pulled.iter().map(|list| list.floor).fold(own.floor, Entry::max);
        let pulled_authors = pulled.len();
        Self { floor, pulled_authors, lists: pulled.into_iter().chain([own]).map(|list| list.entries).collect() }
    }

    /// Leaves out `position` and all that is newer.
    pub fn below(mut self, position: Entry) -> Self {
        for list in &mut self.lists {
            list.truncate(list.partition_point(|(entry, _)| *entry < position));
        }
        self
    }
}

impl Iterator for Merged {
    type Item = (Entry, Via);

    fn next(&mut self) -> Option<Self::Item> {
        let newest = self.lists.iter().filter_map(|list| list.last().copied()).max()?;
        for list in &mut self.lists {
            list.pop_if(|(entry, _)| *entry == newest.0);
        }
        (newest.0 > self.floor).then_some(newest)
    }
}
