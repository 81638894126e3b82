package source

import (
	"strings"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

func TestDeliveryNamesAreValidAndDistinct(t *testing.T) {
	if got := DeliveryName("ConfigMap", "ca.crt"); got != "configmap.ca.crt" {
		t.Errorf("the name is %q", got)
	}
	long, seen := strings.Repeat("a", 252), map[string]string{}
	for _, src := range []string{"view", "View", "a-b", "a:b", "a@b", ":", long + "x", long + "y"} {
		name := DeliveryName("Role", src)
		if problems := validation.IsDNS1123Subdomain(name); len(problems) > 0 || seen[name] != "" {
			t.Errorf("%q gives %q, as does %q: %v", src, name, seen[name], problems)
		}
		seen[name] = src
	}
}

func TestDeliveryLeadsBackToItsSource(t *testing.T) {
	roles, set := kinds.Kind{ID: kinds.Roles, GVK: rbacv1.SchemeGroupVersion.WithKind("Role")}, NewSet()
	for _, name := range []string{"view", "View", "a:b", "a.b", "0123456789ab", strings.Repeat("a", 253)} {
		set.SetSource(&Source{Key: object.Key{Kind: roles.ID, Namespace: "garden", Name: name}})
	}
	for key, src := range set.ByKey {
		name := DeliveryName("Role", key.Name)
		if got := set.OfDelivery(roles, "garden", name); got != src || set.OfDelivery(roles, "other", name) != nil {
			t.Errorf("%s leads to %+v, or is found in another namespace", name, got)
		}
	}
	if got := set.OfDelivery(roles, "garden", DeliveryName("Role", "c:d")); got != nil {
		t.Errorf("a Delivery without a source leads to %+v", got)
	}
}
