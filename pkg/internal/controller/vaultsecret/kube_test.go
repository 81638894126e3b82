package vaultsecret

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
)

func TestKubeFailureQuotesNoValue(t *testing.T) {
	const value = "hunter2"
	secrets, quoting := schema.GroupResource{Resource: "secrets"}, errors.New(value)
	for _, c := range []struct {
		cause              error
		says               string
		lostRace, rejected bool
	}{
		{apierrors.NewForbidden(secrets, "db", quoting), "403 Forbidden", false, true},
		{apierrors.NewConflict(secrets, "db", quoting), "409 Conflict", true, true},
		{apierrors.NewInvalid(schema.GroupKind{}, "db", field.ErrorList{field.Invalid(field.NewPath("data"), value, "")}), "data (FieldValueInvalid)", false, true},
		{apierrors.NewInternalError(quoting), "500", false, false},
		{kube.ErrNotServed, "no such resource", false, false},
		{quoting, "did not answer", false, false},
	} {
		err := kubeFailure("writing", c.cause)
		if shown := fmt.Sprintf("%+v %s", err, asFailure(err).Message); strings.Contains(shown, value) || !strings.Contains(shown, c.says) {
			t.Errorf("want %q and no value in: %s", c.says, shown)
		}
		if lostRace(err) != c.lostRace || rejected(err) != c.rejected {
			t.Errorf("%s: lostRace = %t, rejected = %t", c.says, lostRace(err), rejected(err))
		}
	}
}
