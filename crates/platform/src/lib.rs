//! Stores, access, staff, audit, jobs and the other mechanisms that the engines share.
