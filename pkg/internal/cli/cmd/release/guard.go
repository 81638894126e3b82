package release

import (
	"context"
	"fmt"
	"slices"

	registrationv1 "k8s.io/api/admissionregistration/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/session"
)

// crdGuard names the policy that protects the CRDs, and its binding.
const crdGuard = "allotment-crds"

// releaseGuard removes the finalizer that keeps the guard on the CRDs from being deleted. Call it only once deleting
// the CRDs would no longer delete any namespace or Secret.
func releaseGuard(ctx context.Context, s *session.Session) error {
	for _, name := range []string{"validatingadmissionpolicies", "validatingadmissionpolicybindings"} {
		resource := registrationv1.SchemeGroupVersion.WithResource(name)
		live, err := s.Hub.GetMetadata(ctx, resource, "", crdGuard)
		if err == nil && slices.Contains(live.Finalizers, v1alpha1.FinalizerCRDs) {
			patch := fmt.Sprintf(`{"metadata": {"$deleteFromPrimitiveList/finalizers": [%q]}}`, v1alpha1.FinalizerCRDs)
			_, err = s.Hub.Metadata.Resource(resource).Patch(ctx, crdGuard, types.StrategicMergePatchType, []byte(patch), metav1.PatchOptions{})
		}
		if apierrors.IsForbidden(err) {
			s.Note("note: you may not change the guard on the CRDs, so it keeps its finalizer %s; have a cluster administrator run this too", v1alpha1.FinalizerCRDs)
			return nil
		}
		if client.IgnoreNotFound(err) != nil {
			return fmt.Errorf("the guard on the CRDs keeps its finalizer: %w", err)
		}
	}
	return nil
}
