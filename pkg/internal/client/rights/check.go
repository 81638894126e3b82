// Package rights lists what the controller must be allowed to do, and checks that it is allowed. Start with the rules
// in rules.go. check.go asks a cluster about them, and chart.go arranges them for the Helm chart.
package rights

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	authorizationv1 "k8s.io/api/authorization/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/component-helpers/auth/rbac/validation"

	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// ErrMissing is in the error of a Check that has found a right to be missing.
var ErrMissing = errors.New("missing permissions")

// Check returns an error that names the needed rights which the client lacks. It checks one namespace, or the whole
// cluster if namespace is empty.
func Check(ctx context.Context, client *kube.Client, namespace string, needed []rbacv1.PolicyRule) error {
	unsure, err := unlisted(ctx, client, namespace, needed)
	if err != nil {
		return fmt.Errorf("cannot check the controller's permissions: %w", err)
	}
	// Not every authorizer can list what it allows, so the rest is asked about one by one.
	missing := map[string][]string{}
	for _, r := range unsure {
		resource, subresource, _ := strings.Cut(r.Resources[0], "/")
		review, err := client.Reviews.Create(ctx, &authorizationv1.SelfSubjectAccessReview{Spec: authorizationv1.SelfSubjectAccessReviewSpec{
			ResourceAttributes: &authorizationv1.ResourceAttributes{
				Namespace: namespace, Verb: r.Verbs[0], Group: r.APIGroups[0], Resource: resource, Subresource: subresource, Name: strings.Join(r.ResourceNames, ""),
			},
		}})
		if err != nil {
			return fmt.Errorf("cannot check the controller's permissions: %w", err)
		}
		what := strings.TrimSuffix(r.Resources[0]+"."+r.APIGroups[0], ".")
		if !review.Status.Allowed && !slices.Contains(missing[what], r.Verbs[0]) {
			missing[what] = append(missing[what], r.Verbs[0])
		}
	}
	if len(missing) == 0 {
		return nil
	}
	var lacks []string
	for what, verbs := range missing {
		lacks = append(lacks, what+" ("+strings.Join(verbs, ", ")+")")
	}
	return fmt.Errorf("%w on %s; grant the RBAC roles of the Helm chart, or run as a cluster admin", ErrMissing, text.JoinFew(lacks, ", "))
}

// unlisted returns the needed rights that the server does not list as allowed. Each rule in the result has one verb,
// one resource and at most one name.
func unlisted(ctx context.Context, client *kube.Client, namespace string, needed []rbacv1.PolicyRule) ([]rbacv1.PolicyRule, error) {
	granted, err := Listed(ctx, client, namespace)
	_, rest := validation.Covers(granted, needed)
	return rest, err
}

// Listed returns what the server lists as allowed to the client in one namespace, or in the whole cluster for "".
func Listed(ctx context.Context, client *kube.Client, namespace string) ([]rbacv1.PolicyRule, error) {
	if namespace == "" {
		namespace = "allotment-nowhere" // Only cluster-wide rules apply in a namespace that does not exist.
	}
	review, err := client.Rules.Create(ctx, &authorizationv1.SelfSubjectRulesReview{Spec: authorizationv1.SelfSubjectRulesReviewSpec{Namespace: namespace}})
	if err != nil {
		return nil, err
	}
	var granted []rbacv1.PolicyRule
	for _, r := range review.Status.ResourceRules {
		granted = append(granted, rbacv1.PolicyRule{APIGroups: r.APIGroups, Resources: r.Resources, Verbs: r.Verbs, ResourceNames: r.ResourceNames})
	}
	return granted, nil
}
