package render

import (
	"errors"
	"fmt"
	"unicode/utf8"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// copiesFor returns what a tenant gets of a source. It asks the planner, and ignores holds, waves and whatever has the
// copies' names at present.
func copiesFor(w *world.World, src *source.Source, tenant *tenancy.Tenant) (rendered []kinds.Object, err error) {
	kind, what := w.Kinds[src.Kind], w.Kinds[src.Kind].GVK.Kind+" "+src.Path()
	if invalid := w.Invalid(src); invalid != "" {
		return nil, fmt.Errorf("%s is held: %s", what, invalid)
	}
	if _, broken := w.Tree.Chain(tenant); broken.IsSet() {
		return nil, errors.New(broken.Message)
	}
	target := audience.TargetOf(w, w.Hub, tenant.NamespaceName).InAnyCluster()
	if target.Type != audience.Tenanted || target.Chain[0] != tenant {
		return nil, fmt.Errorf("tenant %q cannot have namespace %q: %s", tenant.Name, tenant.NamespaceName, w.NamespaceProblem(w.Hub, tenant).Message)
	}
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
	if len(rendered) == 0 {
		return nil, fmt.Errorf("tenant %q does not get %s; `allotment explain` says why", tenant.Name, what)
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
