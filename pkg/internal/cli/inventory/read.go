package inventory

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/cli/connection"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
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
	// sourcesRead says in which namespaces the sources of each kind could be read, and deliveriesRead says so of their Deliveries.
	sourcesRead    map[kinds.ID]usage.Listed
	deliveriesRead usage.Listed
	findings       usage.Findings
	access         *snapshot.Access
}

// Read makes a report with the user's own rights. What those do not allow is named in Unseen, and is no error.
func Read(ctx context.Context, hub *connection.Hub, q Query) (*Report, error) {
	b := &builder{Snapshot: snapshot.New(hub), hub: hub, query: q, sources: map[object.Key]*knownSource{}, report: &Report{
		MadeAt: time.Now().UTC().Truncate(time.Second), Attention: []Finding{}, Sources: []Source{}, Tenants: []Tenant{},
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
	if err := b.readSources(ctx); err != nil {
		return nil, err
	}

	targets, namespaces := b.scanTargets()
	var running sync.WaitGroup
	running.Go(func() { b.access = b.ReadAccess(ctx, namespaces) })
	b.findings = b.survey().Ask(ctx, targets)
	running.Wait()
	if err := ctx.Err(); err != nil {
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
func (b *builder) scanTargets() (targets []usage.ScanTarget, withSources map[cluster.ID][]string) {
	withSources = map[cluster.ID][]string{}
	for _, view := range b.Clusters {
		shown := slices.DeleteFunc(slices.Sorted(maps.Keys(view.Namespaces)), func(name string) bool { return !b.shows(name) })
		targets = append(targets, usage.ScanTarget{ID: view.ID, HubID: view.HubID, Client: view.Client, Namespaces: shown})
		withSources[view.ID] = slices.Clone(shown)
	}
	withSources[cluster.Hub] = append(withSources[cluster.Hub], b.supplyingNamespaces()...)
	return targets, withSources
}

func (b *builder) addUnseen() {
	for _, id := range b.World.MemberIDs() {
		if b.ClusterOf(id) == nil {
			b.report.Unseen = append(b.report.Unseen, usage.Gap{Cluster: id, Message: b.WhyUnread(id).Error()})
		}
	}
	for _, message := range b.MissingRights {
		b.report.Unseen = append(b.report.Unseen, usage.Gap{Message: message})
	}
	b.report.Unseen = slices.Concat(b.report.Unseen, b.findings.Gaps, b.access.Gaps)
}
