package audit

import (
	"k8s.io/utils/ptr"

	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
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

// holderLine is one line about one copy.
type holderLine struct {
	record, reason string
	source         object.Key
	// ours says that the controller made the change, and retained that the object stays, without its marks.
	ours, retained bool
}

func (l *Log) holderChanged(c *state.HolderChange) {
	l.order.Lock()
	defer l.order.Unlock()
	around := l.state.CircumstancesOf(c)
	// What changes in a member before it is online shows in its inventory.
	if around.Offline {
		return
	}
	step := ptr.Deref(c.Step, copies.Step{})
	if c.Before != nil {
		line := revocation(c, step, around)
		l.write(c, around.Tenant, line)
		if line.ours {
			l.removals.count(line.source, copies.Loss(line.reason))
		}
	}
	if c.After != nil {
		l.write(c, around.Tenant, grant(c, step))
	}
}

func (l *Log) write(c *state.HolderChange, tenant string, line holderLine) {
	fields := []any{
		"record", line.record, "kind", string(c.Key.Kind), "source", line.source.Path(), "tenant", tenant,
		"namespace", c.Key.Namespace, "name", c.Key.Name, "member", c.Cluster.MemberName(), "reason", line.reason, "byController", line.ours,
	}
	if line.retained {
		fields = append(fields, "retained", true)
	}
	// A program that embeds Allotment may have a logger that drops lines whose message repeats.
	l.log.Info(line.record+" "+c.Key.Path(), fields...)
}

func grant(c *state.HolderChange, step copies.Step) holderLine {
	line := holderLine{record: granted, source: c.After.Source(c.Key.Kind), ours: step.Action.Stores()}
	switch {
	case !line.ours:
		line.reason = reasonFound
	case step.Have != nil && step.Have.Source(c.Key.Kind) != line.source:
		line.reason = reasonTakenOver
	case step.Action == decide.Replace:
		line.reason = reasonReplaced
	default:
		line.reason = reasonEntitled
	}
	return line
}

func revocation(c *state.HolderChange, step copies.Step, around state.Circumstances) holderLine {
	line := holderLine{record: revoked, source: c.Before.Source(c.Key.Kind)}
	switch {
	case step.Action.Writes() && step.Action != decide.Protect && step.Loss != "":
		line.reason, line.ours, line.retained = string(step.Loss), true, step.Action == decide.Release
	case step.Action == decide.Replace:
		line.reason, line.ours = reasonReplaced, true
	case around.NamespaceGone:
		line.reason = reasonNamespaceDeleted
	case around.Ignored:
		line.reason = reasonTenantDeleted
	case around.Loss != "":
		// The controller was holding the removal, and somebody has now confirmed it.
		line.reason = string(around.Loss)
	default:
		line.reason = reasonDeleted
	}
	return line
}
