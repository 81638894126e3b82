package render

import (
	"cmp"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/input"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// worldFromFiles builds a world from manifests alone, as it would be once the controller has made the namespaces. It has
// the Tenants and one source, which is named as in secret/db. namespace is that of the source, or "" for any.
func worldFromFiles(rules *settings.Rules, files input.Files, sourceName, namespace, tenant string) (*world.World, *source.Source, error) {
	w := world.New(rules)
	w.SetNamespace(w.Hub, rules.Garden, &tenancy.Namespace{UID: "garden"})
	var relevant, found []input.Manifest
	for _, m := range files.Manifests {
		if m.IsTenant() {
			m.SetNamespace("")
			relevant = append(relevant, m)
		} else if actual := cmp.Or(m.GetNamespace(), namespace, rules.Garden); isNamedBy(m, sourceName) && cmp.Or(namespace, actual) == actual {
			m.SetNamespace(actual)
			relevant = append(relevant, m)
		}
	}
	relevant, err := input.Distinct(relevant)
	if err != nil {
		return nil, nil, err
	}
	for _, m := range relevant {
		if !m.IsTenant() {
			found = append(found, m)
			continue
		}
		t := &v1alpha1.Tenant{}
		unstructured.RemoveNestedField(m.Object, "status", "quota") // Only this part has amounts, which the schema does not bound.
		if err := input.Decode(m.Unstructured, t); err != nil {
			return nil, nil, fmt.Errorf("%s: Tenant %s: %w", m.Where, m.GetName(), err)
		}
		addTenant(w, t)
	}
	addSelfMade(w, tenant)
	switch {
	case len(found) == 0:
		return nil, nil, fmt.Errorf("the files have no %s; name it by its kind, as in secret/db", sourceName)
	case len(found) > 1:
		return nil, nil, fmt.Errorf("%s is at %s and at %s; choose with -n, or give only one of the files", sourceName, found[0].Where, found[1].Where)
	case len(found[0].Encrypted) > 0:
		return nil, nil, fmt.Errorf("%s: %s is encrypted with SOPS; pipe `sops decrypt` to -f - in place of its file", found[0].Where, sourceName)
	}
	src, err := addSource(w, found[0])
	return w, src, err
}

// isNamedBy says whether KIND/NAME names a manifest. KIND may be the kind or its plural, with or without the group. A
// short name such as cm does not work, because looking it up needs a cluster.
func isNamedBy(m input.Manifest, arg string) bool {
	spelled, name, _ := strings.Cut(strings.TrimSpace(arg), "/")
	spelled, _, _ = strings.Cut(strings.ToLower(spelled), ".")
	plural, singular := meta.UnsafeGuessKindToResource(m.GroupVersionKind())
	return name == m.GetName() && (spelled == plural.Resource || spelled == singular.Resource)
}

func addTenant(w *world.World, t *v1alpha1.Tenant) {
	t.UID = types.UID(t.Name)
	w.Tree.SetTenant(t)
	namespace := w.Tree.Tenants[t.Name].NamespaceName
	if w.Hub.Namespaces[namespace] == nil && !t.Spec.Folder {
		ns := &tenancy.Namespace{UID: types.UID(namespace), Metadata: object.Metadata{}.Clone()}
		ns.Labels[v1alpha1.LabelTenant], ns.Annotations[v1alpha1.AnnotationTenantUID] = t.Name, string(t.UID)
		w.SetNamespace(w.Hub, namespace, ns)
	}
}

// addSelfMade adds a tenant that a Subtenant would make. Its name is all that its copies' content depends on.
func addSelfMade(w *world.World, name string) {
	if parent, _, selfMade := tenancy.CutSelfMade(name); selfMade && w.Tree.Tenants[name] == nil {
		addSelfMade(w, parent)
		if w.Tree.Tenants[parent] != nil {
			addTenant(w, &v1alpha1.Tenant{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: v1alpha1.TenantSpec{Parent: parent}})
		}
	}
}

func addSource(w *world.World, m input.Manifest) (*source.Source, error) {
	resource, _ := meta.UnsafeGuessKindToResource(m.GroupVersionKind())
	kind := kinds.Kind{ID: kinds.ID(resource.GroupResource().String()), GVK: m.GroupVersionKind(), HasStatus: true, Shared: true, FromTenants: true}
	if err := kind.ID.Refusal(); err != nil {
		return nil, err
	}
	obj := kind.New()
	if err := input.Decode(m.Unstructured, obj); err != nil {
		return nil, fmt.Errorf("%s: %s %s: %w", m.Where, kind.GVK.Kind, m.GetName(), err)
	}
	if secret, is := obj.(*corev1.Secret); is {
		secret.Type = cmp.Or(secret.Type, corev1.SecretTypeOpaque)
		for key, value := range secret.StringData {
			if secret.Data == nil {
				secret.Data = map[string][]byte{}
			}
			secret.Data[key] = []byte(value)
		}
	}
	if why := snapshot.WhyUnmarked(w.Rules, kind, obj); why.IsSet() {
		return nil, fmt.Errorf("%s: it %w", m.Where, why)
	}
	src := source.Read(w.Rules, kind, obj)
	w.Kinds[kind.ID] = kind
	w.Sources.SetSource(src)
	return src, nil
}
