//! What ranking needs to know of every product, in arrays by key. Names are loaded only for those that are shown.

use std::sync::Arc;

use foldhash::HashMap;

/// The number of a category that no product has.
const EMPTY_CATEGORY: u32 = u32::MAX;

#[derive(Default)]
pub struct Catalogue {
    revision: i64,
    ids: Vec<Box<str>>,
    revisions: Vec<i64>,
    keys_in_order_of_id: Vec<u32>,
    categories: HashMap<String, u32>,
    traits: Arc<Traits>,
}

/// The part that scoring reads. It is copied on write, so that a long sort holds no lock.
#[derive(Clone, Default)]
pub struct Traits {
    /// Each id's place in byte order. New products shift these, but never swap two.
    pub places: Vec<u32>,
    pub shelves: Vec<Shelf>,
    /// Moves when a known product changes its shelf, after which no order that was sorted before holds.
    pub reshelvings: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Shelf {
    /// Zero for none.
    pub category: u32,
    pub is_available: bool,
}

pub struct Listing {
    pub key: i32,
    pub id: String,
    pub category: Option<String>,
    pub available: bool,
    pub revision: i64,
}

impl Catalogue {
    pub fn revision(&self) -> i64 {
        self.revision
    }

    pub fn revision_of(&self, key: u32) -> i64 {
        self.revisions[key as usize]
    }

    pub fn key_of(&self, id: &str) -> Option<u32> {
        let place = self.keys_in_order_of_id.binary_search_by(|key| (*self.ids[*key as usize]).cmp(id));
        place.ok().map(|place| self.keys_in_order_of_id[place])
    }

    pub fn category(&self, name: &str) -> u32 {
        self.categories.get(name).copied().unwrap_or(EMPTY_CATEGORY)
    }

    pub fn traits(&self) -> Arc<Traits> {
        self.traits.clone()
    }

    /// `listings` are all the products that are new or changed, at least up to `revision`.
    pub fn take_in(&mut self, mut listings: Vec<Listing>, revision: i64) {
        self.revision = revision;
        listings.sort_unstable_by_key(|listing| listing.key);
        let known = self.ids.len();
        for listing in listings {
            let next_category = self.categories.len() as u32 + 1;
            let category = listing.category.map_or(0, |name| *self.categories.entry(name).or_insert(next_category));
            let (key, shelf) = (listing.key as usize, Shelf { category, is_available: listing.available });
            if key >= known {
                self.ids.push(listing.id.into());
                self.revisions.push(listing.revision);
                Arc::make_mut(&mut self.traits).shelves.push(shelf);
                continue;
            }
            self.revisions[key] = listing.revision;
            if self.traits.shelves[key] != shelf {
                let traits = Arc::make_mut(&mut self.traits);
                traits.shelves[key] = shelf;
                traits.reshelvings += 1;
            }
        }
        if self.ids.len() > known {
            self.place_ids_from(known as u32);
        }
    }

    /// Compares only the new ids: the others keep their order.
    fn place_ids_from(&mut self, first_new: u32) {
        let id = |key: &u32| &*self.ids[*key as usize];
        let mut new_keys: Vec<_> = (first_new..self.ids.len() as u32).collect();
        new_keys.sort_unstable_by_key(id);
        let (mut merged, mut rest) = (Vec::with_capacity(self.ids.len()), &self.keys_in_order_of_id[..]);
        for key in new_keys {
            let (before, after) = rest.split_at(rest.partition_point(|known| id(known) < id(&key)));
            merged.extend_from_slice(before);
            merged.push(key);
            rest = after;
        }
        merged.extend_from_slice(rest);
        let places = &mut Arc::make_mut(&mut self.traits).places;
        places.resize(merged.len(), 0);
        merged.iter().zip(0..).for_each(|(key, place)| places[*key as usize] = place);
        self.keys_in_order_of_id = merged;
    }
}
