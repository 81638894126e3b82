package cli_test

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	authorizationv1 "k8s.io/api/authorization/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// The answer of `who` is compared with what the API servers' own authorizers say about every subject that is bound
// anywhere, or that the answer names.
func TestWhoNamesTheReadersThatTheAuthorizerAllows(t *testing.T) {
	t.Parallel()
	seed := cmp.Or(*seedFlag, rand.Uint64N(1e6)+1)
	t.Logf("The seed is %d.", seed)
	draw := rand.New(rand.NewPCG(seed, 0))
	eu := harness.NewCluster(t)
	g := newGarden(t)
	g.AddMember("eu", eu.AdmitHub(g.Allotment("member-rbac").OK()))
	source := harness.Annotated(harness.Source("db"), v1alpha1.AnnotationTenants+".copy=*", v1alpha1.AnnotationRename+".copy=db-copy", v1alpha1.AnnotationTenants+"=*")
	g.Create(source, harness.TenantWith("shop", v1alpha1.TenantSpec{MemberSelector: &metav1.LabelSelector{}, Access: harness.GroupAccess("edit", "shop")}))
	for _, c := range []*harness.Cluster{g.Cluster, eu} {
		c.AwaitCopies("shop", "db", "db-copy")
		c.AwaitPresent(harness.AccessBinding("shop", "shop", "edit"))
	}
	randomRBAC{g.Cluster, draw}.fill(harness.GardenNamespace, "tenant-shop")
	randomRBAC{eu, draw}.fill("tenant-shop")

	// An authorizer may lag behind the last binding.
	g.Await("who to agree with the authorizers", func() error {
		answer := decode[whoAnswer](t, g.Allotment("who", "secret/db", "-o", "json").OK())
		if len(answer.Originals) != 1 || len(answer.Copies) != 4 || len(answer.ClusterWide) != 2 {
			return fmt.Errorf("want the source, 4 copies and 2 clusters, got %+v", answer)
		}
		return errors.Join(compareWithAuthorizer(g.Cluster, "", answer), compareWithAuthorizer(eu, "eu", answer))
	})
}

func compareWithAuthorizer(c *harness.Cluster, member string, answer whoAnswer) (wrong error) {
	c.T.Helper()
	wide := answer.ClusterWide[slices.IndexFunc(answer.ClusterWide, func(w whoReaders) bool { return w.Member == member })]
	judge := authorizer{c, map[accessQuestion]bool{}}
	bound, seen := boundSubjects(c), sets.New[string]()
	for _, object := range slices.Concat(answer.Originals, answer.Copies) {
		if object.Member != member {
			continue
		}
		if object.ReadersUnknown || wide.ReadersUnknown {
			return fmt.Errorf("the readers in %q are unknown: %+v", member, answer.Unseen)
		}
		said := map[v1alpha1.Subject]string{}
		for _, r := range slices.Concat(object.Readers, wide.Readers, wide.Components) {
			if said[r.Subject] != "read" && (len(r.Only) == 0 || slices.Contains(r.Only, object.Name)) {
				said[r.Subject] = r.Can
			}
		}
		for subject := range bound.Union(sets.KeySet(said)) {
			// Kubernetes has dozens of controllers, and each takes dozens of reviews. One object is enough for them.
			isBuiltIn := strings.HasPrefix(subject.Name, "system:") || subject.Namespace == "kube-system" && !strings.HasPrefix(subject.Name, "drawn-")
			if isBuiltIn && object.Namespace != harness.GardenNamespace {
				continue
			}
			want := judge.wayOf(subject, object.Namespace, object.Name)
			seen.Insert(want)
			if said[subject] != want {
				wrong = errors.Join(wrong, fmt.Errorf("%s:%s/%s: for %+v, who says %q and the authorizer %q", member, object.Namespace, object.Name, subject, said[subject], want))
			}
		}
	}
	if seen.Len() < 3 {
		c.T.Fatalf("the draws in %q have only these outcomes: %q", member, sets.List(seen))
	}
	return wrong
}

// boundSubjects returns the subjects of all bindings in a cluster.
func boundSubjects(c *harness.Cluster) sets.Set[v1alpha1.Subject] {
	c.T.Helper()
	all := sets.New[v1alpha1.Subject]()
	add := func(namespace string, subjects []rbacv1.Subject) {
		for _, s := range subjects {
			if s.Kind == rbacv1.ServiceAccountKind {
				s.Namespace = cmp.Or(s.Namespace, namespace)
			}
			all.Insert(v1alpha1.Subject{Kind: s.Kind, Namespace: s.Namespace, Name: s.Name})
		}
	}
	var local rbacv1.RoleBindingList
	var wide rbacv1.ClusterRoleBindingList
	c.List(&local)
	c.List(&wide)
	for _, b := range local.Items {
		add(b.Namespace, b.Subjects)
	}
	for _, b := range wide.Items {
		add("", b.Subjects)
	}
	return all
}

// authorizer asks a cluster with SubjectAccessReviews, each only once.
type authorizer struct {
	*harness.Cluster
	asked map[accessQuestion]bool
}

type accessQuestion struct {
	subject v1alpha1.Subject
	request authorizationv1.ResourceAttributes
}

// wayOf repeats the table in docs/reference/readers.md as requests, and returns "read", "pod" or "".
func (a authorizer) wayOf(subject v1alpha1.Subject, namespace, secret string) string {
	may := func(verbs, resources string, names ...string) bool {
		return a.mayAny(subject, namespace, verbs, resources, names)
	}
	const workloads = "pods replicationcontrollers deployments.apps replicasets.apps statefulsets.apps daemonsets.apps jobs.batch cronjobs.batch rollouts.argoproj.io"
	someNames := drawnNames[:2]
	switch {
	case may("get list watch", "secrets", secret), may("list watch", "secrets", ""):
		return "read"
	case may("create", workloads, ""), may("update patch", workloads+" pods/ephemeralcontainers", someNames...), may("create get", "pods/exec pods/attach", someNames...):
		return "pod"
	default:
		return ""
	}
}

func (a authorizer) mayAny(subject v1alpha1.Subject, namespace, verbs, resources string, names []string) bool {
	for verb := range strings.FieldsSeq(verbs) {
		for spelled := range strings.FieldsSeq(resources) {
			resource, group, _ := strings.Cut(spelled, ".")
			resource, subresource, _ := strings.Cut(resource, "/")
			for _, name := range names {
				if a.may(subject, authorizationv1.ResourceAttributes{Namespace: namespace, Verb: verb, Group: group, Resource: resource, Subresource: subresource, Name: name}) {
					return true
				}
			}
		}
	}
	return false
}

func (a authorizer) may(subject v1alpha1.Subject, request authorizationv1.ResourceAttributes) bool {
	question := accessQuestion{subject, request}
	if allowed, known := a.asked[question]; known {
		return allowed
	}
	review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{ResourceAttributes: &request}}
	switch subject.Kind {
	case rbacv1.UserKind:
		review.Spec.User = subject.Name
	case rbacv1.GroupKind:
		review.Spec.Groups = []string{subject.Name}
	default:
		review.Spec.User = "system:serviceaccount:" + subject.Namespace + ":" + subject.Name
	}
	a.Create(review)
	a.asked[question] = review.Status.Allowed
	return review.Status.Allowed
}
