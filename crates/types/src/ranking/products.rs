//! The catalogue.

use serde::{Deserialize, Serialize};

use crate::{Problem, ProductId, limits};

pub const MAX_PRODUCT_NAME_CHARS: usize = 500;
pub const MAX_BRAND_CHARS: usize = 200;
pub const MAX_CATEGORY_CHARS: usize = 200;
pub const MAX_IMAGE_URL_CHARS: usize = 2000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct ProductBatch {
    pub products: Vec<ProductUpdate>,
}

/// Creates a product, or changes the fields that are given. An empty string clears a field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct ProductUpdate {
    pub id: ProductId,
    pub name: Option<String>,
    pub brand: Option<String>,
    pub category: Option<String>,
    pub image_url: Option<String>,
    /// False for a sold-out product, which boards leave out. True by default.
    pub available: Option<bool>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ProductsSaved {
    /// How many products were new, or changed.
    pub changed: u64,
}

/// A product that has events but is not in the catalogue has only its id.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Product {
    pub id: ProductId,
    pub name: Option<String>,
    pub brand: Option<String>,
    pub category: Option<String>,
    pub image_url: Option<String>,
    pub available: bool,
}

impl ProductUpdate {
    pub fn new(id: ProductId) -> Self {
        Self { id, name: None, brand: None, category: None, image_url: None, available: None }
    }

    pub fn check(&self) -> Result<(), Problem> {
        let texts = [
            ("name", &self.name, MAX_PRODUCT_NAME_CHARS),
            ("brand", &self.brand, MAX_BRAND_CHARS),
            ("category", &self.category, MAX_CATEGORY_CHARS),
            ("image_url", &self.image_url, MAX_IMAGE_URL_CHARS),
        ];
        texts.iter().try_for_each(|(field, text, max)| limits::check_text(field, text.as_deref().unwrap_or(""), *max))
    }
}

impl Product {
    pub fn unlisted(id: ProductId) -> Self {
        Self { id, name: None, brand: None, category: None, image_url: None, available: true }
    }

    pub fn title(&self) -> &str {
        self.name.as_deref().unwrap_or(self.id.as_str())
    }
}
