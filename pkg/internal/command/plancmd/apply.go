package plancmd

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/client/vaultspec"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

type appliedObject struct {
	kind   kinds.Kind
	object kinds.Object
}

// apply changes the world as applying the manifests would.
func (s *Simulation) apply(ctx context.Context, all []*application) error {
	err := inParallel(all, func(a *application) error {
		if err := a.resolve(ctx, s.hub); err != nil {
			return fmt.Errorf("%s: %s: %w", a.Where, a.label(), err)
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, a := range all {
		s.passOn(cluster.Hub, a.label(), a.warnings)
		if a.refusal != "" {
			s.refusals = append(s.refusals, a.refusal)
		}
		if a.unread {
			s.skip(a.Where, a.label(), "you may not get "+a.plural)
		}
		if len(a.Encrypted) > 0 {
			s.unknown[object.KeyOf(a.kind.ID, a)] = "the file is encrypted"
			s.skip(a.Where, a.label(), "the values, which are encrypted with SOPS")
		}
		if a.action != decide.None {
			s.out.Applied = append(s.out.Applied, Applied{a.action.String(), a.label(), s.judge(a).orPlain(a.action)})
			s.put(a)
		}
	}
	return nil
}

// judge finds what a manifest does by itself, apart from what the controller makes of it.
func (s *Simulation) judge(a *application) Impact {
	impact := Impact{Fields: a.fields}
	if a.resource == namespaces && a.old != nil {
		impact.judgePodSecurity(a.old.GetLabels(), a.result.GetLabels())
	}
	if old, is := a.old.(*v1alpha1.VaultSecret); is && vaultspec.Retains(old) && vaultspec.PolicyOf(a.result.(*v1alpha1.VaultSecret)) == v1alpha1.DeletionPolicyDelete {
		impact.mark(Unprotects)
		impact.say("its Secret will be deleted with it")
	}
	if a.kind.ID != "" {
		before, after := a.contents()
		impact.judgeAccess(a.kind.ID, before, after, s.before.namespaces.Has(place{namespace: a.GetNamespace()}))
	}
	return impact
}

// contents returns what the object holds before and after the change. Its kind must be one that is copied.
func (a *application) contents() (before, after kinds.Content) {
	if a.old != nil {
		before, _ = a.kind.Read(a.old)
	}
	after, _ = a.kind.Read(a.result)
	return before, after
}

// empty returns the type that the manifest's object has in the world.
func (a *application) empty() (kinds.Object, error) {
	if a.kind.ID != "" {
		return a.kind.New(), nil
	}
	obj, err := kube.Scheme.New(a.GroupVersionKind())
	typed, _ := obj.(kinds.Object)
	return typed, err
}

func (s *Simulation) put(a *application) {
	switch obj := a.result.(type) {
	case *v1alpha1.Tenant:
		s.Snapshot.World.Tree.SetTenant(obj)
	case *v1alpha1.Subtenant:
		s.setSubtenant(obj)
	case *v1alpha1.VaultSecret: // See writeVaultSecrets.
	case *corev1.Namespace:
		if a.action == decide.Create {
			metav1.SetMetaDataLabel(&obj.ObjectMeta, corev1.LabelMetadataName, obj.Name)
			s.Hub.SetAccount(obj.Name, "default", &world.Account{})
		}
		s.SetNamespace(s.Hub, obj.Name, tenancy.ReadNamespace(obj))
	case *v1alpha1.MemberCluster:
		if m := s.Members[obj.Name]; m != nil {
			m.MemberCluster = obj
		} else {
			s.Members[obj.Name] = world.NewMember(obj)
			s.skip(a.Where, a.label(), "what would be written in a cluster that has yet to join")
		}
	default:
		before, after := a.contents()
		s.newKeys[object.KeyOf(a.kind.ID, obj)] = sets.New(after.Keys()...).Delete(before.Keys()...)
		s.Set(a.kind, obj)
	}
}

// Set adds or replaces an object of a kind that is copied, in the hub.
func (s *Simulation) Set(kind kinds.Kind, obj kinds.Object) {
	hub := s.Clusters[0]
	hub.Forget(object.KeyOf(kind.ID, obj))
	s.Put(hub, kind, obj, world.ReadObject(kind, obj))
	s.Stage(kind, obj)
	s.applied = append(s.applied, appliedObject{kind, obj})
}
