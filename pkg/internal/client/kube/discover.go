package kube

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/discovery/cached/memory"
	"k8s.io/client-go/restmapper"

	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// Catalog is the resources that a cluster served when it was asked.
type Catalog struct {
	mapper    meta.RESTMapper
	resources map[schema.GroupVersionResource]metav1.APIResource
	// silent has the API groups that did not answer.
	silent []string
}

// ErrUndiscovered marks a resource of an API group that does not answer, so that it may or may not exist.
var ErrUndiscovered = errors.New("its API group does not answer discovery")

// Catalog asks the cluster what it serves.
func (c *Client) Catalog() (Catalog, error) {
	// The REST mapper and the shortcut expander repeat the discovery. The cache gives them all the same answer.
	asked := memory.NewMemCacheClient(c.discovery)
	_, lists, err := asked.ServerGroupsAndResources()
	if len(lists) == 0 {
		return Catalog{}, cmp.Or(err, errors.New("the cluster serves no resources"))
	}
	catalog := Catalog{resources: map[schema.GroupVersionResource]metav1.APIResource{}}
	failed, _ := discovery.GroupDiscoveryFailedErrorGroups(err)
	for version := range failed {
		catalog.silent = append(catalog.silent, version.Group)
	}
	groups, err := restmapper.GetAPIGroupResources(asked)
	for _, group := range groups {
		for version, resources := range group.VersionedResources {
			for _, r := range resources {
				catalog.resources[schema.GroupVersionResource{Group: group.Group.Name, Version: version, Resource: r.Name}] = r
			}
		}
	}
	catalog.mapper = restmapper.NewShortcutExpander(restmapper.NewDiscoveryRESTMapper(groups), asked, nil)
	return catalog, err
}

// ServesKind says whether the cluster has a kind, spelled exactly so.
func (c Catalog) ServesKind(kind schema.GroupVersionKind) bool {
	mapping, err := c.mapper.RESTMapping(kind.GroupKind(), kind.Version)
	return err == nil && mapping.GroupVersionKind == kind && c.resources[mapping.Resource].Kind == kind.Kind
}

// Find resolves a resource as kubectl does: by plural, singular, short name or kind, with or without version and group.
func (c Catalog) Find(spelled string) (kinds.Kind, error) {
	versioned, unversioned := schema.ParseResourceArg(strings.ToLower(spelled))
	if versioned != nil {
		if found, err := c.mapper.ResourceFor(*versioned); err == nil {
			return c.kindOf(found)
		}
	}
	if found, err := c.mapper.ResourceFor(unversioned.WithVersion("")); err == nil {
		return c.kindOf(found)
	}
	if c.Silent(spelled) {
		return kinds.Kind{}, fmt.Errorf("%q: %w", spelled, ErrUndiscovered)
	}
	var all []string
	for resource := range c.resources {
		if !strings.Contains(resource.Resource, "/") {
			all = append(all, resource.GroupResource().String())
		}
	}
	if nearest, ok := text.Near(spelled, all); ok {
		return kinds.Kind{}, fmt.Errorf("%q: %w; did you mean %q?", spelled, ErrNotServed, nearest)
	}
	return kinds.Kind{}, fmt.Errorf("%q: %w; install its CRD, or correct the name", spelled, ErrNotServed)
}

// Silent says whether the API group of a resource has failed to answer.
func (c Catalog) Silent(spelled string) bool {
	return slices.ContainsFunc(c.silent, func(group string) bool { return strings.HasSuffix(strings.ToLower(spelled), "."+group) })
}

func (c Catalog) kindOf(resource schema.GroupVersionResource) (kinds.Kind, error) {
	id, served := kinds.ID(resource.GroupResource().String()), c.resources[resource]
	hasStatus := c.Serves(resource.GroupVersion().WithResource(resource.Resource + "/status"))
	return kinds.Kind{ID: id, GVK: resource.GroupVersion().WithKind(served.Kind), HasStatus: hasStatus}, copyable(id, served)
}

// Counterpart returns one of the hub's kinds as this cluster serves it. It uses the hub's version if the cluster has
// that, and otherwise the cluster's preferred version.
func (c Catalog) Counterpart(kind kinds.Kind) (kinds.Kind, error) {
	here, err := c.Find(string(kind.ID))
	if c.Serves(kind.Resource()) {
		here, err = c.kindOf(kind.Resource())
	}
	here.Shared, here.FromTenants = kind.Shared, kind.FromTenants
	return here, err
}

// Serves says whether the cluster has a resource.
func (c Catalog) Serves(resource schema.GroupVersionResource) bool {
	_, served := c.resources[resource]
	return served
}

func copyable(id kinds.ID, r metav1.APIResource) error {
	switch {
	case !r.Namespaced:
		return fmt.Errorf("%s cannot be copied: they are not namespaced", id)
	case !slices.Contains(r.Verbs, "watch") || !slices.Contains(r.Verbs, "update"):
		return fmt.Errorf("%s cannot be copied: they cannot be watched and updated", id)
	default:
		return id.Refusal()
	}
}

// Kinds resolves --kinds and --tenant-kinds, and adds RoleBindings for spec.access. It returns the kinds that it found,
// and an error for each name that it could not resolve.
func (c Catalog) Kinds(shared, fromTenants []string) (found map[kinds.ID]kinds.Kind, errs []error) {
	found = map[kinds.ID]kinds.Kind{}
	if bindings, err := c.Find(string(kinds.RoleBindings)); err == nil {
		found[bindings.ID] = bindings
	}
	for _, spelled := range shared {
		kind, err := c.Find(spelled)
		if err != nil {
			errs = append(errs, fmt.Errorf("--kinds: %w", err))
			continue
		}
		for _, other := range found {
			sameKindInAnotherGroup := other.ID != kind.ID && strings.EqualFold(other.GVK.Kind, kind.GVK.Kind)
			if other.Shared && sameKindInAnotherGroup {
				err = fmt.Errorf("--kinds: %s is a %s like %s, and their Deliveries would have the same names", kind.ID, kind.GVK.Kind, other.ID)
			}
		}
		if err != nil {
			errs = append(errs, err)
			continue
		}
		kind.Shared = true
		found[kind.ID] = kind
	}
	for _, spelled := range fromTenants {
		named, err := c.Find(spelled)
		if kind := found[named.ID]; err != nil {
			errs = append(errs, fmt.Errorf("--tenant-kinds: %w", err))
		} else if kind.Shared {
			kind.FromTenants = true
			found[kind.ID] = kind
		}
	}
	return found, errs
}
