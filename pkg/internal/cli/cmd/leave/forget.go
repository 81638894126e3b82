package leave

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/consent"
	"github.com/allotment-dev/allotment/pkg/internal/cli/console"
	"github.com/allotment-dev/allotment/pkg/internal/cli/session"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/client/history"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

func forgetMember(ctx context.Context, s *session.Session, flags consent.Flags, name string) error {
	rules, seen := s.Hub.Rules, snapshot.New(s.Hub)
	past, err := history.Read(ctx, s.Hub.Client, rules, rules.Garden)
	if err := errors.Join(err, seen.ReadMembers(ctx)); err != nil {
		return err
	}
	known, clusterUIDs := slices.Collect(maps.Keys(seen.World.Members)), sets.Set[string]{}
	for _, m := range past.FormerMembers(seen.World.MemberClusters()) {
		known = append(known, m.Name)
		if m.Name == name {
			clusterUIDs.Insert(m.Cluster)
		}
	}
	// A MemberCluster that has taken the name of a former member is another cluster, and stays.
	var member *v1alpha1.MemberCluster
	switch present := seen.World.Members[name]; {
	case clusterUIDs.Len() > 0:
		s.Say(console.Bold, "The former member %q is forgotten.", name)
	case present == nil:
		// Running the command twice is no error, but a name that may be mistyped is.
		if hint := text.Suggest(name, known); hint != "" || len(known) > len(seen.World.Members) {
			return fmt.Errorf("nothing was forgotten, since there is no member or former member %q%s", name, cmp.Or(hint, "; `allotment who` names the former ones"))
		}
		s.Say(console.Plain, "There is no member or former member %q to forget.", name)
		return nil
	case meta.IsStatusConditionTrue(present.Status.Conditions, v1alpha1.ConditionReady):
		return fmt.Errorf("the member %q is Ready, so it is not gone; run `allotment leave %s` without --forget", name, name)
	default:
		member = present.MemberCluster
		clusterUIDs.Insert(member.Annotations[v1alpha1.AnnotationClusterUID])
		s.Say(console.Bold, "MemberCluster %q is deleted and forgotten.", name)
	}
	s.Say(console.Yellow, "From then on, `allotment wait --unused` no longer counts the copies and pods that it may still have.")
	done, err := flags.CarryOut(ctx, s.Console, "Forget it?", func(ctx context.Context) error {
		// The history goes last, so that an interrupted run leaves a former member, which the next run finds.
		if err := deleteMember(ctx, s, member); err != nil {
			return err
		}
		_, err := history.Edit(ctx, s.Hub.Client, rules, rules.Garden, func(h *history.History) {
			h.Members = slices.DeleteFunc(h.Members, func(m history.Member) bool { return m.Name == name && clusterUIDs.Has(m.Cluster) })
		})
		return err
	})
	if done {
		s.Say(console.Plain, "Forgot %q.", name)
	}
	return err
}

// deleteMember deletes a MemberCluster, which may be nil, and its kubeconfig if join has made that.
func deleteMember(ctx context.Context, s *session.Session, m *v1alpha1.MemberCluster) error {
	if m == nil {
		return nil
	}
	clusterUID := m.Annotations[v1alpha1.AnnotationClusterUID]
	secret, err := s.Hub.Secrets.Get(ctx, s.Hub.Rules.Garden, m.Spec.KubeconfigSecretRef.Name)
	if err == nil && clusterUID != "" && secret.Annotations[v1alpha1.AnnotationClusterUID] == clusterUID {
		err = s.Hub.Secrets.Delete(ctx, secret.Namespace, secret.Name, secret.UID, "")
	}
	if client.IgnoreNotFound(err) != nil {
		return err
	}
	return client.IgnoreNotFound(s.Hub.Members.Delete(ctx, "", m.Name, m.UID, ""))
}
