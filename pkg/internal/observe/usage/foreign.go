package usage

import (
	"context"
	"slices"
	"time"

	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
)

// OfForeign says which value the pods have that read a Secret or ConfigMap which is neither a source nor a copy. Rights
// in the object's namespace are enough.
func OfForeign(ctx context.Context, rules *settings.Rules, in ScanTarget, kind kinds.Kind, obj kinds.Object) Report {
	key, now := object.KeyOf(kind.ID, obj), time.Now()
	digests := readDigests(ctx, rules, in.Client, key, now)
	in.Namespaces = []string{key.Namespace}
	c := newClusterScan(in, rules)
	c.judge = newJudge(ctx, in.Client, rules, nil, key.Namespace)
	s := &sourceScan{source: key, workloads: map[owner]*Workload{}, foreign: digests.Of(key.Local()).With(kind, obj, digests.Salt, now)}
	c.follow(s, key.Name)
	c.readPodsOfOne(ctx)
	return s.sortedReport(c.gaps)
}

// readDigests returns the controller's digests if it follows the object. Others may be left over, and would hide the
// writes that have come since. Without digests the verdicts are only less sure, so it is no error if they cannot be read.
func readDigests(ctx context.Context, rules *settings.Rules, client *kube.Client, key object.Key, now time.Time) (digests rotation.Digests) {
	if !rules.RestartWorkloads {
		return digests
	}
	stored, err := client.Secrets.Get(ctx, key.Namespace, rotation.DigestsName)
	if err != nil {
		return digests
	}
	labelled, _ := LabelledWorkloads(ctx, client, key.Namespace)
	for _, w := range labelled {
		if slices.ContainsFunc(w.Uses, func(use rotation.Use) bool { return use.Name == key.Local() && w.FollowsChangesOf(use) }) {
			digests, _ = rotation.ReadDigests(stored, now)
			break
		}
	}
	return digests
}
