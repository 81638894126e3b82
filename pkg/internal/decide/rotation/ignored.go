package rotation

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/parse"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// ignorableKinds has the ways to spell a kind in the annotation ignore-changes, which are kubectl's.
var ignorableKinds = map[string]kinds.ID{
	"secret": kinds.Secrets, "secrets": kinds.Secrets, "configmap": kinds.ConfigMaps, "configmaps": kinds.ConfigMaps, "cm": kinds.ConfigMaps,
}

var spacedSlash = regexp.MustCompile(`\s*/\s*`)

// readIgnored parses the annotation ignore-changes. If an item is unclear, we cannot know which restarts the owner
// meant to prevent, so the workload gets none.
func (w *Workload) readIgnored(value string) {
	for _, item := range parse.Names(strings.ReplaceAll(spacedSlash.ReplaceAllString(value, "/"), ";", ",")) {
		spelled, name, _ := strings.Cut(strings.ToLower(item), "/")
		kind, known := ignorableKinds[spelled]
		if !known || len(validation.IsDNS1123Subdomain(name)) > 0 {
			w.badIgnored = fmt.Sprintf("its annotation %s has %q, which is neither secret/NAME nor configmap/NAME",
				v1alpha1.AnnotationIgnoreChanges, text.OneLine(item, 80))
			return
		}
		w.ignored = append(w.ignored, object.Name{Kind: kind, Name: name})
	}
}

// Ignores says whether the workload has asked not to be restarted for an object.
func (w *Workload) Ignores(name object.Name) bool { return slices.Contains(w.ignored, name) }

const whyIgnored = "its annotation " + v1alpha1.AnnotationIgnoreChanges + " names this object"
