package join

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/component-helpers/auth/rbac/validation"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/internal/cli/memberaccount"
)

// namespaceTimeout is how long Kubernetes may take to remove the account's namespace after `allotment leave`.
const namespaceTimeout = time.Minute

func (j *joiner) ensureAccount(ctx context.Context) error {
	if err := j.awaitOldNamespace(ctx); err != nil {
		return err
	}
	objects := memberaccount.Objects(nil)
	if j.ttl != 0 {
		objects = slices.DeleteFunc(objects, func(obj runtime.Object) bool { _, isToken := obj.(*corev1.Secret); return isToken })
	}
	// The printed form of the namespace has no spec, and a client cannot create that.
	objects[0] = &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: memberaccount.Namespace}}
	for _, obj := range objects {
		err := j.ensure(ctx, j.member, obj.(client.Object), func() {
			switch obj := obj.(type) {
			case *rbacv1.ClusterRole:
				obj.Rules = withRules(obj.Rules, j.Rights)
			case *rbacv1.ClusterRoleBinding:
				obj.Subjects = withAccount(obj.Subjects)
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func withAccount(subjects []rbacv1.Subject) []rbacv1.Subject {
	if slices.Contains(subjects, memberaccount.Subject) {
		return subjects
	}
	return append(subjects, memberaccount.Subject)
}

// withRules adds what is missing. It takes no right away, because another hub may use the same account.
func withRules(have, needed []rbacv1.PolicyRule) []rbacv1.PolicyRule {
	for _, rule := range needed {
		if covered, _ := validation.Covers(have, []rbacv1.PolicyRule{rule}); !covered {
			have = append(have, rule)
		}
	}
	return have
}

// awaitOldNamespace waits while the account's namespace is being deleted, since nothing can be created in it then.
func (j *joiner) awaitOldNamespace(ctx context.Context) error {
	err := wait.PollUntilContextTimeout(ctx, pollEvery, namespaceTimeout, true, func(context.Context) (bool, error) {
		namespace := &corev1.Namespace{}
		err := j.member.Get(ctx, client.ObjectKey{Name: memberaccount.Namespace}, namespace)
		return namespace.DeletionTimestamp == nil, client.IgnoreNotFound(err)
	})
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("the namespace %s in the member is still being deleted after %s; see its conditions", memberaccount.Namespace, namespaceTimeout)
	}
	return err
}
