package simulate

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/internal/cli/bulk"
	"github.com/allotment-dev/allotment/pkg/internal/decide/budget"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// quotaWrite is a ResourceQuota that is written into a namespace which may have workloads.
type quotaWrite struct {
	place
	name          string
	before, after corev1.ResourceList
	// known is set if the quota has been read already.
	known *budget.Quota
}

func hardOf(content kinds.Content) corev1.ResourceList {
	return typed[corev1.ResourceQuota](content).Spec.Hard
}

// mustBeStated are the resources that every container must specify once a quota limits them.
var mustBeStated = []corev1.ResourceName{
	corev1.ResourceCPU, corev1.ResourceMemory, corev1.ResourceRequestsCPU, corev1.ResourceRequestsMemory, corev1.ResourceLimitsCPU, corev1.ResourceLimitsMemory,
}

// checkQuotas warns of quotas under which workloads could make no more pods. The server accepts those without a warning.
func (s *Simulation) checkQuotas(ctx context.Context) error {
	used := make([]corev1.ResourceList, len(s.quotas))
	var indexes []int
	for i := range s.quotas {
		indexes = append(indexes, i)
	}
	if err := bulk.Ask(indexes, func(i int) (err error) { used[i], err = s.usageOf(ctx, s.quotas[i]); return err }); err != nil {
		return err
	}
	var warnings text.Groups[string]
	for i, q := range s.quotas {
		for _, warning := range q.warnings(used[i]) {
			warnings.Add(warning, q.String())
		}
	}
	for _, warning := range warnings.Keys {
		s.Warn("In %s, %s", text.JoinFew(warnings.Items[warning], ", "), warning)
	}
	return nil
}

// usageOf returns how much of a quota is in use. That is empty for a quota that does not exist yet, because Kubernetes
// has not counted the usage.
func (s *Simulation) usageOf(ctx context.Context, q quotaWrite) (corev1.ResourceList, error) {
	if q.known != nil {
		return q.known.Used, nil
	}
	obj, err := s.ClusterOf(q.cluster).Client.For(s.World.Kinds[kinds.ResourceQuotas]).Get(ctx, q.namespace, q.name)
	if err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	var quota corev1.ResourceQuota
	err = runtime.DefaultUnstructuredConverter.FromUnstructured(obj.(*unstructured.Unstructured).Object, &quota)
	return quota.Status.Used, err
}

func (q quotaWrite) warnings(used corev1.ResourceList) (warnings []string) {
	var newlyStated []string
	for _, name := range slices.Sorted(maps.Keys(q.after)) {
		old, limited := q.before[name]
		if limit, inUse := q.after[name], used[name]; limit.Cmp(old) < 0 && limit.Cmp(inUse) < 0 {
			warnings = append(warnings, fmt.Sprintf("ResourceQuota %q would limit %s to %s, with %s in use", q.name, name, &limit, &inUse))
		}
		if !limited && slices.Contains(mustBeStated, name) {
			newlyStated = append(newlyStated, string(name))
		}
	}
	if len(newlyStated) > 0 {
		warnings = append(warnings, fmt.Sprintf("ResourceQuota %q would refuse new pods that do not state %s, unless a LimitRange gives defaults",
			q.name, strings.Join(newlyStated, " and ")))
	}
	return warnings
}
