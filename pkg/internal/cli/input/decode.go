package input

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation"
	openapierrors "k8s.io/kube-openapi/pkg/validation/errors"
	"k8s.io/kube-openapi/pkg/validation/strfmt"
	"k8s.io/kube-openapi/pkg/validation/validate"
	strictjson "sigs.k8s.io/json"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/manifests"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

// Decode fills a typed object. It refuses an unknown field, since a misspelt field would otherwise be dropped silently.
// It also checks Allotment's kinds against their schemas, because the planner relies on those and there may be no
// server to ask.
func Decode(u *unstructured.Unstructured, into any) error {
	if err := checkSchema(u); err != nil {
		return err
	}
	encoded, err := u.MarshalJSON()
	if err != nil {
		return err
	}
	unknown, err := strictjson.UnmarshalStrict(encoded, into, strictjson.DisallowUnknownFields)
	if err = cmp.Or(err, cmp.Or(unknown...)); err != nil {
		return err
	}
	if t, is := into.(*v1alpha1.Tenant); is {
		return checkTenantName(t)
	}
	return nil
}

func checkSchema(u *unstructured.Unstructured) error {
	if u.GroupVersionKind().Group != v1alpha1.GroupVersion.Group {
		return nil
	}
	schemas, err := manifests.Schemas()
	if err != nil {
		return err
	}
	written := u.DeepCopy().Object
	delete(written, "status")
	dropNulls(written)
	var faults []string
	for _, err := range validate.NewSchemaValidator(schemas[u.GetKind()], nil, "", strfmt.Default).Validate(written).Errors {
		// The other errors only say that one of these has occurred further down.
		if fault, is := errors.AsType[*openapierrors.Validation](err); is {
			faults = append(faults, describeFault(fault))
		}
	}
	if len(faults) == 0 {
		return nil
	}
	return errors.New(slices.Min(faults))
}

// dropNulls takes out the fields that were left empty, as the API server does before it validates.
func dropNulls(value any) {
	switch parent := value.(type) {
	case map[string]any:
		maps.DeleteFunc(parent, func(_ string, child any) bool { dropNulls(child); return child == nil })
	case []any:
		for _, child := range parent {
			dropNulls(child)
		}
	}
}

func describeFault(fault *openapierrors.Validation) string {
	message := strings.Replace(fault.Error(), " in body", "", 1)
	if fault.Code() != openapierrors.InvalidTypeCode {
		return message
	}
	wanted, got, _ := strings.Cut(message, `: "`)
	got = strings.TrimSuffix(got, `"`)
	switch {
	case got == "string" && (strings.HasSuffix(wanted, "integer") || strings.HasSuffix(wanted, "boolean")):
		return wanted + "; write it without quotes"
	case strings.HasSuffix(wanted, "string") && got != "object" && got != "array":
		return wanted + "; put it in quotes"
	default:
		return message
	}
}

// checkTenantName repeats the rules on names that the CRD has in CEL, which only a server can run.
func checkTenantName(t *v1alpha1.Tenant) error {
	if t.Name == "" {
		return errors.New("it needs metadata.name")
	}
	if len(validation.IsDNS1123Label(t.Name)) > 0 {
		return fmt.Errorf("the name %q must be a DNS label: at most 63 lower-case letters, digits or '-'", t.Name)
	}
	if parent, _, selfMade := tenancy.CutSelfMade(t.Name); selfMade && parent != t.Spec.Parent {
		return errors.New("'--' is reserved for the Tenants that Subtenants make, named <parent>--<name>")
	}
	return nil
}
