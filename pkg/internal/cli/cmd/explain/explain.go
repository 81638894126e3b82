package explain

import (
	"context"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/connection"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// Result is how one check, or the whole explanation, came out.
type Result string

// The results. Only a whole explanation is Partly: some shares or clusters have their copy and others do not.
const (
	Yes     Result = "yes"
	No      Result = "no"
	Pending Result = "pending"
	Held    Result = "held"
	Unknown Result = "unknown"
	Partly  Result = "partly"
)

// Explanation is the answer of `allotment explain`.
type Explanation struct {
	Source    string  `json:"source"`
	Target    string  `json:"target"`
	Namespace string  `json:"namespace"`
	Result    Result  `json:"result"`
	Checks    []Check `json:"checks"`
}

// Check is one rule, applied.
type Check struct {
	// Rule is source, target, offer (which is about where the source is), roles, audience, members, copy, wave, restart, quota or rights.
	Rule string `json:"rule"`
	// Share is the suffix of the share that the check is about.
	Share   string     `json:"share,omitempty"`
	Cluster cluster.ID `json:"member,omitzero"`
	Result  Result     `json:"result"`
	// Object is what decided.
	Object  string `json:"object"`
	Message string `json:"message"`
	Remedy  string `json:"remedy,omitempty"`
}

// explainer follows one source to one target, and collects a Check for each rule on the way.
type explainer struct {
	*snapshot.Snapshot
	Explanation
	hub  *connection.Hub
	kind kinds.Kind
	key  object.Key
	// object is nil if the source does not exist.
	object *metav1.PartialObjectMetadata
	// tenant is nil if the target is not a tenant.
	tenant   *tenancy.Tenant
	delivery *v1alpha1.Delivery
	// workloads has the labelled workloads in the target's namespace, by cluster.
	workloads map[cluster.ID][]*rotation.Workload
}

// explainSource reads only what bears on one source and one target, which is
// tenant/NAME, namespace/NAME, or a name that is tried in that order.
func explainSource(ctx context.Context, hub *connection.Hub, kind kinds.Kind, key object.Key, target string) (Explanation, error) {
	e := &explainer{Snapshot: snapshot.New(hub), hub: hub, kind: kind, key: key}
	e.Source = snapshot.Label(kind, key)
	if e.isAboutBudget(ctx) {
		return e.explainBudget(ctx, target)
	}
	if err := e.read(ctx, target); apierrors.IsForbidden(err) {
		return e.explainWithFewerRights(ctx, target, err)
	} else if err != nil {
		return Explanation{}, err
	}
	return e.explain(ctx)
}

// explain applies the rules to what has been read.
func (e *explainer) explain(ctx context.Context) (Explanation, error) {
	inHub := audience.TargetOf(e.World, e.World.Hub, e.Namespace)
	isSource := e.checkSource()
	if e.checkTarget(inHub) {
		if isSource {
			e.checkShares(inHub, e.World.Sources.ByKey[e.key])
		}
		if err := e.checkCopies(ctx); err != nil {
			return Explanation{}, err
		}
	}
	e.Result = e.verdict()
	return e.Explanation, nil
}

func (e *explainer) add(check Check, says text.Advice) {
	check.Message, check.Remedy = says.Cause, says.Remedy
	e.Checks = append(e.Checks, check)
}

// verdict sums up the checks of the copies. It ignores the audience checks, because a source may have several
// shares, of which only one needs to match.
func (e *explainer) verdict() Result {
	var ofCopies []Result
	for _, c := range e.Checks {
		if c.Result == Held {
			return Held
		}
		if c.Rule == ruleCopy {
			ofCopies = append(ofCopies, c.Result)
		}
	}
	switch {
	case slices.Contains(ofCopies, Unknown) && !slices.Contains(ofCopies, No):
		return Partly
	case !slices.Contains(ofCopies, Yes) && !slices.Contains(ofCopies, Pending):
		return No
	case slices.Contains(ofCopies, No) || slices.Contains(ofCopies, Unknown):
		return Partly
	case slices.Contains(ofCopies, Pending):
		return Pending
	default:
		return Yes
	}
}
