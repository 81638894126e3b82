// Package gitops has the annotations by which deployment tools are told to leave an object in place.
package gitops

import (
	"maps"
	"slices"
	"strings"

	"github.com/allotment-dev/allotment/pkg/internal/cli/argument"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

const argoSyncOptions = "argocd.argoproj.io/sync-options"

// recreating are the annotations that let Argo CD, Flux or Helm delete an object in order to create it anew.
var recreating = []string{
	"argocd.argoproj.io/hook", "argocd.argoproj.io/hook-delete-policy",
	"helm.sh/hook", "helm.sh/hook-delete-policy", "kustomize.toolkit.fluxcd.io/force",
}

// NeverPruned returns the annotations with additions that keep Argo CD, Flux and Helm from deleting the object.
func NeverPruned(annotations map[string]string) map[string]string {
	kept := object.Metadata{Annotations: annotations}.Clone().Annotations
	maps.DeleteFunc(kept, func(key, _ string) bool { return slices.Contains(recreating, key) })
	options := []string{"Prune=false", "Delete=false"}
	for _, option := range argument.List(strings.Split(kept[argoSyncOptions], ",")) {
		if name, _, _ := strings.Cut(option, "="); !slices.Contains([]string{"Prune", "Delete", "Replace", "Force"}, name) {
			options = append(options, option)
		}
	}
	kept[argoSyncOptions] = strings.Join(options, ",")
	kept["kustomize.toolkit.fluxcd.io/prune"] = "disabled"
	kept["helm.sh/resource-policy"] = "keep"
	return kept
}
