package leave

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/internal/cli/memberaccount"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
)

// part is one of the objects that join has made in the member.
type part struct{ *metav1.PartialObjectMetadata }

func newPart(version schema.GroupVersion, kind, namespace, name string) part {
	obj := &metav1.PartialObjectMetadata{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}}
	obj.SetGroupVersionKind(version.WithKind(kind))
	return part{obj}
}

func (p part) String() string { return p.Kind + " " + path.Join(p.Namespace, p.Name) }

// setup is what goes of the account and the guards, in the order in which it goes.
type setup struct {
	// logins go before the copies, so that the member itself refuses a controller that would put copies back.
	logins []part
	// rest goes after the copies. Its guards protect them until then, and its ClusterRole says of which kinds they are.
	rest []part
	// sharedWith is the sign of another hub, which keeps the account and the common guards. It is empty if there is none.
	sharedWith string
	// keepsPermanentToken says that this token exists, and that another hub may use it.
	keepsPermanentToken bool
}

// readSetup finds what is still there of this hub's own objects and, if no other hub needs them, of the shared ones.
func readSetup(ctx context.Context, t *target) (s setup, err error) {
	member := t.member.objects
	others, err := readOtherHubs(ctx, member, t.hubID)
	if err != nil {
		return s, err
	}
	core, rbac := corev1.SchemeGroupVersion, rbacv1.SchemeGroupVersion
	token, err := existing(ctx, member, newPart(core, "Secret", memberaccount.Namespace, memberaccount.TokenName))
	if err != nil {
		return s, err
	}
	s.logins = []part{newPart(core, "Secret", memberaccount.Namespace, memberaccount.Anchor(t.hubID).Name)}
	if memberaccount.PermanentTokenUser(others) == "" {
		s.logins = append(s.logins, token...)
	} else {
		s.keepsPermanentToken = len(token) > 0
	}
	if len(others) > 0 {
		s.sharedWith = others[0].Sign
	} else {
		s.logins = append(s.logins, newPart(rbac, "ClusterRoleBinding", "", memberaccount.Name), newPart(core, "ServiceAccount", memberaccount.Namespace, memberaccount.Name))
		s.rest = []part{newPart(rbac, "ClusterRole", "", memberaccount.Name), newPart(core, "Namespace", "", memberaccount.Namespace)}
	}
	if s.logins, err = existing(ctx, member, s.logins...); err != nil {
		return s, err
	}
	if s.rest, err = existing(ctx, member, s.rest...); err != nil {
		return s, err
	}
	guards, err := readGuards(ctx, member, func(name string) bool { return len(others) == 0 || name == memberaccount.CopiesGuard(t.hubID) })
	s.rest = append(guards, s.rest...)
	return s, err
}

// readOtherHubs also counts whoever else has been given the account's ClusterRole through its binding.
func readOtherHubs(ctx context.Context, member client.Reader, hubID string) ([]memberaccount.OtherHub, error) {
	others, err := memberaccount.OtherHubs(ctx, member, hubID)
	if err != nil {
		return nil, err
	}
	binding := &rbacv1.ClusterRoleBinding{}
	err = member.Get(ctx, client.ObjectKey{Name: memberaccount.Name}, binding)
	for _, subject := range binding.Subjects {
		if subject != memberaccount.Subject {
			others = append(others, memberaccount.OtherHub{Sign: fmt.Sprintf("the %s %s in ClusterRoleBinding %s", subject.Kind, subject.Name, binding.Name), HasBoundToken: true})
		}
	}
	return others, client.IgnoreNotFound(err)
}

func readGuards(ctx context.Context, member client.Reader, goes func(name string) bool) (guards []part, err error) {
	for _, kind := range []string{"ValidatingAdmissionPolicyBinding", "ValidatingAdmissionPolicy"} {
		list := &metav1.PartialObjectMetadataList{}
		list.SetGroupVersionKind(admissionv1.SchemeGroupVersion.WithKind(kind + "List"))
		if err := member.List(ctx, list, client.MatchingLabels{memberaccount.GuardLabel: memberaccount.Namespace}); err != nil {
			return nil, err
		}
		for _, item := range list.Items {
			if strings.HasPrefix(item.Name, memberaccount.Namespace+"-") && goes(item.Name) {
				guard := newPart(admissionv1.SchemeGroupVersion, kind, "", item.Name)
				guard.UID = item.UID
				guards = append(guards, guard)
			}
		}
	}
	return guards, nil
}

// existing returns the parts that are there and are not being deleted, with their UIDs.
func existing(ctx context.Context, member client.Reader, parts ...part) (found []part, err error) {
	for _, p := range parts {
		live := p.DeepCopy()
		if err := member.Get(ctx, client.ObjectKeyFromObject(live), live); client.IgnoreNotFound(err) != nil {
			return nil, err
		}
		if p.UID = live.UID; live.UID != "" && live.DeletionTimestamp == nil {
			found = append(found, p)
		}
	}
	return found, nil
}

// within drops the parts that the user has not been shown.
func (s setup) within(shown setup) setup {
	isNew := func(p part) bool {
		return !slices.ContainsFunc(slices.Concat(shown.logins, shown.rest), func(other part) bool { return other.UID == p.UID })
	}
	s.logins, s.rest = slices.DeleteFunc(s.logins, isNew), slices.DeleteFunc(s.rest, isNew)
	return s
}

func deleteParts(ctx context.Context, member *kube.Client, parts []part) error {
	for _, p := range parts {
		plural, _ := meta.UnsafeGuessKindToResource(p.GroupVersionKind()) // The guess is right for these few kinds.
		api, err := member.Untyped(p.GroupVersionKind(), plural.Resource)
		if err == nil {
			err = api.Delete(ctx, p.Namespace, p.Name, p.UID, "")
		}
		if client.IgnoreNotFound(err) != nil {
			return fmt.Errorf("%s in the member: %w", p, err)
		}
	}
	return nil
}
