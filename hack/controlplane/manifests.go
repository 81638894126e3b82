package controlplane

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/yaml"
)

func (p *Plane) installManifests(ctx context.Context) error {
	var files []string
	if !p.options.NoCRDs {
		root, err := Root()
		if err != nil {
			return err
		}
		if files, err = filepath.Glob(filepath.Join(root, "pkg/internal/manifests/crds/*.yaml")); err != nil {
			return err
		}
	}
	for _, file := range append(files, p.options.Manifests...) {
		if err := p.createAll(ctx, file); err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
	}
	return p.AwaitCRDs(ctx)
}

func (p *Plane) createAll(ctx context.Context, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	for decoder := yaml.NewYAMLToJSONDecoder(file); ; {
		var object unstructured.Unstructured
		switch err := decoder.Decode(&object.Object); {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case len(object.Object) == 0:
			continue
		}
		if err := p.Client.Create(ctx, &object); err != nil {
			return err
		}
	}
}

// AwaitCRDs waits until every CRD's kind can be discovered and listed.
func (p *Plane) AwaitCRDs(ctx context.Context) error {
	var crds apiextensionsv1.CustomResourceDefinitionList
	if err := p.Client.List(ctx, &crds); err != nil {
		return err
	}
	return p.apiServer.Await(ctx, func(ctx context.Context) error {
		for _, crd := range crds.Items {
			var list metav1.PartialObjectMetadataList
			list.SetGroupVersionKind(schema.GroupVersionKind{
				Group: crd.Spec.Group, Version: crd.Status.StoredVersions[0], Kind: crd.Spec.Names.Kind + "List",
			})
			if err := p.Client.List(ctx, &list); err != nil {
				return err
			}
		}
		return nil
	})
}
