package audience

import (
	"regexp"

	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// platformNamespaces matches the names that OpenShift, GKE, EKS, AKS and Rancher take for themselves and their add-ons.
// No label marks such a namespace. Rancher's generated names are told from words by having no vowel.
var platformNamespaces = regexp.MustCompile(`^(openshift|gke|gmp|config-management|aks|amazon|aws|cattle|fleet|cluster-fleet|tigera)-|` +
	`^(openshift|local|(app-routing|calico|gatekeeper|resource-group)-system|(c|p|u|user)-[b-df-hj-np-tv-xz2-9]{5}|c-m-[a-z0-9]{8})$`)

// IsPlatformNamespace says whether a namespace's name is one that a platform takes for itself.
func IsPlatformNamespace(namespace string) bool { return platformNamespaces.MatchString(namespace) }

// KeptOut says that a share makes no copy in a target that it selects, because the target is a platform's own namespace
// and the share does not list its exact name. have is the object that has the copy's name, or nil. A copy that is there
// already may be in use, so it is kept current.
func KeptOut(t Target, share *source.Share, have *world.Object) bool {
	if t.Type != Plain || !IsPlatformNamespace(t.Name) || namesLiterally(share, t.Name) {
		return false
	}
	hasCopy := have.IsCopy(t.Cluster.HubID) && have.Source(share.Source.Kind) == share.Source.Key
	return !hasCopy
}
