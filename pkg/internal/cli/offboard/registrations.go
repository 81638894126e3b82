package offboard

import (
	"context"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/connection"
	"github.com/allotment-dev/allotment/pkg/internal/client/history"
)

// Registration is what the hub has of one cluster that is a member, has been one, or has begun to join.
type Registration struct {
	Name string
	// ClusterUID is the UID of the cluster's kube-system. It is empty if nothing in the hub records it.
	ClusterUID string
	// Member is nil if there is no MemberCluster.
	Member *v1alpha1.MemberCluster
	// Past is the cluster's entry in the history, or the zero value.
	Past history.Member
	// Kubeconfigs are the Secrets that `allotment join` has made for the cluster, and that no other member uses.
	Kubeconfigs []metav1.ObjectMeta
	// ForeignKubeconfig is the MemberCluster's Secret if join has not made that, and else nil.
	ForeignKubeconfig *metav1.ObjectMeta
}

// HasLeft says that `allotment leave --keep-copies` has finished, so that only the copies are still there.
func (r Registration) HasLeft() bool {
	return r.Member == nil && r.Past.Left && len(r.Kubeconfigs) == 0
}

// ReadRegistrations returns the MemberClusters, then the former members, and then the clusters of which the garden has
// only a kubeconfig from `allotment join`.
func ReadRegistrations(ctx context.Context, hub *connection.Hub) (all []*Registration, err error) {
	var members []*v1alpha1.MemberCluster
	if _, err := hub.Members.Each(ctx, "", "", func(m *v1alpha1.MemberCluster) { members = append(members, m) }); err != nil {
		return nil, err
	}
	past, err := history.Read(ctx, hub.Client, hub.Rules, hub.Rules.Garden)
	if err != nil {
		return nil, err
	}
	secrets, err := hub.ListMetadataIn(ctx, hub.Secrets.GroupVersionResource, hub.Rules.Garden, metav1.ListOptions{})
	if err != nil {
		return nil, err
	}
	ofCluster := func(uid string) *Registration {
		if i := slices.IndexFunc(all, func(r *Registration) bool { return r.ClusterUID == uid }); i >= 0 {
			return all[i]
		}
		return nil
	}
	unused := map[string]bool{}
	for _, secret := range secrets {
		unused[secret.Name] = true
	}
	for _, m := range members {
		all = append(all, registrationOf(m, members, secrets))
		delete(unused, m.Spec.KubeconfigSecretRef.Name)
	}
	for _, entry := range past.Members {
		if r := ofCluster(entry.Cluster); r != nil {
			r.Past = entry
		} else {
			all = append(all, &Registration{Name: entry.Name, ClusterUID: entry.Cluster, Past: entry})
		}
	}
	for _, secret := range secrets {
		uid := secret.Annotations[v1alpha1.AnnotationClusterUID]
		if uid == "" || !unused[secret.Name] {
			continue
		}
		if ofCluster(uid) == nil {
			all = append(all, &Registration{Name: strings.TrimSuffix(secret.Name, "-kubeconfig"), ClusterUID: uid})
		}
		r := ofCluster(uid)
		r.Kubeconfigs = append(r.Kubeconfigs, secret.ObjectMeta)
	}
	return all, nil
}

func registrationOf(m *v1alpha1.MemberCluster, members []*v1alpha1.MemberCluster, secrets []metav1.PartialObjectMetadata) *Registration {
	r := &Registration{Name: m.Name, ClusterUID: m.Annotations[v1alpha1.AnnotationClusterUID], Member: m}
	name := m.Spec.KubeconfigSecretRef.Name
	i := slices.IndexFunc(secrets, func(secret metav1.PartialObjectMetadata) bool { return secret.Name == name })
	shared := slices.ContainsFunc(members, func(other *v1alpha1.MemberCluster) bool {
		return other != m && other.Spec.KubeconfigSecretRef.Name == name
	})
	if i < 0 || shared {
		return r
	}
	// The MemberCluster has no record of its cluster until the controller has reached it.
	if madeFor := secrets[i].Annotations[v1alpha1.AnnotationClusterUID]; madeFor != "" && (r.ClusterUID == "" || r.ClusterUID == madeFor) {
		r.ClusterUID, r.Kubeconfigs = madeFor, []metav1.ObjectMeta{secrets[i].ObjectMeta}
	} else {
		r.ForeignKubeconfig = &secrets[i].ObjectMeta
	}
	return r
}
