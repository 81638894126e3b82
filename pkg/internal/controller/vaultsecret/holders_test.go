package vaultsecret

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
)

func TestCredentialIsKnownByWhatItAloneHas(t *testing.T) {
	old := map[string][]byte{"username": []byte("the-same-user"), "password": []byte("old-password"), "key": []byte("b2xkIGtleQ=="), "ttl": []byte("3599")}
	successor := map[string][]byte{"username": []byte("the-same-user"), "password": []byte("new-password"), "key": []byte("bmV3IGtleQ=="), "ttl": []byte("3600")}
	traces := tracesOf(old, []map[string][]byte{successor})
	for value, want := range map[string]bool{
		"old-password": true, `{"password":"old-password"}`: true, "old key": true,
		"new-password": false, "the-same-user": false, "3599": false, "": false,
	} {
		if got := traces.in(&corev1.Secret{Data: map[string][]byte{"renamed": []byte(value)}}); got != want {
			t.Errorf("a Secret with %q has the old credential: %t", value, got)
		}
	}
	if !tracesOf(nil, nil).in(&corev1.Secret{}) {
		t.Error("a credential that is not on record is ruled out")
	}
}
