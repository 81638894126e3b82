package connection

import (
	"maps"
	"slices"

	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
)

// Hub is an open connection to the hub, and the rules that its controller goes by.
type Hub struct {
	*kube.Client
	Kubeconfig *Kubeconfig
	Catalog    kube.Catalog
	Rules      *settings.Rules
	// Kinds are the kinds that are copied, and RoleBindings.
	Kinds map[kinds.ID]kinds.Kind
	// WhySettingsGuessed is set if Rules come from the defaults and the flags alone. It follows "the controller's settings".
	WhySettingsGuessed string

	// contradictingFlags are the flags, such as "--role-label", whose values differ from the published settings.
	contradictingFlags []string
	// allowUnsafe lets a member's kubeconfig run programs and read files.
	allowUnsafe bool
}

// HasPublishedSettings says whether Rules are based on the controller's own settings, and not on a guess.
func (h *Hub) HasPublishedSettings() bool { return h.WhySettingsGuessed == "" }

// AllKinds returns Kinds, sorted.
func (h *Hub) AllKinds() (all []kinds.Kind) {
	for _, id := range slices.Sorted(maps.Keys(h.Kinds)) {
		all = append(all, h.Kinds[id])
	}
	return all
}

// SharedKinds is AllKinds without those that are watched only for spec.access.
func (h *Hub) SharedKinds() []kinds.Kind {
	return slices.DeleteFunc(h.AllKinds(), func(k kinds.Kind) bool { return !k.Shared })
}
