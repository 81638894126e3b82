package plan

import (
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/allotment-dev/allotment/pkg/internal/cli/input"
	"github.com/allotment-dev/allotment/pkg/internal/cli/neighbour"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// secretWriter is an object of another project whose controller writes a Secret from it.
type secretWriter interface {
	// secretName is empty if the object writes no Secret.
	secretName() string
	// secretMetadata returns the labels and annotations that it asks for, as they are written in the object.
	secretMetadata() object.Metadata
	// literals returns the confidential values that stand in the object itself.
	literals() map[string][]byte
	// check returns an error if the object's meaning is unclear.
	check() error
	// write does to the draft what the controller would do to the Secret. old is the live object, and is nil if there is
	// none or it cannot be read. If the controller would leave the Secret as it is, write says why.
	write(d *draft, old secretWriter) (whyNot string)
}

// writerKind is a kind of secretWriter.
type writerKind struct {
	neighbour.Kind
	new func() secretWriter
	// confidential are the fields that may hold a value of the Secret, or a password for it.
	confidential []string
}

var writerKinds = []*writerKind{externalSecrets, certificates}

// writerKindOf returns nil for any other kind.
func writerKindOf(kind schema.GroupKind) *writerKind {
	for _, k := range writerKinds {
		if k.GroupKind == kind {
			return k
		}
	}
	return nil
}

// checkWriterSpelling refuses what looks like a misspelling of one of the kinds, which would otherwise be passed over.
func checkWriterSpelling(kind schema.GroupKind) error {
	for _, k := range writerKinds {
		if right := k.GroupKind; kind.Group == right.Group && kind != right && text.Distance(strings.ToLower(kind.Kind), strings.ToLower(right.Kind)) <= 2 {
			return fmt.Errorf("%s has no kind %q; write %s", kind.Group, kind.Kind, right.Kind)
		}
	}
	return nil
}

// read returns as much of the object as it could understand, also with an error.
func (k *writerKind) read(u *unstructured.Unstructured) (secretWriter, error) {
	w := k.new()
	if err := input.DecodePart(u, w); err != nil {
		return w, err
	}
	return w, w.check()
}

func (k *writerKind) isConfidential(path string) bool {
	return slices.ContainsFunc(k.confidential, func(field string) bool { return strings.HasPrefix(path, field) })
}

// isOnlyWritten says whether a Secret comes from a secretWriter, and from no file. It may still have a deployment
// tool's marks, since an ExternalSecret without a template passes all of its own on.
func isOnlyWritten(secret metav1.Object) bool {
	// Such an ExternalSecret even overwrites the annotation by which we know that kubectl has applied the Secret too.
	appliedByKubectl := func(entry metav1.ManagedFieldsEntry) bool { return entry.Manager == "kubectl-client-side-apply" }
	if entries := secret.GetManagedFields(); !slices.ContainsFunc(entries, neighbour.Wrote) || slices.ContainsFunc(entries, appliedByKubectl) {
		return false
	}
	rest := object.MetadataOf(secret).Clone()
	fieldsSetOnlyBy(secret, neighbour.Wrote).removeFrom(rest)
	return toolOf(&metav1.ObjectMeta{Labels: rest.Labels, Annotations: rest.Annotations, ManagedFields: secret.GetManagedFields()}) == nil
}
