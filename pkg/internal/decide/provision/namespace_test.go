package provision_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/decidetest"
	"github.com/allotment-dev/allotment/pkg/internal/decide/provision"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// namespaceWith returns a namespace labelled for a tenant, unless that is empty, with annotations written as "key=value".
func namespaceWith(tenant string, annotations ...string) *tenancy.Namespace {
	ns := &tenancy.Namespace{UID: "namespace-uid", Metadata: object.Metadata{Labels: map[string]string{}, Annotations: map[string]string{}}}
	if tenant != "" {
		ns.Labels[v1alpha1.LabelTenant] = tenant
	}
	for _, annotation := range annotations {
		key, value, _ := strings.Cut(annotation, "=")
		ns.Annotations[v1alpha1.Prefix+key] = value
	}
	return ns
}

func TestWhoseNamespaceItIs(t *testing.T) {
	controlled := func(apiVersion, kind string) *tenancy.Namespace {
		ns := namespaceWith("acme")
		ns.Owners = []metav1.OwnerReference{{APIVersion: apiVersion, Kind: kind, Name: "acme", UID: "other-uid", Controller: new(true)}}
		return ns
	}
	terminating := namespaceWith("acme", "tenant-uid=acme-uid")
	terminating.Terminating = true
	const conflict, invalid = v1alpha1.ReasonNamespaceConflict, v1alpha1.ReasonNamespaceInvalid
	for name, c := range map[string]struct {
		spec         v1alpha1.TenantSpec
		have         *tenancy.Namespace
		inMember     bool
		action       decide.Action
		owned        bool
		reason, says string
	}{
		"new":                      {action: decide.Create, owned: true},
		"new and retained":         {spec: v1alpha1.TenantSpec{DeletionPolicy: "Retain"}, action: decide.Create},
		"adopted":                  {have: namespaceWith("acme"), action: decide.Update},
		"adopted with Delete":      {spec: v1alpha1.TenantSpec{DeletionPolicy: "Delete"}, have: namespaceWith("acme"), action: decide.Update, owned: true},
		"restored":                 {have: namespaceWith("acme", "tenant-uid=old", "created=true"), action: decide.Update, owned: true},
		"label stripped":           {have: namespaceWith("", "tenant-uid=acme-uid", "created=true"), action: decide.Update, owned: true},
		"label altered":            {have: namespaceWith("other", "tenant-uid=acme-uid"), action: decide.Update},
		"unlabelled":               {have: namespaceWith(""), reason: conflict, says: "allotment.dev/tenant=acme"},
		"an earlier Tenant's only": {have: namespaceWith("", "tenant-uid=old"), reason: conflict},
		"another Tenant's":         {have: namespaceWith("other"), reason: conflict, says: `"other"`},
		"another controller's":     {have: controlled("example.com/v1", "Tenant"), reason: conflict, says: "owner reference"},
		"about to be collected":    {have: controlled("allotment.dev/v1alpha1", "Tenant"), reason: v1alpha1.ReasonNamespaceTerminating},
		"being deleted":            {have: terminating, reason: v1alpha1.ReasonNamespaceTerminating},
		"the garden":               {spec: v1alpha1.TenantSpec{Namespace: "garden"}, have: namespaceWith("acme"), reason: invalid, says: "reserved"},
		"default":                  {spec: v1alpha1.TenantSpec{Namespace: "default"}, have: namespaceWith("acme"), reason: invalid},
		"Kubernetes' own":          {spec: v1alpha1.TenantSpec{Namespace: "kube-new"}, reason: invalid},
		"a hub's, in its member":   {have: namespaceWith("acme", "hub=elsewhere"), reason: conflict, says: "another hub"},
		"new in a member":          {inMember: true, action: decide.Create},
		"adopted in a member":      {inMember: true, have: namespaceWith("acme"), action: decide.Update},
		"hub's mark stripped":      {inMember: true, have: namespaceWith("acme", "tenant-uid=acme-uid"), action: decide.Update},
		"another hub's":            {inMember: true, have: namespaceWith("acme", "hub=elsewhere"), reason: conflict, says: "another hub"},
		"the member's own tenant":  {inMember: true, have: namespaceWith("acme", "tenant-uid=theirs"), reason: conflict},
	} {
		t.Run(name, func(t *testing.T) {
			p := decidetest.NewSimulation(decidetest.TenantWith("acme", c.spec))
			in, tenant := p.Hub, p.Tree.Tenants["acme"]
			if c.inMember {
				in = world.NewClusterContents(cluster.Member("paris"), "this-hub")
			}
			if c.have != nil {
				p.SetNamespace(in, tenant.NamespaceName, c.have)
			}
			step := provision.Namespace(p.World, in, tenant)
			assertProblem(t, step.Problem, c.reason, c.says)
			if owned := len(step.Owners) > 0; step.Action != c.action || owned != c.owned || step.AddsOwner != (owned && c.have != nil) {
				t.Errorf("want %s with an owner %t, got %+v", c.action, c.owned, step)
			}
			if c.action != decide.None && step.Want.Labels[v1alpha1.LabelTenant] != "acme" {
				t.Errorf("the labels are %v", step.Want.Labels)
			}
		})
	}
}

