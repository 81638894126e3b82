package copies

import (
	"k8s.io/apimachinery/pkg/types"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/model/epochs"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/substitute"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// Desired is what one target should have under one name.
type Desired struct {
	object.Template
	Origin Origin
	// Fault says why the share's tokens cannot be replaced for this target. The Template must then not be written.
	Fault text.Advice
	// Reused says that the Fault is a generated value that the tenant's name has had before.
	Reused bool
}

// Revision tells two Desired values apart: they are the same if their revisions are equal.
// It holds digests, so it stays in memory and is never written or printed.
type Revision struct {
	content  kinds.Sum
	metadata [16]byte
	origin   Origin
}

// Revision returns the zero value for nil, which stands for "nothing".
func (d *Desired) Revision() Revision {
	if d == nil {
		return Revision{}
	}
	return Revision{d.Sum, d.MetadataSum, d.Origin}
}

// desiredFor works out what a target gets from a share.
func desiredFor(t audience.Target, from audience.Supplier, share *source.Share) *Desired {
	want := &Desired{Template: share.Template, Origin: Origin{from.UID, from.Tenant, t.Cluster.HubID}}
	if share.Substitution == nil {
		return want
	}
	target := substitute.Inputs{Namespace: t.Name}
	if len(t.Chain) > 0 {
		tenant := t.Chain[0]
		target.Tenant, target.Parent, target.Labels = tenant.Name, tenant.Spec.Parent, t.Chain.LabelView()
		target.Epoch, target.Annotations = epochs.Of(tenant.Tenant), t.Chain
	}
	var err error
	want.Template, err = share.Substitution.Render(share.Template, target)
	if err != nil {
		want.Fault = text.AdviceOf(err)
	}
	return want
}

// Origin is the marks of a copy that depend on where its source is, and on the cluster that it is in.
type Origin struct {
	SourceNamespaceUID types.UID
	SourceTenant       string
	HubID              string
}

func (o Origin) annotations() [3][2]string {
	return [3][2]string{
		{v1alpha1.AnnotationSourceNamespaceUID, string(o.SourceNamespaceUID)},
		{v1alpha1.AnnotationSourceTenant, o.SourceTenant},
		{v1alpha1.AnnotationHub, o.HubID},
	}
}
