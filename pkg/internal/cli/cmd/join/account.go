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
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/component-helpers/auth/rbac/validation"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/internal/cli/memberaccount"
)

const tokenTimeout = 30 * time.Second

func (j *joiner) ensureAccount(ctx context.Context) error {
	objects := memberaccount.Objects(nil)
	// The printed form of the namespace has no spec, and a client cannot create that.
	objects[0] = &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: memberaccount.Namespace}}
	for _, obj := range objects {
		err := j.ensure(ctx, j.member, obj.(client.Object), func() {
			switch obj := obj.(type) {
			case *rbacv1.ClusterRole:
				obj.Rules = withRules(obj.Rules, j.Rights)
			case *rbacv1.ClusterRoleBinding:
				if !slices.Contains(obj.Subjects, memberaccount.Subject) {
					obj.Subjects = append(obj.Subjects, memberaccount.Subject)
				}
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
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

// token returns the account's token, or "" if it has none yet.
func (j *joiner) token(ctx context.Context) (string, error) {
	secret := &corev1.Secret{}
	err := j.member.Get(ctx, client.ObjectKey{Namespace: memberaccount.Namespace, Name: memberaccount.TokenName}, secret)
	return string(secret.Data[corev1.ServiceAccountTokenKey]), client.IgnoreNotFound(err)
}

func (j *joiner) awaitToken(ctx context.Context) (token string, err error) {
	err = wait.PollUntilContextTimeout(ctx, pollEvery, tokenTimeout, true, func(context.Context) (_ bool, err error) {
		token, err = j.token(ctx)
		return token != "" || j.DryRun, err
	})
	if errors.Is(err, context.DeadlineExceeded) {
		return "", fmt.Errorf("the member has put no token in Secret %s/%s within %s; see that its kube-controller-manager runs", memberaccount.Namespace, memberaccount.TokenName, tokenTimeout)
	}
	return token, err
}
