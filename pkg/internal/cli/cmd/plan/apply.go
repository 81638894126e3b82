package plan

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/bulk"
	"github.com/allotment-dev/allotment/pkg/internal/cli/simulate"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/client/vaultspec"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// apply changes the world as applying the manifests would.
func (s *applier) apply(ctx context.Context, all []*manifestChange) error {
	err := bulk.Ask(all, func(a *manifestChange) error {
		if err := a.resolve(ctx, s.hub); err != nil {
			return fmt.Errorf("%s: %s: %w", a.Where, a.label(), err)
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, a := range all {
		s.NoteServerWarnings(cluster.Hub, a.label(), a.warnings)
		if a.refusal != "" {
			s.NoteRefusedDryRun(a.refusal)
		}
		if a.unread {
			s.NoteNotJudged(a.Where, a.label(), "you may not get "+a.plural)
		}
		if len(a.Encrypted) > 0 {
			s.MarkUnknown(object.KeyOf(a.kind.ID, a), "the file is encrypted")
			s.NoteNotJudged(a.Where, a.label(), "the values, which are encrypted with SOPS")
		}
		if a.action != decide.None {
			s.NoteApplied(a.action, a.label(), s.judge(a))
			s.put(a)
		}
	}
	return nil
}

// judge finds what a manifest does by itself, apart from what the controller makes of it.
func (s *applier) judge(a *manifestChange) simulate.Impact {
	impact := simulate.Impact{Fields: a.fields}
	if a.resource == namespaces && a.old != nil {
		impact.JudgePodSecurity(a.old.GetLabels(), a.result.GetLabels())
	}
	if old, is := a.old.(*v1alpha1.VaultSecret); is && vaultspec.Retains(old) && vaultspec.PolicyOf(a.result.(*v1alpha1.VaultSecret)) == v1alpha1.DeletionPolicyDelete {
		impact.Mark(simulate.Unprotects)
		impact.AddDetail("its Secret will be deleted with it")
	}
	if a.kind.ID != "" {
		before, after := a.contents()
		impact.JudgeAccess(a.kind.ID, before, after, s.HadNamespace(a.GetNamespace()))
	}
	return impact
}

// contents returns what the object holds before and after the change. Its kind must be one that is copied.
func (a *manifestChange) contents() (before, after kinds.Content) {
	if a.old != nil {
		before, _ = a.kind.Read(a.old)
	}
	after, _ = a.kind.Read(a.result)
	return before, after
}

// empty returns the type that the manifest's object has in the world.
func (a *manifestChange) empty() (kinds.Object, error) {
	if a.kind.ID != "" {
		return a.kind.New(), nil
	}
	obj, err := kube.Scheme.New(a.GroupVersionKind())
	typed, _ := obj.(kinds.Object)
	return typed, err
}

func (s *applier) put(a *manifestChange) {
	switch obj := a.result.(type) {
	case *v1alpha1.Tenant:
		s.World.Tree.SetTenant(obj)
	case *v1alpha1.Subtenant:
		s.SetSubtenant(obj)
	case *v1alpha1.VaultSecret: // See writeVaultSecrets.
	case *corev1.Namespace:
		if a.action == decide.Create {
			metav1.SetMetaDataLabel(&obj.ObjectMeta, corev1.LabelMetadataName, obj.Name)
			s.World.Hub.SetAccount(obj.Name, "default", &world.Account{})
		}
		s.World.SetNamespace(s.World.Hub, obj.Name, tenancy.ReadNamespace(obj))
	case *v1alpha1.MemberCluster:
		if m := s.World.Members[obj.Name]; m != nil {
			m.MemberCluster = obj
		} else {
			s.World.Members[obj.Name] = world.NewMember(obj)
			s.NoteNotJudged(a.Where, a.label(), "what would be written in a cluster that has yet to join")
		}
	default:
		before, after := a.contents()
		s.NoteNewKeys(object.KeyOf(a.kind.ID, obj), sets.New(after.Keys()...).Delete(before.Keys()...))
		s.SetObject(a.kind, obj)
	}
}
