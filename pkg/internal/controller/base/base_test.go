package base

import (
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
)

func TestTenantsTakeTurnsByTeam(t *testing.T) {
	for tenant, want := range map[string]string{"shop": "", "blog": "", "shop--pr-1": "shop", "shop--pr-1--db": "shop", "blog--pr-1": "blog"} {
		if got := ByTeamOfTenant(Request("", tenant)); got != want {
			t.Errorf("%s takes the turn of %q, want %q", tenant, got, want)
		}
	}
}

func TestWhichEventsShareAnAllowance(t *testing.T) {
	events := NewRecorder(nil, sourcetest.Rules(t, nil), nil)
	allowance := func(namespace, name, reason string) string {
		return events.allowanceOf(&corev1.Event{InvolvedObject: corev1.ObjectReference{Namespace: namespace, Name: name}, Reason: reason})
	}
	for name, c := range map[string]struct {
		a, b   string
		shared bool
	}{
		"two objects of a team":     {allowance("tenant-shop", "a", "Invalid"), allowance("tenant-shop", "b", "Invalid"), true},
		"two reasons in a team":     {allowance("tenant-shop", "a", "Invalid"), allowance("tenant-shop", "a", "Revoked"), false},
		"two teams":                 {allowance("tenant-shop", "a", "Invalid"), allowance("tenant-blog", "a", "Invalid"), false},
		"two sources in the garden": {allowance("garden", "a", "Invalid"), allowance("garden", "b", "Invalid"), false},
		"two reasons of one source": {allowance("garden", "a", "Invalid"), allowance("garden", "a", "Revoked"), false},
		"two Tenants":               {allowance("", "a", "Invalid"), allowance("", "b", "Invalid"), false},
	} {
		if (c.a == c.b) != c.shared {
			t.Errorf("%s: got the allowances %q and %q", name, c.a, c.b)
		}
	}
}
