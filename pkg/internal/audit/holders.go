package audit

import (
	"k8s.io/utils/ptr"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/object"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
	"github.com/allotment-dev/allotment/pkg/internal/state"
)

// The reasons of a line, beside those of plan.Loss.
const (
	reasonEntitled         = "Entitled"
	reasonTakenOver        = "TakenOver"
	reasonReplaced         = "Replaced"
	reasonFound            = "Found"
	reasonDeleted          = "Deleted"
	reasonTenantDeleted    = "TenantDeleted"
	reasonNamespaceDeleted = "NamespaceDeleted"
)

// change is one line about one copy.
type change struct {
	record, reason string
	source         object.Key
	// ours says that the controller made the change, and retained that the object stays, without its marks.
	ours, retained bool
}

func (l *Log) holderChanged(c state.Change) {
	step := ptr.Deref(c.Step, plan.Step{})
	l.order.Lock()
	defer l.order.Unlock()
	var tenant string
	var changes []change
	l.state.ReadCluster(c.Cluster, func(w *plan.World, cluster *plan.Cluster) {
		if ns := cluster.Namespaces[c.Key.Namespace]; ns != nil {
			tenant = ns.Labels[v1alpha1.LabelTenant]
		}
		// What changes in a member before it is online shows in its inventory.
		if cluster.Offline {
			return
		}
		if c.Before != nil {
			changes = append(changes, revocation(w, cluster, c, step))
		}
		if c.After != nil {
			changes = append(changes, grant(c, step))
		}
	})
	for _, ch := range changes {
		l.write(c, tenant, ch)
		if ch.record == revoked && ch.ours {
			l.removals.count(ch.source, plan.Loss(ch.reason))
		}
	}
}

func (l *Log) write(c state.Change, tenant string, ch change) {
	fields := []any{
		"record", ch.record, "kind", string(c.Key.Kind), "source", ch.source.Path(), "tenant", tenant,
		"namespace", c.Key.Namespace, "name", c.Key.Name, "member", c.Cluster.MemberName(), "reason", ch.reason, "byController", ch.ours,
	}
	if ch.retained {
		fields = append(fields, "retained", true)
	}
	// A program that embeds Allotment may have a logger that drops lines whose message repeats.
	l.log.Info(ch.record+" "+c.Key.Path(), fields...)
}

func grant(c state.Change, step plan.Step) change {
	ch := change{record: granted, source: c.After.Source(c.Key.Kind), ours: step.Action.Stores()}
	switch {
	case !ch.ours:
		ch.reason = reasonFound
	case step.Have != nil && step.Have.Source(c.Key.Kind) != ch.source:
		ch.reason = reasonTakenOver
	case step.Action == plan.Replace:
		ch.reason = reasonReplaced
	default:
		ch.reason = reasonEntitled
	}
	return ch
}

func revocation(w *plan.World, cluster *plan.Cluster, c state.Change, step plan.Step) change {
	ch := change{record: revoked, source: c.Before.Source(c.Key.Kind)}
	switch {
	case step.Action.Writes() && step.Action != plan.Protect && step.Loss != "":
		ch.reason, ch.ours, ch.retained = string(step.Loss), true, step.Action == plan.Release
	case step.Action == plan.Replace:
		ch.reason, ch.ours = reasonReplaced, true
	default:
		ch.reason = whyOthersRemoved(w, cluster, c)
	}
	return ch
}

// whyOthersRemoved goes by what the controller would have done with the copy. For one that it was holding,
// that gives the loss which someone has now confirmed.
func whyOthersRemoved(w *plan.World, cluster *plan.Cluster, c state.Change) string {
	target := w.Target(cluster, c.Key.Namespace)
	switch loss := w.Decide(target, c.Key.Local(), c.Before).Loss; {
	case !target.Namespace.Active():
		return reasonNamespaceDeleted
	case target.Type == plan.Ignored:
		return reasonTenantDeleted
	case loss != "":
		return string(loss)
	default:
		return reasonDeleted
	}
}
