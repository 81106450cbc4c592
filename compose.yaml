# The full stack on one machine, each store as a single node. docs/scaling.md explains it.
name: fanfare

x-fanfare: &fanfare
  build: .
  restart: unless-stopped
  # Requests get 10 seconds to finish, and background work 7 more.
  stop_grace_period: 20s
  read_only: true
  # Imports read their files here.
  volumes: [/tmp]
  deploy:
    replicas: 2
  environment:
    FANFARE_DATABASE_URL: postgres://fanfare:${POSTGRES_PASSWORD:?set it to letters and digits}@postgres/fanfare
    FANFARE_REDIS_URL: redis://redis:6379
    FANFARE_SCYLLA_NODES: cassandra
    FANFARE_KAFKA_BROKERS: kafka:9092
    FANFARE_PUBLIC_URL: ${FANFARE_PUBLIC_URL:-http://localhost:3000}
    FANFARE_BOOTSTRAP_KEY:
  depends_on:
    postgres: { condition: service_healthy }
    cassandra: { condition: service_healthy }
    redis: { condition: service_started }
    kafka: { condition: service_started }

services:
  web:
    <<: *fanfare
    command: [serve, --role, web]

  worker:
    <<: *fanfare
    command: [serve, --role, worker]

  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["127.0.0.1:3000:3000"]
    configs:
      - { source: proxy, target: /etc/caddy/Caddyfile }
    depends_on: [web]

  postgres:
    image: postgres:18
    restart: unless-stopped
    command: [postgres, -c, max_connections=200, -c, shared_buffers=512MB, -c, random_page_cost=1.1]
    shm_size: 512m
    environment:
      POSTGRES_USER: fanfare
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [postgres:/var/lib/postgresql]
    healthcheck:
      # Over TCP, since the server that the first start sets up with listens only on a socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, fanfare]
      interval: 2s
      start_period: 60s

  redis:
    image: redis:8
    restart: unless-stopped
    command: [redis-server, --save, "", --maxmemory, 512mb, --maxmemory-policy, allkeys-lru]

  cassandra:
    image: cassandra:5.0
    restart: unless-stopped
    environment:
      MAX_HEAP_SIZE: 1G
    volumes: [cassandra:/var/lib/cassandra]
    healthcheck:
      test: [CMD, cqlsh, --execute, select release_version from system.local]
      interval: 10s
      start_period: 300s

  kafka:
    image: apache/kafka:4.1.0
    restart: unless-stopped
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_NUM_PARTITIONS: 4
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
    volumes: [kafka:/var/lib/kafka/data]

configs:
  proxy:
    content: |
      :3000 {
        reverse_proxy {
          dynamic a web 3000 {
            refresh 2s
          }
          lb_policy least_conn
          lb_try_duration 5s
          transport http {
            keepalive 60s
          }
        }
      }

volumes:
  postgres:
  cassandra:
  kafka:
