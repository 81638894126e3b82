package snapshot

import (
	"context"
	"fmt"
	"maps"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/connection"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/observe/usage"
)

// SourceUsage is who has a source, and who may still use an earlier value of it.
type SourceUsage struct {
	*Snapshot
	usage.Report
	// Source is nil if the object is gone, or is no source.
	Source *source.Source
	// Delivery is the status of the source's Delivery. If that is about another version, only CopyNames is set.
	Delivery v1alpha1.DeliveryStatus
	// Foreign says that the object is a Secret or ConfigMap which is neither a source nor a copy.
	Foreign bool
}

// ReadUsage reads a source, and its copies and their pods in the hub and in every member.
func ReadUsage(ctx context.Context, hub *connection.Hub, kind kinds.Kind, key object.Key) (SourceUsage, error) {
	if !kind.Shared {
		return SourceUsage{}, fmt.Errorf("%s are not copied; if they were before, pass that --kinds", kind.ID)
	}
	u := SourceUsage{Snapshot: New(hub)}
	delivery, err := hub.DeliveryOf(ctx, kind, key)
	if client.IgnoreNotFound(err) != nil {
		return u, err
	}
	if err := u.ReadMembers(ctx); err != nil {
		return u, err
	}
	u.Connect(ctx, u.World.MemberIDs())
	if err := u.ReadTree(ctx); err != nil {
		return u, err
	}
	obj, missing := hub.For(kind).Get(ctx, key.Namespace, key.Name)
	if missing == nil {
		// A former source may still have copies to ask about, but a copy never has.
		if source.Classify(hub.Rules, kind, obj) == source.IsCopy {
			return u, errIsCopy(hub.Rules, kind, obj)
		}
		u.Stage(kind, obj)
		u.Admit()
	} else if !apierrors.IsNotFound(missing) {
		return u, missing
	}
	u.Source = u.World.Sources.ByKey[key]
	u.Delivery.CopyNames = delivery.Status.CopyNames
	if u.Source != nil && delivery.Status.SourceVersion == u.Source.Version {
		u.Delivery = delivery.Status
	}
	u.ask(ctx, kind, key)
	if len(u.Copies)+len(u.Workloads)+len(u.Gaps) == 0 {
		return u, hub.ExplainNotFound(ctx, missing, kind, key)
	}
	return u, ctx.Err()
}

func errIsCopy(rules *settings.Rules, kind kinds.Kind, obj kinds.Object) error {
	return fmt.Errorf("%s %w", Label(kind, object.KeyOf(kind.ID, obj)), WhyUnmarked(rules, kind, obj))
}

func (u *SourceUsage) ask(ctx context.Context, kind kinds.Kind, key object.Key) {
	var clusters []usage.ScanTarget
	for _, c := range u.Clusters {
		clusters = append(clusters, usage.ScanTarget{ID: c.ID, HubID: c.HubID, Client: c.Client, Namespaces: slices.Sorted(maps.Keys(c.Namespaces))})
	}
	u.Report = usage.Question{
		Rules: u.World.Rules, Hub: u.hub.Client, Members: u.World.MemberClusters(), Kind: kind, Source: key, Delivery: u.Delivery,
		HasPresentContent: func(id cluster.ID, key object.Key, have *world.Object) bool {
			return copies.HasPresentContent(u.World, u.ClusterOf(id).ClusterContents, key, have)
		},
	}.Ask(ctx, clusters)
	u.Gaps = append(u.Gaps, u.GapsOfUnreadMembers()...)
}

// TargetIn returns a namespace of the hub or of a member, which may be one that was not read.
func (u SourceUsage) TargetIn(id cluster.ID, namespace string) audience.Target {
	contents := world.OfflineClusterContents(id)
	if read := u.ClusterOf(id); read != nil {
		contents = read.ClusterContents
	}
	return audience.TargetOf(u.World, contents, namespace)
}

// WaveIn returns the wave of a namespace, or 0 if the source has none.
func (u SourceUsage) WaveIn(id cluster.ID, namespace string) int {
	return audience.WaveOf(u.TargetIn(id, namespace), u.Source)
}

// LabelledWorkloads reads the workloads with the label on-rotation in a namespace, or in all for "".
func (view *ClusterView) LabelledWorkloads(ctx context.Context, namespace string) ([]*rotation.Workload, error) {
	return usage.LabelledWorkloads(ctx, view.Client, namespace)
}

// UsageCaveat says what a SourceUsage cannot show. The commands print it with every answer.
const UsageCaveat = "Whoever reads a copy through the API, as an operator or a person does, cannot be seen here, and may have kept an old value."
