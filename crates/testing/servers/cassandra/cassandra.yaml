# One small node. crates/testing/src/cassandra.rs adds its ports.
cluster_name: test
partitioner: org.apache.cassandra.dht.Murmur3Partitioner
endpoint_snitch: SimpleSnitch
num_tokens: 1
listen_address: 127.0.0.1
rpc_address: 127.0.0.1
# The default, under which a crash loses the latest writes.
commitlog_sync: periodic
commitlog_sync_period: 10s
commitlog_segment_size: 8MiB
commitlog_total_space: 1024MiB
# Lower than usual, so that a test can pass it. A full bucket must stay below it.
tombstone_failure_threshold: 12000
auto_snapshot: false
hinted_handoff_enabled: false
key_cache_size: 0MiB
counter_cache_size: 0MiB
concurrent_reads: 4
concurrent_writes: 4
native_transport_max_threads: 16
crypto_provider:
  - class_name: org.apache.cassandra.security.JREProvider
# The machine may be busy with other tests.
read_request_timeout: 60s
range_request_timeout: 60s
write_request_timeout: 60s
request_timeout: 60s
native_transport_timeout: 60s
