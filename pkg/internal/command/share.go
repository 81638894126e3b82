package command

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"strings"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/command/console"
	"github.com/allotment-dev/allotment/pkg/internal/command/plancmd"
	"github.com/allotment-dev/allotment/pkg/internal/command/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
)

// shareFlags are named after the annotations that they set.
var shareFlags = map[string]string{
	"tenants":            "A label selector for Tenants, or *",
	"namespaces":         "Plain namespaces: names or regular expressions, separated by commas",
	"namespace-selector": "A label selector for plain namespaces",
	"keys":               "The keys to copy, separated by commas; new=old renames one",
	"rename":             "The copies' name",
	"substitute":         "The tokens to replace for each tenant, as TOKEN=VARIABLE, separated by commas",
}

type sharing struct {
	consent
	role        string
	annotations map[string]string
	output      format
}

func newShare() *cobra.Command {
	cmd := &cobra.Command{
		Use: "share KIND/NAME --role ROLE", GroupID: changing, Args: takes(1, 1),
		Short: "Make an object a source, with its audience, in one write",
		Long: `Shows who would get the object, and then sets the role label and the annotations together, so that
it never goes to all tenants in between. Annotations whose flags you leave out stay as they are.

It refuses what the controller would hold, and asks first if a copy would go or an object be taken over.
With only the role admin in the object's namespace it cannot show who gets it, and so asks before it changes a source.`,
		Example: `  allotment share secret/registry --role registry
  allotment share secret/wildcard --role tls --tenants tier=gold --dry-run
  allotment share configmap/ca --role ca --tenants '*' --namespaces 'ci-.*'`,
	}
	o := sharing{annotations: map[string]string{}}
	o.addTo(cmd)
	o.output.addTo(cmd, outputHelp)
	cmd.Flags().StringVar(&o.role, "role", "", "The source's role; needed unless it has one")
	for name, help := range shareFlags {
		cmd.Flags().Func(name, help, func(value string) error {
			key := v1alpha1.Prefix + name
			if _, twice := o.annotations[key]; twice {
				return errors.New("give it once, with commas between the items")
			}
			o.annotations[key] = value
			return nil
		})
	}
	s := connected(cmd, func(ctx context.Context, s *session, args []string) error { return o.run(ctx, s, args[0]) })
	cmd.ValidArgsFunction = byPosition(s.completeObjects)
	return cmd
}

func (o sharing) run(ctx context.Context, s *session, arg string) error {
	kind, key, err := s.source(arg)
	if err != nil {
		return err
	}
	api := s.hub.For(kind)
	obj, err := api.Get(ctx, key.Namespace, key.Name)
	if err != nil {
		return s.hub.Missing(ctx, err, kind, key)
	}
	name := snapshot.Label(kind, key)
	before := obj.DeepCopyObject().(kinds.Object)
	if err := o.mark(obj, s.hub.Rules.RoleLabel); err != nil {
		return err
	}
	result, err := preview(ctx, s, kind, key, obj)
	unseen := apierrors.IsForbidden(err)
	if unseen {
		result, err = checkAlone(ctx, s, kind, obj, err)
	}
	if err != nil {
		return fmt.Errorf("%s was not shared: %w", name, err)
	}
	if err := o.output.print(s.Console, shared{result, unseen}); err != nil {
		return err
	}
	if object.MetadataOf(obj).Equal(object.MetadataOf(before)) {
		s.Note("%s is shared in this way already.", name)
		return nil
	}
	// Without a preview, only a team's new source is sure to take nothing away.
	unsure := unseen && (before.GetLabels()[s.hub.Rules.RoleLabel] != "" || key.Namespace == s.hub.Rules.Garden)
	o.yes = o.yes || (!result.Destroys() && !unsure)
	done, err := o.carryOut(ctx, s, "Share it?", func(ctx context.Context) error {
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
		s.Note("%s is shared; `%s` follows the delivery.", name, s.waitCommand(arg))
	}
	return err
}

// mark labels and annotates obj.
func (o sharing) mark(obj kinds.Object, roleLabel string) error {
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

func preview(ctx context.Context, s *session, kind kinds.Kind, key object.Key, obj kinds.Object) (plancmd.Result, error) {
	if why := s.hub.WhyUnmarked(kind, obj); why.IsSet() {
		return plancmd.Result{}, why.WithPrefix("it ")
	}
	simulation, err := plancmd.Start(ctx, s.hub, []kinds.Kind{kind})
	if err != nil {
		return plancmd.Result{}, err
	}
	if why := simulation.WhyNoSource(kind, obj); why.IsSet() {
		return plancmd.Result{}, why.WithPrefix("it ")
	}
	simulation.Set(kind, obj)
	result, err := simulation.Finish(ctx)
	if err == nil && simulation.Invalid(simulation.Snapshot.World.Sources.ByKey[key]) != "" {
		err = errors.New(simulation.Invalid(simulation.Snapshot.World.Sources.ByKey[key]))
	}
	return result, err
}

// checkAlone stands in for the preview of a user who was refused a read. It refuses what the controller would hold.
func checkAlone(ctx context.Context, s *session, kind kinds.Kind, obj kinds.Object, refusal error) (plancmd.Result, error) {
	seen := snapshot.New(s.hub)
	if err := seen.ReadNamespace(ctx, obj.GetNamespace()); err != nil {
		return plancmd.Result{}, err
	}
	if why := seen.WhyNoSource(kind, obj); why.IsSet() {
		return plancmd.Result{}, why.WithPrefix("it ")
	}
	if invalid := source.Read(s.hub.Rules, kind, obj).Invalid; invalid != "" {
		return plancmd.Result{}, errors.New(invalid)
	}
	lack := snapshot.Lack(refusal, "Who would gain or lose a copy is unknown")
	return plancmd.Result{Applied: []plancmd.Applied{}, Changes: []plancmd.Change{}, Warnings: []string{lack}}, nil
}

type shared struct {
	plancmd.Result
	unseen bool
}

func (s shared) Print(c *console.Console) {
	switch {
	case s.unseen:
		c.Say(console.Yellow, "%s", s.Warnings[0])
	case s.Differs() || len(s.Problems)+len(s.Warnings) > 0:
		s.Result.Print(c)
	default:
		c.Say(console.Plain, "No tenant or namespace would gain or lose a copy.")
	}
}
