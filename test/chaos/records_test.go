package chaos

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// This file covers the Secrets in which the controller keeps its own records: histories and rotations. The model reads
// the stable content of a rotation's record, and never the controller's state in it.

const stableKey = "stable.json"

func (v *objectVersion) isRecord() bool {
	if v == nil || v.namespaceRef() != namespaceIn(hub, garden) || v.meta.Labels[v1alpha1.LabelRecord] == "" {
		return false
	}
	return v.secretType == v1alpha1.SecretTypeRotation || v.secretType == v1alpha1.SecretTypeHistory
}

// recordedSource returns the source that a rotation's record belongs to.
func (v *objectVersion) recordedSource() objectRef {
	_, name, _ := strings.Cut(v.annotation(v1alpha1.AnnotationRecordOf), "/")
	return hubRef(garden, name)
}

// stableData returns the stable content in a rotation's record, or nil if the object has none.
func (v *objectVersion) stableData() map[string]string {
	var content struct {
		Binary map[string][]byte
		Text   map[string]string
		Fields struct{ Spec map[string]string }
	}
	if !v.isRecord() || v.secretType != v1alpha1.SecretTypeRotation || json.Unmarshal([]byte(v.data[stableKey]), &content) != nil {
		return nil
	}
	data := map[string]string{}
	for key, value := range content.Binary {
		data[key] = string(value)
	}
	maps.Copy(data, content.Text)
	maps.Copy(data, content.Fields.Spec)
	return data
}

// versionsIn returns the versions of a source, from any round, that have the content which its record holds.
func (h *history) versionsIn(record *objectVersion) []*objectVersion {
	data := record.stableData()
	if data == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(h.everShared[record.recordedSource()]), func(v *objectVersion) bool { return !maps.Equal(v.data, data) })
}

// noteStable remembers the versions that a rotation's record holds as stable. It ignores any other object.
func (h *history) noteStable(record *objectVersion) {
	for _, version := range h.versionsIn(record) {
		if !slices.Contains(h.stable[version.objectRef], version) {
			h.stable[version.objectRef] = append(h.stable[version.objectRef], version)
		}
	}
}

// judgeRecord judges a write to a record. A record may contain a value only as its stable content, and only a value
// that its own source has had.
func (h *history) judgeRecord(before, after *objectVersion) {
	h.judged["writes of records"]++
	if after == nil {
		if before.secretType == v1alpha1.SecretTypeHistory || slices.Contains(sourcesWithWaves, before.recordedSource()) {
			h.report(ruleOnlyOurs, "%v was deleted, and is still needed", before.objectRef)
		}
		return
	}
	stable := after.stableData()
	for key, text := range after.data {
		if leak := findLeak(text); leak != "" && (key != stableKey || stable == nil) {
			h.report(ruleNoLeak, "the %s of %v has %s", key, after.objectRef, leak)
		}
	}
	if stable == nil || maps.Equal(stable, before.stableData()) {
		return
	}
	versions := h.versionsIn(after)
	if len(versions) == 0 {
		h.report(ruleEntitled, "%v holds %v, which its source has never had", after.objectRef, stable)
		return
	}
	// Every wave may get the stable content. So a value may be recorded as stable only if the last wave may be open for
	// it.
	if why := h.whyClosed(after.recordedSource(), versions[0].mainValue(), len(fleet), unknownTime); why != "" {
		h.report(ruleWaves, "%v calls %s stable, %s\n%s", after.objectRef, versions[0].mainValue(), why, h.timeline(after.recordedSource()))
	}
}

// remadeWithFewerKeys says whether a copy has just been replaced by one with fewer keys, and has kept its value for the
// given key. The controller does that to take a key from an immutable copy in a closed wave while there is no stable
// content, also when the copy passes to another source.
func (h *history) remadeWithFewerKeys(arrived *objectVersion, key string) bool {
	versions := h.versions[arrived.objectRef]
	if len(versions) < 2 || versions[len(versions)-1] != nil {
		return false
	}
	was := versions[len(versions)-2]
	return was.isCopy() && was.immutable && len(was.data) > len(arrived.data) && was.data[key] == arrived.data[key]
}

// withStableVariants returns a share, and each variant of it that a closed wave may get. A variant has a stable
// content, less any key that the share no longer lists. Its token is substituted as it was then, or as it is now.
func (h *history) withStableVariants(s share) []share {
	all := []share{s}
	for _, stable := range h.stable[s.source.objectRef] {
		whole := stable.content()
		if s.listsKeys {
			maps.DeleteFunc(whole, func(key, _ string) bool {
				_, listed := s.data[key]
				return !listed
			})
		}
		for _, shape := range append(stable.shares(), s) {
			earlier := s
			earlier.source, earlier.data, earlier.variable = stable, whole, shape.variable
			all = append(all, earlier)
		}
	}
	return all
}
