package source_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
)

func TestADeliveryCarriesTheAudience(t *testing.T) {
	rules := sourcetest.Rules(t, nil)
	read := func(annotations ...string) *source.Source {
		return source.Read(rules, sourcetest.Secrets, sourcetest.Secret(annotations...))
	}
	for _, annotations := range [][]string{
		nil,
		{"/tenants=tier=gold", "/required=true"},
		{"/tenants.ca=*", "/rename.ca=root", "/namespaces.ci=ci-.*", "/namespace-selector.ci=team"},
	} {
		src := read(annotations...)
		d := &v1alpha1.Delivery{ObjectMeta: metav1.ObjectMeta{Namespace: src.Namespace}, Status: v1alpha1.DeliveryStatus{Role: src.Role, Audience: src.Audience()}}
		stand := source.FromDelivery(rules, sourcetest.Secrets, src.Name, d)
		if diff := cmp.Diff(src.Audience(), source.Read(rules, sourcetest.Secrets, stand).Audience()); diff != "" || len(stand.GetAnnotations()) != len(annotations) {
			t.Errorf("%v became %v (-want +got):\n%s", annotations, stand.GetAnnotations(), diff)
		}
	}
	long := read("/tenants=a in (b" + strings.Repeat(",b", 1100) + ")")
	if long.Invalid != "" || long.Audience() != nil || read("/tenants=((").Audience() != nil {
		t.Errorf("an audience that is too long or invalid is repeated: %s", long.Invalid)
	}
}
