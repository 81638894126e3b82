package rotation

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/decide/health"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// consumers reads a namespace's workloads and copies at one moment. It is worked out anew for each caller, so a
// workload never seems current when its copy has just changed.
func (c *clusterWorkloads) consumers(namespace string) (all []rotation.Consumer) {
	c.eachConsumer(namespace, nil, func(_ *world.World, _ audience.Target, consumer rotation.Consumer) { all = append(all, consumer) })
	slices.SortFunc(all, func(a, b rotation.Consumer) int { return a.Compare(b.Key) })
	return all
}

// eachConsumer visits the workloads that may use one of the names, or all if names is nil, while the state stands still.
func (c *clusterWorkloads) eachConsumer(namespace string, names []object.Name, visit func(*world.World, audience.Target, rotation.Consumer)) {
	c.Read(func(w *world.World, cached *world.Contents) {
		target := audience.TargetOf(w, cached, namespace)
		c.guard.Read(func() {
			for _, found := range c.workloads[namespace] {
				if names != nil && len(found.Claims) == 0 && !slices.ContainsFunc(names, found.Refers) {
					continue
				}
				visit(w, target, rotation.Consumer{
					Workload: found, Notes: c.memories[found.Key].Notes, Copies: copiesAmong(cached, namespace, c.usesOf(found)),
					Held: target.Hold.IsSet() || target.Type == audience.Ignored, Margin: w.Rules.Margin(),
				})
			}
		})
	})
}

func copiesAmong(cached *world.Contents, namespace string, uses []rotation.Use) (copies []rotation.UsedCopy) {
	for _, use := range uses {
		if used := (rotation.UsedCopy{Use: use, Copy: cached.Have(use.In(namespace))}); used.Copy.IsCopy(cached.HubID) && used.Counts() {
			copies = append(copies, used)
		}
	}
	return copies
}

// sourcesOf returns the sources of the copies that some references in a namespace lead to.
func (c *clusterWorkloads) sourcesOf(namespace string, uses []rotation.Use) (sources []object.Key) {
	// Most writes to a workload affect no name, and its watch should not wait for the state's locks then.
	if len(uses) == 0 {
		return nil
	}
	c.Read(func(_ *world.World, cached *world.Contents) {
		for _, used := range copiesAmong(cached, namespace, uses) {
			sources = append(sources, used.Source())
		}
	})
	return sources
}

// user is a workload that uses a source, with what it takes to list and judge its pods.
type user struct {
	rotation.User
	cluster *clusterWorkloads
	// consumer has the copies of that source alone.
	consumer rotation.Consumer
}

// Workloads counts the workloads that are restarted for a source, and says whether all can be seen.
func (r *Controller) Workloads(src *source.Source) (*v1alpha1.DeliveryWorkloads, health.Status) {
	users, seen := r.usersOf(src, false)
	states := make([]rotation.State, len(users))
	for i := range users {
		states[i] = users[i].State
	}
	return rotation.Count(states), seen
}

// usersOf returns the labelled workloads that use a copy of a source, in all clusters. It leaves out the clusters in
// which they cannot be seen, and says so. With onTrial it also compares their copies with the two contents.
func (r *Controller) usersOf(src *source.Source, onTrial bool) (users []user, seen health.Status) {
	if !r.State.Rules().RestartWorkloads || !src.Kind.HasKeys() {
		return nil, seen
	}
	clusters, now, names := r.allClusters(), time.Now(), []object.Name{}
	for _, share := range src.Shares {
		names = append(names, object.Name{Kind: src.Kind, Name: share.Name})
	}
	for _, id := range cluster.WithHub(r.Members()) {
		c, online := clusters[id], r.State.Cluster(id)
		if online == nil {
			continue // Its copies are not current, which holds the waves by itself.
		} else if c == nil || c.Cluster != online {
			seen.Loading = true
			continue
		}
		if v := c.visibility(); !v.Clear() {
			seen = health.Status{Lost: cmp.Or(seen.Lost, v.Lost), Loading: seen.Loading || v.Loading}
			continue
		}
		for _, namespace := range c.namespacesThatUse(names) {
			c.eachConsumer(namespace, names, func(w *world.World, target audience.Target, consumer rotation.Consumer) {
				if len(consumer.Of(src.Key)) == 0 {
					return
				}
				u := user{consumer.User(id, src.Key, now), c, consumer}
				if u.consumer.Copies = consumer.Of(src.Key); onTrial {
					u.Expose(c.LockedPlanner(), target, src, u.consumer.Copies, now)
				}
				users = append(users, u)
			})
		}
	}
	return users, seen
}

func (c *clusterWorkloads) namespacesThatUse(names []object.Name) []string {
	namespaces := sets.Set[string]{}
	c.guard.Read(func() {
		for _, name := range names {
			namespaces.Insert(slices.Collect(maps.Keys(c.users[name]))...)
		}
	})
	return sets.List(namespaces)
}
