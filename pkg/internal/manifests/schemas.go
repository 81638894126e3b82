package manifests

import (
	"io/fs"
	"sync"

	"k8s.io/kube-openapi/pkg/validation/spec"
	"sigs.k8s.io/yaml"
)

// Schemas returns the OpenAPI schema of each of Allotment's kinds.
var Schemas = sync.OnceValues(func() (map[string]*spec.Schema, error) {
	paths, err := fs.Glob(files, "crds/*.yaml")
	if err != nil {
		return nil, err
	}
	schemas := map[string]*spec.Schema{}
	for _, path := range paths {
		var crd struct {
			Spec struct {
				Names    struct{ Kind string }
				Versions []struct {
					Schema struct{ OpenAPIV3Schema *spec.Schema }
				}
			}
		}
		doc, err := files.ReadFile(path)
		if err != nil {
			return nil, err
		}
		if err := yaml.Unmarshal(doc, &crd); err != nil {
			return nil, err
		}
		schemas[crd.Spec.Names.Kind] = crd.Spec.Versions[0].Schema.OpenAPIV3Schema
	}
	return schemas, nil
})
