package page_test

import (
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/inventory"
	"github.com/allotment-dev/allotment/pkg/internal/decide/readers"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
	"github.com/allotment-dev/allotment/pkg/internal/observe/usage"
)

var (
	now = time.Date(2027, 1, 2, 10, 30, 0, 0, time.UTC)
	eu  = cluster.Member("eu")
)

func inDays(n int) time.Time { return now.Add(time.Duration(n) * text.Day) }

func group(name, binding, role string) readers.Reader {
	return readers.Reader{Subject: v1alpha1.Subject{Kind: "Group", Name: name}, Can: readers.Read, Binding: binding, ClusterRole: role}
}

func account(namespace, name string, can readers.Way, binding string) readers.Reader {
	return readers.Reader{Subject: v1alpha1.Subject{Kind: "ServiceAccount", Namespace: namespace, Name: name}, Can: can, Binding: binding, ClusterRole: binding}
}

func secret(name string, changedAt time.Time, copies ...inventory.Copy) inventory.Source {
	for i := range copies {
		copies[i].Name = name
	}
	return inventory.Source{
		Label: "Secret garden/" + name, Kind: "Secret", Namespace: "garden", Name: name, Role: "base", Reason: v1alpha1.ReasonDelivered,
		ChangedAt: changedAt, Copies: copies,
	}
}

func copyFor(tenant string, all ...readers.Reader) inventory.Copy {
	return inventory.Copy{Namespace: "tenant-" + tenant, Tenant: tenant, State: rotation.Current, Readers: all}
}

func tenant(name, parent string, depth int, budget ...inventory.BudgetLine) inventory.Tenant {
	return inventory.Tenant{Name: name, Parent: parent, Depth: depth, Namespace: "tenant-" + name, Ready: true, Budget: budget}
}

func budget(resource string, used, granted int, unit string) inventory.BudgetLine {
	return inventory.BudgetLine{Resource: resource, Used: fmt.Sprint(used, unit), Granted: fmt.Sprint(granted, unit), Share: float64(used) / float64(granted)}
}

func oldWorkload(tenant, name string) usage.Workload {
	return usage.Workload{
		Namespace: "tenant-" + tenant, Kind: "Deployment", Name: name, State: rotation.Old,
		Why: "a pod started before the change", Pods: usage.Pods{Old: 2, Current: 1},
	}
}

// calmEstate needs no attention, and all of it could be read.
func calmEstate() *inventory.Report {
	return &inventory.Report{
		MadeAt: now,
		Clusters: []inventory.Cluster{{
			Server: "https://hub.example.com:6443", Read: true,
			Readers:    []readers.WideReader{{Reader: group("platform-admins", "platform", "cluster-admin")}},
			Components: []readers.WideReader{{Reader: account("kube-system", "job-controller", readers.RunPod, "system:controller:job-controller")}},
		}},
		Tenants: []inventory.Tenant{tenant("acme", "", 0)},
		Sources: []inventory.Source{secret("registry", inDays(-12), copyFor("acme"))},
		Caveats: []string{"Only RBAC is evaluated. Another authorizer may let more subjects read.", "A value that someone has read may have been kept elsewhere."},
	}
}

