package settings_test

import (
	"strings"
	"testing"

	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
)

func TestExcludedNamespacesTakeNamesGlobsAndPatterns(t *testing.T) {
	rules := sourcetest.Rules(t, func(s *settings.Settings) {
		s.ControllerNamespace, s.ExcludeNamespaces = "own", []string{"vault, ops-*", "ci-[0-9]{1,2}"}
	})
	for want, names := range map[bool]string{true: "garden default kube-x own vault ops-eu ci-12", false: "kube vault2 ops my-ops-eu ci-123"} {
		for name := range strings.FieldsSeq(names) {
			if rules.Reserved(name) != want {
				t.Errorf("%q is reserved: want %t", name, want)
			}
		}
	}
	bad := settings.Default()
	bad.ExcludeNamespaces = []string{"ops-("}
	if _, err := settings.NewRules(bad); err == nil || !strings.Contains(err.Error(), "--exclude-namespaces") {
		t.Errorf("want an error that names the flag, got %v", err)
	}
}

func TestKeepMetadataRefusesWhatCouldHaveNoEffect(t *testing.T) {
	for pattern, want := range map[string]string{
		"allotment.dev/tenants": "Allotment's own", "*.allotment.dev/*": "Allotment's own",
		"example.com/": "can match no key", "team=shop": "can match no key", `example\.com/.+`: "can match no key",
	} {
		s := settings.Default()
		s.KeepMetadata = []string{"example.com/*", pattern}
		if _, err := settings.NewRules(s); err == nil || !strings.Contains(err.Error(), "--keep-metadata") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: want an error with the flag and %q, got %v", pattern, want, err)
		}
	}
}
