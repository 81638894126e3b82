package neighbour

import (
	"strings"
	"testing"
)

func TestLongNameOfAnExternalSecretIsHashedInItsFieldManager(t *testing.T) {
	for length, want := range map[int]string{27: "/aaaaaaaa", 28: "/sha3/"} {
		if got := ExternalSecretManager(strings.Repeat("a", length)); !strings.Contains(got, want) {
			t.Errorf("a name of %d letters gives %s", length, got)
		}
	}
}
