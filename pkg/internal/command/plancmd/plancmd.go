// Package plancmd is `allotment plan`. It simulates a change on a snapshot, and lists what the controller would do about it.
package plancmd

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/command/console"
	"github.com/allotment-dev/allotment/pkg/internal/command/input"
	"github.com/allotment-dev/allotment/pkg/internal/command/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/index"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

// Request is what `allotment plan` was asked.
type Request struct {
	input.Files
	// Namespace is that of the manifests that name none.
	Namespace string
	Prune     bool
	// Selector limits Prune. It is nil for --all.
	Selector labels.Selector
}

// Run returns what would follow from applying the files.
func Run(ctx context.Context, hub *snapshot.Hub, request Request) (Result, error) {
	s, err := startWhole(ctx, hub)
	if err != nil {
		return Result{}, err
	}
	all, err := s.choose(request)
	if err != nil {
		return Result{}, err
	}
	s.out.Prune = request.Prune
	if !request.Prune {
		s.warn("Removals were not asked about: to see what goes because it is missing from the files, add --prune with -l SELECTOR or --all")
	}
	if err := s.apply(ctx, all); err != nil {
		return Result{}, err
	}
	if request.Prune {
		if err := s.prune(ctx, request, all); err != nil {
			return Result{}, err
		}
	}
	// This comes after the prune, which may have taken a Secret out of a VaultSecret's way.
	if err := s.writeVaultSecrets(ctx, all); err != nil {
		return Result{}, err
	}
	return s.Finish(ctx)
}

// Simulation is a snapshot in which the controller has nothing left to do, and to which changes can be made.
type Simulation struct {
	*snapshot.Snapshot
	hub        *snapshot.Hub
	out        Result
	before     before
	subtenants []*v1alpha1.Subtenant
	// subtenantsUnread says that the user may not list them.
	subtenantsUnread bool
	// now stands still, so that a preview cannot expire by itself halfway and be blamed on the change.
	now time.Time
	// withBudgets is false for a change that cannot concern a budget, as with `allotment share`.
	withBudgets, quotasRead bool

	// applied are the objects of copied kinds that the change writes, and deleted those that it prunes.
	applied []appliedObject
	deleted sets.Set[object.Key]
	// prunedNamespaces are the hub's namespaces that are themselves missing from the files.
	prunedNamespaces sets.Set[string]
	// unknown has the sources whose values are guessed, each with the reason.
	unknown map[object.Key]string
	// newKeys are the keys that the change adds to each Secret or ConfigMap.
	newKeys map[object.Key]sets.Set[string]
	// reached has the sources that some namespace is entitled to.
	reached sets.Set[object.Key]
	// platformReach has the namespaces of the platform that each source reaches without naming them.
	platformReach index.Sets[object.Key, string]
	// wavesReached has the waves of each source that have a recipient, and rotated the copies that get new content.
	wavesReached index.Sets[object.Key, int]
	rotated      rotated
	// rendered gathers what each target has of a source with tokens, until the change is made.
	rendered map[kinds.Sum]kinds.Content
	// relabelled and quotas are the writes to ask the clusters about, once the simulation is over.
	relabelled []place
	quotas     []quotaWrite
	// refusals say why the server would not try a write.
	refusals []string
}

// before is what the change is compared with.
type before struct {
	problems   sets.Set[Problem]
	sources    sets.Set[object.Key]
	namespaces sets.Set[place]
	tenants    sets.Set[string]
	protected  sets.Set[string]
	budgets    sets.Set[[3]string]
	// platformReach has the platform's namespaces that each source reaches already.
	platformReach index.Sets[object.Key, string]
	// ends has the end of each self-made tenant that has one.
	ends map[string]time.Time
	// stored are the namespaces as the clusters have them, without the writes that the controller has yet to make.
	stored map[place]*tenancy.Namespace
	// contents has what the copies hold, by its digest. The snapshot keeps only the digest of each.
	contents map[kinds.Sum]kinds.Content
}

// place is a namespace in the hub or in a member.
type place struct {
	cluster   cluster.ID
	namespace string
}

func (p place) String() string { return snapshot.Place(p.cluster, p.namespace) }

// Start reads the objects of some kinds, for a change that Set then makes.
func Start(ctx context.Context, hub *snapshot.Hub, of []kinds.Kind) (*Simulation, error) {
	s, err := read(ctx, hub, of)
	if err != nil {
		return nil, err
	}
	return s, s.catchUp(ctx)
}

// startWhole is Start for a change to the tree, which can concern every kind, the budgets and the previews.
func startWhole(ctx context.Context, hub *snapshot.Hub) (*Simulation, error) {
	s, err := read(ctx, hub, hub.AllKinds())
	if err != nil {
		return nil, err
	}
	s.withBudgets = true
	if err := s.readSubtenants(ctx); err != nil {
		return nil, err
	}
	return s, s.catchUp(ctx)
}

func read(ctx context.Context, hub *snapshot.Hub, of []kinds.Kind) (*Simulation, error) {
	seen, err := snapshot.Read(ctx, hub, snapshot.Query{Kinds: of, Content: true})
	if err != nil {
		return nil, err
	}
	// A kind that was not read must not look empty.
	seen.Kinds = map[kinds.ID]kinds.Kind{}
	for _, kind := range of {
		seen.Kinds[kind.ID] = kind
	}
	return newSimulation(hub, seen), seen.ReadAccounts(ctx)
}

