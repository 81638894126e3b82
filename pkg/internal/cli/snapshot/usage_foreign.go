package snapshot

import (
	"context"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/internal/cli/connection"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
	"github.com/allotment-dev/allotment/pkg/internal/observe/usage"
)

// ReadAnyUsage is ReadUsage for an object that need not be a source. For any other Secret or ConfigMap it judges the
// pods beside it, and needs rights only in that namespace. One that the hub lacks is looked for in the members.
func ReadAnyUsage(ctx context.Context, hub *connection.Hub, kind kinds.Kind, key object.Key) (SourceUsage, error) {
	if !kind.ID.HasKeys() {
		return ReadUsage(ctx, hub, kind, key)
	}
	obj, err := hub.For(kind).Get(ctx, key.Namespace, key.Name)
	switch {
	case apierrors.IsNotFound(err):
		return readMissing(ctx, hub, kind, key, err)
	case err != nil:
		return SourceUsage{}, err
	case source.Classify(hub.Rules, kind, obj) == source.IsCopy:
		// ReadUsage would say the same, but only after reads that a team is refused.
		return SourceUsage{}, errIsCopy(hub.Rules, kind, obj)
	case !isForeign(hub.Rules, kind, obj):
		return ReadUsage(ctx, hub, kind, key)
	}
	u, err := readFormerSource(ctx, hub, kind, key)
	if err != nil {
		return u, err
	}
	u.Workloads = slices.DeleteFunc(u.Workloads, func(w usage.Workload) bool { return w.Cluster.IsHub() && w.Namespace == key.Namespace })
	u.addForeign(ctx, u.HubView(), kind, obj)
	return u, ctx.Err()
}

func isForeign(rules *settings.Rules, kind kinds.Kind, obj kinds.Object) bool {
	class := source.Classify(rules, kind, obj)
	return class != source.Marked && class != source.IsCopy
}

func (u *SourceUsage) addForeign(ctx context.Context, view *ClusterView, kind kinds.Kind, obj kinds.Object) {
	beside := usage.OfForeign(ctx, u.World.Rules, usage.ScanTarget{ID: view.ID, Client: view.Client}, kind, obj)
	u.Foreign = true
	u.Workloads = append(beside.Workloads, u.Workloads...)
	for _, gap := range beside.Gaps {
		if !slices.Contains(u.Gaps, gap) {
			u.Gaps = append(u.Gaps, gap)
		}
	}
}

// readFormerSource finds what an object may have left in other namespaces while it was a source. Nothing shows whether
// it was one, so this is done wherever it could have been: in the garden, and in a tenant that has others below it.
func readFormerSource(ctx context.Context, hub *connection.Hub, kind kinds.Kind, key object.Key) (SourceUsage, error) {
	none := SourceUsage{Snapshot: New(hub), Report: usage.Report{Copies: []usage.Copy{}, Workloads: []usage.Workload{}}}
	if !kind.Shared {
		return none, nil
	}
	u, err := ReadUsage(ctx, hub, kind, key)
	if apierrors.IsForbidden(err) {
		return none, nil // A team asks about its own Secret.
	} else if err == nil {
		u.keepWithinReach(key)
	}
	return u, err
}

// keepWithinReach drops what is about namespaces that an object could not have been copied to. Many teams have a Secret
// of the same name, and a pod of another team says nothing about this one.
func (u *SourceUsage) keepWithinReach(key object.Key) {
	if key.Namespace == u.World.Rules.Garden || len(u.Copies) > 0 {
		return
	}
	isBelow := func(id cluster.ID, namespace string) bool {
		chain := u.TargetIn(id, namespace).Chain
		return len(chain) > 1 && slices.ContainsFunc(chain[1:], func(t *tenancy.Tenant) bool { return t.NamespaceName == key.Namespace })
	}
	u.Workloads = slices.DeleteFunc(u.Workloads, func(w usage.Workload) bool { return !isBelow(w.Cluster, w.Namespace) })
	hasBelow := false
	for namespace := range u.World.Tree.RequestedNamespaces() {
		hasBelow = hasBelow || isBelow(cluster.Hub, namespace)
	}
	if !hasBelow {
		u.Gaps = nil
	}
}

// readMissing is for a name that the hub does not have. It may be that of a deleted source, or of an object in members.
func readMissing(ctx context.Context, hub *connection.Hub, kind kinds.Kind, key object.Key, missing error) (SourceUsage, error) {
	u := SourceUsage{Snapshot: New(hub), Report: usage.Report{Copies: []usage.Copy{}}}
	if key.Namespace != hub.Rules.Garden {
		if err := u.ReadMembers(ctx); apierrors.IsForbidden(err) {
			return u, hub.ExplainNotFound(ctx, missing, kind, key)
		} else if err != nil {
			return u, err
		}
		u.Connect(ctx, u.World.MemberIDs())
	}
	for _, view := range u.Clusters[1:] {
		obj, err := view.Client.For(kind).Get(ctx, key.Namespace, key.Name)
		if err == nil && isForeign(hub.Rules, kind, obj) {
			u.addForeign(ctx, view, kind, obj)
		} else if client.IgnoreNotFound(err) != nil {
			u.Gaps = append(u.Gaps, usage.Gap{Cluster: view.ID, Namespace: key.Namespace, Message: text.OneLine(kube.Cause(err), 300)})
		}
	}
	if u.Foreign {
		u.Gaps = append(u.Gaps, u.GapsOfUnreadMembers()...)
		return u, ctx.Err()
	}
	unseen := u.Gaps
	u, err := ReadUsage(ctx, hub, kind, key)
	if err != nil {
		return u, err
	}
	u.keepWithinReach(key)
	if u.Gaps = append(u.Gaps, unseen...); len(u.Copies)+len(u.Workloads)+len(u.Gaps) == 0 {
		return u, hub.ExplainNotFound(ctx, missing, kind, key)
	}
	return u, nil
}
