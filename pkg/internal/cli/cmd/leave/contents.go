package leave

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/bulk"
	"github.com/allotment-dev/allotment/pkg/internal/cli/memberaccount"
	"github.com/allotment-dev/allotment/pkg/internal/cli/offboard"
	"github.com/allotment-dev/allotment/pkg/internal/cli/session"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/budget"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// contents reads and removes what the controller has written in the member.
type contents struct {
	// session has the kinds as the member serves them, since all of its removals go there.
	session    *session.Session
	seen       *snapshot.Snapshot
	view       *snapshot.ClusterView
	keepCopies bool
}

func newContents(ctx context.Context, s *session.Session, t *target, keepCopies bool) (*contents, error) {
	hub := *s.Hub
	var err error
	if hub.Kinds, err = kindsIn(ctx, t.member.Client, s.Hub.Kinds); err != nil {
		return nil, err
	}
	return &contents{
		session: &session.Session{Console: s.Console, Hub: &hub}, seen: snapshot.New(&hub), keepCopies: keepCopies,
		view: &snapshot.ClusterView{ClusterContents: world.NewClusterContents(cluster.Member(t.Name), t.hubID), Client: t.member.Client},
	}, nil
}

// kindsIn returns the kinds of which a member may have copies. The hub may have copied more kinds than it does now.
// The account's ClusterRole still names those, since join takes no right away.
func kindsIn(ctx context.Context, member *kube.Client, ofHub map[kinds.ID]kinds.Kind) (map[kinds.ID]kinds.Kind, error) {
	role, err := member.ClusterRoles().Get(ctx, "", memberaccount.Name)
	if client.IgnoreNotFound(err) != nil {
		return nil, err
	}
	catalog, err := member.Catalog()
	if err != nil {
		return nil, err
	}
	found := map[kinds.ID]kinds.Kind{}
	for _, id := range slices.Concat(slices.Sorted(maps.Keys(ofHub)), writableKinds(role), []kinds.ID{kinds.Secrets, kinds.ConfigMaps}) {
		// Any other error says that the member lacks the kind, or that it cannot be copied.
		if kind, err := catalog.Find(string(id)); err == nil {
			found[kind.ID] = kind
		} else if errors.Is(err, kube.ErrUndiscovered) {
			return nil, err
		}
	}
	return found, nil
}

func writableKinds(role *rbacv1.ClusterRole) (ids []kinds.ID) {
	for _, rule := range role.Rules {
		if !sets.New(rule.Verbs...).HasAll("create", "update") {
			continue
		}
		for _, group := range rule.APIGroups {
			for _, resource := range rule.Resources {
				ids = append(ids, kinds.ID(schema.GroupResource{Group: group, Resource: resource}.String()))
			}
		}
	}
	return ids
}

func isAccess(r offboard.Removal) bool {
	return r.Key.Kind == kinds.RoleBindings && r.Have.Labels[v1alpha1.LabelAccess] != ""
}

// removals returns the access RoleBindings and, unless they are kept, the copies. No label can narrow the lists, since
// a retained copy has none.
func (c *contents) removals(ctx context.Context) (found []offboard.Removal, err error) {
	for _, kind := range c.session.Hub.AllKinds() {
		if c.keepCopies && kind.ID != kinds.RoleBindings {
			continue
		}
		_, err := c.view.Client.For(kind).EachMetadata(ctx, "", func(obj metav1.Object) {
			step := copies.Recall(c.seen.World, c.view.ClusterContents, object.KeyOf(kind.ID, obj), world.ReadMetadata(kind, obj))
			if r := (offboard.Removal{Step: step, Cluster: c.view}); step.Action != decide.None && (!c.keepCopies || isAccess(r)) {
				found = append(found, r)
			}
		})
		if err != nil {
			return nil, err
		}
	}
	return found, nil
}

