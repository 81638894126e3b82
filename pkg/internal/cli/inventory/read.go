package inventory

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/cli/connection"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/observe/usage"
)

// Query narrows a report. The zero value asks for everything.
type Query struct {
	// Tenant leaves only what that tenant and those below it hold.
	Tenant string
	// OlderThan leaves only the sources whose content is at least that old.
	OlderThan time.Duration
}

// builder reads the clusters, and fills in a Report.
type builder struct {
	*snapshot.Snapshot
	hub    *connection.Hub
	query  Query
	report *Report

	// shown has the tenants of the report, and namespaces their namespaces.
	shown, namespaces sets.Set[string]
	// sources has all that have been found so far. lock guards it while the copies are read.
	sources map[object.Key]*knownSource
	lock    sync.Mutex
	// deliveriesRead says in which namespaces the Deliveries could be read.
	deliveriesRead usage.Listed
	// reported has the "<namespace>/<name>" of each Delivery.
	reported sets.Set[string]
	survey   *usage.Survey
	// users has the copies and workloads of each source.
	users  map[object.Key]usage.Report
	access *snapshot.Access
}

// Read makes a report with the user's own rights. What those do not allow is named in Unseen, and is no error.
func Read(ctx context.Context, hub *connection.Hub, q Query) (*Report, error) {
	b := &builder{Snapshot: snapshot.New(hub), hub: hub, query: q, sources: map[object.Key]*knownSource{}, report: &Report{
		MadeAt: time.Now().UTC().Truncate(time.Second), Attention: []Finding{}, Sources: []Source{}, Tenants: []Tenant{},
		doubts:  map[Concern]string{},
		Caveats: []string{snapshot.ReadersCaveat, snapshot.UsageCaveat},
	}}
	if err := b.DoWithout(b.ReadMembers(ctx), "members are left out"); err != nil {
		return nil, err
	}
	b.Connect(ctx, b.World.MemberIDs())
	if err := b.readTenants(ctx); err != nil {
		return nil, err
	}
	b.addTenants()

	targets, namespaces := b.scanTargets()
	var running sync.WaitGroup
	running.Go(func() { b.access = b.ReadAccess(ctx, namespaces) })
	err := b.readSourcesAndUsers(ctx, targets)
	running.Wait()
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}

	// The lists have taken a while, and no age may come out negative.
	b.report.MadeAt = time.Now().UTC().Truncate(time.Second)
	b.addSources()
	b.addClusters()
	b.addUnseen()
	b.addAttention()
	return b.report, nil
}

// shows says whether the report is about a namespace.
func (b *builder) shows(namespace string) bool {
	return b.report.Tenant == "" || b.namespaces.Has(namespace)
}

// scanTargets returns the clusters, each with the namespaces to try one by one if it may not be listed whole.
func (b *builder) scanTargets() (targets []usage.ScanTarget, namespaces map[cluster.ID][]string) {
	namespaces = map[cluster.ID][]string{}
	for _, view := range b.Clusters {
		needed := sets.New(slices.DeleteFunc(slices.Collect(maps.Keys(view.Namespaces)), func(name string) bool { return !b.shows(name) })...)
		if view.ID.IsHub() {
			needed.Insert(b.supplyingNamespaces()...)
		}
		namespaces[view.ID] = sets.List(needed)
		targets = append(targets, usage.ScanTarget{ID: view.ID, HubID: view.HubID, Client: view.Client, Namespaces: namespaces[view.ID]})
	}
	return targets, namespaces
}

func (b *builder) addUnseen() {
	b.report.Unseen = append(b.report.Unseen, b.GapsOfUnreadMembers()...)
	for _, message := range b.MissingRights {
		b.report.Unseen = append(b.report.Unseen, usage.Gap{Message: message})
	}
	b.report.Unseen = append(b.report.Unseen, b.access.Gaps...)
}
