package observe

import (
	"context"
	"fmt"
	"sync"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/kube"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
)

// candidate is an object with the role label, as last seen. Anyone can label
// objects in a namespace of their own, so outside the garden no content is
// kept here: it is fetched once the object is known to count, and to fit.
type candidate struct {
	plan.Applicant
	uid     types.UID
	version string
	role    string
	// marked says that the object is a source, if its namespace is the right place for one.
	marked bool
	// source is set in the garden.
	source *plan.Source
}

type sourceKind struct {
	kinds.Kind
	feed *feed[kinds.Object]
}

// addKind loads the sources of a kind. They enter the world together with the kind itself.
func (g *gate) addKind(ctx context.Context, kind kinds.Kind, resource *kube.Resource[kinds.Object], running *sync.WaitGroup) error {
	added := sourceKind{Kind: kind}
	if kind.Shared {
		selector := g.view.Rules().RoleLabel + ",!" + v1alpha1.LabelCopy
		added.feed = &feed[kinds.Object]{table: g.candidateTable(kind), resource: resource, selector: selector, lock: &g.view.lock}
		if err := added.feed.load(ctx); err != nil {
			return err
		}
		running.Go(func() { added.feed.run(ctx) })
	}
	g.view.lock.Lock()
	defer g.view.lock.Unlock()
	g.kinds[kind.ID] = added
	for namespace := range g.candidates {
		g.touch(namespace)
	}
	g.touch(g.view.world.Garden)
	return nil
}

func (g *gate) candidateTable(kind kinds.Kind) table[kinds.Object] {
	rules := g.view.Rules()
	set := func(k key, c *candidate, stray *plan.Object) {
		ref := plan.Ref{Kind: kind.ID, Namespace: k.Namespace, Name: k.Name}
		if g.candidates[k.Namespace] == nil {
			g.candidates[k.Namespace] = map[plan.Name]*candidate{}
		}
		if g.candidates[k.Namespace][ref.Local()] = c; c == nil {
			if delete(g.candidates[k.Namespace], ref.Local()); len(g.candidates[k.Namespace]) == 0 {
				delete(g.candidates, k.Namespace)
			}
		}
		g.view.world.Hub.SetStray(ref, stray)
		g.view.Hub.slotChanged(ref)
		g.touch(k.Namespace)
	}
	return table[kinds.Object]{
		read: func(obj kinds.Object) func() {
			k := kube.IdentityOf(obj).NamespacedName
			content, _ := kind.Read(obj)
			c := &candidate{
				Applicant: plan.Applicant{
					Ref: plan.Ref{Kind: kind.ID, Namespace: k.Namespace, Name: k.Name}, Created: obj.GetCreationTimestamp().Time, Size: content.Size(),
				},
				uid: obj.GetUID(), version: obj.GetResourceVersion(), role: obj.GetLabels()[rules.RoleLabel],
				marked: rules.MarkedAsSource(obj) && (k.Namespace == rules.Garden || kind.FromTenants),
			}
			var stray *plan.Object
			if c.marked && k.Namespace == rules.Garden {
				c.source = rules.ReadSource(kind, obj)
			} else if plan.ReadMetadata(obj).HasOwnID {
				stray = plan.ReadObject(kind, obj)
			}
			return func() { set(k, c, stray) }
		},
		remove: func(k key) { set(k, nil, nil) },
		index:  bySlot(g.candidates, kind.ID, func(c *candidate) string { return c.version }),
	}
}

// applicants returns the candidates of a namespace that are sources.
func (g *gate) applicants(namespace string) (sources []plan.Applicant) {
	if !g.view.world.TakesSources(namespace) {
		return nil
	}
	for _, c := range g.candidates[namespace] {
		if c.marked && g.kinds[c.Ref.Kind].feed != nil {
			sources = append(sources, c.Applicant)
		}
	}
	return sources
}

// pastLimit returns a candidate as a source that is held for its namespace's limit.
func (c *candidate) pastLimit(limit string) *plan.Source {
	return &plan.Source{Ref: c.Ref, UID: c.uid, Version: c.version, Role: c.role, Invalid: limit}
}

// fetch reads a candidate from the server. The source is nil if the object is not, or no longer, one.
func (g *gate) fetch(ctx context.Context, kind sourceKind, ref plan.Ref) (*plan.Source, error) {
	obj, err := kind.feed.resource.Get(ctx, ref.Namespace, ref.Name)
	if err != nil && !apierrors.IsNotFound(err) {
		return nil, fmt.Errorf("reading %s %s: %w", kind.GVK.Kind, ref.Path(), err)
	}
	if err != nil || !g.view.Rules().MarkedAsSource(obj) || (ref.Namespace != g.view.Rules().Garden && !kind.FromTenants) {
		return nil, nil //nolint:nilerr // Absence is an answer.
	}
	kind.feed.offer(obj)
	return g.view.Rules().ReadSource(kind.Kind, obj), nil
}
