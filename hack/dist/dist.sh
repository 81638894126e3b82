#!/usr/bin/env bash
# Builds a release into DIST: an archive for each platform, an image for each of Linux's,
# the packaged chart, install.yaml and their checksums. Needs go, helm, tar and zip.
set -euo pipefail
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
for program in go helm tar zip; do
  command -v $program >/dev/null || die "$program is not on PATH"
done
number=${VERSION#v}
[[ $number =~ ^[0-9]+\.[0-9]+\.[0-9]+(-[-.0-9A-Za-z]+)?$ ]] || die "VERSION=$VERSION is not a version such as v1.2.3 or v1.2.3-rc.1"
platforms=${PLATFORMS//,/ }
known=$(go tool dist list)
for platform in $platforms; do
  grep -qxF -- "$platform" <<<"$known" || die "PLATFORMS has $platform, which is not in \`go tool dist list\`"
done
[[ $IMAGE =~ ^[-a-z0-9._/:]+$ && ${IMAGE##*/} != *:* ]] || die "IMAGE=$IMAGE is not a repository such as registry.example.com/allotment; the tag is VERSION"
[[ -z $CA_ROOTS || -f $CA_ROOTS ]] || die "CA_ROOTS=$CA_ROOTS is not a file"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
out=$work/out
mkdir "$out"

package_chart() {
  cp -R $chart "$work/chart"
  sed "s|^  repository: .*|  repository: $IMAGE|" $chart/values.yaml >"$work/chart/values.yaml"
  helm package "$work/chart" --version "$number" --app-version "v$number" --destination "$out" >/dev/null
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

archive() {
  local os=${1%/*} arch=${1#*/} binary=allotment
  local name=allotment_${number}_${os}_$arch
  local dir=$work/$name
  [[ $os == windows ]] && binary=allotment.exe
  echo "Building $1" >&2
  # The flags are those of the Dockerfile, so the two can share a build cache.
  CGO_ENABLED=0 GOOS=$os GOARCH=$arch go build -trimpath \
    -ldflags "-s -w -X github.com/allotment-dev/allotment/pkg/cli.version=v$number" \
    -o "$dir/$binary" ./cmd/allotment
  find . -maxdepth 1 \( -name README.md -o -name 'LICENSE*' \) -exec cp {} "$dir" \;
  if [[ $os == windows ]]; then
    (cd "$dir" && zip -qX "$out/$name.zip" -- *)
  else
    (cd "$dir" && tar -czf "$out/$name.tar.gz" -- *)
  fi
  if [[ $os == linux ]]; then
    "$work/image" -program "$dir/$binary" -arch "$arch" -repository "$IMAGE" -version "v$number" -roots "$CA_ROOTS" -out "$out/$name.image.tar"
  fi
}

checksums() {
  if command -v sha256sum >/dev/null; then sha256sum -- *; else shasum -a 256 -- *; fi
}

package_chart
render_manifest >"$out/install.yaml"
if [[ $platforms == *linux/* ]]; then
  CGO_ENABLED=0 go build -C hack/dist/image -trimpath -o "$work/image" .
fi
for platform in $platforms; do
  archive "$platform"
done
(cd "$out" && checksums) >"$work/checksums.txt"

# Only what an earlier run made is replaced: DIST may hold other files.
mkdir -p "$DIST"
rm -f "$DIST"/allotment_*.tar.gz "$DIST"/allotment_*.zip "$DIST"/allotment_*.image.tar "$DIST"/allotment-*.tgz
mv "$out"/* "$work/checksums.txt" "$DIST"
cat "$DIST/checksums.txt"
