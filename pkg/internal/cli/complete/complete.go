// Package complete suggests names from the hub when the user presses Tab in a shell.
package complete

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/connection"
)

// With suggests the names from list that start with what was typed. If the hub does not answer, it suggests nothing.
func With(conn *connection.Connection, list func(context.Context, *connection.Hub) []string) cobra.CompletionFunc {
	return func(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		ctx, cancel := context.WithTimeout(cmd.Context(), 5*time.Second)
		defer cancel()
		var names []string
		if hub, err := conn.Open(ctx); err == nil {
			names = slices.DeleteFunc(list(ctx, hub), func(name string) bool { return !strings.HasPrefix(name, typed) })
		}
		return names, cobra.ShellCompDirectiveNoFileComp
	}
}

// Tenants suggests the names of Tenants.
func Tenants(conn *connection.Connection) cobra.CompletionFunc {
	return With(conn, func(ctx context.Context, hub *connection.Hub) []string {
		return hub.ListNames(ctx, hub.Tenants.GroupVersionResource, "", "")
	})
}

// Namespaces suggests the hub's namespaces.
func Namespaces(conn *connection.Connection) cobra.CompletionFunc {
	return With(conn, func(ctx context.Context, hub *connection.Hub) []string {
		return hub.ListNames(ctx, hub.Namespaces.GroupVersionResource, "", "")
	})
}

// Sources suggests the KIND/NAME of objects that have the role label.
func Sources(conn *connection.Connection) cobra.CompletionFunc {
	return With(conn, func(ctx context.Context, hub *connection.Hub) []string {
		return objectNames(ctx, hub, notACopy+","+hub.Rules.RoleLabel)
	})
}

// Objects is like Sources, but also suggests objects that are not shared yet.
func Objects(conn *connection.Connection) cobra.CompletionFunc {
	return With(conn, func(ctx context.Context, hub *connection.Hub) []string { return objectNames(ctx, hub, notACopy) })
}

const notACopy = "!" + v1alpha1.LabelCopy

func objectNames(ctx context.Context, hub *connection.Hub, selector string) (names []string) {
	for _, kind := range hub.SharedKinds() {
		for _, name := range hub.ListNames(ctx, kind.Resource(), hub.SourceNamespace(), selector) {
			names = append(names, strings.ToLower(kind.GVK.Kind)+"/"+name)
		}
	}
	return names
}

// ByPosition completes each argument with its own function.
func ByPosition(functions ...cobra.CompletionFunc) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		if len(args) >= len(functions) {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return functions[len(args)](cmd, args, typed)
	}
}
