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

// shareCommand returns the command that makes a source of an object without the role label. An object that has been
// shared before gets its role back and keeps its audience. Any other object is shared with the target alone, not with
// all tenants.
func (e *explainer) shareCommand() string {
	kind := strings.ToLower(e.kind.GVK.Kind)
	if e.kind.GVK.Group != "" {
		kind += "." + e.kind.GVK.Group
	}
	command := fmt.Sprintf("allotment share %s -n %s --role ", text.ShellWord(kind+"/"+e.key.Name), e.key.Namespace)
	for _, key := range e.HubView().Copies(e.Namespace) {
		if have := e.World.Hub.Lookup(key); have.Source(key.Kind) == e.key && have.Labels[e.World.Rules.RoleLabel] != "" {
			return command + have.Labels[e.World.Rules.RoleLabel]
		}
	}
	if len(validation.IsValidLabelValue(e.key.Name)) == 0 {
		command += e.key.Name
	} else {
		command += strings.ToLower(e.kind.GVK.Kind)
	}
	switch {
	case slices.ContainsFunc(slices.Collect(maps.Keys(e.object.Annotations)), namesAudience):
		return command
	case e.tenant == nil:
		return command + " --namespaces " + e.Namespace
	case tenancy.SelfMade(e.tenant.Name):
		// A self-made tenant gets no more than its team.
		return command + " --tenants " + text.ShellWord(fmt.Sprintf("%s in (%s,%s)", v1alpha1.LabelTenant, tenancy.TeamOf(e.tenant.Name), e.tenant.Name))
	default:
		return command + " --tenants " + v1alpha1.LabelTenant + "=" + e.tenant.Name
	}
}

func namesAudience(annotation string) bool {
	return slices.ContainsFunc([]string{v1alpha1.AnnotationTenants, v1alpha1.AnnotationNamespaces, v1alpha1.AnnotationNamespaceSelector},
		func(base string) bool { return annotation == base || strings.HasPrefix(annotation, base+".") })
}

// remedyForAbandoned is for a namespace that is labelled for a Tenant which does not have it.
func (e *explainer) remedyForAbandoned(t audience.Target) string {
	unlabel := fmt.Sprintf("remove the label %s, after which it has only the copies of a plain namespace", v1alpha1.LabelTenant)
	name := t.Namespace.Labels[v1alpha1.LabelTenant]
	switch requesters := e.World.Tree.TenantsRequesting(t.Name); {
	case e.World.Rules.Reserved(t.Name):
		return unlabel
	case len(requesters) > 0:
		return e.World.NamespaceProblem(e.World.Hub, e.World.Tree.Tenants[requesters[0]]).Advice().Remedy
	case e.World.Tree.Tenants[name] != nil || tenancy.SelfMade(name):
		return fmt.Sprintf("choose a name for a new Tenant with `allotment adopt %s --name NAME`, or %s", t.Name, unlabel)
	default:
		return fmt.Sprintf("run `allotment adopt %s`, or %s", t.Name, unlabel)
	}
}

// whereSpecIsSet names the object to edit. An edit to a self-made Tenant would be undone from its Subtenant.
func (e *explainer) whereSpecIsSet(t *tenancy.Tenant) string {
	if parent, name, selfMade := tenancy.CutSelfMade(t.Name); selfMade && e.World.Tree.Tenants[parent] != nil {
		return fmt.Sprintf("Subtenant %q in namespace %q", name, e.World.Tree.Tenants[parent].NamespaceName)
	}
	return fmt.Sprintf("Tenant %q", t.Name)
}