func TestOlderOfTwoTenantsGetsTheNamespaceThatBothAskFor(t *testing.T) {
	older, newer := decidetest.TenantWith("z", v1alpha1.TenantSpec{Namespace: "shared"}), decidetest.TenantWith("a", v1alpha1.TenantSpec{Namespace: "shared"})
	older.CreationTimestamp, newer.CreationTimestamp = metav1.Unix(1, 0), metav1.Unix(2, 0)
	p := decidetest.NewSimulation(older, newer)
	for range 2 {
		assertProblem(t, provision.Namespace(p.World, p.Hub, p.Tree.Tenants["a"]).Problem, v1alpha1.ReasonNamespaceConflict, `Tenant "z"`)
		assertProblem(t, provision.Namespace(p.World, p.Hub, p.Tree.Tenants["z"]).Problem, "", "")
		p.Apply()
	}
}

func TestNamespaceLosesOnlyTheKeysThatWereOurs(t *testing.T) {
	line := decidetest.LineOf(2)
	line[0].Spec.NamespaceMetadata = v1alpha1.NamespaceMetadata{Labels: map[string]string{"x": "1"}, Annotations: map[string]string{"note": "ours"}}
	p := decidetest.NewSimulation(line...)
	p.Apply()
	ns := p.Hub.Namespaces["tenant-t2"]
	ns.Labels["y"], ns.Annotations["remark"], ns.Labels["stranger.tree.allotment.dev/depth"] = "2", "theirs", "1"
	p.Tree.SetTenant(decidetest.ChildOf("", "t1"))
	want := object.Metadata{
		Labels:      map[string]string{"y": "2", "allotment.dev/tenant": "t2", "t1.tree.allotment.dev/depth": "1", "t2.tree.allotment.dev/depth": "0"},
		Annotations: map[string]string{"remark": "theirs", "allotment.dev/created": "true", "allotment.dev/tenant-uid": "t2-uid"},
	}
	if diff := cmp.Diff(want, provision.Namespace(p.World, p.Hub, p.Tree.Tenants["t2"]).Want); diff != "" {
		t.Errorf("metadata (-want +got):\n%s", diff)
	}
}

func TestUnusableNamespaceMetadataHoldsTheSubtreesMetadata(t *testing.T) {
	for says, labels := range map[string]map[string]string{
		"two words":                     {"team": "two words"},
		"allotment.dev/tenant":          {"allotment.dev/tenant": "other"},
		"acme.tree.allotment.dev/depth": {"acme.tree.allotment.dev/depth": "1"},
		"kubernetes.io/metadata.name":   {"kubernetes.io/metadata.name": "kube-system"},
	} {
		t.Run(says, func(t *testing.T) {
			line := decidetest.LineOf(2)
			line[0].Spec.NamespaceMetadata.Labels = map[string]string{"team": "pay"}
			p := decidetest.NewSimulation(line...)
			p.Apply()
			p.Edit("t1", func(t *v1alpha1.Tenant) { t.Spec.NamespaceMetadata.Labels = labels })
			p.Tree.SetTenant(decidetest.ChildOf("t2", "t3"))
			if writes := p.Apply(); len(writes) > 0 {
				t.Errorf("the plan has %v", writes)
			}
			problem := provision.Namespace(p.World, p.Hub, p.Tree.Tenants["t3"]).Problem
			assertProblem(t, problem, v1alpha1.ReasonNamespaceInvalid, says)
			assertProblem(t, problem, v1alpha1.ReasonNamespaceInvalid, `Tenant "t1"`)
		})
	}
}

