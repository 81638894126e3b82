package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/pflag"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/allotment-dev/allotment/pkg/internal/command/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
)

// override lays the flags that were given over the settings, and names those that change a value.
func (s *session) override(values settings.Settings) (_ settings.Settings, changed []string, err error) {
	bound := pflag.NewFlagSet("", pflag.ContinueOnError)
	values.AddFlags(bound)
	s.overrides.VisitAll(func(given *pflag.Flag) {
		if !given.Changed {
			return
		}
		into := bound.Lookup(given.Name).Value
		before := into.String()
		if list, ok := into.(pflag.SliceValue); ok {
			err = errors.Join(err, list.Replace(given.Value.(pflag.SliceValue).GetSlice()))
		} else {
			err = errors.Join(err, into.Set(given.Value.String()))
		}
		if into.String() != before {
			changed = append(changed, "--"+given.Name)
		}
	})
	return values, changed, err
}

// contradictingSources returns those of the contradicting flags that change which objects are sources.
func (s *session) contradictingSources() []string {
	deciding := []string{"--garden-namespace", "--role-label", "--source-selector", "--tenant-kinds"}
	return slices.DeleteFunc(deciding, func(flag string) bool { return !slices.Contains(s.contradicting, flag) })
}

// checkKinds refuses a kind that the user has typed, if the cluster cannot copy it.
func (s *session) checkKinds() error {
	var shared, fromTenants []string
	if s.overrides.Changed("kinds") {
		shared = s.hub.Rules.Kinds
	}
	if s.overrides.Changed("tenant-kinds") {
		fromTenants = s.hub.Rules.TenantKinds
	}
	_, errs := s.hub.Catalog.Kinds(shared, fromTenants)
	return cmp.Or(errs...)
}

// checkGarden refuses a garden that is not the controller's and does not exist, since every source would seem to
// be gone. The controller's own garden may well be missing, and the commands have to work then.
func (s *session) checkGarden(ctx context.Context) error {
	if !slices.Contains(s.contradicting, "--garden-namespace") {
		return nil
	}
	// Any other error only means that we cannot tell, as for a user who may not read namespaces.
	if _, err := snapshot.Metadata(ctx, s.hub.Client, s.hub.Namespaces.GroupVersionResource, "", s.hub.Rules.Garden); apierrors.IsNotFound(err) {
		return fmt.Errorf("--garden-namespace: there is no namespace %q; leave the flag out to use the controller's garden", s.hub.Rules.Garden)
	}
	return nil
}
