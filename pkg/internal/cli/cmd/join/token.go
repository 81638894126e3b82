package join

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/memberaccount"
	"github.com/allotment-dev/allotment/pkg/internal/client/kubeconfig"
)

const tokenTimeout = 30 * time.Second

// setTTL records the lifetime of a bound token on a Secret. Zero removes the record.
func setTTL(secret *corev1.Secret, ttl time.Duration) {
	delete(secret.Annotations, v1alpha1.AnnotationTokenTTL)
	if ttl != 0 {
		metav1.SetMetaDataAnnotation(&secret.ObjectMeta, v1alpha1.AnnotationTokenTTL, ttl.String())
	}
}

// chosenTTL returns the --token-ttl of an earlier run, or zero. The anchor has it too, so that a lost kubeconfig does
// not bring a permanent token back.
func (j *joiner) chosenTTL(ctx context.Context, found registration, recorded string) (time.Duration, error) {
	if token, bound := kubeconfig.ReadBoundToken(found.token, recorded); bound {
		return token.TTL, nil
	}
	anchor, err := j.readSecret(ctx, memberaccount.Anchor(found.hubID))
	// A record that is absent or damaged parses as zero.
	ttl, _ := time.ParseDuration(anchor.Annotations[v1alpha1.AnnotationTokenTTL])
	return ttl, err
}

// readSecret fills in a Secret of the member's. It stays as it is if there is none.
func (j *joiner) readSecret(ctx context.Context, secret *corev1.Secret) (*corev1.Secret, error) {
	if err := j.member.Get(ctx, client.ObjectKeyFromObject(secret), secret); client.IgnoreNotFound(err) != nil {
		return secret, fmt.Errorf("in the member: %w", err)
	}
	return secret, nil
}

// permanentToken returns the account's permanent token, or "" if it has none.
func (j *joiner) permanentToken(ctx context.Context) (string, error) {
	secret, err := j.readSecret(ctx, memberaccount.PermanentToken())
	return string(secret.Data[corev1.ServiceAccountTokenKey]), err
}

// obtainToken returns the token that the hub is to have.
func (j *joiner) obtainToken(ctx context.Context, found registration) (token string, err error) {
	if j.ttl != 0 {
		return j.boundToken(ctx, found)
	}
	// From here on, other hubs must see that this one needs the permanent token.
	anchor, err := j.readSecret(ctx, memberaccount.Anchor(found.hubID))
	if err == nil && anchor.UID != "" {
		err = j.ensure(ctx, j.member, anchor, func() { setTTL(anchor, 0) })
	}
	if err != nil {
		return "", err
	}
	err = wait.PollUntilContextTimeout(ctx, pollEvery, tokenTimeout, true, func(context.Context) (_ bool, err error) {
		token, err = j.permanentToken(ctx)
		return token != "" || j.DryRun, err
	})
	if errors.Is(err, context.DeadlineExceeded) {
		return "", fmt.Errorf("the member has put no token in Secret %s/%s within %s; see that its kube-controller-manager runs", memberaccount.Namespace, memberaccount.TokenName, tokenTimeout)
	}
	return token, err
}

// boundToken gives the account what it needs to renew a token. It returns the hub's present token if that is still
// good, so that a second run writes nothing.
func (j *joiner) boundToken(ctx context.Context, found registration) (string, error) {
	role, binding := memberaccount.RenewalRights()
	anchor, needed := memberaccount.Anchor(found.hubID), slices.Clone(role.Rules)
	role.Rules = nil
	if err := j.ensure(ctx, j.member, role, func() { role.Rules = withRules(role.Rules, needed) }); err != nil {
		return "", err
	}
	if err := j.ensure(ctx, j.member, binding, func() { binding.Subjects = withAccount(binding.Subjects) }); err != nil {
		return "", err
	}
	if err := j.ensure(ctx, j.member, anchor, func() {}); err != nil {
		return "", err
	}
	if good, err := j.isStillGood(ctx, found, anchor); err != nil || good {
		return found.token, err
	}
	account := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: memberaccount.Namespace, Name: memberaccount.Name}}
	request := &authenticationv1.TokenRequest{Spec: kubeconfig.TokenRequest(anchor.Name, anchor.UID, j.ttl)}
	err := j.member.SubResource("token").Create(ctx, account, request)
	// A dry run may only have pretended to make the account and the anchor.
	if j.DryRun && (err == nil || apierrors.IsNotFound(err)) {
		return "", nil
	} else if err != nil {
		return "", fmt.Errorf("a token for ServiceAccount %s/%s in the member: %w", account.Namespace, account.Name, err)
	}
	token, bound := kubeconfig.ReadBoundToken(request.Status.Token, "")
	if !bound {
		return "", errors.New("the member has issued a token whose lifetime cannot be read, so the hub could not renew it; pass --token-ttl=0")
	}
	if token.Lifetime() < j.ttl.Truncate(time.Second) {
		j.report.note("the member grants tokens for only %s, so the hub renews its token every %s", token.Lifetime(), token.RenewAfter())
	}
	return request.Status.Token, nil
}

// isStillGood says whether the hub's token is the one that this run asks for, is not due, and is accepted by the member.
func (j *joiner) isStillGood(ctx context.Context, found registration, anchor *corev1.Secret) (bool, error) {
	token, bound := kubeconfig.ReadBoundToken(found.token, "")
	if !bound || found.ttl != j.ttl || token.AnchorUID != anchor.UID || time.Since(token.Issued) >= token.RenewAfter() {
		return false, nil
	}
	review := &authenticationv1.TokenReview{Spec: authenticationv1.TokenReviewSpec{Token: found.token}}
	if err := j.member.Create(ctx, review); err != nil {
		return false, fmt.Errorf("checking the hub's token in the member: %w", err)
	}
	return review.Status.Authenticated, nil
}

// retireOtherToken ends the kind of token that the hub does not use, now that it has the other.
func (j *joiner) retireOtherToken(ctx context.Context, hubID string) error {
	anchor := memberaccount.Anchor(hubID)
	if j.ttl == 0 {
		return j.remove(ctx, anchor)
	}
	// Only now may other hubs take it that this one can do without the permanent token.
	if _, err := j.readSecret(ctx, anchor); err != nil {
		return err
	}
	if before := anchor.DeepCopy(); anchor.UID != "" && anchor.Annotations[v1alpha1.AnnotationTokenTTL] != j.ttl.String() {
		setTTL(anchor, j.ttl)
		if err := j.member.Patch(ctx, anchor, client.MergeFrom(before)); err != nil {
			return fmt.Errorf("the Secret %s/%s in the member: %w", anchor.Namespace, anchor.Name, err)
		}
	}
	permanent, err := j.readSecret(ctx, memberaccount.PermanentToken())
	if err != nil || permanent.UID == "" {
		return err
	}
	others, err := memberaccount.OtherHubs(ctx, j.member, hubID)
	if err != nil {
		return fmt.Errorf("looking for other hubs in the member: %w", err)
	}
	if sign := memberaccount.PermanentTokenUser(others); sign != "" {
		j.report.note("the permanent token in Secret %s/%s stays, since %s shows another hub that may use it", permanent.Namespace, permanent.Name, sign)
		return nil
	}
	return j.remove(ctx, permanent)
}

// finishSwitch takes off the mark by which the MemberCluster says that the permanent token may still be there.
func (j *joiner) finishSwitch(ctx context.Context, found registration) error {
	secret := &corev1.Secret{}
	err := j.hub.Get(ctx, client.ObjectKey{Namespace: j.Settings.Garden, Name: found.ref.Name}, secret)
	if before := secret.DeepCopy(); metav1.HasAnnotation(secret.ObjectMeta, v1alpha1.AnnotationSwitchingToken) {
		delete(secret.Annotations, v1alpha1.AnnotationSwitchingToken)
		err = j.hub.Patch(ctx, secret, client.MergeFrom(before))
	}
	if client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("the Secret %s/%s in the hub: %w", j.Settings.Garden, found.ref.Name, err)
	}
	return nil
}
