package who

import (
	"cmp"
	"context"
	"slices"
	"sync"

	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/observe/usage"
)

// Referrer is an Ingress or a Gateway that refers to the object or to a copy. Its controller reads that through the
// API, so no pod shows the use.
type Referrer struct {
	Cluster   cluster.ID `json:"member,omitzero"`
	Namespace string     `json:"namespace"`
	Kind      string     `json:"kind"`
	Name      string     `json:"name"`
	// RefersTo is "namespace/name". A Gateway can refer to another namespace than its own.
	RefersTo string `json:"refersTo"`
}

// readReferrers looks in all clusters that have any of the objects, at once.
func readReferrers(ctx context.Context, views []*snapshot.ClusterView, kind kinds.ID, placed placedObjects) (all []Referrer, gaps []usage.Gap) {
	var scans []*referrerScan
	var running sync.WaitGroup
	namespaces := placed.namespaces()
	for _, view := range views {
		if !kind.HasKeys() || len(placed[view.ID]) == 0 {
			continue
		}
		s := &referrerScan{view: view, wanted: sets.New(placed[view.ID]...), namespaces: namespaces[view.ID], unread: usage.Unread{Cluster: view.ID}}
		scans = append(scans, s)
		running.Go(func() {
			if kind == kinds.Secrets {
				s.readIngresses(ctx)
			}
			s.readGateways(ctx)
		})
	}
	running.Wait()
	all = []Referrer{}
	for _, s := range scans {
		all, gaps = append(all, s.found...), append(gaps, s.unread.Gaps("references may be missing")...)
	}
	slices.SortFunc(all, func(a, b Referrer) int {
		return cmp.Or(a.Cluster.Compare(b.Cluster), cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name), cmp.Compare(a.RefersTo, b.RefersTo))
	})
	return slices.Compact(all), gaps
}

// referrerScan finds the referrers in one cluster.
type referrerScan struct {
	view       *snapshot.ClusterView
	wanted     sets.Set[object.Key]
	namespaces []string
	unread     usage.Unread

	lock  sync.Mutex
	found []Referrer
}

func (s *referrerScan) add(kind string, obj metav1.Object, to object.Key) {
	if s.wanted.Has(to) {
		s.lock.Lock()
		defer s.lock.Unlock()
		s.found = append(s.found, Referrer{s.view.ID, obj.GetNamespace(), kind, obj.GetName(), to.Path()})
	}
}

func (s *referrerScan) readIngresses(ctx context.Context) {
	api := s.view.Client.Ingresses()
	s.unread.AddListed("Ingresses", usage.ListWherePossible(ctx, s.namespaces, func(namespace string) error {
		_, err := api.Each(ctx, namespace, "", func(ingress *networkingv1.Ingress) {
			for _, tls := range ingress.Spec.TLS {
				s.add("Ingress", ingress, object.Key{Kind: kinds.Secrets, Namespace: ingress.Namespace, Name: tls.SecretName})
			}
		})
		return err
	}))
}

func (s *referrerScan) readGateways(ctx context.Context) {
	api, err := s.view.Client.Gateways(ctx)
	if api == nil {
		s.unread.Add("Gateways", "", err)
		return
	}
	listed := usage.ListWherePossible(ctx, s.namespaces, func(namespace string) error {
		_, err := api.Each(ctx, namespace, "", func(gateway *unstructured.Unstructured) {
			for _, to := range referencesOf(gateway) {
				s.add("Gateway", gateway, to)
			}
		})
		return err
	})
	// A Gateway in any namespace can refer to a copy, so it is not enough to have read those beside the copies.
	if slices.ContainsFunc(s.namespaces, func(namespace string) bool { return !listed.Has(namespace) }) {
		s.unread.Add("Gateways", "", listed.Err(metav1.NamespaceAll))
	} else {
		s.unread.Add("Gateways of other namespaces", "", listed.Err(metav1.NamespaceAll))
	}
}
