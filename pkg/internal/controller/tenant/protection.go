package tenant

import (
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/parse"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

// warnOfIgnoredProtection warns once for each leader, since the status keeps no trace of the warning.
func (r *Reconciler) warnOfIgnoredProtection(t observed) {
	problem := ignoredProtection(t)
	if !problem.IsSet() {
		r.warned.Delete(t.Name)
	} else if before, _ := r.warned.Swap(t.Name, t.UID); before != t.UID {
		r.Events.Warn(base.About("Tenant", t), problem)
	}
}

// ignoredProtection is set for a Tenant that is not protected, but has the mark that a protected source or namespace
// has. Whoever put it there believes that the tenant is safe from deletion.
func ignoredProtection(t observed) condition.Condition {
	if t.protected || (!asksForProtection(t.Annotations, v1alpha1.AnnotationProtected) && !asksForProtection(t.Labels, v1alpha1.LabelProtected)) {
		return condition.Condition{}
	}
	problem := condition.New("NotProtected", "The label or annotation %s does not protect a Tenant", v1alpha1.AnnotationProtected)
	if tenancy.SelfMade(t.Name) {
		return problem.WithRemedy("remove it, since a self-made tenant is never protected")
	}
	return problem.WithRemedy("set spec.protected to true")
}

func asksForProtection(marks map[string]string, key string) bool {
	value, has := marks[key]
	yes, unclear := parse.Bool(value)
	return has && (yes || unclear != nil)
}
