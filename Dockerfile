FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo install --locked --path crates/cli --features deep --root /usr/local

FROM debian:bookworm-slim
COPY --from=build /usr/local/bin/plainly /usr/local/bin/plainly
COPY LICENSE-MIT LICENSE-APACHE NOTICE /usr/share/doc/plainly/
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
RUN useradd --system --uid 10001 plainly && install -d -o plainly /data
USER plainly
WORKDIR /data
ENV PLAINLY_DATA_DIR=/data HF_HOME=/data/huggingface
VOLUME /data
EXPOSE 8080
# The editor and the API stay closed until PLAINLY_TOKEN is set or --public is added.
ENTRYPOINT ["plainly", "serve", "--host", "0.0.0.0"]
