package command

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/command/console"
	"github.com/allotment-dev/allotment/pkg/internal/command/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// session is a command's connection to the hub and its terminal.
type session struct {
	*console.Console
	hub *snapshot.Hub

	connection
	overrides *pflag.FlagSet
	// contradicting are the overrides, such as "--role-label", whose values are not those that the controller has published.
	contradicting []string
}

// connected gives a command kubectl's flags and the controller's, and has it run with an open session.
func connected(cmd *cobra.Command, run func(context.Context, *session, []string) error) *session {
	s := &session{overrides: pflag.NewFlagSet("", pflag.ContinueOnError)}
	new(settings.Default()).AddFlags(s.overrides)
	addShared(cmd, ConnectionFlags, s.flags())
	addShared(cmd, SettingsFlags, s.overrides)
	cmd.SetUsageFunc(usage)
	_ = cmd.RegisterFlagCompletionFunc("namespace", s.completeNamespaces)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		s.Console = console.New(genericiooptions.IOStreams{In: cmd.InOrStdin(), Out: cmd.OutOrStdout(), ErrOut: cmd.ErrOrStderr()})
		guessed, err := s.open(cmd.Context())
		if err != nil {
			return err
		}
		if guessed != "" {
			s.Note("note: the controller's settings %s, so defaults and flags are used", guessed)
		}
		return run(cmd.Context(), s, args)
	}
	return s
}

// open connects to the hub. If it has to do without the controller's settings, it says why.
func (s *session) open(ctx context.Context) (guessed string, err error) {
	config, err := s.restConfig()
	if err != nil {
		return "", fmt.Errorf("no usable kubeconfig; pass --kubeconfig or set KUBECONFIG: %w", err)
	}
	hub := &snapshot.Hub{AllowUnsafe: s.allowUnsafe}
	if hub.Client, err = kube.New(config); err != nil {
		return "", err
	}
	values, guessed, err := published(ctx, hub.Client)
	if err != nil {
		return "", err
	}
	values, changed, err := s.override(values)
	if err != nil {
		return "", err
	}
	if hub.Rules, err = settings.NewRules(values); err != nil {
		return "", err
	}
	if hub.Catalog, err = hub.Client.Catalog(); err != nil {
		return "", err
	}
	if !hub.Catalog.Serves(hub.Tenants.GroupVersionResource) {
		return "", fmt.Errorf("the cluster at %s lacks Allotment's CRDs; check --context, or install Allotment", hub.Host())
	}
	// The controller also does without a kind that is not served.
	hub.Kinds, _ = hub.Catalog.Kinds(hub.Rules.Kinds, hub.Rules.TenantKinds)
	hub.Published, s.hub = guessed == "", hub
	if hub.Published {
		s.contradicting = changed
	}
	return guessed, cmp.Or(s.checkKinds(), s.checkGarden(ctx))
}

func published(ctx context.Context, client *kube.Client) (values settings.Settings, guessed string, err error) {
	const where = "ConfigMap " + settings.Namespace + "/" + settings.Name
	values = settings.Default()
	switch cm, err := client.ConfigMaps.Get(ctx, settings.Namespace, settings.Name); {
	case apierrors.IsNotFound(err):
		return values, "are not published in " + where, nil
	case apierrors.IsForbidden(err):
		return values, "are in " + where + ", which you may not get", nil
	case err != nil:
		return values, "", err
	default:
		if err := json.Unmarshal([]byte(cm.Data[settings.Key]), &values); err != nil {
			return values, "", fmt.Errorf("%s is damaged; restart the controller, or delete it: %w", where, err)
		}
		return values, "", nil
	}
}

// sourceNamespace is the namespace of KIND/NAME: the value of -n, or else the garden. The namespace of the
// kubeconfig's context is ignored.
func (s *session) sourceNamespace() string {
	return cmp.Or(s.given.Context.Namespace, s.hub.Rules.Garden)
}

// source resolves KIND/NAME.
func (s *session) source(arg string) (kinds.Kind, object.Key, error) {
	spelled, name, _ := strings.Cut(strings.TrimSpace(arg), "/")
	if spelled == "" || name == "" || strings.Contains(name, "/") {
		return kinds.Kind{}, object.Key{}, fmt.Errorf("%q is not KIND/NAME, such as secret/registry; -n gives the namespace", arg)
	}
	kind, err := s.hub.Catalog.Find(spelled)
	if known, ok := s.hub.Kinds[kind.ID]; ok {
		kind = known
	}
	return kind, object.Key{Kind: kind.ID, Namespace: s.sourceNamespace(), Name: name}, err
}

// waitCommand is the command that waits for a source, ready to be pasted.
func (s *session) waitCommand(source string) string {
	command := "allotment wait " + text.ShellWord(strings.TrimSpace(source))
	if namespace := s.sourceNamespace(); namespace != s.hub.Rules.Garden {
		command += " -n " + namespace
	}
	return command
}

// ownNamespace is the namespace that kubectl would use. A session that is open has a kubeconfig, so this cannot fail.
func (s *session) ownNamespace() string {
	namespace, _, _ := s.loader().Namespace()
	return namespace
}
