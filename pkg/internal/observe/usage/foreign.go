package usage

import (
	"context"
	"time"

	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
)

// OfForeign says which value the pods have that read a Secret or ConfigMap which is neither a source nor a copy. Rights
// in the object's namespace are enough.
func OfForeign(ctx context.Context, rules *settings.Rules, in ScanTarget, kind kinds.Kind, obj kinds.Object) Report {
	key, now := object.KeyOf(kind.ID, obj), time.Now()
	// Without the controller's digests the verdicts are only less sure, so it is no error if those cannot be read.
	var digests rotation.Digests
	if stored, err := in.Client.Secrets.Get(ctx, key.Namespace, rotation.DigestsName); err == nil {
		digests, _ = rotation.ReadDigests(stored, now)
	}
	in.Namespaces = []string{key.Namespace}
	s := &podScan{
		Question: Question{Rules: rules, Kind: kind, Source: key}, ScanTarget: in, workloads: map[owner]*Workload{},
		foreign: digests.Of(key.Local()).With(kind, obj, digests.Salt, now), judge: newJudge(ctx, in.Client, rules, nil, key.Namespace),
	}
	s.readPods(ctx)
	return s.sortedReport()
}
