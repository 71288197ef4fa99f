# From the repository's root: docker build -f deploy/Dockerfile -t plaza .

# For a mirror, a digest or bases of your own. The runtime's C library must be no older than the Rust image's.
ARG NODE_IMAGE=docker.io/library/node:24-trixie-slim
ARG RUST_IMAGE=docker.io/library/rust:1.95-slim-trixie
# A C library and root certificates, and no shell.
ARG RUNTIME_IMAGE=gcr.io/distroless/cc-debian13:nonroot

FROM $NODE_IMAGE AS node

FROM $RUST_IMAGE AS build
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

FROM $RUNTIME_IMAGE
COPY --from=build /plaza /usr/local/bin/plaza
COPY --from=build /source/LICENSE-MIT /source/LICENSE-APACHE /source/NOTICES /usr/share/doc/plaza/
# For `serve`, which keeps its secret here. A named volume takes this folder's owner.
COPY --from=build --chown=65532:65532 /data /data
ENV PLAZA_DATA_DIR=/data
# A number, so that Kubernetes can tell that it isn't root.
USER 65532:65532
# Bases that don't fit each other fail here, and not in a pod.
RUN ["plaza", "--version"]
EXPOSE 8080
ENTRYPOINT ["plaza"]
CMD ["serve", "--listen", "[::]:8080"]
