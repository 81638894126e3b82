package vaultspec

import (
	"cmp"
	"errors"

	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/vault"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
)

// Preview returns the Secret that the reconciler would write for a VaultSecret if Vault gave data, or else why it
// would write none. live is the Secret of that name, or nil.
func Preview(garden string, vs *v1alpha1.VaultSecret, live *corev1.Secret, data map[string][]byte) (*corev1.Secret, condition.Condition) {
	err := cmp.Or(Check(vs), CheckTypeKept(vs.Spec.Template, live))
	switch {
	case vs.Namespace != garden:
		err = NotInGarden(garden)
	case live != nil && !IsOurs(live):
		err = Conflict(live, false)
	}
	if failure, refused := errors.AsType[*vault.Failure](err); refused {
		return nil, condition.New(failure.Reason, "VaultSecret %q: %s", vs.Name, err)
	}
	return Render(vs, live, TypeOf(vs.Spec.Template), data), condition.Condition{}
}
