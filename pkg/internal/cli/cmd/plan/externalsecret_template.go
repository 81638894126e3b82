package plan

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// templateMetadata is the labels and annotations in another project's template of a Secret.
type templateMetadata struct {
	Labels      map[string]string `json:"labels"`
	Annotations map[string]string `json:"annotations"`
}

// externalTemplate is the template of an ExternalSecret.
type externalTemplate struct {
	Type         corev1.SecretType `json:"type"`
	Metadata     templateMetadata  `json:"metadata"`
	MergePolicy  string            `json:"mergePolicy"`
	Data         map[string]string `json:"data"`
	TemplateFrom []templateSource  `json:"templateFrom"`
}

// templateSource is a template that stands elsewhere, or that makes its own keys. We do not read or run it.
type templateSource struct {
	Target    string          `json:"target"`
	Literal   string          `json:"literal"`
	ConfigMap json.RawMessage `json:"configMap"`
	Secret    json.RawMessage `json:"secret"`
}

// sourcesFor returns the entries of templateFrom that fill "data", "labels" or "annotations".
func (t externalTemplate) sourcesFor(field string) (sources []templateSource) {
	for _, from := range t.TemplateFrom {
		if strings.EqualFold(cmp.Or(from.Target, "data"), field) {
			from.Target = ""
			sources = append(sources, from)
		}
	}
	return sources
}

// isComputed says whether the controller would run a value as a Go template, on what it has read from the store.
func isComputed(value string) bool { return strings.Contains(value, "{{") }

// writeMetadata sets the draft's labels and annotations. before is nil if the live ExternalSecret is not known.
func (e *externalSecret) writeMetadata(d *draft, own ownFields, before *externalSecret) {
	wanted, earlier := e.secretMetadata().Clone(), byField(cmp.Or(before, e).secretMetadata())
	live := byField(object.Metadata{Labels: d.Labels, Annotations: d.Annotations})
	for _, field := range []string{"labels", "annotations"} {
		entries := byField(wanted)[field]
		for _, key := range slices.Sorted(maps.Keys(entries)) {
			if e.Spec.Target.Template == nil || !isComputed(entries[key]) {
				continue
			}
			value, has := live[field][key]
			if !has || earlier[field][key] != entries[key] {
				d.unknown = append(d.unknown, fmt.Sprintf("%s[%s], which a template computes", field, key))
				// Our own marks decide who gets the Secret, so any guess would mislead.
				d.abandoned = d.abandoned || key == d.roleLabel || object.IsOurs(key)
				value = "unknown"
			}
			entries[key] = value
		}
		if len(e.template().sourcesFor(field)) == 0 {
			continue
		}
		d.unknown = append(d.unknown, "the "+field+" from templateFrom, which are taken to stay as they are")
		for key, value := range live[field] {
			_, named := entries[key]
			if _, wasNamed := earlier[field][key]; own.hasMark(field, key) && !named && !wasNamed {
				entries[key] = value
			}
		}
	}
	if d.abandoned {
		d.unknown = append(d.unknown, "and so who gets the Secret")
		return
	}
	d.replaceMetadata(own, "reconcile.external-secrets.io/", wanted)
}

// passesReads says whether what is read from the store goes into the Secret under its own keys.
func (e *externalSecret) passesReads() bool {
	t := e.template()
	return t.MergePolicy == "Merge" || len(t.Data)+len(t.TemplateFrom) == 0
}

// namedKeys returns the keys of the Secret that the ExternalSecret spells out.
func (e *externalSecret) namedKeys() []string {
	keys := slices.Collect(maps.Keys(e.template().Data))
	if e.passesReads() {
		for _, read := range e.Spec.Data {
			keys = append(keys, read.SecretKey)
		}
	}
	return keys
}

// unnamedKeys names the fields that give the Secret keys which the ExternalSecret does not spell out.
func (e *externalSecret) unnamedKeys() (fields []string) {
	if e.passesReads() && len(e.Spec.DataFrom) > 0 {
		fields = append(fields, "dataFrom")
	}
	if len(e.template().sourcesFor("data")) > 0 {
		fields = append(fields, "templateFrom")
	}
	return fields
}

// writeData adds the keys that the controller would write. old is nil if the live ExternalSecret is not known, and the
// live values are then taken to be right.
func (e *externalSecret) writeData(d *draft, old *externalSecret) {
	before, t := cmp.Or(old, e), e.template()
	anyReadChanged := old != nil && !e.Spec.sameAs(before.Spec.storeReads)
	if fields := e.unnamedKeys(); len(fields) > 0 {
		changed := (old != nil && !e.Spec.sameBulkReads(before.Spec.storeReads)) || !slices.Equal(fields, before.unnamedKeys()) ||
			!reflect.DeepEqual(t.sourcesFor("data"), before.template().sourcesFor("data")) || (anyReadChanged && slices.Contains(fields, "templateFrom"))
		uncertain := changed || old == nil || d.live == nil
		guessUnnamedKeys(d, before, changed, uncertain)
		if uncertain {
			d.unknown = append(d.unknown, "the keys from "+strings.Join(fields, " and "))
		}
	}
	for _, key := range e.namedKeys() {
		value, inTemplate := t.Data[key]
		earlier, wasInTemplate := before.template().Data[key]
		switch {
		case !inTemplate:
			d.setUnknown(key, wasInTemplate || !e.Spec.sameReadOf(key, before.Spec.storeReads))
		case isComputed(value):
			d.setUnknown(key, anyReadChanged || earlier != value)
		default:
			d.Data[key] = []byte(value)
		}
	}
	// A seed is not copied, so it does not stand for the unknown keys.
	if _, seeded := d.Data[v1alpha1.SeedKey]; len(d.Data) == 0 || (seeded && len(d.Data) == 1 && len(e.unnamedKeys()) > 0) {
		d.setUnknown(unknownKey, true)
	}
	if d.guessed || old == nil {
		d.unknown = append(d.unknown, "the values, since the store was not asked")
	}
}

// guessUnnamedKeys expects the keys that the Secret has had and that nothing else accounts for. If the keys are
// uncertain, it also expects those that the source needs, so that the source is not held because of a guess.
func guessUnnamedKeys(d *draft, before *externalSecret, changed, uncertain bool) {
	named := before.namedKeys()
	keys := slices.DeleteFunc(slices.Clone(d.earlierKeys), func(key string) bool { return slices.Contains(named, key) })
	if uncertain {
		keys = append(keys, d.neededKeys()...)
	}
	for _, key := range keys {
		if _, isOthers := d.Data[key]; !isOthers {
			d.setUnknown(key, changed)
		}
	}
}
