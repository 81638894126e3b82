package connection

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/pflag"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
)

// loadRules gives the hub the controller's published settings, or else the defaults, with the user's flags on top.
func (c *Connection) loadRules(ctx context.Context, hub *Hub) error {
	published, whyGuessed, err := readSettings(ctx, hub.Client)
	if err != nil {
		return err
	}
	values, changed, err := c.OverrideSettings(published)
	if err != nil {
		return err
	}
	hub.WhySettingsGuessed = whyGuessed
	if hub.HasPublishedSettings() {
		hub.contradictingFlags = changed
	}
	hub.Rules, err = settings.NewRules(values)
	return err
}

// readSettings returns the controller's published settings. If there are none, or the user may not read them, it
// returns the defaults and says why.
func readSettings(ctx context.Context, client *kube.Client) (values settings.Settings, whyGuessed string, err error) {
	const where = "ConfigMap " + settings.Namespace + "/" + settings.Name
	cm, err := client.ConfigMaps.Get(ctx, settings.Namespace, settings.Name)
	switch {
	case apierrors.IsNotFound(err):
		return settings.Default(), "are not published in " + where, nil
	case apierrors.IsForbidden(err):
		return settings.Default(), "are in " + where + ", which you may not get", nil
	case err != nil:
		return values, "", err
	}
	if values, err = settings.Decode(cm.Data); err != nil {
		return values, "", fmt.Errorf("%s is damaged; restart the controller, or delete it: %w", where, err)
	}
	return values, "", nil
}

// OverrideSettings applies the flags that the user gave to some settings. It also returns the names of the flags that
// changed a value.
func (c *Connection) OverrideSettings(values settings.Settings) (_ settings.Settings, changed []string, err error) {
	bound := pflag.NewFlagSet("", pflag.ContinueOnError)
	values.AddFlags(bound)
	c.SettingsFlags.VisitAll(func(given *pflag.Flag) {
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

// ContradictingSourceFlags returns the user's flags that decide which objects are sources, and that differ from the
// controller's published settings.
func (h *Hub) ContradictingSourceFlags() []string {
	deciding := []string{"--garden-namespace", "--role-label", "--source-selector", "--tenant-kinds"}
	return slices.DeleteFunc(deciding, func(flag string) bool { return !slices.Contains(h.contradictingFlags, flag) })
}

// checkKinds refuses a kind that the user has typed, if the cluster cannot copy it.
func (c *Connection) checkKinds(h *Hub) error {
	var shared, fromTenants []string
	if c.SettingsFlags.Changed("kinds") {
		shared = h.Rules.Kinds
	}
	if c.SettingsFlags.Changed("tenant-kinds") {
		fromTenants = h.Rules.TenantKinds
	}
	_, errs := h.Catalog.Kinds(shared, fromTenants)
	return cmp.Or(errs...)
}

// checkGarden refuses a garden that is not the controller's and does not exist, since every source would seem to
// be gone. The controller's own garden may well be missing, and the commands have to work then.
func (h *Hub) checkGarden(ctx context.Context) error {
	if !slices.Contains(h.contradictingFlags, "--garden-namespace") {
		return nil
	}
	// Any other error only means that we cannot tell, as for a user who may not read namespaces.
	if _, err := h.GetMetadata(ctx, h.Namespaces.GroupVersionResource, "", h.Rules.Garden); apierrors.IsNotFound(err) {
		return fmt.Errorf("--garden-namespace: there is no namespace %q; leave the flag out to use the controller's garden", h.Rules.Garden)
	}
	return nil
}
