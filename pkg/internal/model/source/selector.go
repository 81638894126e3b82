package source

import (
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/parse"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// parseTenants parses a selector for tenants. It refuses labels under allotment.dev that no tenant can have,
// since they must be typos.
func parseTenants(value string) (labels.Selector, error) {
	selector, err := parse.Selector(value)
	if err != nil {
		return nil, err
	}
	known := []string{v1alpha1.LabelTenant, v1alpha1.LabelSelfMade}
	requirements, _ := selector.Requirements()
	for _, r := range requirements {
		switch key := r.Key(); {
		case key == v1alpha1.LabelSelfMade && r.Values().Delete("true").Len() > 0:
			return nil, text.Cause("the label %s is true or absent", key).WithRemedy("write %s or !%s", key, key)
		case LooksLikeOurs(key) && !isTenantLabel(key):
			return nil, text.Cause("no tenant has the label %q", key).
				WithRemedy("use %s or NAME%s", strings.Join(known, ", "), v1alpha1.LabelDepthSuffix).Suggest(key, known)
		}
	}
	return selector, nil
}

// isTenantLabel says whether a label under allotment.dev is one that audiences see on tenants.
func isTenantLabel(key string) bool {
	return key == v1alpha1.LabelTenant || key == v1alpha1.LabelSelfMade || strings.HasSuffix(key, v1alpha1.LabelDepthSuffix)
}
