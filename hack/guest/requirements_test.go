//go:build linux && amd64

package guest

import (
	"strings"
	"testing"
)

func TestCheckNamesAllThatIsMissingAndHowToGetIt(t *testing.T) {
	empty := t.TempDir()
	t.Setenv("PATH", empty)
	err := Check(empty)
	for _, want := range []string{"apt-get install --no-install-recommends qemu-system-x86", "dpkg-deb is missing", "kubelet is missing", "ALLOTMENT_KUBE_FROM=conda"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q in: %v", want, err)
		}
	}
}
