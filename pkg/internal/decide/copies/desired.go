package copies

import (
	"slices"

	"k8s.io/apimachinery/pkg/types"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/model/epochs"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/substitute"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// Desired is what one target should have under one name.
type Desired struct {
	object.Template
	Origin Origin
	// Fault says why the share's tokens cannot be replaced for this target. The Template must then not be written.
	Fault text.Advice
	// Reused says that the Fault is a generated value that would come back.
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
	target := substitute.Target{Namespace: t.Name}
	if len(t.Chain) > 0 {
		tenant := t.Chain[0]
		target.Tenant, target.Parent, target.Labels = tenant.Name, tenant.Spec.Parent, t.Chain.LabelView()
		target.Epoch = epochs.Of(tenant.Tenant)
	}
	var err error
	if want.Template, err = share.Substitution.Render(share.Template, target); err != nil {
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

// Overwritten returns the annotations from the source to which the server has given other values, in its reply to a write.
func Overwritten(o *world.Object, sent *Desired) (keys []string) {
	for key, value := range sent.Annotations {
		if stored, has := o.Annotations[key]; has && stored != value && !object.IsOurs(key) {
			keys = append(keys, key)
		}
	}
	return keys
}

func isSetByServer(o *world.Object, key string) bool {
	return !object.IsOurs(key) && slices.Contains(object.ListIn(o.Annotations, v1alpha1.AnnotationSetByServer), key)
}

// HasMetadataOf says whether the object has all that is wanted of it, content aside. The kind
// annotation is not required, so that a copy from before that mark is not written just to get it.
func HasMetadataOf(o *world.Object, want *Desired) bool {
	if !o.HasOwnID || !object.Within(want.Labels, o.Labels) {
		return false
	}
	for key, value := range want.Annotations {
		if have, has := o.Annotations[key]; !has || (have != value && !isSetByServer(o, key)) {
			return false
		}
	}
	for _, mark := range want.Origin.annotations() {
		if o.Annotations[mark[0]] != mark[1] {
			return false
		}
	}
	for _, key := range [...]string{
		v1alpha1.AnnotationCopyPolicy, v1alpha1.AnnotationPulledBy, v1alpha1.AnnotationSetAnnotations, v1alpha1.AnnotationSetPullSecrets,
	} {
		if o.Annotations[key] != want.Annotations[key] {
			return false
		}
	}
	return !slices.ContainsFunc(want.PullSecrets, func(name string) bool { return !slices.Contains(o.Attached().PullSecrets, name) })
}
