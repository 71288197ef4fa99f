# From the repository's root: docker build -f deploy/Dockerfile -t plaza .

FROM node:22-bookworm-slim AS node

FROM rust:1.95-slim-bookworm AS build
# Cargo builds the page with npm and puts it in the binary.
COPY --from=node /usr/local /opt/node
ENV PATH=/opt/node/bin:$PATH
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/usr/local/cargo/registry \
    --mount=type=cache,target=/source/target,sharing=locked \
    PLAZA_REQUIRE_PAGE=1 cargo build --release --locked -p plaza \
    && cp target/release/plaza /plaza \
    && deploy/notices >NOTICES \
    && mkdir /data

# A C library and root certificates, for rediss://, and no shell.
FROM gcr.io/distroless/cc-debian12:nonroot
COPY --from=build /plaza /usr/local/bin/plaza
COPY --from=build /source/LICENSE-MIT /source/LICENSE-APACHE /source/NOTICES /usr/share/doc/plaza/
# For `serve`, which keeps its secret here. A named volume takes this folder's owner.
COPY --from=build --chown=65532:65532 /data /data
ENV PLAZA_DATA_DIR=/data
# A number, so that Kubernetes can tell that it isn't root.
USER 65532:65532
EXPOSE 8080
ENTRYPOINT ["plaza"]
CMD ["serve", "--listen", "[::]:8080"]
