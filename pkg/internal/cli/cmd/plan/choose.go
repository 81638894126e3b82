package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/input"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// resource is a kind that is judged.
type resource struct {
	gvk           schema.GroupVersionKind
	plural        string
	clusterScoped bool
	// kind is set for a kind that is copied.
	kind kinds.Kind
}

// These kinds, and the kinds that are copied, affect who gets what.
var (
	tenants      = resource{gvk: v1alpha1.GroupVersion.WithKind("Tenant"), plural: "tenants", clusterScoped: true}
	subtenants   = resource{gvk: v1alpha1.GroupVersion.WithKind("Subtenant"), plural: "subtenants"}
	members      = resource{gvk: v1alpha1.GroupVersion.WithKind("MemberCluster"), plural: "memberclusters", clusterScoped: true}
	vaultSecrets = resource{gvk: v1alpha1.GroupVersion.WithKind("VaultSecret"), plural: "vaultsecrets"}
	namespaces   = resource{gvk: corev1.SchemeGroupVersion.WithKind("Namespace"), plural: "namespaces", clusterScoped: true}
)

// resources returns every kind that is judged. A prune deletes them in this order, which assumes the worst: if a Tenant
// and its member both leave the files, the Tenant goes first, and so its namespace in the member is deleted.
func (s *applier) resources() []resource {
	all := []resource{subtenants, tenants, namespaces, members, vaultSecrets}
	for _, kind := range s.hub.AllKinds() {
		all = append(all, resource{gvk: kind.GVK, plural: kind.Resource().Resource, kind: kind})
	}
	return all
}

// choose returns the manifests that can be judged, and notes the others as not judged.
func (s *applier) choose(req request) (all []*manifestChange, err error) {
	for _, skipped := range req.Skipped {
		s.NoteNotJudged(skipped.Where, "", skipped.Why)
	}
	inPlay := s.sourcesInPlay(req)
	for _, m := range req.Manifests {
		c, err := s.identify(m, req.Namespace, inPlay)
		switch {
		case err != nil:
			return nil, fmt.Errorf("%s: %w", m.Where, err)
		case c == nil:
			s.NoteNotJudged(m.Where, strings.TrimSpace(labelOf(m.GetKind(), m)), "a kind that is not copied")
			s.warnOfMisplacedRole(m)
		default:
			all = append(all, c)
		}
	}
	return input.Distinct(s.selected(all, req.Selector))
}

// selected leaves out the manifests that -l does not match, as kubectl does. If it matches none, kubectl would refuse
// to go on. We then assume that the selector names labels which the deployment tool adds, as Flux does, and keep all
// manifests.
func (s *applier) selected(all []*manifestChange, selector labels.Selector) (chosen []*manifestChange) {
	if selector == nil || !slices.ContainsFunc(all, func(c *manifestChange) bool { return c.matches(selector) }) {
		return all
	}
	for _, c := range all {
		if c.matches(selector) {
			chosen = append(chosen, c)
		} else {
			s.NoteNotJudged(c.Where, c.label(), "not selected by -l")
		}
	}
	return chosen
}

// identify finds the resource of a manifest. It returns nil for a kind that does not affect who gets what.
func (s *applier) identify(m input.Manifest, namespace string, inPlay sourcesInPlay) (*manifestChange, error) {
	writer, err := s.writerOfSource(m, namespace, inPlay)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", labelOf(m.GetKind(), m), err)
	}
	c, gvk := &manifestChange{Manifest: m, writer: writer}, m.GroupVersionKind()
	if writer != nil {
		c.resource = resource{gvk: gvk, plural: writer.Plural}
	}
	for _, r := range s.resources() {
		if r.gvk.GroupKind() == gvk.GroupKind() {
			c.resource = r
		}
	}
	switch {
	// A writer's template can be judged without its CRD, which may come with the same files.
	case !s.hub.Catalog.ServesKind(gvk) && (writer == nil || c.kind.ID != ""):
		return nil, s.unserved(m)
	case c.plural == "":
		return nil, nil //nolint:nilnil // A kind that does not matter is no error.
	case c.gvk != gvk:
		return nil, fmt.Errorf("the controller reads %s as %s; use that apiVersion", cmp.Or(string(c.kind.ID), c.plural), c.gvk.GroupVersion())
	case m.GetName() == "":
		return nil, fmt.Errorf("the %s needs metadata.name, as a string", gvk.Kind)
	case c.clusterScoped:
		m.SetNamespace("")
	case m.GetNamespace() == "":
		m.SetNamespace(namespace)
	}
	return c, nil
}

// unserved returns an error if a kind that the cluster lacks looks like a misspelling of one that matters here.
// Other unknown kinds are no error, because their CRDs may be in the same files.
func (s *applier) unserved(m input.Manifest) error {
	var known []string
	for _, r := range s.resources() {
		known = append(known, r.gvk.GroupVersion().String()+" "+r.gvk.Kind)
	}
	typed := m.GetAPIVersion() + " " + m.GetKind()
	group := m.GroupVersionKind().Group
	if _, edits := text.Nearest(typed, known); edits > 3 && group != corev1.GroupName && group != v1alpha1.GroupVersion.Group {
		return nil
	}
	return fmt.Errorf("the cluster serves no %q%s", typed, text.Suggest(typed, known))
}
