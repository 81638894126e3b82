package tenancy

import (
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// findNamespace returns the namespace that a Tenant has or asks for. Usually its status or its spec says which. A
// restored backup has no status, though, and --namespace-prefix may have changed since the namespace was made. So a
// Tenant that names no namespace gets the one that is labelled for it. If several are, it returns them as possible.
func (tr *Tree) findNamespace(t *v1alpha1.Tenant) (namespace string, possible []string) {
	if t.Spec.Folder {
		return "", nil
	}
	usual := tr.rules.NamespaceOf(t)
	if t.Status.Namespace != "" || t.Spec.Namespace != "" || len(tr.underOtherPrefix[t.Name]) == 0 {
		return usual, nil
	}
	for _, name := range append([]string{usual}, sets.List(tr.underOtherPrefix[t.Name])...) {
		ns := tr.hub.Namespaces[name]
		switch {
		case ns.tenant() != t.Name:
		case ns.Annotations[v1alpha1.AnnotationTenantUID] == string(t.UID):
			return name, nil
		case tr.canBeTakenOver(ns, name):
			possible = append(possible, name)
		}
	}
	switch {
	case len(possible) == 0 || possible[0] == usual:
		return usual, nil
	case len(possible) == 1:
		return possible[0], nil
	default:
		return usual, possible
	}
}

// canBeTakenOver says whether a Tenant could have a namespace that is labelled for it. A namespace with a controller
// owner is about to be garbage-collected, or is somebody else's.
func (tr *Tree) canBeTakenOver(ns *Namespace, name string) bool {
	return ns.Active() && ControllerOf(ns.Owners) == nil && ns.Annotations[v1alpha1.AnnotationHub] == "" && !tr.rules.Reserved(name)
}

// tenant returns the name of the Tenant that the namespace is labelled for.
func (n *Namespace) tenant() string {
	if n == nil {
		return ""
	}
	return n.Labels[v1alpha1.LabelTenant]
}
