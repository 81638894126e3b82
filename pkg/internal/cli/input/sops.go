package input

import (
	"maps"
	"slices"
	"strings"
)

// Entry is one key of a Secret or ConfigMap, under the field in which the API server stores it.
type Entry struct{ Field, Key string }

// sopsConfig is the name of SOPS's own settings file, which is often in the same folder as the manifests.
const sopsConfig = ".sops.yaml"

func isSOPS(fields map[string]any) bool {
	sops, _ := fields["sops"].(map[string]any)
	return sops["mac"] != nil
}

// takeEncrypted removes the values that SOPS has encrypted from a Secret or ConfigMap, and lists them.
// readable says that nothing else in the object is encrypted.
func takeEncrypted(fields map[string]any) (entries []Entry, readable bool) {
	delete(fields, "sops")
	if fields["kind"] == "Secret" || fields["kind"] == "ConfigMap" {
		for _, field := range []struct{ written, stored string }{{"data", "data"}, {"stringData", "data"}, {"binaryData", "binaryData"}} {
			values, _ := fields[field.written].(map[string]any)
			for _, key := range slices.Sorted(maps.Keys(values)) {
				if hasCipher(values[key]) {
					entries = append(entries, Entry{field.stored, key})
					delete(values, key)
				}
			}
		}
	}
	return entries, !hasCipher(fields)
}

func hasCipher(value any) bool {
	return anyText(value, func(text string) bool { return strings.HasPrefix(text, "ENC[") })
}
