// Package usage answers whether an earlier value of a source may still be in use. `allotment who`, `restart`, `wait
// --unused` and revokeWhenUnused all ask it. It reads the clusters themselves and trusts no cache. Anything that it
// cannot read or judge counts against the answer "unused".
//
// Start with Question.Ask in usage.go. question.go reads the copies of one source, and survey.go those of all. Both then
// use scan.go, which goes through the pods of one cluster, and source_scan.go, which judges them for one source.
// lookups.go reads the other objects that a verdict on a pod can need.
package usage

import (
	"context"
	"fmt"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// ScanTarget is the hub or a member that could be reached.
type ScanTarget struct {
	ID     cluster.ID
	HubID  string
	Client *kube.Client
	// Namespaces are read one by one for a user who may not list the pods of all at once.
	Namespaces []string
}

// Question asks who uses one source.
type Question struct {
	Rules  *settings.Rules
	Kind   kinds.Kind
	Source object.Key
	// Hub has the sources and the histories.
	Hub *kube.Client
	// Members are all MemberClusters, whether they could be reached or not.
	Members []*v1alpha1.MemberCluster
	// Delivery is the zero value if the source has none, or if that describes another version.
	Delivery v1alpha1.DeliveryStatus
	// HasPresentContent says whether a copy has the content that the source would give it now. It may be called from
	// several goroutines.
	HasPresentContent func(id cluster.ID, key object.Key, have *world.Object) bool
}

// Copy is an object that has, or once got, the source's content.
type Copy struct {
	Cluster   cluster.ID     `json:"member,omitzero"`
	Namespace string         `json:"namespace"`
	Name      string         `json:"name"`
	State     rotation.Value `json:"state"`
	ChangedAt time.Time      `json:"changedAt,omitzero"`
}

// Workload is the pods of one owner that use the source, or one pod that has no owner.
type Workload struct {
	Cluster   cluster.ID `json:"member,omitzero"`
	Namespace string     `json:"namespace"`
	Kind      string     `json:"kind"`
	Name      string     `json:"name"`
	// State is the state of the pod that is worst off, and Why explains that pod's state.
	State rotation.Value `json:"state"`
	Why   string         `json:"why,omitempty"`
	Pods  Pods           `json:"pods"`
	// Since is when the oldest of the pods that are not current was made.
	Since time.Time `json:"-"`
	// RestartFor is the change that a restart would pick up. It is zero if a restart would not help.
	RestartFor world.Stamp `json:"-"`
	// AwaitsCopy says that a restart is of no use before its copy has the present value.
	AwaitsCopy bool `json:"-"`
}

// Pods counts pods by their state.
type Pods struct {
	Current int `json:"current"`
	Old     int `json:"old"`
	Unknown int `json:"unknown"`
}

// Gap is something that could not be read, so that the report may be incomplete.
type Gap struct {
	Cluster   cluster.ID `json:"member,omitzero"`
	Namespace string     `json:"namespace,omitempty"`
	Message   string     `json:"message"`
	// Forbidden says that asking again will not help.
	Forbidden bool `json:"-"`
}

// Report is the answer to a Question.
type Report struct {
	Copies    []Copy     `json:"copies"`
	Workloads []Workload `json:"workloads"`
	Gaps      []Gap      `json:"unseen,omitempty"`
	// tooSoon says that the pods were read so soon after a change that a new pod could still get the old value.
	tooSoon bool
}

// Ask reads all clusters at once. A failure becomes a Gap.
func (q Question) Ask(ctx context.Context, clusters []ScanTarget) Report {
	parts := make([]Report, len(clusters))
	past := newHistories(q.Hub, q.Rules, q.Members)
	names := past.namesOf(ctx, q.Source)
	var running sync.WaitGroup
	for i, cluster := range clusters {
		running.Go(func() { parts[i] = q.askCluster(ctx, cluster, names) })
	}
	running.Wait()
	all := Report{Copies: []Copy{}, Workloads: []Workload{}, Gaps: past.gaps}
	for _, part := range parts {
		all = all.plus(part)
	}
	return all
}

func (r Report) plus(other Report) Report {
	return Report{append(r.Copies, other.Copies...), append(r.Workloads, other.Workloads...), append(r.Gaps, other.Gaps...), r.tooSoon || other.tooSoon}
}

func gapOf(id cluster.ID, namespace, what string, err error) Gap {
	return Gap{Cluster: id, Namespace: namespace, Message: what + " could not be read: " + text.OneLine(kube.Cause(err), 300), Forbidden: apierrors.IsForbidden(err)}
}

// Obstacles returns every reason not to revoke an earlier value. Revoking it is safe only if there is no obstacle.
func (r Report) Obstacles() (all []v1alpha1.DeliveryTarget) {
	add := func(id cluster.ID, namespace, format string, args ...any) {
		all = append(all, v1alpha1.DeliveryTarget{Member: id.MemberName(), Namespace: namespace, Message: fmt.Sprintf(format, args...)})
	}
	for _, gap := range r.Gaps {
		add(gap.Cluster, gap.Namespace, "%s", gap.Message)
	}
	for _, c := range r.Copies {
		if c.State == rotation.Retained {
			add(c.Cluster, c.Namespace, "the copy %q was retained, and is no longer updated; delete it", c.Name)
		} else if c.State != rotation.Current {
			add(c.Cluster, c.Namespace, "the copy %q does not have the present value", c.Name)
		}
	}
	for _, w := range r.Workloads {
		if w.State != rotation.Current {
			add(w.Cluster, w.Namespace, "%s %q is %s: %s", w.Kind, w.Name, w.State, w.Why)
		}
	}
	if len(all) == 0 && r.tooSoon {
		add(cluster.Hub, "", "the last change is so recent that a new pod could still get the old value from its kubelet")
	}
	return all
}