func newSimulation(hub *snapshot.Hub, seen *snapshot.Snapshot) *Simulation {
	return &Simulation{
		Snapshot: seen, hub: hub, now: time.Now(), deleted: sets.Set[object.Key]{}, prunedNamespaces: sets.Set[string]{},
		unknown: map[object.Key]string{}, newKeys: map[object.Key]sets.Set[string]{},
	}
}

// catchUp simulates the work that the controller has yet to do anyway. That work is then left out of the
// result, which shows only what the change causes.
func (s *Simulation) catchUp(ctx context.Context) error {
	stored := s.namespaces()
	s.rendered = map[kinds.Sum]kinds.Content{}
	defer func() { s.rendered = nil }()
	if err := s.settle(ctx); err != nil {
		return err
	}
	due := len(s.out.Changes)
	s.before = before{
		problems: sets.New(s.out.Problems...), sources: sets.KeySet(s.Snapshot.World.Sources.ByKey), namespaces: sets.KeySet(s.namespaces()),
		protected: s.protectedTenants(), stored: stored, contents: s.contents(), budgets: sets.Set[[3]string]{}, platformReach: s.platformReach,
	}
	s.before.ends, s.before.tenants = s.ends(), sets.KeySet(s.Snapshot.World.Tree.Tenants)
	for _, b := range s.out.Budgets {
		s.before.budgets.Insert(b.words())
	}
	s.out, s.relabelled, s.quotas, s.rotated = Result{Applied: []Applied{}, Changes: []Change{}, Warnings: s.out.Warnings}, nil, nil, nil
	if due > 0 {
		s.warn("Left out: %s that the controller has still to make anyway", console.Count(due, "write"))
	}
	for _, message := range s.Unread() {
		s.warn("Left out: %s", message)
	}
	return nil
}

func (s *Simulation) namespaces() map[place]*tenancy.Namespace {
	all := map[place]*tenancy.Namespace{}
	for _, cluster := range s.Clusters {
		for name, ns := range cluster.Namespaces {
			all[place{cluster.ID, name}] = ns
		}
	}
	return all
}

func (s *Simulation) contents() map[kinds.Sum]kinds.Content {
	all := s.rendered
	for _, src := range s.Snapshot.World.Sources.ByKey {
		for _, share := range src.Shares {
			all[share.Template.Sum] = share.Template.Content
		}
	}
	for _, t := range s.Snapshot.World.Tree.Tenants {
		for grant := range maps.Values(t.Grants) {
			all[grant.Sum] = grant.Content
		}
	}
	return all
}

// Finish returns what follows from the changes made since Start.
func (s *Simulation) Finish(ctx context.Context) (Result, error) {
	if err := s.settle(ctx); err != nil {
		return Result{}, err
	}
	for _, o := range s.applied {
		if _, hasRole := o.object.GetLabels()[s.Snapshot.World.Rules.RoleLabel]; hasRole {
			if why := s.WhyNoSource(o.kind, o.object); why.IsSet() {
				s.warn("%s %s/%s %s", o.kind.GVK.Kind, o.object.GetNamespace(), o.object.GetName(), why)
			}
		}
	}
	s.recordEarlierEnds()
	s.warnOfPlatformReach()
	if err := s.checkQuotas(ctx); err != nil {
		return Result{}, err
	}
	if err := s.tryNamespaces(ctx); err != nil {
		return Result{}, err
	}
	if err := s.findRestarts(ctx); err != nil {
		return Result{}, err
	}
	if len(s.refusals) > 0 {
		s.warn("The server has not checked %d of the objects, because it refused a dry run: %s", len(s.refusals), s.refusals[0])
	}
	slices.SortStableFunc(s.out.Changes, func(a, b Change) int { return cmp.Compare(a.rank(), b.rank()) })
	s.out.Summary = s.out.summarise()
	return s.out, nil
}

// rank puts the gravest changes first. The gravest of all is the loss of a namespace.
func (c Change) rank() int {
	if c.Effect == Removes && c.Kind == namespaceKind {
		return -1
	}
	return slices.Index(effects, c.Effect)
}

func (s *Simulation) warn(format string, args ...any) {
	s.out.Warnings = append(s.out.Warnings, fmt.Sprintf(format, args...))
}

func (s *Simulation) note(id cluster.ID, namespace string, p condition.Condition) {
	if problem := (Problem{p.Reason, id, namespace, p.Message}); p.IsSet() && !s.before.problems.Has(problem) {
		s.out.Problems = append(s.out.Problems, problem)
	}
}

// inParallel asks a cluster about many items. If several fail, it returns the error of the first in the list.
func inParallel[T any](items []T, ask func(T) error) error {
	var group errgroup.Group
	group.SetLimit(16)
	errs := make([]error, len(items))
	for i, item := range items {
		group.Go(func() error { errs[i] = ask(item); return nil })
	}
	_ = group.Wait()
	return cmp.Or(errs...)
}
