package simulate

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	jsonpatch "github.com/evanphx/json-patch/v5"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/uuid"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/bulk"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/decide/provision"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

const namespaceKind = "Namespace"

func (s *Simulation) writeNamespace(view *snapshot.ClusterView, t *tenancy.Tenant, step provision.NamespaceStep) {
	next := &tenancy.Namespace{Metadata: step.Want, Owners: step.Owners}
	change := PlannedWrite{Cluster: view.ID, Kind: namespaceKind, Namespace: t.NamespaceName}
	at := place{view.ID, t.NamespaceName}
	if step.Have == nil {
		next.UID = uuid.NewUUID()
		next.Labels[corev1.LabelMetadataName] = t.NamespaceName
		view.SetAccount(t.NamespaceName, "default", &world.Account{})
	} else {
		next.UID = step.Have.UID
		change.Impact = judgeNamespace(step, t, s.before.namespaces.Has(at))
	}
	if !slices.Contains(s.relabelled, at) {
		s.relabelled = append(s.relabelled, at)
	}
	s.World.SetNamespace(view.ClusterContents, t.NamespaceName, next)
	s.record(change, step.Action)
}

func judgeNamespace(step provision.NamespaceStep, t *tenancy.Tenant, old bool) (impact Impact) {
	before, after := step.Have.Metadata, step.Want
	adopted := before.Annotations[v1alpha1.AnnotationTenantUID] != string(t.UID)
	if adopted {
		impact.AddDetail("is taken up")
		before, after = withoutOurs(before), withoutOurs(after)
	}
	impact.judgeNamespaceProtection(step)
	switch {
	case step.AddsOwner && old:
		impact.Mark(Unprotects)
		fallthrough
	case step.AddsOwner:
		impact.AddDetail("will be deleted with its Tenant")
	case len(step.Owners) < len(step.Have.Owners), adopted && len(step.Owners) == 0 && step.Want.Annotations[v1alpha1.AnnotationHub] == "":
		impact.AddDetail("will outlive its Tenant")
	}
	impact.JudgePodSecurity(before.Labels, after.Labels)
	impact.Fields = compare(namespaceValues(before), namespaceValues(after))
	return impact
}

// namespaceValues leaves out our annotations, which are only bookkeeping.
func namespaceValues(meta object.Metadata) values {
	v := values{}
	v.addMetadata(object.Metadata{Labels: meta.Labels, Annotations: withoutOurs(meta).Annotations}, func(string) bool { return false })
	return v
}

func withoutOurs(meta object.Metadata) object.Metadata {
	meta = meta.Clone()
	for _, entries := range []map[string]string{meta.Labels, meta.Annotations} {
		maps.DeleteFunc(entries, func(key, _ string) bool { return object.IsOurs(key) || key == corev1.LabelMetadataName })
	}
	return meta
}

// namespaceTrial is a dry run of the labels and annotations that the controller would put on a namespace.
type namespaceTrial struct {
	place
	warnings []string
	err      error
}

// tryNamespaces has each cluster check its namespaces' new labels in a dry run. Pod Security admission then warns of
// the pods that would break a stricter level.
func (s *Simulation) tryNamespaces(ctx context.Context) error {
	var trials []*namespaceTrial
	for _, at := range s.relabelled {
		// A later step may have deleted the namespace, as when a preview expires.
		if s.ClusterOf(at.cluster).Namespaces[at.namespace] != nil {
			trials = append(trials, &namespaceTrial{place: at})
		}
	}
	_ = bulk.Ask(trials, func(t *namespaceTrial) error { t.warnings, t.err = s.tryNamespace(ctx, t.place); return nil })
	for _, t := range trials {
		s.NoteServerWarnings(t.cluster, namespaceKind+" "+t.namespace, t.warnings)
		switch {
		// A namespace that came or went since it was read says nothing about the labels.
		case t.err == nil, apierrors.IsAlreadyExists(t.err), apierrors.IsNotFound(t.err):
		case apierrors.IsForbidden(t.err):
			s.refusals = append(s.refusals, kube.Cause(t.err))
		case apierrors.IsInvalid(t.err), apierrors.IsBadRequest(t.err):
			s.NoteProblem(t.cluster, t.namespace, condition.New(v1alpha1.ReasonNamespaceInvalid, "the API server would refuse the namespace: %s", kube.Cause(t.err)))
		default:
			return fmt.Errorf("trying the labels of namespace %s: %w", t, t.err)
		}
	}
	return nil
}

// tryNamespace makes one dry run. It leaves out Allotment's own labels and annotations, because the guards let only the
// controller set those.
func (s *Simulation) tryNamespace(ctx context.Context, at place) (warnings []string, err error) {
	view, stored := s.ClusterOf(at.cluster), s.before.stored[at]
	objectOf := func(meta object.Metadata) *corev1.Namespace {
		return &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: at.namespace, Labels: meta.Labels, Annotations: meta.Annotations}}
	}
	var have object.Metadata
	if stored != nil {
		have = withoutOurs(stored.Metadata)
	}
	want := withoutOurs(view.Namespaces[at.namespace].Metadata)
	if want.Equal(have) {
		return nil, nil
	}
	if stored == nil {
		trial, err := view.Client.Namespaces.TryCreate(ctx, objectOf(want))
		return trial.Warnings, err
	}
	// Maps of strings always encode. An empty map is encoded too, because leaving it out would make the patch
	// remove Allotment's own labels and annotations as well.
	encode := func(meta object.Metadata) []byte {
		encoded, _ := json.Marshal(map[string]map[string]map[string]string{"metadata": {"labels": meta.Labels, "annotations": meta.Annotations}})
		return encoded
	}
	patch, err := jsonpatch.CreateMergePatch(encode(have), encode(want))
	if err != nil {
		return nil, err
	}
	trial, err := view.Client.Namespaces.TryMergePatch(ctx, "", at.namespace, patch)
	return trial.Warnings, err
}
