package render

import (
	"errors"
	"fmt"
	"unicode/utf8"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

func labelOf(w *world.World, src *source.Source) string {
	return snapshot.Label(w.Kinds[src.Kind], src.Key)
}

// copiesForTenant returns what a tenant gets of a source, and fails if that is nothing.
func copiesForTenant(w *world.World, src *source.Source, name string) ([]kinds.Object, error) {
	tenant, err := snapshot.FindTenant(w, name)
	if err != nil {
		return nil, err
	}
	if tenant.Spec.Folder {
		return nil, fmt.Errorf("tenant %q is a folder, and gets no copy; name a tenant below it, or pass --all", name)
	}
	if _, broken := w.Tree.Chain(tenant); broken.IsSet() {
		return nil, errors.New(broken.Message)
	}
	target := audience.TargetOf(w, w.Hub, tenant.NamespaceName)
	if target.Type != audience.Tenanted || target.Chain[0] != tenant {
		return nil, fmt.Errorf("tenant %q cannot have namespace %q: %s", tenant.Name, tenant.NamespaceName, w.NamespaceProblem(w.Hub, tenant).Message)
	}
	rendered, err := copiesFor(w, src, target)
	if err == nil && len(rendered) == 0 {
		err = fmt.Errorf("tenant %q does not get %s; `allotment explain` says why", tenant.Name, labelOf(w, src))
	}
	return rendered, err
}

// copiesForAll returns every recipient's copies, by namespace. People make accounts from the result, so it fails rather
// than leave a recipient out.
func copiesForAll(w *world.World, src *source.Source) (all []kinds.Object, err error) {
	var failures []string
	for _, namespace := range sets.List(audience.Reach(w, src)) {
		target := audience.TargetOf(w, w.Hub, namespace)
		rendered, err := copiesFor(w, src, target)
		if target.Undetermined {
			failures = append(failures, target.Hold.Message)
		} else if err != nil {
			failures = append(failures, err.Error())
		}
		all = append(all, rendered...)
	}
	switch {
	case len(failures) > 0:
		return nil, errors.New("nothing was printed, since not every recipient's copy is known: " + text.JoinFew(failures, ". "))
	case len(all) == 0:
		return nil, fmt.Errorf("nobody gets %s; `allotment explain` says why", labelOf(w, src))
	default:
		return all, nil
	}
}

// copiesFor returns what a target gets of a source in any cluster. It asks the planner, and ignores holds, waves and whatever
// has the copies' names at present.
func copiesFor(w *world.World, src *source.Source, target audience.Target) (rendered []kinds.Object, err error) {
	kind, target := w.Kinds[src.Kind], target.InAnyCluster()
	for _, share := range src.Shares {
		step := copies.AtRest(w).Decide(target, object.Name{Kind: src.Kind, Name: share.Name}, nil)
		if step.Share != share {
			continue
		}
		if step.Why == copies.Unrenderable {
			return nil, errors.New(copies.ProblemOf(w, step).Message)
		}
		copied := kind.Build(step.Want.Content, kinds.MergedFields{PullSecrets: step.Want.PullSecrets})
		copied.GetObjectKind().SetGroupVersionKind(kind.GVK)
		copied.SetNamespace(step.Key.Namespace)
		copied.SetName(step.Key.Name)
		// Without our marks, what is printed cannot pass for a copy, should somebody apply it.
		copied.SetLabels(object.WithoutOurs(step.Want.Labels))
		copied.SetAnnotations(object.WithoutOurs(step.Want.Annotations))
		rendered = append(rendered, copied)
	}
	return rendered, nil
}

// hidden is not base64, so a Secret that has it cannot be applied by mistake.
const hidden = "(hidden; pass --show-values)"

// printable returns a Secret with its values readable, or else hidden. It returns any other object as it is.
func printable(obj kinds.Object, showValues bool) (runtime.Object, error) {
	secret, is := obj.(*corev1.Secret)
	if !is {
		return obj, nil
	}
	shown, data := secret.DeepCopy(), map[string]string{}
	for key, value := range secret.Data {
		data[key] = hidden
		if showValues && utf8.Valid(value) {
			shown.StringData = labels.Merge(shown.StringData, labels.Set{key: string(value)})
			delete(shown.Data, key)
		}
	}
	if showValues {
		return shown, nil
	}
	shown.Data = nil
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(shown)
	if err == nil {
		err = unstructured.SetNestedStringMap(fields, data, "data")
	}
	return &unstructured.Unstructured{Object: fields}, err
}
