package command

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/allotment-dev/allotment/pkg/internal/client/rights"
	"github.com/allotment-dev/allotment/pkg/internal/command/join"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
)

var defaultBindable = []string{"admin", "edit", "view"}

func newMemberRBAC() *cobra.Command {
	var spelled, bindable []string
	var restarts, budgets bool
	var output format
	cmd := &cobra.Command{
		Use: "member-rbac", Args: takes(0, 0),
		Short: "Print the account and the least rights that the hub needs in a member",
		Long: `Prints the namespace allotment-member, the ServiceAccount allotment-hub, its ClusterRole and binding,
and the Secret allotment-hub-token, in which Kubernetes puts a token for the member's kubeconfig.
It needs no cluster. Give the flags the values that the hub's chart has. ` + "`allotment join`" + ` does this and all the rest.`,
		Example: `  allotment member-rbac | kubectl --context eu-1 apply -f -
  allotment member-rbac --kinds secrets,configmaps,resourcequotas --bindable-cluster-roles view`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			copied, err := kindsOffline(listed(spelled))
			if err != nil {
				return fmt.Errorf("--kinds: %w", err)
			}
			return output.manifests(cmd.OutOrStdout(), join.Account(memberRights(copied, bindable, restarts, budgets)))
		},
	}
	output.addTo(cmd, "Print json instead of yaml")
	cmd.Flags().StringSliceVar(&spelled, "kinds", settings.Default().Kinds, "The resources that the hub copies; a custom one as <plural>.<group>")
	cmd.Flags().StringSliceVar(&bindable, "bindable-cluster-roles", defaultBindable, "The ClusterRoles that spec.access may grant")
	cmd.Flags().BoolVar(&restarts, "restart-workloads", false, "Add the rights to restart workloads, and to list their pods")
	cmd.Flags().BoolVar(&budgets, "budgets", false, "Add the rights to keep the ResourceQuotas of tenants that are under a budget")
	return cmd
}

// memberRights returns the hub's rights in a member. bindable is as the user typed it.
func memberRights(copied []kinds.ID, bindable []string, restarts, budgets bool) []rbacv1.PolicyRule {
	rules := rights.Member(copied, listed(bindable))
	if restarts {
		rules = slices.Concat(rules, rights.Restarts(), rights.Proof())
	}
	if budgets {
		rules = append(rules, rights.Budgets()...)
	}
	return rules
}

// builtIn has the other spellings of the kinds that can be named without their group, as in the chart.
var builtIn = map[kinds.ID]string{
	kinds.Secrets: "secret", kinds.ConfigMaps: "configmap cm", kinds.ServiceAccounts: "serviceaccount sa",
	kinds.ResourceQuotas: "resourcequota quota", kinds.Roles: "role", kinds.RoleBindings: "rolebinding",
	"limitranges": "limitrange limits", "podtemplates": "podtemplate",
	"networkpolicies.networking.k8s.io": "networkpolicy netpol", "poddisruptionbudgets.policy": "poddisruptionbudget pdb",
}

var versionPart = regexp.MustCompile(`^v\d+((alpha|beta)\d+)?(\.|$)`)

// kindsOffline resolves resources without a cluster to ask.
func kindsOffline(spellings []string) (ids []kinds.ID, err error) {
	if len(spellings) == 0 {
		return nil, errors.New("the list is empty; name at least one, such as secrets")
	}
	for _, spelled := range spellings {
		name, group, _ := strings.Cut(strings.ToLower(spelled), ".")
		group = versionPart.ReplaceAllString(group, "")
		id := kinds.ID(strings.TrimSuffix(name+"."+group, "."))
		for known, others := range builtIn {
			if r := known.GroupResource(); cmp.Or(group, r.Group) == r.Group && (name == r.Resource || slices.Contains(strings.Fields(others), name)) {
				id = known
			}
		}
		if err := id.Refusal(); err != nil {
			return nil, err
		}
		if builtIn[id] == "" && (group == "" || len(validation.IsDNS1123Subdomain(string(id))) > 0) {
			return nil, fmt.Errorf("cannot tell the resource and API group of %q; write <plural>.<group>, as in certificates.cert-manager.io", spelled)
		}
		ids = append(ids, id)
	}
	slices.Sort(ids)
	return slices.Compact(ids), nil
}
