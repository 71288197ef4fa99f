# A town of any size, for the chart's town.image: docker build -f deploy/town.Dockerfile -t town:2 my-town

# Any image with sh and cp.
ARG BASE_IMAGE=docker.io/library/busybox:1.37

FROM $BASE_IMAGE
# The pods' user must be able to read files that only their author could.
COPY --chown=65532:65532 . /packed
USER 65532:65532
