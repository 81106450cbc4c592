# The binary alone, for stores that run elsewhere: see compose.yaml.

FROM rust:1.96-bookworm AS build
RUN rustup target add wasm32-unknown-unknown
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/usr/local/cargo/registry \
    --mount=type=cache,target=/source/target \
    SQLX_OFFLINE=true cargo build --release --locked \
    && cp target/release/fanfare /usr/local/bin/

FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates curl \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 fanfare
COPY --from=build /usr/local/bin/fanfare /usr/local/bin/
USER 10001
ENV FANFARE_LISTEN=0.0.0.0:3000
EXPOSE 3000
HEALTHCHECK --interval=5s --start-period=60s CMD ["curl", "--fail", "--silent", "http://127.0.0.1:3000/readyz"]
ENTRYPOINT ["fanfare"]
CMD ["serve"]
