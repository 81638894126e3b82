package explain

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// shareCommand is the command that makes a source of an object without the role label. An object that has been
// shared before gets its role back and keeps its audience. Any other goes to the target alone, not to all tenants.
func (w *explainer) shareCommand() string {
	kind := strings.ToLower(w.kind.GVK.Kind)
	if w.kind.GVK.Group != "" {
		kind += "." + w.kind.GVK.Group
	}
	command := fmt.Sprintf("allotment share %s -n %s --role ", text.ShellWord(kind+"/"+w.key.Name), w.key.Namespace)
	for _, key := range w.HubView().Copies(w.Namespace) {
		if have := w.World.Hub.Have(key); have.Source(key.Kind) == w.key && have.Labels[w.World.Rules.RoleLabel] != "" {
			return command + have.Labels[w.World.Rules.RoleLabel]
		}
	}
	if len(validation.IsValidLabelValue(w.key.Name)) == 0 {
		command += w.key.Name
	} else {
		command += strings.ToLower(w.kind.GVK.Kind)
	}
	switch {
	case slices.ContainsFunc(slices.Collect(maps.Keys(w.object.Annotations)), namesAudience):
		return command
	case w.tenant == nil:
		return command + " --namespaces " + w.Namespace
	case tenancy.SelfMade(w.tenant.Name):
		// A self-made tenant gets no more than its team.
		return command + " --tenants " + text.ShellWord(fmt.Sprintf("%s in (%s,%s)", v1alpha1.LabelTenant, tenancy.TeamOf(w.tenant.Name), w.tenant.Name))
	default:
		return command + " --tenants " + v1alpha1.LabelTenant + "=" + w.tenant.Name
	}
}

func namesAudience(annotation string) bool {
	return slices.ContainsFunc([]string{v1alpha1.AnnotationTenants, v1alpha1.AnnotationNamespaces, v1alpha1.AnnotationNamespaceSelector},
		func(base string) bool { return annotation == base || strings.HasPrefix(annotation, base+".") })
}

// remedyForAbandoned is for a namespace that is labelled for a Tenant which does not have it.
func (w *explainer) remedyForAbandoned(t audience.Target) string {
	unlabel := fmt.Sprintf("remove the label %s, after which it has only the copies of a plain namespace", v1alpha1.LabelTenant)
	name := t.Namespace.Labels[v1alpha1.LabelTenant]
	switch claimants := w.World.Tree.Claimants(t.Name); {
	case w.World.Rules.Reserved(t.Name):
		return unlabel
	case len(claimants) > 0:
		return w.World.Claim(w.World.Hub, w.World.Tree.Tenants[claimants[0]]).Advice().Remedy
	case w.World.Tree.Tenants[name] != nil || tenancy.SelfMade(name):
		return fmt.Sprintf("choose a name for a new Tenant with `allotment adopt %s --name NAME`, or %s", t.Name, unlabel)
	default:
		return fmt.Sprintf("run `allotment adopt %s`, or %s", t.Name, unlabel)
	}
}

// whereSpecIsSet names the object to edit. An edit to a self-made Tenant would be undone from its Subtenant.
func (w *explainer) whereSpecIsSet(t *tenancy.Tenant) string {
	if parent, name, selfMade := tenancy.CutSelfMade(t.Name); selfMade && w.World.Tree.Tenants[parent] != nil {
		return fmt.Sprintf("Subtenant %q in namespace %q", name, w.World.Tree.Tenants[parent].Home)
	}
	return fmt.Sprintf("Tenant %q", t.Name)
}
