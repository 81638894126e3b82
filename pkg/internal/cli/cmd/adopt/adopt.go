package adopt

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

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
	// folder is set if --group-by puts the Tenant below it. It has no UID if it is new.
	folder *tenancy.Tenant
	// unlabelled are the clusters in which the namespace is still to be labelled for the Tenant.
	unlabelled []*snapshot.ClusterView
}

func (a adoption) done() bool { return len(a.unlabelled) == 0 && a.UID != "" }

func (o *options) run(ctx context.Context, s *session.Session, args []string) error {
	all, err := o.prepare(ctx, s, args)
	if err != nil {
		return err
	}
	folders := foldersOf(all)
	if o.output != "" {
		return o.output.PrintCompactManifests(s.Out, manifestsOf(folders, all))
	}

	due := slices.DeleteFunc(slices.Clone(all), adoption.done)
	folders = slices.DeleteFunc(folders, func(t *tenancy.Tenant) bool { return t.UID != "" })
	if err := checkFoldersAreKnown(ctx, s.Hub.Client, folders); err != nil {
		return err
	}
	harmless, err := o.preview(ctx, s, folders, due)
	if err != nil {
		return err
	}
	o.consent.Yes = o.consent.Yes || harmless
	done, err := o.consent.CarryOut(ctx, s.Console, "Adopt all the same?", func(ctx context.Context) error {
		// The folders come first, so that no Tenant is ever without its parent.
		err := bulk.ForAll(ctx, s.Console, folders, "folders made", func(t *tenancy.Tenant) error {
			_, err := s.Hub.Tenants.Create(ctx, t.Tenant)
			return err
		})
		if err != nil {
			return err
		}
		return bulk.ForAll(ctx, s.Console, due, "namespaces adopted", func(a adoption) error { return a.write(ctx, s.Hub.Client) })
	})
	if done {
		s.Say(console.Plain, "%s.", summary(folders, due, len(all)))
	}
	return err
}

func summary(folders []*tenancy.Tenant, due []adoption, total int) string {
	words := "Adopted " + console.Count(len(due), "namespace")
	inMembers := 0
	for _, a := range due {
		inMembers += len(a.inMembers())
	}
	if inMembers > 0 {
		words += fmt.Sprintf(" (%d in members)", inMembers)
	}
	if len(folders) > 0 {
		words += ", and made " + console.Count(len(folders), "folder")
	}
	if total > len(due) {
		words += fmt.Sprintf("; %d had a Tenant already", total-len(due))
	}
	return words
}

// inMembers names the namespaces in members that are still to be labelled.
func (a adoption) inMembers() (places []string) {
	for _, view := range a.unlabelled {
		if !view.ID.IsHub() {
			places = append(places, snapshot.Place(view.ID, a.NamespaceName))
		}
	}
	return places
}

// foldersOf returns the folders of --group-by, sorted by name.
func foldersOf(all []adoption) []*tenancy.Tenant {
	byName := map[string]*tenancy.Tenant{}
	for _, a := range all {
		if a.folder != nil {
			byName[a.folder.Name] = a.folder
		}
	}
	return slices.SortedFunc(maps.Values(byName), func(a, b *tenancy.Tenant) int { return cmp.Compare(a.Name, b.Name) })
}

// checkFoldersAreKnown has the server judge a folder strictly. A CRD that lacks the field would drop it, and each folder
// would get a namespace.
func checkFoldersAreKnown(ctx context.Context, hub *kube.Client, folders []*tenancy.Tenant) error {
	if len(folders) == 0 {
		return nil
	}
	_, err := hub.Tenants.TryCreate(ctx, folders[0].Tenant)
	if apierrors.IsBadRequest(err) {
		return fmt.Errorf("nothing was adopted; upgrade Allotment's CRDs if they do not know folders: %w", err)
	}
	return err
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
