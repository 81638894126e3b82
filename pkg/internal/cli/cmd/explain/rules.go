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
func (w *explainer) checkSource() bool {
	check := Check{Rule: ruleSource, Result: No, Object: w.Source}
	if w.object == nil {
		w.add(check, text.Cause("%s does not exist", w.Source))
		return false
	}
	src := w.World.Sources.ByKey[w.key]
	if why := w.WhyNoSource(w.kind, w.object); why.IsSet() {
		if source.Classify(w.World.Rules, w.kind, w.object) == source.NoRole && w.World.TakesSources(w.key.Namespace) {
			why = why.WithRemedy("run `%s`", w.shareCommand())
		}
		w.add(check, why.WithPrefix("%s ", w.Source))
		return false
	} else if src == nil {
		w.add(check, text.Cause("%s changed while it was read", w.Source).WithRemedy("ask again"))
		return false
	}
	if hold := w.World.SourceHold(src); hold.IsSet() {
		check.Result = Held
		w.add(check, hold.Advice())
	} else {
		check.Result = Yes
		w.add(check, text.Cause("%s has the role %q", w.Source, src.Role))
	}
	return w.World.Invalid(src) == ""
}

// checkTarget says whether Allotment looks after the target's namespace.
func (w *explainer) checkTarget(t audience.Target) bool {
	check := Check{Rule: ruleTarget, Result: No, Object: "Namespace " + t.Name}
	switch {
	case w.tenant != nil && w.tenant.DeletionTimestamp != nil:
		check.Object = "Tenant " + w.tenant.Name
		w.add(check, text.Cause("Tenant %q is being deleted", w.tenant.Name))
	case w.tenant != nil && w.World.Owner(w.World.Hub, t.Name) != w.tenant:
		w.add(check, provision.Namespace(w.World, w.World.Hub, w.tenant).Problem.Advice())
	case t.Name == w.World.Rules.Garden:
		w.add(check, text.Cause("Namespace %q is the garden, which never gets copies", t.Name))
	case t.Type == audience.Ignored && t.Namespace.Terminating:
		w.add(check, text.Cause("Namespace %q is being deleted", t.Name))
	case t.Type == audience.Ignored:
		w.add(check, text.Cause("Namespace %q is labelled for Tenant %q, which does not have it, so it is left as it is", t.Name, t.Namespace.Labels[v1alpha1.LabelTenant]).
			WithRemedy("%s", w.remedyForAbandoned(t)))
	case t.Hold.IsSet():
		check.Result, check.Object = Held, w.Target
		w.add(check, t.Hold.Advice())
		return true
	default:
		return true
	}
	return false
}

func (w *explainer) checkShares(home audience.Target, src *source.Source) {
	t := home.Anywhere()
	if t.Hold.IsSet() && t.Hold.Reason != v1alpha1.ReasonPaused {
		return // Without its place in the tree, we cannot tell which sources reach a tenant.
	}
	// Where the source is, and its role, are the same for every share, so the first one stands for all.
	verdict := audience.Judge(w.World, t, src.Shares[0])
	if !w.checkLocation(t, verdict) || (t.Type == audience.Tenanted && !w.checkRoles(t, src, verdict)) {
		return
	}
	for _, share := range src.Shares {
		w.checkAudience(t, share)
	}
	if home.Excludes(src) && w.inAudience() {
		w.checkMembersOnly(t.Chain)
	}
}

func (w *explainer) inAudience() bool {
	return slices.ContainsFunc(w.Checks, func(c Check) bool { return c.Rule == ruleAudience && c.Result == Yes })
}

func (w *explainer) checkMembersOnly(chain tenancy.Chain) {
	check := Check{Rule: ruleMembers, Result: Yes, Object: "Tenant " + chain.MembersOnly().Name}
	says := text.Cause("Tenant %q has spec.membersOnly, so the hub gets no copy", chain.MembersOnly().Name)
	if selected, _ := w.World.MembersOf(chain); len(selected) == 0 {
		check.Result, says.Cause = No, says.Cause+", and the tenant selects no member"
		says = says.WithRemedy("make spec.memberSelector select a MemberCluster, or set membersOnly: false")
	}
	w.add(check, says)
}

// sharer returns the index in the chain of the tenant whose namespace has the source, or -1.
func (w *explainer) sharer(t audience.Target) int {
	return slices.IndexFunc(t.Chain, func(tenant *tenancy.Tenant) bool { return tenant.Home == w.key.Namespace })
}

