package tenantstatus

import (
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/parse"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

// IgnoredProtection is set for a Tenant that is not protected, but has the label or annotation that protects a source
// or a namespace. The person who put it there believes that the tenant is safe from deletion.
func IgnoredProtection(f Facts) condition.Condition {
	marked := asksForProtection(f.Annotations, v1alpha1.AnnotationProtected) || asksForProtection(f.Labels, v1alpha1.LabelProtected)
	if f.Protected || !marked {
		return condition.Condition{}
	}
	problem := condition.New("NotProtected", "The label or annotation %s does not protect a Tenant", v1alpha1.AnnotationProtected)
	if tenancy.SelfMade(f.Name) {
		return problem.WithRemedy("remove it, since a self-made tenant is never protected")
	}
	return problem.WithRemedy("set spec.protected to true")
}

func asksForProtection(marks map[string]string, key string) bool {
	value, has := marks[key]
	yes, unclear := parse.Bool(value)
	return has && (yes || unclear != nil)
}
