package explain

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/decide/provision"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

const (
	ruleSource   = "source"
	ruleTarget   = "target"
	ruleLocation = "offer"
	ruleRoles    = "roles"
	ruleAudience = "audience"
	ruleMembers  = "members"
	ruleCopy     = "copy"
)

// checkSource says whether there is a source to judge.
func (e *explainer) checkSource() bool {
	check := Check{Rule: ruleSource, Result: No, Object: e.Source}
	if e.object == nil {
		e.add(check, text.Cause("%s does not exist", e.Source))
		return false
	}
	src := e.World.Sources.ByKey[e.key]
	if why := e.WhyNoSource(e.kind, e.object); why.IsSet() {
		if source.Classify(e.World.Rules, e.kind, e.object) == source.NoRole && e.World.TakesSources(e.key.Namespace) {
			why = why.WithRemedy("run `%s`", e.shareCommand())
		}
		e.add(check, why.WithPrefix("%s ", e.Source))
		return false
	} else if src == nil {
		e.add(check, text.Cause("%s changed while it was read", e.Source).WithRemedy("ask again"))
		return false
	}
	if hold := e.World.SourceHold(src); hold.IsSet() {
		check.Result = Held
		e.add(check, hold.Advice())
	} else {
		check.Result = Yes
		e.add(check, text.Cause("%s has the role %q", e.Source, src.Role))
	}
	return e.World.Invalid(src) == ""
}

// checkTarget says whether Allotment looks after the target's namespace.
func (e *explainer) checkTarget(t audience.Target) bool {
	check := Check{Rule: ruleTarget, Result: No, Object: "Namespace " + t.Name}
	switch {
	case e.tenant != nil && e.tenant.DeletionTimestamp != nil:
		check.Object = "Tenant " + e.tenant.Name
		e.add(check, text.Cause("Tenant %q is being deleted", e.tenant.Name))
	case e.isFolder():
		check.Object = e.Target
		says := text.Cause("Tenant %q is a folder, so it has no namespace to get a copy", e.tenant.Name)
		if children := e.World.Tree.Children(e.tenant.Name); len(children) > 0 {
			says = says.WithRemedy("ask about a tenant below it: %s", text.JoinFew(children, ", "))
		}
		e.add(check, says)
	case e.tenant != nil && e.World.TenantOf(e.World.Hub, t.Name) != e.tenant:
		e.add(check, provision.Namespace(e.World, e.World.Hub, e.tenant).Problem.Advice())
	case t.Name == e.World.Rules.Garden:
		e.add(check, text.Cause("Namespace %q is the garden, which never gets copies", t.Name))
	case t.Type == audience.Ignored && t.Namespace.Terminating:
		e.add(check, text.Cause("Namespace %q is being deleted", t.Name))
	case t.Type == audience.Ignored:
		e.add(check, text.Cause("Namespace %q is labelled for Tenant %q, which does not have it, so it is left as it is", t.Name, t.Namespace.Labels[v1alpha1.LabelTenant]).
			WithRemedy("%s", e.remedyForAbandoned(t)))
	case t.Hold.IsSet():
		check.Result, check.Object = Held, e.Target
		e.add(check, t.Hold.Advice())
		return true
	default:
		return true
	}
	return false
}

func (e *explainer) checkShares(inHub audience.Target, src *source.Source) {
	t := inHub.InAnyCluster()
	if t.Hold.IsSet() && t.Hold.Reason != v1alpha1.ReasonPaused {
		return // Without its place in the tree, we cannot tell which sources reach a tenant.
	}
	// Where the source is, and its role, are the same for every share, so it is enough to judge the first.
	entitlement := audience.Judge(e.World, t, src.Shares[0])
	if !e.checkLocation(t, entitlement) || (t.Type == audience.Tenanted && !e.checkRoles(t, src, entitlement)) {
		return
	}
	for _, share := range src.Shares {
		e.checkAudience(t, share)
	}
	if inHub.Excludes(src) && e.inAudience() {
		e.checkMembersOnly(t.Chain)
	}
}

