package readers

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// RoleKey names a Role, or a ClusterRole if Namespace is empty.
type RoleKey struct{ Namespace, Name string }

// RBAC is what is known of one cluster's roles and bindings. Add all of them before the first question, since answers
// are kept. It may be used from several goroutines.
type RBAC struct {
	lock  sync.Mutex
	roles map[RoleKey]*role
	// bindings has the RoleBindings by namespace, and the ClusterRoleBindings under "".
	bindings map[string][]binding
	answers  map[object.Key]Answer
	// lists has each distinct list of readers once. The namespaces of a subtree often have the same.
	lists map[string][]Reader
}

// binding has the subjects of a RoleBinding or ClusterRoleBinding, as readers that still lack their way.
type binding struct {
	role                 RoleKey
	subjects, components []Reader
}

// Answer says who can get at an object by the bindings of one namespace, or by the cluster-wide ones. Each list is
// sorted, a subject is in one list at most, and only once. The lists are shared, and must not be changed.
type Answer struct {
	Readers []Reader
	// Components are Kubernetes' own programs.
	Components []Reader
	// Unjudged are bound to a role that is not known, so they may be readers or not.
	Unjudged []Reader
}

// NewRBAC returns a cluster of which nothing is known.
func NewRBAC() *RBAC {
	return &RBAC{roles: map[RoleKey]*role{}, bindings: map[string][]binding{}, answers: map[object.Key]Answer{}, lists: map[string][]Reader{}}
}

// AddRole adds a role. An aggregated ClusterRole has the rules that the cluster has filled in. A role that is known not
// to exist is added without rules, since a binding that refers to it grants nothing.
func (r *RBAC) AddRole(key RoleKey, rules []rbacv1.PolicyRule) {
	r.lock.Lock()
	defer r.lock.Unlock()
	r.roles[key] = &role{rules: rules}
}

// AddBinding adds a RoleBinding, or a ClusterRoleBinding if it has no namespace.
func (r *RBAC) AddBinding(obj metav1.Object, ref rbacv1.RoleRef, subjects []rbacv1.Subject) {
	b, reader := binding{role: RoleKey{Name: ref.Name}}, Reader{Binding: obj.GetName()}
	if ref.Kind == "Role" {
		b.role.Namespace, reader.Role = obj.GetNamespace(), ref.Name
	} else {
		reader.ClusterRole = ref.Name
	}
	if tenant := obj.GetLabels()[v1alpha1.LabelAccess]; obj.GetName() == object.AccessPrefix+tenant+":"+ref.Name {
		reader.Tenant = tenant
	}
	for _, s := range subjects {
		reader.Subject = v1alpha1.Subject{Kind: s.Kind, Name: s.Name}
		if s.Kind == rbacv1.ServiceAccountKind {
			// The authorizer takes the binding's namespace for a ServiceAccount that has none, and ignores that of a
			// user or group.
			reader.Namespace = cmp.Or(s.Namespace, obj.GetNamespace())
		}
		if isComponent(obj, ref.Name, reader.Subject) {
			b.components = append(b.components, reader)
		} else {
			b.subjects = append(b.subjects, reader)
		}
	}
	if len(subjects) == 0 {
		return
	}
	r.lock.Lock()
	defer r.lock.Unlock()
	r.bindings[obj.GetNamespace()] = append(r.bindings[obj.GetNamespace()], b)
}

// UnknownRoles returns the roles that have not been added although a binding refers to them, sorted. It looks at the
// bindings of the namespaces for which within is true, and asks about "" for the cluster-wide ones.
func (r *RBAC) UnknownRoles(within func(namespace string) bool) (unknown []RoleKey) {
	r.lock.Lock()
	defer r.lock.Unlock()
	for namespace, bindings := range r.bindings {
		for _, b := range bindings {
			if r.roles[b.role] == nil && within(namespace) {
				unknown = append(unknown, b.role)
			}
		}
	}
	slices.SortFunc(unknown, func(a, b RoleKey) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
	})
	return slices.Compact(unknown)
}

// Who answers by the RoleBindings in the key's namespace, or by the ClusterRoleBindings if it has none.
func (r *RBAC) Who(key object.Key) Answer {
	r.lock.Lock()
	defer r.lock.Unlock()
	bindings := r.bindings[key.Namespace]
	// Few names are in any rule, so most objects of a kind in a namespace can share one answer.
	if !slices.ContainsFunc(bindings, func(b binding) bool { return r.roles[b.role] != nil && r.roles[b.role].mentions(key.Name) }) {
		key.Name = ""
	}
	answer, known := r.answers[key]
	if !known {
		answer = r.judge(bindings, object.Name{Kind: key.Kind, Name: key.Name})
		r.answers[key] = answer
	}
	return answer
}

func (r *RBAC) judge(bindings []binding, name object.Name) Answer {
	var readers, components, unjudged []Reader
	for _, b := range bindings {
		if role := r.roles[b.role]; role == nil {
			unjudged = slices.Concat(unjudged, b.subjects, b.components)
		} else if way := role.wayTo(name); way != "" {
			readers, components = appendWith(readers, b.subjects, way), appendWith(components, b.components, way)
		}
	}
	readers = onePerSubject(readers)
	// A component that somebody has given a further binding is no longer folded away.
	components = without(onePerSubject(components), readers)
	unjudged = without(without(onePerSubject(unjudged), readers), components)
	return Answer{Readers: r.share(readers), Components: r.share(components), Unjudged: r.share(unjudged)}
}

func appendWith(list, subjects []Reader, way Way) []Reader {
	for _, reader := range subjects {
		reader.Can = way
		list = append(list, reader)
	}
	return list
}

// share returns an earlier list that is equal to this one, if there is any.
func (r *RBAC) share(list []Reader) []Reader {
	if len(list) == 0 {
		return nil
	}
	var text strings.Builder
	for _, reader := range list {
		fmt.Fprintf(&text, "%q", []string{reader.Kind, reader.Namespace, reader.Name, string(reader.Can), reader.Binding, reader.ClusterRole, reader.Role, reader.Tenant})
	}
	if r.lists[text.String()] == nil {
		r.lists[text.String()] = slices.Clip(list)
	}
	return r.lists[text.String()]
}
