package join

import (
	"context"
	_ "embed"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/memberaccount"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
)

// rendered is the chart's guards, rendered for the hub's account in a member. `make generate` writes it.
//
//go:embed guards.yaml
var rendered string

// roleLabelMark is the placeholder for the hub's role label in rendered.
const roleLabelMark = "role-label-of-the-hub"

// guards returns the policies for a member. Their names differ from the chart's, since a member may be a hub too.
func guards(hubID, roleLabel string, copied []kinds.ID) (policies []admissionv1.ValidatingAdmissionPolicy, err error) {
	if err := yaml.Unmarshal([]byte(strings.ReplaceAll(rendered, roleLabelMark, roleLabel)), &policies); err != nil {
		return nil, err
	}
	for i := range policies {
		policy := &policies[i]
		rules := &policy.Spec.MatchConstraints.ResourceRules
		*rules = slices.DeleteFunc(*rules, func(r admissionv1.NamedRuleWithOperations) bool {
			return slices.Contains(r.APIGroups, v1alpha1.GroupVersion.Group)
		})
		if name := strings.TrimPrefix(policy.Name, "allotment-"); name == "copies" {
			policy.Name = memberaccount.CopiesGuard(hubID)
			*rules = rulesFor((*rules)[0], copied)
		} else {
			policy.Name = memberaccount.Namespace + "-" + name
		}
	}
	return policies, nil
}

// rulesFor repeats one rule for each kind that is copied, and for the RoleBindings of spec.access.
func rulesFor(pattern admissionv1.NamedRuleWithOperations, copied []kinds.ID) (rules []admissionv1.NamedRuleWithOperations) {
	for _, id := range slices.Compact(slices.Sorted(slices.Values(append(slices.Clone(copied), kinds.RoleBindings)))) {
		resource := id.GroupResource()
		pattern.APIGroups, pattern.Resources = []string{resource.Group}, []string{resource.Resource, resource.Resource + "/status"}
		rules = append(rules, pattern)
	}
	return rules
}

func (j *joiner) ensureGuards(ctx context.Context, hubID string) error {
	policies, err := guards(hubID, j.Settings.RoleLabel, j.Kinds)
	if err != nil {
		return err
	}
	for _, want := range policies {
		named := func() metav1.ObjectMeta {
			return metav1.ObjectMeta{Name: want.Name, Labels: map[string]string{memberaccount.GuardLabel: memberaccount.Namespace}}
		}
		policy, binding := &admissionv1.ValidatingAdmissionPolicy{ObjectMeta: named()}, &admissionv1.ValidatingAdmissionPolicyBinding{ObjectMeta: named()}
		if err := j.ensure(ctx, j.member, policy, func() { policy.Spec = want.Spec }); err != nil {
			return err
		}
		if err := j.ensure(ctx, j.member, binding, func() {
			binding.Spec = admissionv1.ValidatingAdmissionPolicyBindingSpec{PolicyName: want.Name, ValidationActions: []admissionv1.ValidationAction{admissionv1.Deny}}
		}); err != nil {
			return err
		}
	}
	return nil
}