func (w *explainer) checkLocation(t audience.Target, verdict audience.Verdict) bool {
	check := Check{Rule: ruleLocation, Result: Yes, Object: "Namespace " + w.key.Namespace}
	if verdict.Rule == audience.NotOffered {
		check.Result = No
	}
	switch sharer := w.sharer(t); {
	case w.key.Namespace == w.World.Rules.Garden && check.Result == No:
		w.add(check, w.World.GardenProblem().Advice())
	case w.key.Namespace == w.World.Rules.Garden:
		w.add(check, text.Cause("It stands in the garden, so it is on offer to all"))
	case check.Result == Yes:
		w.add(check, text.Cause("It stands in the namespace of Tenant %q, an ancestor", t.Chain[sharer].Name))
	case sharer == 0:
		w.add(check, text.Cause("It stands in the tenant's own namespace, and is offered only to the tenants below"))
	case sharer > 0:
		w.add(check, w.World.Claim(w.World.Hub, t.Chain[sharer]).Advice())
	default:
		w.add(check, text.Cause("It is offered only to the tenants below the one that has namespace %q", w.key.Namespace).
			WithRemedy("move it to the garden or to an ancestor's namespace"))
	}
	return check.Result == Yes
}

func (w *explainer) checkRoles(t audience.Target, src *source.Source, verdict audience.Verdict) bool {
	if verdict.Rule == audience.RoleRefused {
		refuser := verdict.Tenant
		w.add(Check{Rule: ruleRoles, Result: No, Object: "Tenant " + refuser.Name},
			text.Cause("Tenant %q has spec.roles [%s], which lacks %q", refuser.Name, strings.Join(refuser.Spec.Roles, ", "), src.Role).
				WithRemedy("add %q to spec.roles of %s", src.Role, w.whereSpecIsSet(refuser)))
		return false
	}
	if src.Required {
		w.add(Check{Rule: ruleRoles, Result: Yes, Object: w.Source}, text.Cause("%s is true, so spec.roles does not apply", v1alpha1.AnnotationRequired))
		return true
	}
	below := t.Chain
	if sharer := w.sharer(t); sharer > 0 {
		below = below[:sharer]
	}
	var path []string
	for _, tenant := range slices.Backward(below) {
		path = append(path, tenant.Name)
	}
	w.add(Check{Rule: ruleRoles, Result: Yes, Object: "Tenant " + t.Chain[0].Name}, text.Cause("spec.roles admits %q at %s", src.Role, strings.Join(path, " > ")))
	return true
}

func (w *explainer) checkAudience(t audience.Target, share *source.Share) {
	tenants, names := share.Annotation(v1alpha1.AnnotationTenants), share.Annotation(v1alpha1.AnnotationNamespaces)
	selector := share.Annotation(v1alpha1.AnnotationNamespaceSelector)
	check := Check{Rule: ruleAudience, Share: share.Suffix, Result: No, Object: w.Source}
	switch verdict := audience.Judge(w.World, t, share); verdict.Rule {
	case audience.NotForTenants:
		w.add(check, text.Cause("It names only plain namespaces").WithRemedy("add the annotation %s to the source", tenants))
	case audience.TenantNotSelected:
		w.add(check, text.Cause("%s does not select Tenant %q, %s", w.quote(tenants), t.Chain[0].Name, mismatch(share.Tenants, t.Chain.Labels())).
			WithRemedy("change the Tenant's labels, or that annotation"))
	case audience.TeamNotSelected:
		check.Object = "Tenant " + verdict.Tenant.Name
		w.add(check, text.Cause("%s does not select Tenant %q, and a self-made tenant gets no more than its team's", w.quote(tenants), verdict.Tenant.Name).
			WithRemedy("select %q too", verdict.Tenant.Name))
	case audience.NotForNamespaces:
		w.add(check, text.Cause("It is for tenants only, and %q is a plain namespace", t.Name).WithRemedy("name it in the source's annotation %s", names))
	case audience.NameNotListed:
		w.add(check, text.Cause("%s does not match the whole name %q", w.quote(names), t.Name).WithRemedy("add the name to that annotation"))
	case audience.NamespaceReserved:
		w.add(check, text.Cause("Namespace %q is reserved, so no pattern or selector reaches it", t.Name).WithRemedy("give its literal name in %s", names))
	case audience.NamespaceNotSelected:
		w.add(check, text.Cause("%s does not select namespace %q, %s", w.quote(selector), t.Name, mismatch(share.NamespaceSelector, t.Namespace.Labels)).
			WithRemedy("change the namespace's labels, or that annotation"))
	default:
		if audience.KeptOut(t, share, w.World.Hub.Have(object.Key{Kind: w.key.Kind, Namespace: t.Name, Name: share.Name})) {
			w.add(check, text.Cause("Namespace %q is the platform's own, so no pattern or selector makes a copy there", t.Name).WithRemedy("give its literal name in %s", names))
			return
		}
		check.Result = Yes
		if t.Type == audience.Plain {
			w.add(check, text.Cause("The namespace is included by %s", w.quote(names, selector)))
		} else if quoted := w.quote(tenants); quoted != "" {
			w.add(check, text.Cause("The tenant is included by %s", quoted))
		} else {
			w.add(check, text.Cause("It names no audience, so it is for all tenants"))
		}
	}
}

// quote shows those of these annotations that the source has.
func (w *explainer) quote(keys ...string) string {
	var quoted []string
	for _, key := range keys {
		if value, ok := w.object.Annotations[key]; ok {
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
