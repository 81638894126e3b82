package vaultsecret

import (
	"context"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/vaultspec"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/tally"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/observe/usage"
)

// delivered says whether the replaced leases are no longer needed: every copy has the Secret's present version and,
// with revokeWhenUnused, no pod may have an earlier one. A Secret that is no source has no copies to wait for.
func (a *attempt) delivered(ctx context.Context) (bool, error) {
	delivery, err := a.Client.Deliveries.Get(ctx, a.garden, source.DeliveryName("Secret", a.live.Name))
	if err != nil {
		err = kubeFailure("reading the Delivery", client.IgnoreNotFound(err))
		if a.vs.Spec.RevokeWhenUnused {
			a.stillUsed = "the Secret has no Delivery, so its users cannot be judged"
			return false, err
		}
		return err == nil && source.Classify(a.State.Rules(), kinds.Kind{Shared: true}, a.live) != source.Marked, err
	}
	if waves := delivery.Status.Wave; delivery.Status.SourceVersion == a.live.ResourceVersion && (waves == nil || waves.Open >= waves.Total) {
		for _, old := range a.record.Retired {
			old.Superseded = true
		}
	}
	if !isDelivered(delivery.Status, a.live.ResourceVersion) {
		return false, a.hurry(ctx, delivery)
	}
	if a.vs.Spec.RevokeWhenUnused {
		a.stillUsed = a.whyStillUsed(ctx, delivery.Status)
	}
	return a.stillUsed == "", nil
}

// isDelivered goes by the condition and not by the counts, which an Unobserved Delivery keeps from before.
func isDelivered(status v1alpha1.DeliveryStatus, version string) bool {
	return status.SourceVersion == version && meta.IsStatusConditionTrue(status.Conditions, v1alpha1.ConditionReady)
}

// lastCall is when a replaced lease is about to end: a sixth of its time is left. A healthy lease is renewed at a
// third, and one that cannot be is replaced then, so its successor's waves get half of that third.
func lastCall(old *retired) time.Time {
	life := old.Lease.Life()
	if life.Expires.IsZero() {
		return time.Time{}
	}
	return life.Expires.Add(-time.Duration(life.Seconds) * time.Second / 6)
}

// hurry opens all waves if the credential that the later ones hold has ended, or is about to.
func (a *attempt) hurry(ctx context.Context, delivery *v1alpha1.Delivery) error {
	waves := delivery.Status.Wave
	stable := a.record.stable()
	ending := stable != nil && !lastCall(stable).IsZero() && !time.Now().Before(lastCall(stable))
	if !ending || waves == nil || delivery.Status.SourceVersion != a.live.ResourceVersion || rotation.OpenOrPromoted(delivery) >= waves.Total {
		return nil
	}
	metav1.SetMetaDataAnnotation(&delivery.ObjectMeta, v1alpha1.AnnotationPromoted, rotation.Promotion(waves, waves.Total))
	if _, err := a.Client.Deliveries.Update(ctx, delivery); err != nil {
		return kubeFailure("opening all waves", err)
	}
	a.Events.Warn(base.About(vaultspec.Kind, a.vs), condition.New("WavesOpened", "The previous lease has ended or is about to, so all waves get the new credential now"))
	return nil
}

// whyStillUsed asks what `allotment wait --unused` asks. It returns "" if no pod may have an earlier value.
func (a *attempt) whyStillUsed(ctx context.Context, status v1alpha1.DeliveryStatus) string {
	if !a.State.Rules().RestartWorkloads {
		return "the controller may list pods only with --restart-workloads, which the chart's restarts.enabled sets"
	}
	question := usage.Question{Rules: a.State.Rules(), Hub: a.Client, Source: object.KeyOf(kinds.Secrets, a.live), Delivery: status}
	question.HasPresentContent = func(id cluster.ID, key object.Key, have *world.Object) (has bool) {
		a.State.ReadCluster(id, func(w *world.World, c *world.Contents) {
			src := w.Sources.ByKey[question.Source]
			has = src != nil && src.Version == status.SourceVersion && copies.HasPresentContent(w, c, key, have)
		})
		return has
	}
	a.State.Read(func(w *world.World) { question.Kind, question.Members = w.Kinds[kinds.Secrets], w.MemberClusters() })
	var clusters []usage.Cluster
	ids := []cluster.ID{cluster.Hub}
	for _, m := range question.Members {
		ids = append(ids, cluster.Member(m.Name))
	}
	for _, id := range ids {
		c := a.State.Cluster(id)
		if c == nil {
			return fmt.Sprintf("MemberCluster %q cannot be reached", id.MemberName())
		}
		clusters = append(clusters, usage.Cluster{ID: id, HubID: c.HubID(), Client: c.Client})
	}
	if question.Kind.ID == "" {
		return "the controller has not read the cluster yet"
	}
	obstacles := question.Ask(ctx, clusters).Obstacles()
	if len(obstacles) == 0 {
		return ""
	} else if obstacles[0].Namespace == "" {
		return world.InMember(cluster.Member(obstacles[0].Member), condition.New("", "%s", obstacles[0].Message)).Message
	}
	return tally.FirstOf(obstacles, len(obstacles))
}
