package chaos

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// This file has the model, the judges, the changes and the faults of the member.

const (
	regionLabel = "region"
	// hubsHome is the namespace of the hub's account in the member.
	hubsHome = "allotment-member"
)

// selects says whether the last tenant of a line selects a member in the region.
func (l line) selects(region string) bool {
	for _, t := range slices.Backward(l) {
		if selector := t.Spec.MemberSelector; selector != nil {
			return len(selector.MatchLabels) == 0 || selector.MatchLabels[regionLabel] == region
		}
	}
	return false
}

func (l line) membersOnly() bool {
	for _, t := range slices.Backward(l) {
		if t.Spec.MembersOnly != nil {
			return *t.Spec.MembersOnly
		}
	}
	return false
}

func regionsIn(trees []*tree) []string {
	regions := sets.New[string]()
	for _, t := range trees {
		if t.member != nil {
			regions.Insert(t.member.Labels[regionLabel])
		}
	}
	return sets.List(regions)
}

// deselects says whether a place is in the member, and its tenant certainly does not select that.
func (t *tree) deselects(at place) bool {
	return t.member != nil && t.deselectsIn(t.member.Labels[regionLabel], at)
}

func (t *tree) deselectsIn(region string, at place) bool {
	if at.cluster == hub {
		return false
	}
	l, broken := t.line(tenantOf(at.namespace))
	return len(l) > 0 && broken == "" && !l.selects(region)
}

// everDeselected takes Tenants and the MemberCluster from any two of this round's trees.
func (h *history) everDeselected(at place) bool {
	return at.cluster == member && slices.ContainsFunc(regionsIn(h.trees), func(region string) bool {
		return slices.ContainsFunc(h.trees, func(t *tree) bool { return t.deselectsIn(region, at) })
	})
}

func tenantUID(ns *corev1.Namespace) types.UID {
	return types.UID(ns.Annotations[v1alpha1.AnnotationTenantUID])
}

// mayDeleteInMember says whether the very Tenant that had the namespace was deleted, and did not leave it behind.
func (h *history) mayDeleteInMember(ns *corev1.Namespace) bool {
	uid, name := tenantUID(ns), tenantOf(ns.Name)
	deleted := slices.ContainsFunc(h.trees, func(t *tree) bool {
		return t.tenants[name] != nil && t.tenants[name].UID == uid && t.tenants[name].DeletionTimestamp != nil
	})
	// The namespace in the hub is the only lasting sign of an orphan delete.
	signless := ever(h.trees, homeOf(name), func(home *corev1.Namespace) bool { return !isActive(home) })
	return deleted && (!h.orphaned.Has(uid) || signless) && h.everWentWith(ns, uid)
}

// mustHaveGone says whether a namespace's Tenant was deleted in this round, and nothing ever spoke for keeping it.
func (h *history) mustHaveGone(at place, ns *corev1.Namespace) bool {
	uid, name := tenantUID(ns), tenantOf(ns.Name)
	has := func(t *tree) bool { return t.tenants[name] != nil && t.tenants[name].UID == uid }
	first := h.trees[0].namespaces[at]
	if first == nil || first.UID != ns.UID || !has(h.trees[0]) || has(h.now) || h.orphaned.Has(uid) {
		return false
	}
	// A Tenant does not wait for a member that has left.
	if left := slices.IndexFunc(h.trees, func(t *tree) bool { return t.member == nil }); left >= 0 && slices.ContainsFunc(h.trees[left:], has) {
		return false
	}
	return !slices.ContainsFunc(h.trees, func(t *tree) bool {
		if !has(t) {
			return false
		}
		tenant, home := t.tenants[name], t.namespaces[homeOf(name)]
		protected, _ := t.protection(name)
		return protected || tenant.Status.Protected || !goesWith(ns, tenant) || tenant.Status.DeletionPolicy != v1alpha1.DeletionPolicyDelete ||
			(isActive(home) && !metav1.IsControlledBy(home, tenant))
	})
}

func (s *survey) namespaceInMember(at place, ns *corev1.Namespace) {
	s.expect(!s.mustHaveGone(at, ns), "%v has outlived its Tenant\n%s", at, lazy(func() string { return s.story(at) }))
	tenant := s.now.owner(at)
	if tenant == nil {
		if isPlain(ns) {
			s.copies(at, nil, nil)
		}
		return
	}
	// A held Tenant does not take up what an earlier one has left in a member.
	if _, broken := s.now.line(tenant.Name); (broken != "" || paused(tenant.ObjectMeta)) && tenantUID(ns) != tenant.UID {
		return
	}
	if !s.now.deselects(at) {
		s.protection(at, ns, tenant)
	}
	s.contents(at, tenant)
}

// presentInMember checks that a tenant has a namespace in the member that it selects.
func (s *survey) presentInMember(t *v1alpha1.Tenant) {
	at := namespaceIn(member, harness.NamespaceOf(t.Name))
	_, broken := s.now.line(t.Name)
	if broken == "" && !paused(t.ObjectMeta) && !s.now.deselects(at) && s.now.owner(homeOf(t.Name)) != nil {
		s.expect(s.now.owner(at) != nil, "Tenant %s has no namespace in the member", t.Name)
	}
}

func memberCluster() *v1alpha1.MemberCluster {
	return harness.MemberCluster(string(member), "member-kubeconfig")
}

