package vault_test

import (
	"testing"
	"time"
)

func TestAgeIsThatOfVaultsVersion(t *testing.T) {
	s := newStory(t)
	s.vault.Put("app", fields{"password": "one"})
	version, err := s.vault.Root.KVv2("secret").Get(s.Context(), "app")
	s.Must(err)
	s.AwaitAged(version.VersionMetadata.CreatedTime, 2*time.Second)
	vs := s.vaultSecret("app", "secret/app")
	s.Create(vs)
	s.awaitShared(vs)
	if l := s.AwaitLifetime(s.secretOf(vs)); l.ChangedAt.Unix() != version.VersionMetadata.CreatedTime.Unix() || l.MayBeOlder || l.ExpiresAt != nil {
		t.Errorf("got %+v, want exactly %s and no end", l, version.VersionMetadata.CreatedTime)
	}
}
