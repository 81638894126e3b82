package usage

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// Unread collects the requests to one cluster that have failed. It words those that failed alike as one gap, however
// many namespaces they are about.
type Unread struct {
	Cluster cluster.ID
	groups  []*failures
}

// failures are the requests for one resource that have failed for the same reason.
type failures struct {
	resource string
	// cause is empty for requests that were forbidden.
	cause             string
	namespaces, names []string
}

// Add notes that a resource, such as "Roles", could not be listed in a namespace, or in the whole cluster for "". It
// does nothing if err is nil.
func (u *Unread) Add(resource, namespace string, err error) {
	u.AddObject(resource, namespace, "", err)
}

// AddObject is Add for one object.
func (u *Unread) AddObject(resource, namespace, name string, err error) {
	if err == nil {
		return
	}
	cause := ""
	if !apierrors.IsForbidden(err) {
		cause = text.OneLine(kube.Cause(err), 300)
	}
	i := slices.IndexFunc(u.groups, func(f *failures) bool { return f.resource == resource && f.cause == cause })
	if i < 0 {
		i, u.groups = len(u.groups), append(u.groups, &failures{resource: resource, cause: cause})
	}
	if f := u.groups[i]; name != "" {
		f.names = append(f.names, strings.TrimPrefix(namespace+"/"+name, "/"))
	} else if namespace != "" {
		f.namespaces = append(f.namespaces, namespace)
	}
}

// AddListed notes the namespaces in which a resource could not be listed.
func (u *Unread) AddListed(resource string, l Listed) {
	if len(l.each) == 0 {
		u.Add(resource, "", l.everywhere)
	}
	for _, namespace := range slices.Sorted(maps.Keys(l.each)) {
		u.Add(resource, namespace, l.each[namespace])
	}
}

// Gaps returns one gap for all that was forbidden, and one for each other failure. consequence says what the answer
// lacks because of them.
func (u *Unread) Gaps(consequence string) (gaps []Gap) {
	var forbidden []string
	for _, f := range u.groups {
		if f.cause == "" {
			forbidden = append(forbidden, f.String())
		} else {
			gaps = append(gaps, Gap{Cluster: u.Cluster, Message: fmt.Sprintf("%s: %s could not be read: %s", consequence, f, f.cause)})
		}
	}
	if len(forbidden) == 0 {
		return gaps
	}
	who, remedy := "you", "ask for the right to list them"
	if !u.Cluster.IsHub() {
		who = "the hub's login"
		flags := "--member-context CONTEXT"
		if slices.ContainsFunc(u.groups, func(f *failures) bool { return f.resource == string(pods) }) {
			flags += " --restart-workloads"
		}
		remedy = fmt.Sprintf("run `allotment join %s %s`", u.Cluster.MemberName(), flags)
	}
	message := fmt.Sprintf("%s: %s may not read %s; %s", consequence, who, strings.Join(forbidden, ", nor "), remedy)
	return append(gaps, Gap{Cluster: u.Cluster, Message: message, Forbidden: true})
}

// String reads "the Roles", "the Roles in a, b" or "the ClusterRoles admin, edit".
func (f *failures) String() string {
	switch {
	case len(f.names) > 0:
		return "the " + f.resource + " " + text.OneLine(text.JoinFew(f.names, ", "), 300)
	case len(f.namespaces) > 0:
		return "the " + f.resource + " in " + text.JoinFew(f.namespaces, ", ")
	default:
		return "the " + f.resource
	}
}
