package syncer

import (
	"errors"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
)

func TestOnlyAQuotaThatIsExactlyFullLetsACopyBeDeletedFirst(t *testing.T) {
	const full = "exceeded quota: q, requested: secrets=1, used: secrets=3, limited: secrets=3"
	forbidden := func(why string) error {
		return apierrors.NewForbidden(corev1.Resource("secrets"), "a", errors.New(why))
	}
	for err, want := range map[error]bool{
		forbidden(full): true,
		forbidden("exceeded quota: q, requested: secrets=1, used: secrets=4, limited: secrets=3"): false,
		forbidden(full + ", and a policy objects"):                                                false,
		forbidden("a policy objects"):                                                             false,
		apierrors.NewBadRequest(full):                                                             false,
	} {
		if fitsOnceDeleted(err) != want {
			t.Errorf("want %t for: %v", want, err)
		}
	}
}
