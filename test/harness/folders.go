package harness

import (
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// Folder returns a Tenant without a namespace. parent may be empty.
func Folder(name, parent string) *v1alpha1.Tenant {
	return TenantWith(name, v1alpha1.TenantSpec{Folder: true, Parent: parent})
}
