package plan

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/simulate"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
)

// draft is the Secret that a secretWriter would leave. It starts as a copy of the live one.
type draft struct {
	*corev1.Secret
	// live is nil if the Secret has to be created.
	live *corev1.Secret
	// earlierKeys are those of the live Secret, or else of the one that this Secret replaces.
	earlierKeys []string
	roleLabel   string

	// guessed says that some values are placeholders.
	guessed bool
	// unknown are the parts of the Secret that cannot be known, as they are shown under "Not judged".
	unknown []string
	// abandoned says that too little is known to judge the Secret at all.
	abandoned bool
}

// newDraft takes nil for a live or a replaced Secret that does not exist.
func newDraft(namespace, name, roleLabel string, live, replaced *corev1.Secret) *draft {
	d := &draft{live: live, roleLabel: roleLabel}
	if live != nil {
		d.Secret, replaced = live.DeepCopy(), live
	} else {
		d.Secret = &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}, Type: corev1.SecretTypeOpaque}
		simulate.SetServerFields(d.Secret)
	}
	if replaced != nil {
		d.earlierKeys = slices.Sorted(maps.Keys(replaced.Data))
	}
	meta := object.MetadataOf(d.Secret).Clone()
	d.Labels, d.Annotations = meta.Labels, meta.Annotations
	if d.Data == nil {
		d.Data = map[string][]byte{}
	}
	return d
}

func (d *draft) fieldsOf(manager string) ownFields {
	return fieldsSetOnlyBy(d.Secret, func(entry metav1.ManagedFieldsEntry) bool { return entry.Manager == manager })
}

// replaceMetadata takes off the labels and annotations that the writer has set earlier, and sets the wanted ones. The
// controller's own marks, which have its domain in their keys, stay as they are.
func (d *draft) replaceMetadata(own ownFields, domain string, wanted object.Metadata) {
	meta := object.Metadata{Labels: d.Labels, Annotations: d.Annotations}
	for field, entries := range byField(meta) {
		maps.DeleteFunc(entries, func(key, _ string) bool { return own.hasMark(field, key) && !strings.Contains(key, domain) })
	}
	meta.Add(wanted)
}

// setUnknown gives a key a value that only the writer's controller can know. We assume the live value, unless there is
// none or the manifest gives cause for another. The metadata must have been set, since a placeholder has its tokens.
func (d *draft) setUnknown(key string, mayChange bool) {
	if d.live != nil && !mayChange {
		if value, has := d.live.Data[key]; has {
			d.Data[key] = value
			return
		}
	}
	d.Data[key], d.guessed = placeholder(d.Annotations), true
}

// neededKeys are those without which the source would be held.
func (d *draft) neededKeys() []string {
	keys := source.NamedKeys(d.Annotations)
	if d.Type == v1alpha1.SecretTypeSeeded {
		keys = append(keys, v1alpha1.SeedKey)
	}
	return keys
}

// whyRefused says why the API server would not store the draft, or returns "".
func (d *draft) whyRefused() string {
	if len(validation.IsDNS1123Subdomain(d.Name)) > 0 {
		return "that is no valid name; use lower-case letters, digits, '-' and '.'"
	}
	if faults := metavalidation.ValidateLabels(d.Labels, field.NewPath("labels")); len(faults) > 0 {
		return "a label is not valid: " + slices.MinFunc(faults, func(a, b *field.Error) int { return strings.Compare(a.Error(), b.Error()) }).ErrorBody()
	}
	if d.live != nil && d.live.Type != d.Type {
		return "the type of a Secret cannot change; delete the Secret to have it made again"
	}
	if d.changesImmutableData() {
		return whyImmutable
	}
	return ""
}

const whyImmutable = "the Secret is immutable; delete it to have it made again"

func (d *draft) changesImmutableData() bool {
	return d.live != nil && ptr.Deref(d.live.Immutable, false) && !maps.EqualFunc(d.live.Data, d.Data, bytes.Equal)
}
