package kube

import (
	"strings"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

// FieldDropped is sent when the server drops a field from a write to one of Allotment's own objects. That
// happens while the CRDs are older than the program.
func (c *Client) FieldDropped() schedule.Signal { return c.fieldDropped }

// noteWarning looks for the warning that the server gives for each field that it drops.
func (c *Client) noteWarning(group, warning string) {
	if group == v1alpha1.GroupVersion.Group && strings.HasPrefix(warning, "unknown field ") {
		c.fieldDropped.Send()
	}
}

// SchemaVersion returns a text that changes whenever the schema of one of Allotment's CRDs does. It is the address of
// their OpenAPI document, which has a hash in it. Unlike the CRDs themselves, every user may read it.
func (c *Client) SchemaVersion() (string, error) {
	paths, err := c.discovery.OpenAPIV3().Paths()
	document, served := paths["apis/"+v1alpha1.GroupVersion.String()]
	if !served {
		return "", err
	}
	return document.ServerRelativeURL(), nil
}
