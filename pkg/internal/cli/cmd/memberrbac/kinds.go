package memberrbac

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
)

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
			r := known.GroupResource()
			groupFits := group == "" || group == r.Group
			nameFits := name == r.Resource || slices.Contains(strings.Fields(others), name)
			if groupFits && nameFits {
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
