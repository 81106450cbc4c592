//! Takes events, posts and follows from Kafka.
