package page

import (
	"github.com/allotment-dev/allotment/pkg/internal/cli/inventory"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
)

// gaps lists all that the report does not know. The page gives the all-clear only if there is no gap, so this does not
// rely on Unseen to repeat what the clusters, sources and copies say of themselves.
func gaps(r *inventory.Report) (all []note) {
	for _, c := range r.Clusters {
		switch {
		case !c.Read:
			all = append(all, note{About: clusterName(c.ID), Message: "This cluster could not be read, so its copies, readers and workloads are unknown."})
		case c.ReadersUnknown:
			all = append(all, note{About: clusterName(c.ID), Message: "Some of its RBAC could not be read, so there may be more readers."})
		}
	}
	all = append(all, unknowns(r.Sources)...)
	for _, gap := range r.Unseen {
		about := clusterName(gap.Cluster)
		if gap.Namespace != "" {
			about = gap.Namespace + " in " + about
		}
		all = append(all, note{About: about, Message: gap.Message})
	}
	return all
}

// unknowns counts the sources and copies of which something is unknown. Each of them says so in its own row.
func unknowns(sources []inventory.Source) (all []note) {
	var ages, sourceReaders, workloads, states, copyReaders int
	for _, s := range sources {
		ages += oneIf(s.ChangedAt.IsZero())
		sourceReaders += oneIf(s.ReadersUnknown)
		workloads += oneIf(s.WorkloadsUnknown)
		for _, c := range s.Copies {
			states += oneIf(c.State == rotation.Unknown)
			copyReaders += oneIf(c.ReadersUnknown)
		}
	}
	add := func(n int, one, many, message string) {
		if n > 0 {
			all = append(all, note{About: count(n, one, many), Message: message})
		}
	}
	add(ages, "source", "sources", "The age is unknown.")
	add(sourceReaders, "source", "sources", "There may be more readers than are shown.")
	add(workloads, "source", "sources", "More workloads may have an old value than are shown.")
	add(states, "copy", "copies", "The state is unknown.")
	add(copyReaders, "copy", "copies", "There may be more readers than are shown.")
	return all
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
