package restart

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/object"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
	"github.com/allotment-dev/allotment/pkg/internal/source"
	"github.com/allotment-dev/allotment/pkg/internal/wave"
	"github.com/allotment-dev/allotment/pkg/internal/workload"
)

// standing is a labelled workload, with the copies that it uses.
type standing struct {
	*workload.Workload
	memory
	copies []use
	// held says that its tenant is paused, or is not looked after.
	held bool
}

type use struct {
	name object.Name
	*plan.Object
}

func (u use) source() object.Key { return u.Source(u.name.Kind) }

func (u use) isOf(src object.Key) bool { return u.source() == src }

// standings reads a namespace's workloads and copies at one moment. It is worked out anew for each caller, so a
// workload never seems current when its copy has just changed.
func (c *cluster) standings(namespace string) []standing {
	return c.standingsOf(namespace, func(*workload.Workload) bool { return true })
}

// standingsOf is standings for some of the workloads.
func (c *cluster) standingsOf(namespace string, chosen func(*workload.Workload) bool) (all []standing) {
	c.Read(func(w *plan.World, cached *plan.Cluster) {
		target := w.Target(cached, namespace)
		c.guard.Read(func() {
			for _, found := range c.workloads[namespace] {
				if !chosen(found) {
					continue
				}
				all = append(all, standing{
					Workload: found, memory: c.memories[found.Key], copies: copiesAmong(cached, namespace, found.Uses),
					held: target.Hold.IsSet() || target.Type == plan.Ignored,
				})
			}
		})
	})
	slices.SortFunc(all, func(a, b standing) int { return a.Compare(b.Key) })
	return all
}

func copiesAmong(cached *plan.Cluster, namespace string, names []object.Name) (copies []use) {
	for _, name := range names {
		if have := cached.Have(name.In(namespace)); have.IsCopy(cached.HubID) {
			copies = append(copies, use{name, have})
		}
	}
	return copies
}

// sourcesOf returns the sources whose copies have one of the names in a namespace.
func (c *cluster) sourcesOf(namespace string, names []object.Name) (sources []object.Key) {
	// Most writes to a workload affect no name, and its watch should not wait for the state's locks then.
	if len(names) == 0 {
		return nil
	}
	c.Read(func(_ *plan.World, cached *plan.Cluster) {
		for _, used := range copiesAmong(cached, namespace, names) {
			sources = append(sources, used.source())
		}
	})
	return sources
}

// changedSince says whether a copy has changed since the workload was made, and since it was last restarted.
func (s standing) changedSince(u use) bool {
	return u.ChangedAt > s.RestartedFor && !u.ChangedAt.Time().Before(s.Created)
}

// owes says whether the workload may need a restart for a copy.
func (s standing) owes(u use) bool {
	return s.OnRotation == v1alpha1.OnRotationRestart && s.Unrestartable == "" && s.changedSince(u) && u.ChangedAt > s.cleared
}

// owed returns the newest stamp for which the workload may need a restart now, or zero.
func (s standing) owed() (newest plan.Stamp) {
	for _, u := range s.copies {
		if s.owes(u) && !s.held {
			newest = max(newest, u.ChangedAt)
		}
	}
	return newest
}

// state says how the workload stands with the copies of one source, and why if that needs attention.
func (s standing) state(src object.Key, now time.Time) (state wave.State, why string) {
	owes := slices.ContainsFunc(s.copies, func(u use) bool { return u.isOf(src) && s.owes(u) })
	switch skipped := s.Skipped(); {
	case skipped != "":
		return wave.Skipped, "is not restarted: " + skipped
	case s.OnRotation == v1alpha1.OnRotationReload:
		return wave.Reloads, ""
	case owes && s.held:
		return wave.Skipped, "is not restarted while its tenant is held"
	case owes && s.refusal != "":
		return wave.Failed, "could not be restarted: " + s.refusal
	case owes:
		return wave.Waiting, "is still to be restarted"
	case s.Failed(now):
		return wave.Failed, "has not finished its rollout by its progress deadline"
	case !s.RolledOut:
		return wave.Rolling, "has not finished its rollout"
	default:
		return wave.Current, ""
	}
}

// user describes the workload as one that uses a source.
func (s standing) user(member string, src object.Key, now time.Time) wave.User {
	u := wave.User{Member: member, Namespace: s.Namespace, Name: s.String(), UnwellSince: s.UnwellSince}
	u.State, u.Why = s.state(src, now)
	for _, used := range s.copies {
		if used.isOf(src) && used.ChangedAt <= s.RestartedFor {
			u.RestartedForCopy = used.ChangedAt.Time()
		}
	}
	return u
}

// Users returns the labelled workloads that use a copy of a source, in all clusters. It leaves out
// the clusters in which they cannot be seen, and says so. A nil Reconciler knows of none.
func (r *Reconciler) Users(src *source.Source) (users []wave.User, seen plan.Visibility) {
	if r == nil || !src.Kind.HasKeys() {
		return nil, seen
	}
	clusters, now := r.allClusters(), time.Now()
	var names []object.Name
	for _, share := range src.Shares {
		names = append(names, object.Name{Kind: src.Kind, Name: share.Name})
	}
	mayUse := func(w *workload.Workload) bool {
		return slices.ContainsFunc(names, func(name object.Name) bool { return slices.Contains(w.Uses, name) })
	}
	for _, member := range r.Clusters() {
		c, online := clusters[member], r.State.Cluster(member)
		if online == nil {
			continue // Its copies are not current, which holds the waves by itself.
		} else if c == nil || c.Cluster != online {
			seen.Loading = true
			continue
		}
		if v := c.visibility(); !v.Clear() {
			seen = plan.Visibility{Lost: cmp.Or(seen.Lost, v.Lost), Loading: seen.Loading || v.Loading}
			continue
		}
		for _, namespace := range c.namespacesThatUse(names) {
			for _, s := range c.standingsOf(namespace, mayUse) {
				if slices.ContainsFunc(s.copies, func(u use) bool { return u.isOf(src.Key) }) {
					users = append(users, s.user(member, src.Key, now))
				}
			}
		}
	}
	return users, seen
}

func (c *cluster) namespacesThatUse(names []object.Name) []string {
	namespaces := sets.Set[string]{}
	c.guard.Read(func() {
		for _, name := range names {
			namespaces.Insert(slices.Collect(maps.Keys(c.users[name]))...)
		}
	})
	return sets.List(namespaces)
}
