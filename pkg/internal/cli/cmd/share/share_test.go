package share

import (
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
)

func TestShareKeepsWhatItsFlagsLeaveOut(t *testing.T) {
	secret := sourcetest.Secret("/keys=ca.crt", "/tenants=*")
	err := options{annotations: map[string]string{v1alpha1.AnnotationTenants: "tier"}}.mark(secret, v1alpha1.LabelRole)
	if err != nil || !object.MetadataOf(secret).Equal(object.MetadataOf(sourcetest.Secret("/keys=ca.crt", "/tenants=tier"))) {
		t.Errorf("got %v and the error %v", secret.ObjectMeta, err)
	}
	if (options{}).mark(&corev1.Secret{}, v1alpha1.LabelRole) == nil {
		t.Error("an object without a role is shared")
	}
}
