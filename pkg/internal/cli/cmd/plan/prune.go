package plan

import (
	"context"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// candidate is a live object that a prune may delete.
type candidate struct {
	resource
	metav1.Object
	// leaves is the source that the object writes without owning it, or nil.
	leaves *object.Key
}

func (c candidate) label() string { return labelOf(c.gvk.Kind, c) }

// prune deletes what was applied earlier and is missing from the files.
func (s *applier) prune(ctx context.Context, req request, inFiles []*manifestChange) error {
	selector := req.Selector
	live, err := s.candidates(ctx, selector)
	if err != nil {
		return err
	}
	live = append(live, s.missingOwners(ctx, req, live)...)
	if selector != nil && len(live) == 0 && !slices.ContainsFunc(inFiles, func(a *manifestChange) bool { return a.matches(selector) }) {
		return fmt.Errorf("-l %q selects nothing, in the files or in the cluster; check its spelling", selector)
	}
	kept, inUse := sets.Set[string]{}, sets.New(s.World.Rules.Garden)
	for _, a := range inFiles {
		kept.Insert(a.label())
		inUse.Insert(a.GetNamespace())
	}
	var missing []candidate
	var notPruned text.Groups[string]
	for _, c := range live {
		if kept.Has(c.label()) || c.GetDeletionTimestamp() != nil || madeByController(c) {
			continue
		}
		if why := whyNotPruned(c, selector == nil, inUse); why == "" {
			missing = append(missing, c)
		} else if s.matters(c) {
			notPruned.Add(why, c.label())
		}
	}
	for _, why := range notPruned.Keys {
		s.Warn("Missing from the files, but not counted as pruned, since %s: %s", why, text.JoinFew(notPruned.Items[why], ", "))
	}
	return s.removeAll(ctx, missing)
}

// candidates lists the objects of every kind that is judged, sorted by kind in the order of resources, and then by
// name.
func (s *applier) candidates(ctx context.Context, selector labels.Selector) (all []candidate, err error) {
	options := metav1.ListOptions{LabelSelector: "!" + v1alpha1.LabelCopy}
	if selector != nil {
		options.LabelSelector += "," + selector.String()
	}
	for _, r := range s.resources() {
		if !s.hub.Catalog.ServesKind(r.gvk) {
			continue
		}
		items, err := s.hub.ListMetadataIn(ctx, r.gvk.GroupVersion().WithResource(r.plural), metav1.NamespaceAll, options)
		if err != nil {
			return nil, fmt.Errorf("--prune has to list %s: %w", r.plural, err)
		}
		for i := range items {
			all = append(all, candidate{resource: r, Object: &items[i]})
		}
	}
	return all, nil
}

// madeByController recognises an object that never came from a file, even if it has inherited a deployment tool's
// labels or annotations.
func madeByController(c candidate) bool {
	meta := object.MetadataOf(c.Object)
	switch {
	case c.gvk.Kind == "Namespace":
		// A namespace that a Tenant owns may have been applied too, and is then pruned like any other.
		return toolOf(c) == nil
	case metav1.GetControllerOfNoCopy(c) != nil, meta.Labels[v1alpha1.LabelSelfMade] == "true", c.kind.ID == kinds.Secrets && isOnlyWritten(c):
		return true
	default:
		return meta.Labels[v1alpha1.LabelVaultManaged] == "true" || meta.Annotations[v1alpha1.AnnotationID] == c.GetNamespace()+"/"+c.GetName()
	}
}

// whyNotPruned says why an object that is missing from the files would stay all the same, or returns "". With --all,
// only the namespaces in inUse are pruned. Otherwise the files would claim every team's own objects.
func whyNotPruned(c candidate, all bool, inUse sets.Set[string]) string {
	t := toolOf(c)
	if t == nil && c.gvk.Group == v1alpha1.GroupVersion.Group && slices.ContainsFunc(c.GetManagedFields(), isApply) {
		// No controller applies our kinds, so this is a deployment tool under a name that we do not know.
		t = kubectl
	}
	switch {
	case t == nil:
		return "neither kubectl apply, Argo CD, Flux nor Helm has applied them"
	case t.isToldToKeep != nil && t.isToldToKeep(object.MetadataOf(c.Object)):
		return "they tell " + t.name + " to keep them"
	case all && t == helm:
		return "they belong to a Helm release, which only -l selects"
	case all && c.GetNamespace() != "" && !inUse.Has(c.GetNamespace()):
		return "the files have nothing in their namespace, so only -l selects them"
	default:
		return ""
	}
}

func isApply(entry metav1.ManagedFieldsEntry) bool {
	return entry.Operation == metav1.ManagedFieldsOperationApply
}

// matters says whether an object is worth naming in a warning. A cluster has many unrelated Secrets and namespaces.
func (s *applier) matters(c candidate) bool {
	return c.gvk.Group == v1alpha1.GroupVersion.Group || len(s.owned[c.asOwner()]) > 0 || c.leaves != nil || s.HadSource(object.KeyOf(c.kind.ID, c))
}
