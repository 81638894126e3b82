package share

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/allotment-dev/allotment/pkg/internal/cli/session"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

func (o options) run(ctx context.Context, s *session.Session, arg string) error {
	kind, key, err := s.Hub.ResolveSource(arg)
	if err != nil {
		return err
	}
	api := s.Hub.For(kind)
	obj, err := api.Get(ctx, key.Namespace, key.Name)
	if err != nil {
		return s.Hub.ExplainNotFound(ctx, err, kind, key)
	}
	name := snapshot.Label(kind, key)
	before := obj.DeepCopyObject().(kinds.Object)
	if err := o.mark(obj, s.Hub.Rules.RoleLabel); err != nil {
		return err
	}
	if err := checkTemplates(ctx, s, kind, before, obj); err != nil {
		return fmt.Errorf("%s was not shared: %w", name, err)
	}
	result, err := preview(ctx, s, kind, key, obj)
	withoutPreview := apierrors.IsForbidden(err)
	if withoutPreview {
		result, err = checkAlone(ctx, s, kind, obj, err)
	}
	if err != nil {
		return fmt.Errorf("%s was not shared: %w", name, err)
	}
	if err := o.output.Print(s.Console, shared{result, withoutPreview}); err != nil {
		return err
	}
	if object.MetadataOf(obj).Equal(object.MetadataOf(before)) {
		s.Note("%s is shared in this way already.", name)
		return nil
	}
	// Without a preview, only a team's new source is sure to take nothing away.
	mayTakeAway := withoutPreview && (before.GetLabels()[s.Hub.Rules.RoleLabel] != "" || key.Namespace == s.Hub.Rules.Garden)
	o.consent.Yes = o.consent.Yes || (!result.Destroys() && !mayTakeAway)
	done, err := o.consent.CarryOut(ctx, s.Console, "Share it?", func(ctx context.Context) error {
		_, err := api.Patch(ctx, before, func(next kinds.Object) {
			next.SetLabels(obj.GetLabels())
			next.SetAnnotations(obj.GetAnnotations())
		})
		if apierrors.IsConflict(err) {
			return fmt.Errorf("%s has changed meanwhile, and was not shared; run the command again", name)
		} else if err != nil {
			content, _ := kind.Read(obj)
			return errors.New(content.Redact(err.Error()))
		}
		return nil
	})
	if done {
		s.Note("%s is shared; `%s` follows the delivery.", name, s.Hub.WaitCommand(arg))
	}
	return err
}

// mark labels and annotates obj.
func (o options) mark(obj kinds.Object, roleLabel string) error {
	labels, annotations := map[string]string{}, map[string]string{}
	maps.Copy(labels, obj.GetLabels())
	maps.Copy(annotations, obj.GetAnnotations())
	maps.Copy(annotations, o.annotations)
	if role := strings.TrimSpace(o.role); role != "" {
		labels[roleLabel] = role
	}
	if role := labels[roleLabel]; role == "" || len(validation.IsValidLabelValue(role)) > 0 {
		return errors.New("--role needs a word such as registry: at most 63 letters, digits, '-', '_' and '.'")
	}
	obj.SetLabels(labels)
	obj.SetAnnotations(annotations)
	return nil
}
