package vaultsecret

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/history"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
)

// traces are the values by which one lease's credential is recognised in a Secret. Nil means a credential that
// is not on record, which any copy may have.
type traces [][]byte

// minTrace leaves out values such as "null" and "3600", which the credentials of one role have in common.
const minTrace = 8

// tracesOf returns the values of a credential that none of the others has.
func tracesOf(data map[string][]byte, others []map[string][]byte) (found traces) {
	for key, value := range data {
		common := slices.ContainsFunc(others, func(other map[string][]byte) bool { return bytes.Equal(other[key], value) })
		if len(value) > 0 && !common {
			found = append(found, value)
		}
	}
	if long := slices.DeleteFunc(slices.Clone(found), func(value []byte) bool { return len(value) < minTrace }); len(long) > 0 {
		return long
	}
	return found
}

// in also finds a value that the template has decoded, or has put into a pull secret.
func (t traces) in(secret *corev1.Secret) bool {
	return t == nil || slices.ContainsFunc(t, func(trace []byte) bool {
		decoded, err := decodeBase64(trace)
		for _, value := range secret.Data {
			if bytes.Contains(value, trace) || err == nil && bytes.Equal(value, decoded) {
				return true
			}
		}
		return false
	})
}

// A holderSearch looks for the Secrets that still have some credentials of one VaultSecret. It goes by their
// content, so that a copy which was left behind long ago keeps its own lease alive, but not the later leases.
type holderSearch struct {
	clusterReader
	source object.Key
	// sought has the credentials, by lease ID, for which no holder has been found yet.
	sought map[string]traces
	// found has, by lease ID, the message that names a holder.
	found map[string]string

	// names are all that the source's copies have had.
	names sets.Set[string]
	// retains and protects say that the source's copies may have been kept on purpose.
	retains, protects bool
}

func (r clusterReader) holders(ctx context.Context, name string, sought map[string]traces) map[string]string {
	s := &holderSearch{
		clusterReader: r, source: object.Key{Kind: kinds.Secrets, Namespace: r.state.Rules().Garden, Name: name},
		sought: maps.Clone(sought), found: map[string]string{},
	}
	if len(sought) > 0 {
		s.run(ctx)
	}
	return s.found
}

func (s *holderSearch) run(ctx context.Context) {
	if s.state.CheckReady(nil) != nil {
		s.cannotTell("the controller has not read the cluster yet")
		return
	}
	if err := s.readPast(ctx); err != nil {
		s.cannotTell(err.Error())
		return
	}
	s.readCluster(ctx, s.state.Connection(cluster.Hub))
	for _, id := range s.state.Members() {
		if member := s.state.Connection(id); member != nil {
			s.readCluster(ctx, member)
		} else if s.mustAwait(id) {
			s.cannotTell(fmt.Sprintf("MemberCluster %q cannot be reached", id.MemberName()))
		}
	}
}

// mustAwait is asked about a member that is not connected. If the member is down and no copy was meant to stay, then
// revoking the lease is the only way to take the credential from it.
func (s *holderSearch) mustAwait(id cluster.ID) bool {
	return !s.state.IsMemberDown(id) || s.retains || s.protects
}

func (s *holderSearch) readPast(ctx context.Context) error {
	past, err := history.Read(ctx, s.hub, s.state.Rules(), s.source.Namespace)
	if err != nil {
		return kubeFailure("reading the history of names", err)
	}
	s.names = sets.New(s.source.Name)
	s.retains = past.Full
	for name, was := range past.Of(s.source) {
		s.names.Insert(name)
		s.retains = s.retains || was.Retained
	}
	delivery, err := s.hub.Deliveries.Get(ctx, s.source.Namespace, source.DeliveryName("Secret", s.source.Name))
	if err == nil {
		s.names.Insert(delivery.Status.CopyNames...)
		// The Delivery of a protected source has no owner, and stays until its last copy has gone.
		s.protects = len(delivery.OwnerReferences) == 0
	}
	return kubeFailure("reading the Delivery", client.IgnoreNotFound(err))
}

func (s *holderSearch) readCluster(ctx context.Context, cluster *state.Connection) {
	// A source may have thousands of copies, and one holder for each lease is enough.
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var prefix string
	if !cluster.ID().IsHub() {
		prefix = cluster.ID().MemberName() + ":"
	}
	for _, name := range sets.List(s.names) {
		if len(s.sought) == 0 {
			return
		}
		named := metav1.ListOptions{FieldSelector: fields.OneTermEqualSelector(metav1.ObjectNameField, name).String()}
		_, err := cluster.Client.Secrets.EachMatching(ctx, metav1.NamespaceAll, named, func(secret *corev1.Secret) {
			if s.stemsFromSource(cluster, secret) {
				s.note(secret, fmt.Sprintf("Secret %s%s/%s still has it", prefix, secret.Namespace, secret.Name))
			}
			if len(s.sought) == 0 {
				stop()
			}
		})
		if err != nil {
			s.cannotTell(kubeFailure(fmt.Sprintf("listing the copies named %s%s", prefix, name), err).Error())
		}
	}
}

// stemsFromSource leaves out what a tenant has cloned, or that tenant could keep a credential alive at will.
func (s *holderSearch) stemsFromSource(cluster *state.Connection, secret *corev1.Secret) bool {
	have := world.ReadMetadata(kinds.Kind{ID: kinds.Secrets}, secret)
	switch {
	case have.Terminating:
		return false
	case cluster.ID().IsHub() && object.KeyOf(kinds.Secrets, secret) == s.source:
		return true
	case have.IsCopy(cluster.HubID()):
		return have.Source(kinds.Secrets) == s.source
	default:
		return s.retains && have.Annotations[v1alpha1.AnnotationRetainedFrom] == s.source.Path() &&
			have.Annotations[v1alpha1.AnnotationHub] == cluster.HubID()
	}
}

func (s *holderSearch) note(secret *corev1.Secret, words string) {
	for id, traces := range s.sought {
		if traces.in(secret) {
			s.found[id] = words
			delete(s.sought, id)
		}
	}
}

func (s *holderSearch) cannotTell(why string) {
	for id := range s.sought {
		s.found[id] = why
	}
	clear(s.sought)
}
