package connection

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// ExplainNotFound turns a NotFound for key into an error that suggests a name, and leaves other errors alone.
func (h *Hub) ExplainNotFound(ctx context.Context, err error, kind kinds.Kind, key object.Key) error {
	if !apierrors.IsNotFound(err) {
		return err
	}
	return fmt.Errorf("there is no %s %q in namespace %q%s", kind.GVK.Kind, key.Name, key.Namespace,
		text.Suggest(key.Name, h.ListNames(ctx, kind.Resource(), key.Namespace, "")))
}

// DeliveryOf reads a source's Delivery. With an error it returns an empty one.
func (h *Hub) DeliveryOf(ctx context.Context, kind kinds.Kind, key object.Key) (*v1alpha1.Delivery, error) {
	return h.Deliveries.Get(ctx, key.Namespace, source.DeliveryName(kind.GVK.Kind, key.Name))
}

// SourceNamespace is the namespace of KIND/NAME: the value of -n, or else the garden. The namespace of the
// kubeconfig's context is ignored.
func (h *Hub) SourceNamespace() string {
	return cmp.Or(h.Kubeconfig.NamespaceFlag(), h.Rules.Garden)
}

// ResolveSource returns the kind and the key that an argument KIND/NAME names.
func (h *Hub) ResolveSource(arg string) (kinds.Kind, object.Key, error) {
	spelled, name, _ := strings.Cut(strings.TrimSpace(arg), "/")
	if spelled == "" || name == "" || strings.Contains(name, "/") {
		return kinds.Kind{}, object.Key{}, fmt.Errorf("%q is not KIND/NAME, such as secret/registry; -n gives the namespace", arg)
	}
	kind, err := h.Catalog.Find(spelled)
	if known, ok := h.Kinds[kind.ID]; ok {
		kind = known
	}
	return kind, object.Key{Kind: kind.ID, Namespace: h.SourceNamespace(), Name: name}, err
}

// WaitCommand is the command that waits for a source, ready to be pasted.
func (h *Hub) WaitCommand(source string) string {
	command := "allotment wait " + text.ShellWord(strings.TrimSpace(source))
	if namespace := h.SourceNamespace(); namespace != h.Rules.Garden {
		command += " -n " + namespace
	}
	return command
}
