package kube

import (
	"context"
	"slices"

	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// GatewayGroup is the API group of the Gateway API.
const GatewayGroup = "gateway.networking.k8s.io"

// The other kinds of this group can be copied, and stay unstructured.
func init() {
	Scheme.AddKnownTypes(networkingv1.SchemeGroupVersion, &networkingv1.Ingress{}, &networkingv1.IngressList{})
	metav1.AddToGroupVersion(Scheme, networkingv1.SchemeGroupVersion)
}

// Ingresses returns the resource of Ingresses, which only `allotment who` reads.
func (c *Client) Ingresses() (r *Resource[*networkingv1.Ingress]) {
	utilruntime.Must(initResource(c, &r, "ingresses"))
	return r
}

// Gateways returns the resource of Gateways, or nil if the cluster lacks their CRD. It asks discovery, which needs no
// right, because a list is forbidden to most users whether or not the CRD is there.
func (c *Client) Gateways(ctx context.Context) (*Resource[*unstructured.Unstructured], error) {
	for _, version := range []string{"v1", "v1beta1"} {
		var served metav1.APIResourceList
		if err := send(ctx, c.discovery.RESTClient().Get().AbsPath("/apis", GatewayGroup, version)).Into(&served); client.IgnoreNotFound(err) != nil {
			return nil, err
		}
		if slices.ContainsFunc(served.APIResources, func(r metav1.APIResource) bool { return r.Name == "gateways" }) {
			return c.Untyped(schema.GroupVersionKind{Group: GatewayGroup, Version: version, Kind: "Gateway"}, "gateways")
		}
	}
	return nil, nil
}
