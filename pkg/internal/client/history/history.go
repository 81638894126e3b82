// Package history remembers where a value may have been left: which names its copies have had, and in which members. A
// pod keeps what it has read, so the proof that a value is unused needs those facts even after the copies, the Delivery
// and the source have gone. They are stored in Secrets in the garden: one for the garden's sources, and one for each
// team that needs it.
//
// Start with History in history.go. keeper.go is how the controller adds to a history, and epochs.go stores the history
// of epochs in the same way.
package history

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

const (
	dataKey = "history.json"
	// A team can make up any number of names, so its history has less room.
	maxGardenBytes = 900 << 10
	maxTeamBytes   = 128 << 10
)

// History is the content of one history Secret. Later releases must be able to read its JSON. It holds no value and no
// digest.
type History struct {
	Names   []Name   `json:"names,omitempty"`
	Members []Member `json:"members,omitempty"`
	// Full says that a name could not be added, so that no value of these sources can be shown to be unused.
	Full bool `json:"full,omitempty"`
}

// Name is a name that copies of a source have had. The source's own name is listed only if Immutable or Retained is
// set.
type Name struct {
	Kind kinds.ID `json:"kind"`
	// Source is "<namespace>/<name>".
	Source    string `json:"source"`
	Name      string `json:"name"`
	Immutable bool   `json:"immutable,omitempty"`
	Retained  bool   `json:"retained,omitempty"`
}

// Member is a cluster that has had copies.
type Member struct {
	Name string `json:"name"`
	// UID is the UID of the MemberCluster. Cluster is the UID of the namespace kube-system in that cluster.
	UID     types.UID `json:"uid"`
	Cluster string    `json:"cluster"`
	// Hub is what the marks in that cluster call the hub. It is set only if that is not the UID of the hub's own
	// kube-system, as after a restore into a new cluster.
	Hub string `json:"hub,omitempty"`
	// Left says that `allotment leave --keep-copies` has taken all but the copies out of the cluster.
	Left bool `json:"left,omitempty"`
}

// SecretFor returns the name of the Secret that has the history of a namespace's sources.
func SecretFor(rules *settings.Rules, namespace string) string {
	if namespace == rules.Garden {
		return "allotment-history"
	}
	return "allotment-history." + tenancy.TeamOfNamespace(rules, namespace)
}

// Of returns the names that copies of a source have had.
func (h History) Of(src object.Key) map[string]Name {
	names, path := map[string]Name{}, src.Path()
	for _, n := range h.Names {
		if n.Kind == src.Kind && n.Source == path {
			names[n.Name] = n
		}
	}
	return names
}

// FormerMembers returns the clusters that have had copies, and that none of the MemberClusters leads to any more.
func (h History) FormerMembers(present []*v1alpha1.MemberCluster) []Member {
	return slices.DeleteFunc(slices.Clone(h.Members), func(m Member) bool {
		return slices.ContainsFunc(present, func(p *v1alpha1.MemberCluster) bool { return p.Annotations[v1alpha1.AnnotationClusterUID] == m.Cluster })
	})
}

// PutMember adds a member, in place of any earlier entry for the same cluster.
func (h *History) PutMember(m Member) {
	if !slices.Contains(h.Members, m) {
		h.ForgetCluster(m.Cluster)
		h.Members = append(h.Members, m)
	}
}

// ForgetCluster removes the entry for the cluster whose kube-system has this UID.
func (h *History) ForgetCluster(uid string) {
	h.Members = slices.DeleteFunc(h.Members, func(m Member) bool { return m.Cluster == uid })
}

// Read returns an empty history if there is none yet.
func Read(ctx context.Context, hub *kube.Client, rules *settings.Rules, namespace string) (History, error) {
	h, _, err := read(ctx, hub, rules, namespace)
	return h, err
}

func read(ctx context.Context, hub *kube.Client, rules *settings.Rules, namespace string) (h History, stored *corev1.Secret, err error) {
	name := SecretFor(rules, namespace)
	stored, err = hub.Secrets.Get(ctx, rules.Garden, name)
	if err != nil {
		return h, nil, client.IgnoreNotFound(err)
	}
	err = json.Unmarshal(stored.Data[dataKey], &h)
	if err != nil || stored.Type != v1alpha1.SecretTypeHistory {
		return History{}, nil, apierrors.NewBadRequest(fmt.Sprintf("the Secret %s/%s is not a history that can be read; restore it, or delete it", rules.Garden, name))
	}
	return h, stored, nil
}

// Edit edits the history of a namespace's sources, and writes it if that has made a difference.
func Edit(ctx context.Context, hub *kube.Client, rules *settings.Rules, namespace string, edit func(*History)) (h History, err error) {
	err = retry.OnError(retry.DefaultBackoff, kube.LostRace, func() (err error) {
		var stored *corev1.Secret
		h, stored, err = read(ctx, hub, rules, namespace)
		if err != nil {
			return err
		}
		limit := maxTeamBytes
		if namespace == rules.Garden {
			limit = maxGardenBytes
		}
		before, namesBefore := encode(h), len(h.Names)
		edit(&h)
		if len(h.Names) > namesBefore && len(encode(h)) > limit {
			h.Names = h.Names[:namesBefore]
			h.Full = true
		}
		after := encode(h)
		if bytes.Equal(before, after) {
			return nil
		}
		return write(ctx, hub, rules, SecretFor(rules, namespace), stored, map[string][]byte{dataKey: after})
	})
	return h, err
}

func write(ctx context.Context, hub *kube.Client, rules *settings.Rules, name string, stored *corev1.Secret, data map[string][]byte) error {
	send := hub.Secrets.Update
	if stored == nil {
		meta := metav1.ObjectMeta{Namespace: rules.Garden, Name: name, Labels: map[string]string{v1alpha1.LabelRecord: "history"}}
		stored = &corev1.Secret{ObjectMeta: meta, Type: v1alpha1.SecretTypeHistory}
		send = hub.Secrets.Create
	}
	stored.Data = data
	_, err := send(ctx, stored)
	return err
}

func encode(h History) []byte {
	encoded, _ := json.Marshal(h) // Strings and flags always encode.
	return encoded
}
