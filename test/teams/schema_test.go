package teams_test

import (
	"cmp"
	"fmt"
	"testing"

	"github.com/allotment-dev/allotment/test/harness"
)

func TestBadAmountsAreRefusedWithTheRightSpelling(t *testing.T) {
	t.Parallel()
	c := harness.NewCluster(t)
	const quantity, duration = "write it as 2, '0.5', 500m", "such as 90m or 72h"
	for _, row := range []struct{ quota, ttl, says string }{
		{quota: `{requests.cpu: 0.5}`, says: "a fraction in quotes, such as '0.5'"},
		{quota: `{requests.cpu: -1}`, says: quantity},
		{quota: `{requests.cpu: "-1"}`, says: quantity},
		{quota: `{requests.memory: 4GB}`, says: quantity},
		{quota: `{requests.memory: 4 Gi}`, says: quantity},
		// These two match Kubernetes' usual pattern for a quantity. The first cannot be decoded, and decoding the second would take
		// for ever.
		{quota: `{requests.cpu: "1e1.5"}`, says: quantity},
		{quota: `{requests.cpu: "1e999999999"}`, says: quantity},
		{quota: `{requests.cpu: "no sign, no space and no B: write it as 2, '0.5', 500m, 512Mi or 4Gi"}`, says: "40"},
		{quota: `{cpu: 1}`, says: "write requests.cpu"},
		{quota: `{request.memory: 1Gi}`, says: "requests.memory"},
		{quota: `{count/secrets: 5}`, says: "would block what Allotment itself writes"},
		{quota: `{pods: 500m}`, says: "whole numbers"},
		{quota: `{gpu.example.com.deviceclass.resource.k8s.io/devices: 500m}`, says: "whole numbers"},
		{quota: `{gpu.example.com.deviceclass.resource.k8s.io/devices: 4}`},
		{ttl: `0`, says: duration},
		{ttl: `0s`, says: duration},
		{ttl: `-1h`, says: duration},
		{ttl: `3d`, says: duration},
		{quota: `{requests.cpu: "0.5", limits.cpu: 2, requests.memory: 8589934592, pods: "20", count/jobs.batch: 1k, requests.nvidia.com/gpu: 1}`},
		{quota: `{ssd.storageclass.storage.k8s.io/requests.storage: 1.5Ti, requests.hugepages-2Mi: 1Gi}`, ttl: `1h30m`},
	} {
		quota, ttl := cmp.Or(row.quota, "{}"), cmp.Or(row.ttl, "1h")
		for kind, spec := range map[string]string{
			"Tenant": fmt.Sprintf("{quota: %s, defaultQuota: %[1]s, maxSubtenantTTL: %s}", quota, ttl), "Subtenant": fmt.Sprintf("{quota: %s, ttl: %s}", quota, ttl),
		} {
			result := c.KubectlWithInput(fmt.Sprintf("apiVersion: allotment.dev/v1alpha1\nkind: %s\nmetadata: {name: a}\nspec: %s", kind, spec), "create", "--dry-run=server", "--filename=-")
			if row.says == "" {
				result.OK()
			} else {
				result.Fails(row.says)
			}
		}
	}
}
