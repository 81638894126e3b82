package source

import (
	"bytes"
	"encoding/base64"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/parse"
)

// neverPassedOn lists other tools' labels and annotations that can be recognised only by name. other_tools.go
// recognises more by their form.
var neverPassedOn = []string{
	// These hold the object's content, sometimes compressed.
	corev1.LastAppliedConfigAnnotation, "kubecfg.ksonnet.io/*", "kapp.k14s.io/*", "objectset.rio.cattle.io/*",
	// A deployment tool would take the copy for its own, and prune it.
	"app.kubernetes.io/instance", "app.kubernetes.io/managed-by", "argocd.argoproj.io/*",
	"kustomize.toolkit.fluxcd.io/*", "helm.toolkit.fluxcd.io/*", "helm.sh/*", "meta.helm.sh/*",
	"applyset.kubernetes.io/*", "addonmanager.kubernetes.io/*", "resources.gardener.cloud/*",
	// These belong to a controller that looks after the source.
	"cert-manager.io/*", "controller.cert-manager.io/*", "sealedsecrets.bitnami.com/*",
	"reconcile.external-secrets.io/*", "secrets.hashicorp.com/*", "deployment.kubernetes.io/*", "velero.io/*",
}

// otherCopiers are the marks of tools that also copy objects. Such a tool would act on a copy that
// had them, so they are not passed on, and a takeover strips them.
var otherCopiers = []string{
	"reflector.v1.k8s.emberstack.com/*", "replicator.v1.mittwald.de/*", "kubed.appscode.com/*",
	"clustersecret.io/*", "generate.kyverno.io/*", "hnc.x-k8s.io/*", "propagate.hnc.x-k8s.io/*",
	"accurate.cybozu.com/*", "capsule.clastix.io/*", "projectcapsule.dev/*", "mirrors.kts.studio/*",
}

var (
	skippedByDefault   = parse.Globs(slices.Concat(neverPassedOn, otherCopiers))
	strippedOnTakeover = parse.Globs(append([]string{corev1.LastAppliedConfigAnnotation}, otherCopiers...))
)

// StrippedOnTakeover says whether a foreign object loses this label or annotation when it becomes a copy.
func StrippedOnTakeover(key string) bool { return strippedOnTakeover.MatchString(key) }

// argoSecretType is how Argo CD finds its Secrets, so it is passed on unless --skip-metadata names it.
const argoSecretType = "argocd.argoproj.io/secret-type" //nolint:gosec // A label's name.

// passedOn returns the labels or annotations of the source that reach its copies.
func (p *parser) passedOn(from map[string]string) map[string]string {
	out := map[string]string{}
	for key, value := range from {
		if p.passes(key, value) {
			out[key] = value
		}
	}
	return out
}

// passes says whether one label or annotation reaches the copies. The first case that applies wins.
func (p *parser) passes(key, value string) bool {
	switch {
	case object.IsOurs(key), p.mayRevealSeed(value):
		return false
	case p.rules.Kept.MatchString(key):
		return true
	case p.rules.Skipped.MatchString(key), holdsManifest(value), isTrackingID(value, p.kindName, p.source.Namespace, p.source.Name):
		return false
	// A key under the kind's own name is a setting of the object, such as a SealedSecret's scope. The tool's records are
	// on the objects that it makes.
	case key == argoSecretType, strings.HasPrefix(key, string(p.source.Kind)+"/"):
		return true
	default:
		return !isPlatformRecord(key) && !skippedByDefault.MatchString(key)
	}
}

// mayRevealSeed says whether a value could give a tenant the seed, and with it every other tenant's generated values.
func (p *parser) mayRevealSeed(value string) bool {
	if p.seed == nil {
		return false
	}
	// A seed that was read from a file ends in a new line, which a quotation of it may lack.
	trimmed := bytes.TrimSpace(p.seed)
	return holdsManifest(value) || strings.Contains(value, base64.StdEncoding.EncodeToString(p.seed)) ||
		(len(trimmed) > 0 && strings.Contains(value, string(trimmed)))
}

// passedPullSecrets leaves out the imagePullSecrets that the platform has recorded as its own. OpenShift makes one for
// each ServiceAccount, and it exists only in that account's namespace.
func (p *parser) passedPullSecrets() []string {
	recorded := sets.Set[string]{}
	for key, value := range p.meta.Annotations {
		if isPlatformRecord(key) && strings.HasSuffix(key, "-ref") {
			recorded.Insert(value)
		}
	}
	return slices.DeleteFunc(slices.Clone(p.shared.PullSecrets), recorded.Has)
}
