package memberrbac

import (
	"fmt"
	"strings"
	"testing"
)

func TestKindsAreResolvedWithoutACluster(t *testing.T) {
	for spelled, want := range map[string]string{
		"Secret cm secrets":               "[configmaps secrets]",
		"netpol":                          "[networkpolicies.networking.k8s.io]",
		"certificates.v1.cert-manager.io": "[certificates.cert-manager.io]",
		"certificates":                    "<plural>.<group>",
		"pods":                            "cannot be copied",
	} {
		if ids, err := kindsOffline(strings.Fields(spelled)); !strings.Contains(fmt.Sprint(ids, err), want) {
			t.Errorf("%s: got %v and the error %v", spelled, ids, err)
		}
	}
}
