package kube

import (
	"fmt"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/openapi3"
	"k8s.io/kube-openapi/pkg/spec3"
	openapiutil "k8s.io/kube-openapi/pkg/util"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

// droppedFields are the fields that the server has dropped from writes to Allotment's own objects. That happens while the
// CRDs are older than the program.
type droppedFields struct {
	lock    sync.Mutex
	fields  sets.Set[field]
	pending schedule.Signal
}

// field has a path as the server spells it, such as status.failing[0].reason.
type field struct{ kind, path string }

// note looks for the warning that the server gives for each field that it drops.
func (d *droppedFields) note(kind schema.GroupVersionKind, warning string) {
	var path string
	if _, err := fmt.Sscanf(warning, "unknown field %q", &path); err != nil || kind.GroupVersion() != v1alpha1.GroupVersion {
		return
	}
	d.lock.Lock()
	defer d.lock.Unlock()
	d.fields.Insert(field{kind.Kind, path})
	d.pending.Send()
}

// FieldsDropped is sent when the server drops a field, and again by each RecheckDroppedFields that leaves one missing.
func (c *Client) FieldsDropped() schedule.Signal { return c.dropped.pending }

// RecheckDroppedFields says whether the CRDs now have a field that the server has dropped. It reads their OpenAPI
// document, which takes no right.
func (c *Client) RecheckDroppedFields() (gained bool, err error) {
	document, err := openapi3.NewRoot(c.discovery.OpenAPIV3()).GVSpec(v1alpha1.GroupVersion)
	c.dropped.lock.Lock()
	defer c.dropped.lock.Unlock()
	for f := range c.dropped.fields {
		if err == nil && f.isIn(document) {
			c.dropped.fields.Delete(f)
			gained = true
		} else {
			c.dropped.pending.Send()
		}
	}
	return gained, err
}

func (f field) isIn(document *spec3.OpenAPI) bool {
	at := document.Components.Schemas[openapiutil.ToRESTFriendlyName(v1alpha1.GroupVersion.String()+"."+f.kind)]
	for step := range strings.SplitSeq(f.path, ".") {
		if at == nil {
			return false
		}
		name, _, indexed := strings.Cut(step, "[")
		next, found := at.Properties[name]
		if !found {
			return false
		}
		if at = &next; indexed && next.Items != nil {
			at = next.Items.Schema
		}
	}
	return true
}
