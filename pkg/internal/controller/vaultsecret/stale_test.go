package vaultsecret

import "testing"

func TestStampsAreOrderedWithinOnePath(t *testing.T) {
	const known stamp = "app 2030-01-01T12:00:00.5Z"
	for read, want := range map[stamp]bool{
		"app 2030-01-01T12:00:00Z":      true,
		"app 2030-01-01T13:00:00+02:00": true,
		known:                           false,
		"app 2030-01-01T12:00:00.51Z":   false,
		"other 2029-01-01T12:00:00Z":    false,
		"app 0001-01-01T00:00:00Z":      false,
		"app <nil>":                     false,
		"":                              false,
	} {
		if got := read.precedes(known); got != want {
			t.Errorf("%q precedes %q: %t", read, known, got)
		}
	}
}
