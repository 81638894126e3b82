package settings

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/parse"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// restrictiveFlags returns the flags without which the controller would share more or delete more, each with its value.
func (s Settings) restrictiveFlags() map[string]string {
	given := map[string]string{"source-selector": s.SourceSelector}
	// Helm replaces a list whole, so each entry counts by itself.
	for flag, list := range map[string][]string{"exclude-namespaces": s.ExcludeNamespaces, "skip-metadata": s.SkipMetadata} {
		for _, entry := range parse.AllNames(list) {
			given[flag+"="+entry] = entry
		}
	}
	if s.RequireAudience {
		given["require-audience"] = "true"
	}
	if s.DefaultDeletionPolicy == v1alpha1.DeletionPolicyRetain {
		given["default-deletion-policy"] = string(s.DefaultDeletionPolicy)
	}
	maps.DeleteFunc(given, func(_, value string) bool { return value == "" })
	// A kind that is not copied at all cannot be shared by tenants either, whatever this flag says.
	shared, fromTenants := sets.New(s.Kinds...), sets.New(s.TenantKinds...)
	if usual := sets.New(Default().TenantKinds...); !usual.Intersection(shared).Equal(fromTenants.Intersection(shared)) {
		given["tenant-kinds"] = strings.Join(s.TenantKinds, ",")
	}
	return given
}

// CheckDropped returns an error if the controller last ran with a restrictive flag that is missing now. meant is the
// flag --unset, with which a user confirms that a flag was dropped on purpose.
func (s Settings) CheckDropped(before Settings, meant parse.UnsetList) error {
	was, is := before.restrictiveFlags(), s.restrictiveFlags()
	var names, flags []string
	for _, name := range slices.Sorted(maps.Keys(was)) {
		flag, _, _ := strings.Cut(name, "=")
		_, stillGiven := is[name]
		confirmed := meant.Has(name) || meant.Has(flag)
		if !stillGiven && !confirmed {
			names = append(names, name)
			flags = append(flags, text.ShellWord("--"+flag+"="+was[name]))
		}
	}
	if len(names) > 0 {
		return fmt.Errorf("the controller last ran with %s, and could share more or delete more without; give that again, or confirm with %s (the chart's value unset)",
			strings.Join(flags, " and "), text.ShellWord("--unset="+strings.Join(names, ",")))
	}
	for _, name := range slices.Sorted(maps.Keys(is)) {
		if flag, _, _ := strings.Cut(name, "="); meant.Has(name) || meant.Has(flag) {
			return fmt.Errorf("--unset names --%s, which is given; remove one of the two", name)
		}
	}
	return nil
}