// smallEstate has five tenants, and a little of everything that the page can show.
func smallEstate() *inventory.Report {
	payers := group("payments-devs", "allotment-edit", "edit")
	payers.Tenant = "payments"
	payments := copyFor("payments", payers)
	checkout := copyFor("checkout", payers, account("tenant-checkout", "deployer", readers.RunPod, "deploy"))
	marketing := copyFor("marketing", group("agency", "agency", "admin"))
	abroad := checkout
	abroad.Cluster, abroad.State = eu, rotation.Old

	ca := secret("ca", inDays(-400), payments, checkout, marketing, inventory.Copy{Namespace: "monitoring", State: rotation.Current})
	ca.ExpiresAt, ca.ExpiresBy = inDays(3250), "Certificate"
	db := secret("db", inDays(-94), payments, checkout)
	db.Role, db.MayBeOlder, db.OverdueAt, db.Overdue = "database", true, inDays(-4), true
	db.Readers, db.Copies[1].Name = []readers.Reader{group("dbas", "gardeners", "edit")}, "orders-db"
	lease := secret("lease", now.Add(-8*time.Minute), payments)
	lease.ExpiresAt, lease.ExpiresBy = now.Add(52*time.Minute), "Lease"
	registry := secret("registry", inDays(-12), payments, checkout, marketing)
	registry.OverdueAt = inDays(78)
	tls := secret("tls", now.Add(-5*time.Hour), checkout, abroad)
	tls.ExpiresAt, tls.ExpiresBy, tls.EarlierExpiresAt, tls.CurrentWorkloads = inDays(89), "Certificate", inDays(3), 4
	tls.OldWorkloads = []usage.Workload{oldWorkload("checkout", "storefront")}
	token := secret("token", inDays(-28), marketing)
	token.ExpiresAt, token.ExpiresBy, token.Expiring = inDays(2), "Annotation", true

	r := calmEstate()
	r.Clusters = append(r.Clusters, inventory.Cluster{ID: eu, Read: true, Readers: []readers.WideReader{
		{Reader: account("ingress", "controller", readers.Read, "ingress"), Only: []string{tls.Label}},
	}})
	r.Sources = []inventory.Source{ca, db, lease, registry, tls, token}
	r.Tenants = []inventory.Tenant{
		{Name: "acme", Ready: true, Budget: []inventory.BudgetLine{budget("requests.cpu", 23, 40, ""), budget("requests.memory", 48, 128, "Gi")}},
		tenant("marketing", "acme", 1, budget("requests.cpu", 9, 8, "")),
		tenant("payments", "acme", 1, budget("requests.cpu", 14, 20, "")),
		tenant("checkout", "payments", 2),
		{Name: "search", Parent: "acme", Depth: 1, Namespace: "tenant-search", Reason: "QuotaShort", Message: "acme has no requests.cpu left; raise its budget"},
	}
	r.Attention = []inventory.Finding{
		{Concern: inventory.Overdue, Source: db.Label, Message: "is at least 94 days old, and its max-age is 90d; rotate it"},
		{Concern: inventory.Expiring, Source: token.Label, Message: "expires in 2 days; renew it"},
		{Concern: inventory.NotReady, Tenant: "search", Message: r.Tenants[4].Message},
		{Concern: inventory.OldValue, Source: tls.Label, Message: "1 copy and 1 workload may still have the earlier value, which ends in 3 days"},
	}
	return r
}

// largeEstate has 2,000 tenants that are not ready, each with a budget and three readers, 50 sources and 10,000 old
// workloads. A tenant has each source with the given chance.
func largeEstate(chance float64) *inventory.Report {
	r, random := calmEstate(), rand.New(rand.NewPCG(1, 2))
	r.Tenants, r.Sources = nil, nil
	var copies []inventory.Copy
	for i := range 2000 {
		t := tenant(fmt.Sprintf("team-%04d", i), "", 0,
			budget("requests.cpu", random.IntN(21), 20, ""), budget("requests.memory", random.IntN(64), 64, "Gi"), budget("pods", random.IntN(99), 100, ""))
		if i%100 != 0 {
			t.Parent, t.Depth = fmt.Sprintf("team-%04d", i/100*100), 1
		}
		t.Ready, t.Reason, t.Message = false, "CopiesPending", "the namespace "+t.Namespace+" lacks 3 of its copies; see allotment explain tenant/"+t.Name
		r.Tenants = append(r.Tenants, t)
		r.Attention = append(r.Attention, inventory.Finding{Concern: inventory.NotReady, Tenant: t.Name, Message: t.Message})
		copies = append(copies, copyFor(t.Name,
			group(t.Name+"-developers", "allotment-"+t.Name+"-edit", "edit"),
			group("on-call", "allotment-on-call-admin", "admin"),
			account(t.Namespace, "deployer", readers.RunPod, "deploy")))
	}
	for i := range 50 {
		var held []inventory.Copy
		for _, c := range copies {
			if random.Float64() < chance {
				held = append(held, c)
			}
		}
		s := secret(fmt.Sprintf("credential-%02d", i), inDays(-random.IntN(80)), held...)
		s.OverdueAt = s.ChangedAt.Add(90 * text.Day)
		for j, c := range held[:200] {
			s.OldWorkloads = append(s.OldWorkloads, oldWorkload(c.Tenant, fmt.Sprintf("service-%02d-%03d", i, j)))
		}
		r.Sources = append(r.Sources, s)
		r.Attention = append(r.Attention, inventory.Finding{Concern: inventory.OldValue, Source: s.Label, Message: "200 workloads may still have the earlier value"})
	}
	r.Attention = append(r.Attention, inventory.Finding{Concern: inventory.NotReady, Member: "eu", Message: "cannot be reached"})
	return r
}
