package memberaccount

import (
	"context"
	"maps"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kubeconfig"
)

const (
	// GuardLabel has the value Namespace on the guards in a member, so that they can be found and removed.
	GuardLabel = "app.kubernetes.io/part-of"

	copiesGuardPrefix = Namespace + "-copies-"
)

// shortID is what stands for a hub in the names of the objects that it has to itself.
func shortID(hubID string) string {
	first, _, _ := strings.Cut(hubID, "-")
	return first
}

// CopiesGuard names a hub's guard on copies. Each hub has its own, since hubs may differ in their kinds and their role
// label. They share all other guards.
func CopiesGuard(hubID string) string { return copiesGuardPrefix + shortID(hubID) }

// Anchor returns the Secret to which a hub's tokens are bound, with only its name filled in.
func Anchor(hubID string) *corev1.Secret {
	return &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: Namespace, Name: kubeconfig.AnchorPrefix + shortID(hubID)}}
}

// PermanentToken returns the Secret with the token that does not expire, with only its name filled in.
func PermanentToken() *corev1.Secret {
	return &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: Namespace, Name: TokenName}}
}

// OtherHub is a further hub that uses a member.
type OtherHub struct {
	// Sign names an object that shows it.
	Sign string
	// HasBoundToken says that this hub does not need the permanent token.
	HasBoundToken bool
}

// OtherHubs finds the hubs that use a member beside the one with this ID. A hub that has joined with the command shows
// by its guard. One that was added with manifests shows only by the namespaces that it has not left.
func OtherHubs(ctx context.Context, member client.Reader, hubID string) (others []OtherHub, err error) {
	signs := map[string]string{}
	namespaces := &metav1.PartialObjectMetadataList{}
	namespaces.SetGroupVersionKind(corev1.SchemeGroupVersion.WithKind("NamespaceList"))
	if err := member.List(ctx, namespaces); err != nil {
		return nil, err
	}
	for _, ns := range slices.Backward(namespaces.Items) {
		if hub := ns.Annotations[v1alpha1.AnnotationHub]; hub != "" && ns.Annotations[v1alpha1.AnnotationHubLeft] == "" && ns.DeletionTimestamp == nil {
			signs[shortID(hub)] = "the namespace " + ns.Name
		}
	}
	var guards admissionv1.ValidatingAdmissionPolicyList
	if err := member.List(ctx, &guards, client.MatchingLabels{GuardLabel: Namespace}); err != nil {
		return nil, err
	}
	for _, guard := range guards.Items {
		if hub, is := strings.CutPrefix(guard.Name, copiesGuardPrefix); is {
			signs[hub] = "the guard " + guard.Name
		}
	}
	delete(signs, shortID(hubID))
	for _, hub := range slices.Sorted(maps.Keys(signs)) {
		anchor := Anchor(hub)
		if err := member.Get(ctx, client.ObjectKeyFromObject(anchor), anchor); client.IgnoreNotFound(err) != nil {
			return nil, err
		}
		others = append(others, OtherHub{Sign: signs[hub], HasBoundToken: anchor.Annotations[v1alpha1.AnnotationTokenTTL] != ""})
	}
	return others, nil
}

// PermanentTokenUser returns the sign of a hub that may log in with the permanent token, or "".
func PermanentTokenUser(hubs []OtherHub) string {
	for _, hub := range hubs {
		if !hub.HasBoundToken {
			return hub.Sign
		}
	}
	return ""
}
