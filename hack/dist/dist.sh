#!/usr/bin/env bash
# Builds a release into DIST: an archive for each platform, an image for each of Linux's,
# an SBOM for each of those, the packaged chart, install.yaml and their checksums. The same commit and
# tools give the same bytes. Needs go, helm and tar.
set -euo pipefail
# The order of the checksums must not depend on the locale.
export LC_ALL=C
# Nor may the bytes depend on a developer's settings for Go, or on the state of Git. Go takes an empty variable for one
# that is not set, and would then use the value from `go env -w`. So each is given its default.
export GOFLAGS='-trimpath -buildvcs=false' CGO_ENABLED=0 GOAMD64=v1 GOARM64=v8.0 GOWORK=off
GOOS=$(go env GOHOSTOS) GOARCH=$(go env GOHOSTARCH)
export GOOS GOARCH
cd "$(dirname "$0")/../.."

chart=charts/allotment
VERSION=${VERSION:-$(sed -n 's/^appVersion: //p' $chart/Chart.yaml)}
PLATFORMS=${PLATFORMS:-linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64}
IMAGE=${IMAGE:-allotment}
DIST=${DIST:-dist}
CA_ROOTS=${CA_ROOTS:-}

die() {
  echo "dist: $*" >&2
  exit 1
}

# Everything that can be wrong is checked before minutes go into compiling.
for program in go helm tar; do
  command -v $program >/dev/null || die "$program is not on PATH"
done
number=${VERSION#v}
[[ $number =~ ^(0|[1-9][0-9]*)(\.(0|[1-9][0-9]*)){2}(-[-0-9A-Za-z]+(\.[-0-9A-Za-z]+)*)?$ ]] || die "VERSION=$VERSION is not a version such as v1.2.3 or v1.2.3-rc.1"
platforms=${PLATFORMS//,/ }
[[ $platforms == *[![:space:]]* ]] || die "PLATFORMS names no platform; give some such as linux/amd64, or leave it out"
known=$(go tool dist list)
for platform in $platforms; do
  grep -qxF -- "$platform" <<<"$known" || die "PLATFORMS has $platform, which is not in \`go tool dist list\`"
done
[[ $IMAGE =~ ^[-a-z0-9._/:]+$ && $IMAGE != *//* && ${IMAGE##*/} != *:* ]] || die "IMAGE=$IMAGE is not a repository such as registry.example.com/allotment; the tag is VERSION"
[[ -z $CA_ROOTS || -f $CA_ROOTS ]] || die "CA_ROOTS=$CA_ROOTS is not a file"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
out=$work/out
tools=$work/tools
mkdir "$out" "$tools"

package_chart() {
  cp -R $chart "$work/chart"
  sed "s|^  repository: .*|  repository: $IMAGE|" $chart/values.yaml >"$work/chart/values.yaml"
  helm package "$work/chart" --version "$number" --app-version "v$number" --destination "$work" >/dev/null
  # Helm records the time in the package, so its files are packed again.
  mkdir "$work/packaged"
  tar -C "$work/packaged" -mxzf "$work/allotment-$number.tgz"
  "$tools/archive" "$work/packaged" "$out/allotment-$number.tgz"
}

# The garden is left out, or `kubectl delete -f install.yaml` would take every source with it.
render_manifest() {
  cat <<EOF
# Allotment v$number.
#   Install:    kubectl create namespace garden; kubectl apply --server-side -f install.yaml
#   Uninstall:  kubectl delete -f install.yaml -l app.kubernetes.io/name=allotment
# The selector spares the CRDs and their guard. Deleting the CRDs deletes tenants' namespaces.
apiVersion: v1
kind: Namespace
metadata:
  name: allotment-system
  labels:
    pod-security.kubernetes.io/enforce: restricted
EOF
  helm template allotment "$out/allotment-$number.tgz" --namespace allotment-system --kube-version 1.31.0 --set garden.create=false
}

# build PLATFORM PACKAGE PROGRAM SBOM. The flags are those of the Dockerfile, so the two can share a build cache.
build() {
  GOOS=${1%/*} GOARCH=${1#*/} go build \
    -ldflags "-s -w -X github.com/allotment-dev/allotment/pkg/internal/cli/cmd/version.released=v$number" -o "$3" "$2"
  GOOS=${1%/*} GOARCH=${1#*/} "$tools/cyclonedx-gomod" bin -json -std -noserial -notimestamp -version "v$number" -output "$4" "$3"
}

release() {
  local os=${1%/*} arch=${1#*/} binary=allotment format=tar.gz
  local name=allotment_${number}_${os}_$arch
  [[ $os == windows ]] && binary=allotment.exe format=zip
  echo "Building $1" >&2
  build "$1" ./cmd/allotment "$work/$name/$binary" "$out/$name.cdx.json"
  find . -maxdepth 1 \( -name README.md -o -name SECURITY.md -o -name 'LICENSE*' \) -exec cp {} "$work/$name" \;
  "$tools/archive" "$work/$name" "$out/$name.$format"
  if [[ $os == linux ]]; then
    local controller=$work/$name.image/allotment
    build "$1" ./pkg/cmd/allotment-controller "$controller" "$out/$name.image.cdx.json"
    "$tools/image" -program "$controller" -arch "$arch" -repository "$IMAGE" -version "v$number" -roots "$CA_ROOTS" -out "$out/$name.image.tar"
  fi
}

checksums() {
  if command -v sha256sum >/dev/null; then sha256sum -- *; else shasum -a 256 -- *; fi
}

go build -C hack/dist -o "$tools" ./archive ./image tool
# An image of any file shows whether IMAGE and CA_ROOTS can be used.
"$tools/image" -program go.mod -arch "$GOARCH" -repository "$IMAGE" -version "v$number" -roots "$CA_ROOTS" -out "$work/trial.tar"
package_chart
render_manifest >"$out/install.yaml"
for platform in $platforms; do
  release "$platform"
done
(cd "$out" && checksums) >"$work/checksums.txt"

# Only what an earlier run made is replaced: DIST may hold other files.
mkdir -p "$DIST"
rm -f "$DIST"/allotment_*.tar.gz "$DIST"/allotment_*.zip "$DIST"/allotment_*.image.tar "$DIST"/allotment_*.cdx.json "$DIST"/allotment-*.tgz
mv "$out"/* "$work/checksums.txt" "$DIST"
cat "$DIST/checksums.txt"