func (e *explainer) inAudience() bool {
	return slices.ContainsFunc(e.Checks, func(c Check) bool { return c.Rule == ruleAudience && c.Result == Yes })
}

func (e *explainer) checkMembersOnly(chain tenancy.Chain) {
	check := Check{Rule: ruleMembers, Result: Yes, Object: "Tenant " + chain.MembersOnly().Name}
	says := text.Cause("Tenant %q has spec.membersOnly, so the hub gets no copy", chain.MembersOnly().Name)
	if selected, _ := e.World.MembersOf(chain); len(selected) == 0 {
		check.Result, says.Cause = No, says.Cause+", and the tenant selects no member"
		says = says.WithRemedy("make spec.memberSelector select a MemberCluster, or set membersOnly: false")
	}
	e.add(check, says)
}

// sharer returns the index in the chain of the tenant whose namespace has the source, or -1.
func (e *explainer) sharer(t audience.Target) int {
	return slices.IndexFunc(t.Chain, func(tenant *tenancy.Tenant) bool { return tenant.NamespaceName == e.key.Namespace })
}

func (e *explainer) checkLocation(t audience.Target, entitlement audience.Entitlement) bool {
	check := Check{Rule: ruleLocation, Result: Yes, Object: "Namespace " + e.key.Namespace}
	if entitlement.Rule == audience.NotOffered {
		check.Result = No
	}
	switch sharer := e.sharer(t); {
	case e.key.Namespace == e.World.Rules.Garden && check.Result == No:
		e.add(check, e.World.GardenProblem().Advice())
	case e.key.Namespace == e.World.Rules.Garden:
		e.add(check, text.Cause("It stands in the garden, so it is on offer to all"))
	case check.Result == Yes:
		e.add(check, text.Cause("It stands in the namespace of Tenant %q, an ancestor", t.Chain[sharer].Name))
	case sharer == 0:
		e.add(check, text.Cause("It stands in the tenant's own namespace, and is offered only to the tenants below"))
	case sharer > 0:
		e.add(check, e.World.NamespaceProblem(e.World.Hub, t.Chain[sharer]).Advice())
	default:
		e.add(check, text.Cause("It is offered only to the tenants below the one that has namespace %q", e.key.Namespace).
			WithRemedy("move it to the garden or to an ancestor's namespace"))
	}
	return check.Result == Yes
}

func (e *explainer) checkRoles(t audience.Target, src *source.Source, entitlement audience.Entitlement) bool {
	if refuser := entitlement.Tenant; entitlement.Rule == audience.RoleRefused && refuser.Denies(src.Role) {
		e.add(Check{Rule: ruleRoles, Result: No, Object: "Tenant " + refuser.Name},
			text.Cause("Tenant %q has %q in spec.deniedRoles", refuser.Name, src.Role).
				WithRemedy("take %q out of spec.deniedRoles of Tenant %q", src.Role, refuser.Name))
		return false
	} else if entitlement.Rule == audience.RoleRefused {
		e.add(Check{Rule: ruleRoles, Result: No, Object: "Tenant " + refuser.Name},
			text.Cause("Tenant %q has spec.roles [%s], which lacks %q", refuser.Name, strings.Join(refuser.Spec.Roles, ", "), src.Role).
				WithRemedy("add %q to spec.roles of %s", src.Role, e.whereSpecIsSet(refuser)))
		return false
	}
	if src.Required {
		e.add(Check{Rule: ruleRoles, Result: Yes, Object: e.Source}, text.Cause("%s is true, so spec.roles does not apply, nor spec.deniedRoles", v1alpha1.AnnotationRequired))
		return true
	}
	below := t.Chain
	if sharer := e.sharer(t); sharer > 0 {
		below = below[:sharer]
	}
	var path []string
	for _, tenant := range slices.Backward(below) {
		path = append(path, tenant.Name)
	}
	e.add(Check{Rule: ruleRoles, Result: Yes, Object: "Tenant " + t.Chain[0].Name}, text.Cause("spec.roles admits %q at %s", src.Role, strings.Join(path, " > ")))
	return true
}