func TestSwitchToRetainTakesTheOwnerOffEvenDuringAHold(t *testing.T) {
	p := decidetest.NewSimulation(decidetest.LineOf(2)...)
	p.Apply()
	p.Tree.SetTenant(decidetest.TenantWith("t2", v1alpha1.TenantSpec{Parent: "nobody", DeletionPolicy: v1alpha1.DeletionPolicyRetain}))
	step := provision.Namespace(p.World, p.Hub, p.Tree.Tenants["t2"])
	rest := step.Have.Clone()
	delete(rest.Annotations, v1alpha1.AnnotationCreated)
	if step.Action != decide.Update || len(step.Owners) > 0 || !step.Want.Equal(rest) {
		t.Errorf("want only the owner reference and the mark created removed, got %+v", step)
	}
}

func TestNamespacesOfAnAdoptedTenantAreKeptWhoeverMadeThem(t *testing.T) {
	tenant := decidetest.TenantWith("acme", v1alpha1.TenantSpec{})
	tenant.Annotations = map[string]string{v1alpha1.AnnotationAdopted: "true"}
	for name, c := range map[string]struct {
		in   cluster.ID
		have *tenancy.Namespace
	}{
		"made again after a loss": {},
		"made in a member":        {in: cluster.Member("paris")},
		"made for a predecessor":  {have: namespaceWith("acme", "tenant-uid=old", "created=true")},
	} {
		p := decidetest.NewSimulation(tenant)
		cluster := p.Hub
		if !c.in.IsHub() {
			cluster = world.NewClusterContents(c.in, "this-hub")
		}
		p.SetNamespace(cluster, "tenant-acme", c.have)
		step := provision.Namespace(p.World, cluster, p.Tree.Tenants["acme"])
		if !step.Action.Writes() || len(step.Owners) > 0 || step.Want.Annotations[v1alpha1.AnnotationCreated] != "" {
			t.Errorf("%s: want no owner and no mark of creation, got %+v", name, step)
		}
	}
}

func assertProblem(t *testing.T, got condition.Condition, reason, says string) {
	t.Helper()
	if got.Reason != reason || !strings.Contains(got.Message, says) {
		t.Errorf("got %+v, want the reason %q and a message with %q", got, reason, says)
	}
}

func TestWayToTheRoot(t *testing.T) {
	ring := func(n int) []*v1alpha1.Tenant {
		line := decidetest.LineOf(n)
		line[0].Spec.Parent = line[n-1].Name
		return line
	}
	for name, c := range map[string]struct {
		tenants          []*v1alpha1.Tenant
		of, reason, says string
	}{
		"sixteen levels":             {decidetest.LineOf(17), "t16", "", ""},
		"seventeen levels":           {decidetest.LineOf(17), "t17", v1alpha1.ReasonTooDeep, "16"},
		"missing parent":             {decidetest.LineOf(3)[1:], "t2", v1alpha1.ReasonParentNotFound, `"t1", the parent of "t2"`},
		"missing grandparent":        {decidetest.LineOf(3)[1:], "t3", v1alpha1.ReasonParentNotFound, `"t1", the parent of "t2"`},
		"cycle":                      {ring(2), "t2", v1alpha1.ReasonParentCycle, "t1, t2 are"},
		"below a cycle":              {append(ring(2), decidetest.ChildOf("t1", "leaf")), "leaf", v1alpha1.ReasonParentCycle, "Tenants t1, t2 are"},
		"beside a cycle":             {append(ring(2), decidetest.ChildOf("", "root")), "root", "", ""},
		"cycle longer than the tree": {ring(40), "t1", v1alpha1.ReasonParentCycle, "and 37 more"},
	} {
		t.Run(name, func(t *testing.T) {
			p := decidetest.NewSimulation(c.tenants...)
			p.Apply()
			assertProblem(t, provision.Namespace(p.World, p.Hub, p.Tree.Tenants[c.of]).Problem, c.reason, c.says)
			if made := p.Hub.Namespaces[decidetest.NamespaceOf(c.of)] != nil; made != (c.reason == "") {
				t.Errorf("the namespace was made: %t", made)
			}
		})
	}
}
