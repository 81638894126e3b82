package usage

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/history"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
)

// histories reads the histories of names and members, each only once.
type histories struct {
	hub     *kube.Client
	rules   *settings.Rules
	members []*v1alpha1.MemberCluster

	lock     sync.Mutex
	bySecret map[string]history.History
	// failed says that one could not be read. All are in the garden, so no other is tried.
	failed bool
	// gaps has one for a history that is unreadable or full, and one for each former member.
	gaps []Gap
}

func newHistories(hub *kube.Client, rules *settings.Rules, members []*v1alpha1.MemberCluster) *histories {
	return &histories{hub: hub, rules: rules, members: members, bySecret: map[string]history.History{}}
}

// namesOf returns the names that a source's copies have had.
func (h *histories) namesOf(ctx context.Context, src object.Key) map[string]history.Name {
	h.lock.Lock()
	defer h.lock.Unlock()
	if len(h.bySecret) == 0 {
		garden := h.read(ctx, h.rules.Garden)
		for _, m := range garden.FormerMembers(h.members) {
			h.gaps = append(h.gaps, Gap{Cluster: cluster.Member(m.Name), Forbidden: true, Message: fmt.Sprintf(
				"the cluster that was the member %q has left with its copies in place; join it again, take them out with `allotment leave %[1]s`, or run `allotment leave %[1]s --forget` once it holds none", m.Name)})
		}
	}
	own := h.read(ctx, src.Namespace)
	if own.Full {
		full := Gap{Namespace: h.rules.Garden, Forbidden: true, Message: fmt.Sprintf(
			"the Secret %q is full, so names that copies have had are missing from it; delete it once no pod refers to an earlier name", history.SecretFor(h.rules, src.Namespace))}
		if !slices.Contains(h.gaps, full) {
			h.gaps = append(h.gaps, full)
		}
	}
	return own.Of(src)
}

func (h *histories) read(ctx context.Context, namespace string) history.History {
	name := history.SecretFor(h.rules, namespace)
	if _, read := h.bySecret[name]; !read && !h.failed {
		var err error
		if h.bySecret[name], err = history.Read(ctx, h.hub, h.rules, namespace); err != nil {
			h.gaps = append(h.gaps, gapOf(cluster.Hub, h.rules.Garden, "the history of names and members", err))
			h.failed = true
		}
	}
	return h.bySecret[name]
}