func (e *explainer) checkAudience(t audience.Target, share *source.Share) {
	tenants, names := share.Annotation(v1alpha1.AnnotationTenants), share.Annotation(v1alpha1.AnnotationNamespaces)
	selector := share.Annotation(v1alpha1.AnnotationNamespaceSelector)
	check := Check{Rule: ruleAudience, Share: share.Suffix, Result: No, Object: e.Source}
	switch entitlement := audience.Judge(e.World, t, share); entitlement.Rule {
	case audience.NotForTenants:
		e.add(check, text.Cause("It names only plain namespaces").WithRemedy("add the annotation %s to the source", tenants))
	case audience.TenantNotSelected:
		e.add(check, text.Cause("%s does not select Tenant %q, %s", e.quote(tenants), t.Chain[0].Name, mismatch(share.Tenants, t.Chain.Labels())).
			WithRemedy("change the Tenant's labels, or that annotation"))
	case audience.TeamNotSelected:
		check.Object = "Tenant " + entitlement.Tenant.Name
		e.add(check, text.Cause("%s does not select Tenant %q, and a self-made tenant gets no more than its team's", e.quote(tenants), entitlement.Tenant.Name).
			WithRemedy("select %q too", entitlement.Tenant.Name))
	case audience.NotForNamespaces:
		e.add(check, text.Cause("It is for tenants only, and %q is a plain namespace", t.Name).WithRemedy("name it in the source's annotation %s", names))
	case audience.NameNotListed:
		e.add(check, text.Cause("%s does not match the whole name %q", e.quote(names), t.Name).WithRemedy("add the name to that annotation"))
	case audience.NamespaceReserved:
		e.add(check, text.Cause("Namespace %q is reserved, so no pattern or selector reaches it", t.Name).WithRemedy("give its literal name in %s", names))
	case audience.NamespaceNotSelected:
		e.add(check, text.Cause("%s does not select namespace %q, %s", e.quote(selector), t.Name, mismatch(share.NamespaceSelector, t.Namespace.Labels)).
			WithRemedy("change the namespace's labels, or that annotation"))
	// Other checks report the last three. There is no default, so that the linter asks for the wording of a new rule.
	case audience.Granted, audience.NotOffered, audience.RoleRefused, audience.MembersOnly:
		if audience.KeptOut(t, share, e.World.Hub.Lookup(object.Key{Kind: e.key.Kind, Namespace: t.Name, Name: share.Name})) {
			e.add(check, text.Cause("Namespace %q is the platform's own, so no pattern or selector makes a copy there", t.Name).WithRemedy("give its literal name in %s", names))
			return
		}
		check.Result = Yes
		if t.Type == audience.Plain {
			e.add(check, text.Cause("The namespace is included by %s", e.quote(names, selector)))
		} else if quoted := e.quote(tenants); quoted != "" {
			e.add(check, text.Cause("The tenant is included by %s", quoted))
		} else {
			e.add(check, text.Cause("It names no audience, so it is for all tenants"))
		}
	}
}

// quote shows the source's annotations with these keys, and skips a key that the source lacks.
func (e *explainer) quote(keys ...string) string {
	var quoted []string
	for _, key := range keys {
		if value, ok := e.object.Annotations[key]; ok {
			quoted = append(quoted, fmt.Sprintf("%s=%q", key, value))
		}
	}
	return strings.Join(quoted, " and ")
}

// mismatch names the first label that fails a selector.
func mismatch(selector labels.Selector, set labels.Set) string {
	requirements, _ := selector.Requirements()
	for _, r := range requirements {
		switch {
		case r.Matches(set):
		case set.Has(r.Key()):
			return fmt.Sprintf("which has %s=%s", r.Key(), set[r.Key()])
		default:
			return "which has no label " + r.Key()
		}
	}
	return "going by its labels"
}
