# The image for `oc adm must-gather --image=...` and for the Jobs in deploy/.
ARG BUILD_IMAGE=docker.io/library/golang:1.26
ARG BASE_IMAGE=docker.io/library/debian:trixie-slim

FROM ${BUILD_IMAGE} AS build
ARG VERSION=devel
ARG GOPROXY
WORKDIR /src
COPY . .
RUN CGO_ENABLED=0 go build -ldflags "-s -w -X github.com/bundlelint/bundlelint/internal/version.stamp=${VERSION}" \
        -o /out/ ./cmd/bundlegather ./cmd/bundlelint \
    && ln -s bundlegather /out/gather \
    && CGO_ENABLED=0 go run ./internal/cmd/notices ./cmd/bundlegather ./cmd/bundlelint >THIRD_PARTY_LICENSES

FROM ${BASE_IMAGE}
# oc needs those up to sed, and without one fails with a misleading error. The pods on the masters need chroot, and deploy/fleet the rest.
RUN for program in /bin/bash tar sync sleep du df awk sed chroot ln mkdir mv rm; do \
        command -v "$program" >/dev/null || { echo "BASE_IMAGE has no $program" >&2; exit 1; }; \
    done
COPY --from=build /out/ /usr/bin/
COPY --from=build /src/LICENSE /src/THIRD_PARTY_LICENSES /licenses/
USER 65532:65532
ENTRYPOINT ["/usr/bin/bundlegather"]
