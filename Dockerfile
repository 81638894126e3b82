# The builder needs Go, a shell and CA roots. It runs on the build machine's own
# architecture and cross-compiles, so no emulation is involved.
ARG BUILDER=docker.io/library/golang:1.26

FROM --platform=$BUILDPLATFORM $BUILDER AS build
ARG TARGETOS
ARG TARGETARCH
ARG VERSION=dev
WORKDIR /src
COPY go.mod go.sum ./
COPY pkg pkg
# The flags are those of hack/dist, so the two can share a build cache.
RUN --mount=type=cache,target=/go/pkg/mod --mount=type=cache,target=/root/.cache/go-build \
    CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH go build -trimpath \
    -ldflags "-s -w -X github.com/allotment-dev/allotment/pkg/internal/cli/cmd/version.released=$VERSION" \
    -o /out/allotment ./pkg/cmd/allotment-controller

# hack/dist/image makes the same without a container engine, and `make verify` compares the two.
FROM scratch
ARG VERSION=dev
LABEL org.opencontainers.image.title=allotment org.opencontainers.image.version=$VERSION
# For Vault and for members behind a public certificate.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/ca-certificates.crt
COPY --from=build /out/allotment /allotment
# Numeric, so that the kubelet can check runAsNonRoot.
USER 65532:65532
ENTRYPOINT ["/allotment"]
CMD ["run"]
