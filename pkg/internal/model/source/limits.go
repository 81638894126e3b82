package source

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

const (
	maxTenantSources = 100
	maxTeamSources   = 500
	maxTeamBytes     = 8 << 20
	maxTenantShares  = 32
)

// MaxInGarden is how many sources the garden may have.
const MaxInGarden = 1000

// Limit names a limit on the sources that the controller keeps in memory. The zero value is none.
type Limit int

// The limits. A team is a tenant together with its self-made tenants.
const (
	GardenCount Limit = iota + 1
	NamespaceCount
	TeamCount
	TeamBytes
)

func (l Limit) fault() text.Advice {
	return text.Advice{Remedy: "remove the role label from some", Cause: map[Limit]string{
		GardenCount:    fmt.Sprintf("the garden is over its limit of %d sources", MaxInGarden),
		NamespaceCount: fmt.Sprintf("the namespace is over its limit of %d sources", maxTenantSources),
		TeamCount:      fmt.Sprintf("the team's namespaces are over their limit of %d sources", maxTeamSources),
		TeamBytes:      fmt.Sprintf("the team's namespaces are over their limit of %d MiB of sources", maxTeamBytes>>20),
	}[l]}
}

// Header is the little that is needed of a source to tell whether it fits the limits. The controller keeps the content
// only of those that fit.
type Header struct {
	object.Key
	UID     types.UID
	Version string
	Role    string
	Created time.Time
	Size    int
}

// ReadHeader returns the header of an object that Classify has found to be Marked.
func ReadHeader(rules *settings.Rules, kind kinds.Kind, obj kinds.Object) Header {
	content, shared := kind.Read(obj)
	// Metadata and bookkeeping count only beyond an allowance, so that a usual source has the size of its content.
	const allowance, parsedFactor = 4 << 10, 8
	extra := object.MetadataOf(obj).Size() + kinds.EntryOverhead*content.Entries() + shared.Size()
	for key, value := range obj.GetAnnotations() {
		if object.IsOurs(key) {
			extra += parsedFactor * len(value) // A selector takes far more memory than its text.
		}
	}
	return Header{
		Key: object.KeyOf(kind.ID, obj), UID: obj.GetUID(), Version: obj.GetResourceVersion(), Role: obj.GetLabels()[rules.RoleLabel],
		Created: obj.GetCreationTimestamp().Time, Size: content.Size() + max(extra-allowance, 0),
	}
}

// Refused returns a Source that is held because it exceeds a limit.
func (h Header) Refused(limit Limit) *Source {
	fault := limit.fault()
	return &Source{Key: h.Key, UID: h.UID, Version: h.Version, Role: h.Role, Invalid: fault.Error(), Fault: fault, Exceeds: limit}
}

// OverLimit takes the sources of the garden, or of one team, and returns those that do not fit.
// They are the newest, so that a flood cannot stop what was being shared. It sorts its argument.
func OverLimit(garden string, sources []Header) map[object.Key]Limit {
	slices.SortFunc(sources, func(a, b Header) int { return cmp.Or(a.Created.Compare(b.Created), a.Compare(b.Key)) })
	over, inNamespace := map[object.Key]Limit{}, map[string]int{}
	count, bytes := 0, 0
	for _, s := range sources {
		switch inGarden := s.Namespace == garden; {
		case inGarden && count == MaxInGarden:
			over[s.Key] = GardenCount
		case !inGarden && inNamespace[s.Namespace] == maxTenantSources:
			over[s.Key] = NamespaceCount
		case !inGarden && count == maxTeamSources:
			over[s.Key] = TeamCount
		case !inGarden && bytes+s.Size > maxTeamBytes:
			over[s.Key] = TeamBytes
		default:
			count, bytes = count+1, bytes+s.Size
			inNamespace[s.Namespace]++
		}
	}
	return over
}
