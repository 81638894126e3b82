package chaos

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// This file has what the model knows of the Secrets that the controller keeps for itself. It reads the stable content
// of a rotation's record, and never its state.

const stableKey = "stable.json"

func (i *item) isRecord() bool {
	return i != nil && i.home() == namespaceIn(hub, garden) && i.meta.Labels[v1alpha1.LabelRecord] != "" &&
		(i.secretType == v1alpha1.SecretTypeRotation || i.secretType == v1alpha1.SecretTypeHistory)
}

// recorded returns the source that a rotation's record is of.
func (i *item) recorded() place {
	_, name, _ := strings.Cut(i.says(v1alpha1.AnnotationRecordOf), "/")
	return placeOf(garden, name)
}

// stableData returns nil if the item holds no stable content.
func (i *item) stableData() map[string]string {
	var content struct {
		Binary map[string][]byte
		Text   map[string]string
		Fields struct{ Spec map[string]string }
	}
	if !i.isRecord() || i.secretType != v1alpha1.SecretTypeRotation || json.Unmarshal([]byte(i.data[stableKey]), &content) != nil {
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
func (h *history) versionsIn(record *item) []*item {
	data := record.stableData()
	if data == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(h.everShared[record.recorded()]), func(v *item) bool { return !maps.Equal(v.data, data) })
}

// noteStable takes in an item that may be a record.
func (h *history) noteStable(record *item) {
	for _, version := range h.versionsIn(record) {
		if !slices.Contains(h.stable[version.place], version) {
			h.stable[version.place] = append(h.stable[version.place], version)
		}
	}
}

// judgeRecord lets a record hold a value in one place only, and only one that its own source has had.
func (h *history) judgeRecord(before, after *item) {
	h.judged["writes of records"]++
	if after == nil {
		if before.secretType == v1alpha1.SecretTypeHistory || slices.Contains(fleetSources, before.recorded()) {
			h.report(ruleOnlyOurs, "%v was deleted, and is still needed", before.place)
		}
		return
	}
	stable := after.stableData()
	for key, text := range after.data {
		if leak := findValue(text); leak != "" && (key != stableKey || stable == nil) {
			h.report(ruleNoLeak, "the %s of %v has %s", key, after.place, leak)
		}
	}
	if stable == nil || maps.Equal(stable, before.stableData()) {
		return
	}
	versions := h.versionsIn(after)
	if len(versions) == 0 {
		h.report(ruleEntitled, "%v holds %v, which its source has never had", after.place, stable)
		return
	}
	// Every wave may be given the stable content, so to call a value stable is to open the last.
	if why := h.whyShut(after.recorded(), versions[0].mainValue(), len(fleet), never); why != "" {
		h.report(ruleWaves, "%v calls %s stable, %s\n%s", after.place, versions[0].mainValue(), why, h.story(after.recorded()))
	}
}

// remadeWithFewerKeys says whether a copy has just been replaced to lose a key, and has kept its value under this one.
// That is how an immutable copy in a shut wave loses a key while there is no stable content, also as it passes to another source.
func (h *history) remadeWithFewerKeys(arrived *item, key string) bool {
	versions := h.versions[arrived.place]
	if len(versions) < 2 || versions[len(versions)-1] != nil {
		return false
	}
	was := versions[len(versions)-2]
	return was.isCopy() && was.immutable && len(was.data) > len(arrived.data) && was.data[key] == arrived.data[key]
}

// orStable returns a share, and what it gives to a shut wave: a stable content with the token that it had then or has
// now, and without any key that the share has ceased to list.
func (h *history) orStable(s share) []share {
	all := []share{s}
	for _, stable := range h.stable[s.source.place] {
		whole := stable.content()
		if s.someKeys {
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
