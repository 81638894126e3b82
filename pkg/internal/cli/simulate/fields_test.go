package simulate

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot/snapshottest"
)

func TestOldAndNewValues(t *testing.T) {
	long := strings.Repeat("x", 300)
	for name, c := range map[string]struct {
		kind, before, after string
		want                []string
	}{
		"empty is not absent": {
			"Tenant", "spec: {}", "spec: {roles: [], memberSelector: {}}", []string{"spec.memberSelector: (none) -> {}", "spec.roles: (none) -> []"},
		},
		"an unseen difference": {"ConfigMap", "data: {a: b}", `data: {a: "b\n"}`, []string{`data.a: b -> "b\n"`}},
		"a long value": {
			"ConfigMap", "data: {a: " + long + "1}", "data: {a: " + long + "2}", []string{fmt.Sprintf("data.a: ...%s1 -> ...%[1]s2", long[:40])},
		},
		"a Secret": {
			"Secret", "data: {a: YQ==, same: YQ==}",
			"data: {b: Yg==, same: YQ==}, type: t, metadata: {labels: {role: r, hash: b}, annotations: {allotment.dev/keys: b, kapp.k14s.io/original: b, kubectl.kubernetes.io/last-applied-configuration: b}}",
			[]string{
				"data.a: (hidden) -> (none)", "data.b: (none) -> (hidden)", "metadata.annotations[allotment.dev/keys]: (none) -> b",
				"metadata.annotations[kapp.k14s.io/original]: (none) -> (hidden)", "metadata.labels.hash: (none) -> (hidden)", "metadata.labels.role: (none) -> r", "type: (none) -> t",
			},
		},
	} {
		t.Run(name, func(t *testing.T) {
			read := func(fields string) values {
				return valuesOf(snapshottest.FromYAML(t, fmt.Sprintf("{apiVersion: v1, kind: %s, %s}", c.kind, fields)), "role")
			}
			var got []string
			for _, f := range compare(read(c.before), read(c.after)) {
				got = append(got, f.String())
			}
			if diff := cmp.Diff(c.want, got); diff != "" {
				t.Errorf("-want +got:\n%s", diff)
			}
		})
	}
}