// admitHub gives the hub only the rights that the manual gives it.
func (r *run) admitHub() {
	rights := r.command("member-rbac", "--kinds="+sharedKinds, "--budgets", "--restart-workloads").OK()
	r.toMember = harness.NewProxy(r.T, r.sites[member].AdmitHub(rights))
}

func (r *run) join() {
	kubeconfig, err := controlplane.Kubeconfig(r.toMember.Config)
	r.Must(err)
	m := memberCluster()
	r.create(harness.Secret(garden, m.Spec.KubeconfigSecretRef.Name, "kubeconfig="+string(kubeconfig)), "")
	r.create(m, label(m, regionLabel+"=eu"))
}

// leave deletes the MemberCluster, which leaves all in the member as it is.
func (r *run) leave() {
	r.Await("the member to leave", func() error {
		m := memberCluster()
		err := r.Client.Get(r.Context(), client.ObjectKeyFromObject(m), m)
		if err == nil {
			r.remove(m)
			return errors.New("it is still there")
		}
		return client.IgnoreNotFound(err)
	})
}

// rejoin does nothing while the member is there.
func (r *run) rejoin() {
	r.AwaitTrue("the member to join", func() bool {
		there := r.read(memberCluster())
		if !there {
			r.join()
		}
		return there
	})
}

func (r *run) anyMemberSelector() *metav1.LabelSelector {
	in := func(region string) *metav1.LabelSelector {
		return &metav1.LabelSelector{MatchLabels: map[string]string{regionLabel: region}}
	}
	return pick(r, nil, nil, nil, &metav1.LabelSelector{}, in("eu"), in("us"))
}

func (r *run) changeMembers() {
	t := r.hotTenant()
	r.edit(t, func() string {
		if r.oneIn(3) {
			t.Spec.MembersOnly = pick(r, nil, nil, new(true), new(false))
		} else {
			t.Spec.MemberSelector = r.anyMemberSelector()
		}
		return describeMembers(t)
	})
}

func describeMembers(t *v1alpha1.Tenant) string {
	text := "members=inherited"
	if t.Spec.MemberSelector != nil {
		text = fmt.Sprint("members=", t.Spec.MemberSelector.MatchLabels)
	}
	if t.Spec.MembersOnly != nil {
		text += fmt.Sprint(" only=", *t.Spec.MembersOnly)
	}
	return text
}

func (r *run) relabelMember() {
	m := memberCluster()
	r.edit(m, func() string { return label(m, regionLabel+"="+pick(r, "eu", "us")) })
}

// cutMemberOff has the member refuse every request, or accept it and never answer.
func (r *run) cutMemberOff() (string, func()) {
	if r.oneIn(2) {
		return "silent", r.toMember.Stall(harness.Match{}).Lift
	}
	return "dead", r.killMember().Lift
}

func (r *run) killMember() *harness.Fault {
	defer r.toMember.Cut(harness.Match{})
	return r.toMember.Fail(harness.Match{}, http.StatusBadGateway)
}

func (r *run) disturbMember() (string, func()) {
	if r.oneIn(2) {
		return "replies are lost", r.toMember.LoseReplies(harness.Match{Verb: harness.Write}).Lift
	}
	match := harness.Match{Verb: "watch", Resource: pick(r, "namespaces", "secrets", "resourcequotas", "deployments", "statefulsets")}
	return "the watch on " + match.Resource + " stalls", r.toMember.Stall(match).Lift
}

func (r *run) restartMember() (string, func()) {
	defer r.enter(member)()
	r.disturbAllIn(member)
	began := time.Now()
	r.Plane.KillAPIServer()
	r.Must(r.Plane.StartAPIServer(r.Context()))
	return fmt.Sprintf("away for %v", time.Since(began).Round(100*time.Millisecond)), nil
}

// loseMember applies "green means seen" to a member that has died.
func (r *run) loseMember() (string, func()) {
	began, death := time.Now(), r.killMember()
	r.within(redWithin, ruleGreenMeansSeen, "the member is dead", func(h *history) error {
		for what, conditions := range map[string][]metav1.Condition{
			"the MemberCluster":        h.now.member.Status.Conditions,
			"a Tenant that selects it": h.now.tenants[secondWave].Status.Conditions,
			"a Delivery that needs it": h.deliveries[appSource].Conditions,
		} {
			if meta.IsStatusConditionTrue(conditions, v1alpha1.ConditionReady) {
				return fmt.Errorf("%s is Ready", what)
			}
		}
		return nil
	})
	r.witness.count("looks at a dead member")
	return fmt.Sprintf("red after %v", time.Since(began).Round(100*time.Millisecond)), death.Lift
}

// within reports a violation unless the check passes in time, or another violation ends the run.
func (r *run) within(limit time.Duration, broken rule, situation string, check func(*history) error) {
	var last error
	if wait.PollUntilContextTimeout(r.Context(), 50*time.Millisecond, limit, true, func(context.Context) (bool, error) {
		r.reviveReplicas()
		r.witness.catchUp()
		r.witness.with(func(h *history) { last = check(h) })
		return last == nil || r.failed(), nil
	}) != nil {
		r.witness.report(broken, "%s, and after %v %v", situation, limit, last)
	}
}