// quotas returns the ResourceQuotas that this hub has cut out of budgets.
func (c *contents) quotas(ctx context.Context) (found []*corev1.ResourceQuota, err error) {
	_, err = c.view.Client.Quotas().Each(ctx, "", "", func(quota *corev1.ResourceQuota) {
		if !budget.ReadQuota(quota, c.view.HubID).Foreign {
			found = append(found, quota)
		}
	})
	return found, err
}

// namespaces returns those that belong to this hub's tenants, or once did.
func (c *contents) namespaces(ctx context.Context) (found []*corev1.Namespace, err error) {
	_, err = c.view.Client.Namespaces.Each(ctx, "", "", func(ns *corev1.Namespace) {
		if ns.Annotations[v1alpha1.AnnotationHub] == c.view.HubID && ns.DeletionTimestamp == nil {
			found = append(found, ns)
		}
	})
	return found, err
}

// remove takes the access away before the quotas, so that no team is ever free of its budget.
func (c *contents) remove(ctx context.Context) error {
	if err := offboard.RemoveAll(ctx, c.session, sets.Set[string]{}, func() ([]offboard.Removal, error) { return c.removals(ctx) }); err != nil {
		return err
	}
	quotas, err := c.quotas(ctx)
	if err != nil {
		return err
	}
	if err := bulk.ForAll(ctx, c.session.Console, quotas, "quotas removed", func(quota *corev1.ResourceQuota) error {
		return client.IgnoreNotFound(c.view.Client.Quotas().Delete(ctx, quota.Namespace, quota.Name, quota.UID, ""))
	}); err != nil {
		return err
	}
	if err := c.removeDigests(ctx); err != nil {
		return err
	}
	namespaces, err := c.namespaces(ctx)
	if err != nil {
		return err
	}
	return bulk.ForAll(ctx, c.session.Console, namespaces, "namespaces left", func(ns *corev1.Namespace) error {
		if !c.keepCopies {
			// An entry can outlast its copy, and is then not found through it.
			if err := offboard.UnlistAll(ctx, c.session, offboard.Namespace{Cluster: c.view, Name: ns.Name}); err != nil {
				return err
			}
		}
		return c.markAsLeft(ctx, ns)
	})
}

// removeDigests deletes the records of restart-any. They name no hub, and another hub that needs one writes it again.
func (c *contents) removeDigests(ctx context.Context) error {
	api := c.view.Client.Secrets.Named(rotation.DigestsName)
	var records []metav1.Object
	if _, err := api.EachMetadata(ctx, v1alpha1.LabelRecord+"="+rotation.DigestsLabel, func(obj metav1.Object) { records = append(records, obj) }); err != nil {
		return err
	}
	return bulk.ForAll(ctx, c.session.Console, records, "records removed", func(record metav1.Object) error {
		return client.IgnoreNotFound(api.Delete(ctx, record.GetNamespace(), record.GetName(), record.GetUID(), ""))
	})
}

// markAsLeft keeps other hubs from taking a namespace for a sign that this hub still needs the account. The namespace
// keeps its other marks, so that it is taken up if the cluster joins again. The controller then removes this mark, as it
// does with all that set-annotations lists and the Tenant does not ask for.
func (c *contents) markAsLeft(ctx context.Context, ns *corev1.Namespace) error {
	err := bulk.Edit(ctx, c.view.Client.Namespaces, "", ns.Name, func(live *corev1.Namespace) {
		if live.UID != ns.UID || hasBeenLeft(live) {
			return
		}
		metav1.SetMetaDataAnnotation(&live.ObjectMeta, v1alpha1.AnnotationHubLeft, "true")
		listed := sets.New(object.ListIn(live.Annotations, v1alpha1.AnnotationSetAnnotations)...).Insert(v1alpha1.AnnotationHubLeft)
		object.SetList(live.Annotations, v1alpha1.AnnotationSetAnnotations, sets.List(listed))
	})
	if err != nil {
		return fmt.Errorf("marking the namespace %s: %w", ns.Name, err)
	}
	return nil
}

func hasBeenLeft(ns *corev1.Namespace) bool { return ns.Annotations[v1alpha1.AnnotationHubLeft] != "" }
