//! Rankings: events, totals, scores and boards.
