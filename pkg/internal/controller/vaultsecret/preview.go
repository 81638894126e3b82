package vaultsecret

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/vault"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
)

// Preview returns the Secret that the reconciler would write for a VaultSecret if Vault gave data, or else why it
// would write none. live is the Secret of that name, or nil.
func Preview(garden string, vs *v1alpha1.VaultSecret, live *corev1.Secret, data map[string][]byte) (*corev1.Secret, condition.Condition) {
	err := cmp.Or(checkSpec(vs), checkTypeKept(vs.Spec.Template, live))
	switch {
	case vs.Namespace != garden:
		err = notInGarden(garden)
	case live != nil && !ours(live):
		err = conflict(live, false)
	}
	if err != nil {
		return nil, condition.New(asFailure(err).Reason, "VaultSecret %q: %s", vs.Name, err)
	}
	return render(vs, live, typeOf(vs.Spec.Template), data), condition.Condition{}
}

func notInGarden(garden string) error {
	return vault.Failf(v1alpha1.ReasonVaultNotInGarden, "a VaultSecret is honoured only in namespace %q; create it there", garden)
}
