package kube

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/version"

	"github.com/allotment-dev/allotment/pkg/internal/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/text"
)

// ErrNotServed marks a kind that the cluster does not have, or not yet.
var ErrNotServed = errors.New("the cluster serves no such resource")

// Catalog is the resources that a cluster serves, preferred versions first.
type Catalog []*metav1.APIResourceList

// Catalog asks the cluster what it serves. A group that does not answer is left out.
func (c *Client) Catalog() (Catalog, error) {
	groups, lists, err := c.discovery.ServerGroupsAndResources()
	if len(lists) == 0 {
		return nil, err
	}
	var order []string
	for _, group := range groups {
		order = append(order, group.PreferredVersion.GroupVersion)
		for _, v := range group.Versions {
			order = append(order, v.GroupVersion)
		}
	}
	slices.SortFunc(lists, func(a, b *metav1.APIResourceList) int {
		return slices.Index(order, a.GroupVersion) - slices.Index(order, b.GroupVersion)
	})
	return lists, nil
}

// Find resolves a resource as kubectl does: by plural, singular, short name or kind, with or without version and group.
func (c Catalog) Find(spelled string) (kinds.Kind, error) {
	name, qualifier, _ := strings.Cut(strings.ToLower(spelled), ".")
	var all []string
	for _, list := range c {
		gv, err := schema.ParseGroupVersion(list.GroupVersion)
		if err != nil {
			continue
		}
		inGroup := strings.HasPrefix(gv.Group, qualifier) || qualifier == gv.Version+"."+gv.Group
		for _, r := range list.APIResources {
			if strings.Contains(r.Name, "/") {
				continue
			}
			id := kinds.ID(schema.GroupResource{Group: gv.Group, Resource: r.Name}.String())
			all = append(all, string(id))
			if inGroup && (name == r.Name || name == r.SingularName || name == strings.ToLower(r.Kind) || slices.Contains(r.ShortNames, name)) {
				hasStatus := slices.ContainsFunc(list.APIResources, func(s metav1.APIResource) bool { return s.Name == r.Name+"/status" })
				return kinds.Kind{ID: id, GVK: gv.WithKind(r.Kind), HasStatus: hasStatus}, copyable(id, r)
			}
		}
	}
	if nearest, edits := text.Nearest(spelled, all); edits >= 0 && edits <= 3 {
		return kinds.Kind{}, fmt.Errorf("%q: %w; did you mean %q?", spelled, ErrNotServed, nearest)
	}
	return kinds.Kind{}, fmt.Errorf("%q: %w; install its CRD, or correct the name", spelled, ErrNotServed)
}

// Serves says whether the cluster has a resource.
func (c Catalog) Serves(resource schema.GroupVersionResource) bool {
	return slices.ContainsFunc(c, func(list *metav1.APIResourceList) bool {
		return list.GroupVersion == resource.GroupVersion().String() &&
			slices.ContainsFunc(list.APIResources, func(r metav1.APIResource) bool { return r.Name == resource.Resource })
	})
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

// Kinds resolves --kinds and --tenant-kinds, and adds RoleBindings for spec.access.
// It returns what it found, and an error for each name that it did not.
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
			if other.ID != kind.ID && other.Shared && strings.EqualFold(other.GVK.Kind, kind.GVK.Kind) {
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

// Version asks the cluster for its Kubernetes version.
func (c *Client) Version(ctx context.Context) (string, error) {
	body, err := c.discovery.RESTClient().Get().AbsPath("/version").MaxRetries(0).DoRaw(ctx)
	if err != nil {
		return "", err
	}
	var info version.Info
	err = json.Unmarshal(body, &info)
	return info.GitVersion, err
}

// Cause words an error for a status message. It leaves out what varies from try to try, such as ports.
func Cause(err error) string {
	var status apierrors.APIStatus
	switch {
	case errors.As(err, &status):
		return status.Status().Message
	case errors.Is(err, context.DeadlineExceeded):
		return "the API server did not answer in time"
	case errors.As(err, new(*tls.CertificateVerificationError)):
		return "the API server's certificate is not trusted; check certificate-authority-data and the server's name"
	case errors.As(err, new(*net.DNSError)):
		return "the API server's name does not resolve"
	default:
		return "the API server could not be reached"
	}
}
