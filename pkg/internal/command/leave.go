package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/history"
	"github.com/allotment-dev/allotment/pkg/internal/command/console"
	"github.com/allotment-dev/allotment/pkg/internal/command/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

func newLeave() *cobra.Command {
	cmd := &cobra.Command{
		Use: "leave MEMBER --forget", GroupID: changing, Args: takes(1, 1),
		Short: "Forget a member that is gone for good",
		Long: `A member that has left keeps its copies and its pods, so wait --unused counts it as a place that it cannot
see. With --forget you vouch that the cluster is gone, or holds no copy and no pod that has read one.
If the MemberCluster is still there, it is deleted too, with the kubeconfig that join made for it. A
member that is Ready is refused. Nothing is read or changed in the member itself.`,
		Example: `  allotment leave paris --forget`,
	}
	var c consent
	var forget bool
	c.addTo(cmd)
	cmd.Flags().BoolVar(&forget, "forget", false, "Forget the member without reaching it")
	connected(cmd, func(ctx context.Context, s *session, args []string) error {
		if !forget {
			return errors.New("this command does not remove anything from a member; once the cluster is gone or holds no copy, run it with --forget")
		}
		return forgetMember(ctx, s, c, nameOf(args[0], "membercluster", "memberclusters", "membercluster.allotment.dev"))
	})
	return cmd
}

func forgetMember(ctx context.Context, s *session, c consent, name string) error {
	rules, seen := s.hub.Rules, snapshot.New(s.hub)
	past, err := history.Read(ctx, s.hub.Client, rules, rules.Garden)
	if err := errors.Join(err, seen.ReadMembers(ctx)); err != nil {
		return err
	}
	known, clusters := slices.Collect(maps.Keys(seen.Members)), sets.Set[string]{}
	for _, m := range past.FormerMembers(seen.MemberClusters()) {
		if known = append(known, m.Name); m.Name == name {
			clusters.Insert(m.Cluster)
		}
	}
	// A MemberCluster that has taken the name of a former member is another cluster, and stays.
	var member *v1alpha1.MemberCluster
	switch present := seen.Members[name]; {
	case clusters.Len() > 0:
		s.Say(console.Bold, "The former member %q is forgotten.", name)
	case present == nil:
		// Running the command twice is no error, but a name that may be mistyped is.
		if hint := text.Suggest(name, known); hint != "" || len(known) > len(seen.Members) {
			return fmt.Errorf("nothing was forgotten, since there is no member or former member %q%s", name, cmp.Or(hint, "; `allotment who` names the former ones"))
		}
		s.Say(console.Plain, "There is no member or former member %q to forget.", name)
		return nil
	case meta.IsStatusConditionTrue(present.Status.Conditions, v1alpha1.ConditionReady):
		return fmt.Errorf("the member %q is Ready, so it is not gone; take its copies away, and delete the MemberCluster first", name)
	default:
		member = present.MemberCluster
		clusters.Insert(member.Annotations[v1alpha1.AnnotationClusterUID])
		s.Say(console.Bold, "MemberCluster %q is deleted and forgotten.", name)
	}
	s.Say(console.Yellow, "From then on, `allotment wait --unused` no longer counts the copies and pods that it may still have.")
	done, err := c.carryOut(ctx, s, "Forget it?", func(ctx context.Context) error {
		// The history goes last, so that an interrupted run leaves a former member, which the next run finds.
		if err := deleteMember(ctx, s, member); err != nil {
			return err
		}
		_, err := history.Change(ctx, s.hub.Client, rules, rules.Garden, func(h *history.History) {
			h.Members = slices.DeleteFunc(h.Members, func(m history.Member) bool { return m.Name == name && clusters.Has(m.Cluster) })
		})
		return err
	})
	if done {
		s.Say(console.Plain, "Forgot %q.", name)
	}
	return err
}

// deleteMember deletes a MemberCluster, which may be nil, and its kubeconfig if join has made that.
func deleteMember(ctx context.Context, s *session, m *v1alpha1.MemberCluster) error {
	if m == nil {
		return nil
	}
	cluster := m.Annotations[v1alpha1.AnnotationClusterUID]
	secret, err := s.hub.Secrets.Get(ctx, s.hub.Rules.Garden, m.Spec.KubeconfigSecretRef.Name)
	if err == nil && cluster != "" && secret.Annotations[v1alpha1.AnnotationClusterUID] == cluster {
		err = s.hub.Secrets.Delete(ctx, secret.Namespace, secret.Name, secret.UID, "")
	}
	if client.IgnoreNotFound(err) != nil {
		return err
	}
	return client.IgnoreNotFound(s.hub.Members.Delete(ctx, "", m.Name, m.UID, ""))
}
