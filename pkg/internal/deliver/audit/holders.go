package audit

import (
	"k8s.io/utils/ptr"

	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
)

// The values of a line's field "reason". A revocation can also have a copies.Loss as its reason.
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
	// byController says that the controller made the change.
	byController bool
	// retained says that the object stays in the namespace, without the marks of a copy.
	retained bool
}

func (l *Log) holderChanged(c *state.HolderChange) {
	l.orderLock.Lock()
	defer l.orderLock.Unlock()
	circumstances := l.state.CircumstancesOf(c)
	// A member's inventory, which is taken when it comes online, covers the changes before then.
	if circumstances.Offline {
		return
	}
	step := ptr.Deref(c.Step, copies.Step{})
	if c.Before != nil {
		line := revocation(c, step, circumstances)
		l.logHolder(c, circumstances.Tenant, line)
		if line.byController {
			l.removals.count(line.source, copies.Loss(line.reason))
		}
	}
	if c.After != nil {
		l.logHolder(c, circumstances.Tenant, grant(c, step))
	}
}

func (l *Log) logHolder(c *state.HolderChange, tenant string, line holderLine) {
	fields := []any{
		"record", line.record, "kind", string(c.Key.Kind), "source", line.source.Path(), "tenant", tenant,
		"namespace", c.Key.Namespace, "name", c.Key.Name, "member", c.Cluster.MemberName(), "reason", line.reason, "byController", line.byController,
	}
	if line.retained {
		fields = append(fields, "retained", true)
	}
	// A program that embeds Allotment may have a logger that drops lines whose message repeats.
	l.log.Info(line.record+" "+c.Key.Path(), fields...)
}

func grant(c *state.HolderChange, step copies.Step) holderLine {
	line := holderLine{record: granted, source: c.After.Source(c.Key.Kind), byController: step.Action.Stores()}
	switch {
	case !line.byController:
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

func revocation(c *state.HolderChange, step copies.Step, circumstances state.Circumstances) holderLine {
	line := holderLine{record: revoked, source: c.Before.Source(c.Key.Kind)}
	stepRevokes := step.Action.Writes() && step.Action != decide.Protect && step.Loss != ""
	line.byController = stepRevokes || step.Action == decide.Replace
	switch {
	case stepRevokes:
		line.reason = string(step.Loss)
		line.retained = step.Action == decide.Release
	case step.Action == decide.Replace:
		line.reason = reasonReplaced
	case circumstances.NamespaceGone:
		line.reason = reasonNamespaceDeleted
	case circumstances.Ignored:
		line.reason = reasonTenantDeleted
	case circumstances.Loss != "":
		// The controller was holding the removal, and somebody has now confirmed it.
		line.reason = string(circumstances.Loss)
	default:
		line.reason = reasonDeleted
	}
	return line
}
