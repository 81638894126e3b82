package adopt

import (
	"context"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/allotment-dev/allotment/pkg/internal/cli/bulk"
	"github.com/allotment-dev/allotment/pkg/internal/cli/console"
	"github.com/allotment-dev/allotment/pkg/internal/cli/session"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

// adoption is one namespace and the Tenant that it gets, which has no UID if it is new.
type adoption struct {
	*tenancy.Tenant
	// namespace is the hub's namespace.
	namespace *tenancy.Namespace
	// unlabelled are the clusters in which the namespace is still to be labelled for the Tenant.
	unlabelled []*snapshot.ClusterView
}

func (a adoption) done() bool { return len(a.unlabelled) == 0 && a.UID != "" }

func (o *options) run(ctx context.Context, s *session.Session, args []string) error {
	all, err := o.prepare(ctx, s, args)
	if err != nil {
		return err
	}
	if o.output != "" {
		var objects []runtime.Object
		for _, a := range all {
			objects = append(objects, a.manifests()...)
		}
		return o.output.PrintManifests(s.Out, objects)
	}
	due := slices.DeleteFunc(slices.Clone(all), adoption.done)
	write := func(ctx context.Context) error {
		return bulk.ForAll(ctx, s.Console, due, "namespaces adopted", func(a adoption) error { return a.write(ctx, s.Hub.Client) })
	}
	if o.consent.DryRun {
		rows := [][]console.Text{console.Row("NAMESPACE", "TENANT")}
		for _, a := range due {
			rows = append(rows, console.Row(a.NamespaceName, a.Name))
		}
		s.Table("", rows)
	}
	harmless, err := previewAdoptions(ctx, s, due)
	if err != nil {
		return err
	}
	o.consent.Yes = o.consent.Yes || harmless
	if done, err := o.consent.CarryOut(ctx, s.Console, "Adopt all the same?", write); !done {
		return err
	}
	summary := "Adopted " + console.Count(len(due), "namespace")
	if done := len(all) - len(due); done > 0 {
		summary += fmt.Sprintf("; %d had a Tenant already", done)
	}
	s.Say(console.Plain, "%s.", summary)
	return nil
}

// write labels the namespace before it creates the Tenant. If it is interrupted in between, the controller
// leaves the namespace alone, and the next run completes it.
func (a adoption) write(ctx context.Context, hub *kube.Client) error {
	for _, view := range a.unlabelled {
		have := view.Namespaces[a.NamespaceName].Object(a.NamespaceName).ObjectMeta
		_, err := view.Client.Namespaces.PatchMetadata(ctx, have, func(ns object.Metadata) { tenancy.LabelFor(ns, a.Tenant.Tenant) })
		if err != nil {
			return err
		}
	}
	if a.UID != "" {
		return nil
	}
	_, err := hub.Tenants.Create(ctx, a.Tenant.Tenant)
	return err
}
