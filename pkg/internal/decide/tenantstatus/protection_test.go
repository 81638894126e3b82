package tenantstatus

import (
	"strings"
	"testing"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

func TestMarkOfProtectionIsReportedOnlyWhereItMisleads(t *testing.T) {
	mark := func(value string) map[string]string { return map[string]string{v1alpha1.AnnotationProtected: value} }
	for name, c := range map[string]struct {
		change func(*Facts)
		says   string
	}{
		"no mark":            {func(*Facts) {}, ""},
		"an annotation":      {func(o *Facts) { o.Annotations = mark("true") }, "spec.protected"},
		"a label":            {func(o *Facts) { o.Labels = mark("yes") }, "spec.protected"},
		"one that says no":   {func(o *Facts) { o.Annotations = mark("False\n") }, ""},
		"a protected Tenant": {func(o *Facts) { o.Annotations, o.Protected = mark("true"), true }, ""},
		"a self-made Tenant": {func(o *Facts) { o.Annotations, o.Name = mark("true"), "acme--pr-1" }, "never protected"},
	} {
		o := acme()
		c.change(&o)
		if got := IgnoredProtection(o); got.IsSet() != (c.says != "") || !strings.Contains(got.Message, c.says) {
			t.Errorf("%s: got %q, want %q", name, got.Message, c.says)
		}
	}
}
