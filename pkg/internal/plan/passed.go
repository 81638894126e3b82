package plan

import (
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/text"
)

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

// otherCopiers would be set to work by their marks, so a takeover strips those too.
var otherCopiers = []string{
	"reflector.v1.k8s.emberstack.com/*", "replicator.v1.mittwald.de/*", "kubed.appscode.com/*",
	"clustersecret.io/*", "generate.kyverno.io/*", "hnc.x-k8s.io/*", "propagate.hnc.x-k8s.io/*",
	"accurate.cybozu.com/*", "capsule.clastix.io/*", "projectcapsule.dev/*", "mirrors.kts.studio/*",
}

var strippedOnTakeover = globs(append([]string{corev1.LastAppliedConfigAnnotation}, otherCopiers...))

// argoSecretType is how Argo CD finds its Secrets, so it is passed on unless --skip-metadata names it.
const argoSecretType = "argocd.argoproj.io/secret-type" //nolint:gosec // A label's name.

func globs(patterns []string) *regexp.Regexp {
	quoted := make([]string, len(patterns))
	for i, p := range patterns {
		quoted[i] = strings.ReplaceAll(regexp.QuoteMeta(p), `\*`, ".*")
	}
	return regexp.MustCompile("^(?:" + strings.Join(quoted, "|") + ")$")
}

// passedOn returns the labels or annotations of a source that reach its copies.
func (r *Rules) passedOn(from map[string]string) map[string]string {
	out := map[string]string{}
	for key, value := range from {
		skipped := isOurs(key) || r.skipped.MatchString(key)
		if key == argoSecretType {
			skipped = globs(splitAll(r.SkipMetadata)).MatchString(key)
		}
		if !skipped {
			out[key] = value
		}
	}
	return out
}

// isOurs says whether a key is under allotment.dev or one of its subdomains.
func isOurs(key string) bool {
	return strings.HasPrefix(key, v1alpha1.Prefix) || strings.Contains(key, "."+v1alpha1.Prefix)
}

// nearlyOurs says whether a key looks like a slip for one of ours.
func nearlyOurs(key string) bool {
	key = strings.ToLower(key)
	domain, _, _ := strings.Cut(key, "/")
	first, _, _ := strings.Cut(domain, ".")
	isOurName := func(word string) bool { return text.Distance(word, "allotment") <= 2 }
	if isOurs(key) || text.Distance(domain, v1alpha1.GroupVersion.Group) <= 2 || (first != key && isOurName(first)) {
		return true
	}
	// Elsewhere in a key, our name counts only before one of our annotations.
	base, _ := cutSuffix(key)
	return slices.ContainsFunc(strings.FieldsFunc(domain, func(r rune) bool { return strings.ContainsRune(".-_", r) }), isOurName) &&
		slices.ContainsFunc(sourceAnnotations, func(ours string) bool {
			return strings.HasSuffix(strings.TrimSuffix(base, "/"), strings.TrimPrefix(ours, v1alpha1.Prefix))
		})
}
