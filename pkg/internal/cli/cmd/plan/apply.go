package plan

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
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
	err := bulk.Ask(all, func(c *manifestChange) error {
		if err := c.resolve(ctx, s.hub); err != nil {
			return fmt.Errorf("%s: %s: %w", c.Where, c.label(), err)
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, c := range all {
		s.NoteServerWarnings(cluster.Hub, c.label(), c.warnings)
		if c.refusal != "" {
			s.NoteRefusedDryRun(c.refusal)
		}
		if c.unread && c.writer != nil {
			s.NoteNotJudged(c.Where, c.label(), "all but its template, since you may not get "+c.plural)
		} else if c.unread {
			s.NoteNotJudged(c.Where, c.label(), "you may not get "+c.plural)
		}
		if len(c.Encrypted) > 0 {
			s.MarkUnknown(object.KeyOf(c.kind.ID, c), "the file is encrypted")
			s.NoteNotJudged(c.Where, c.label(), "the values, which are encrypted with SOPS")
		}
		if c.action != decide.None {
			s.NoteApplied(c.action, c.label(), s.judge(c))
			s.put(c)
		}
	}
	return nil
}

// judge returns the impact of the manifest itself, without the writes that the controller makes because of it.
func (s *applier) judge(c *manifestChange) simulate.Impact {
	impact := simulate.Impact{Fields: c.fields}
	if c.resource == namespaces && c.old != nil {
		impact.JudgePodSecurity(c.old.GetLabels(), c.result.GetLabels())
	}
	if c.stopsRetainingSecret() {
		impact.Mark(simulate.Unprotects)
		impact.AddDetail("its Secret will be deleted with it")
	}
	if c.writer != nil {
		s.judgeWriter(&impact, c)
	}
	if c.kind.ID != "" {
		before, after := c.contents()
		impact.JudgeAccess(c.kind.ID, before, after, s.HadNamespace(c.GetNamespace()))
	}
	return impact
}

// stopsRetainingSecret says whether the manifest changes a VaultSecret's deletion policy from Retain to Delete.
func (c *manifestChange) stopsRetainingSecret() bool {
	old, is := c.old.(*v1alpha1.VaultSecret)
	return is && vaultspec.Retains(old) && vaultspec.PolicyOf(c.result.(*v1alpha1.VaultSecret)) == v1alpha1.DeletionPolicyDelete
}

// contents returns what the object holds before and after the change. Its kind must be one that is copied.
func (c *manifestChange) contents() (before, after kinds.Content) {
	if c.old != nil {
		before, _ = c.kind.Read(c.old)
	}
	after, _ = c.kind.Read(c.result)
	return before, after
}

// empty returns an empty object of the Go type that the world uses for the manifest's kind.
func (c *manifestChange) empty() (kinds.Object, error) {
	if c.kind.ID != "" {
		return c.kind.New(), nil
	}
	if c.writer != nil {
		return &unstructured.Unstructured{}, nil
	}
	obj, err := kube.Scheme.New(c.GroupVersionKind())
	typed, _ := obj.(kinds.Object)
	return typed, err
}

func (s *applier) put(c *manifestChange) {
	switch obj := c.result.(type) {
	case *v1alpha1.Tenant:
		s.World.Tree.SetTenant(obj)
	case *v1alpha1.Subtenant:
		s.SetSubtenant(obj)
	case *v1alpha1.VaultSecret: // See writeVaultSecrets.
	case *corev1.Namespace:
		if c.action == decide.Create {
			metav1.SetMetaDataLabel(&obj.ObjectMeta, corev1.LabelMetadataName, obj.Name)
			s.World.Hub.SetAccount(obj.Name, "default", &world.Account{})
		}
		s.World.SetNamespace(s.World.Hub, obj.Name, tenancy.ReadNamespace(obj))
	case *v1alpha1.MemberCluster:
		if m := s.World.Members[obj.Name]; m != nil {
			m.MemberCluster = obj
		} else {
			s.World.Members[obj.Name] = world.NewMember(obj)
			s.NoteNotJudged(c.Where, c.label(), "what would be written in a cluster that has yet to join")
		}
	default:
		if c.kind.ID == "" {
			return // See writeForeignSecrets.
		}
		before, after := c.contents()
		s.NoteNewKeys(object.KeyOf(c.kind.ID, obj), sets.New(after.Keys()...).Delete(before.Keys()...))
		s.SetObject(c.kind, obj)
	}
}
