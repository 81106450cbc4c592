//! The customer's users and their status.
