package render

import (
	"context"
	"fmt"
	"sync"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/allotment-dev/allotment/pkg/internal/cli/bulk"
	"github.com/allotment-dev/allotment/pkg/internal/cli/session"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// noteDifferences says which of the rendered copies the hub does not have at present.
func noteDifferences(ctx context.Context, s *session.Session, kind kinds.Kind, rendered []kinds.Object) {
	var lock sync.Mutex
	var differences []string
	_ = bulk.Ask(rendered, func(copied kinds.Object) error {
		if difference := differenceFromHub(ctx, s.Hub.Client, kind, copied); difference != "" {
			lock.Lock()
			defer lock.Unlock()
			differences = append(differences, difference)
		}
		return nil
	})
	if len(differences) > 0 {
		s.Note("note: %s", text.JoinFew(differences, ". "))
	}
}

// differenceFromHub says how the object in the hub differs from a rendered copy, or returns "". The cause may be a
// hold, a closed wave, a conflict, or another source of the same name.
func differenceFromHub(ctx context.Context, hub *kube.Client, kind kinds.Kind, copied kinds.Object) string {
	name := snapshot.Label(kind, object.KeyOf(kind.ID, copied))
	switch live, err := hub.For(kind).Get(ctx, copied.GetNamespace(), copied.GetName()); {
	case apierrors.IsNotFound(err):
		return "the hub has no " + name + " at present; `allotment explain` says why"
	case err != nil:
		return fmt.Sprintf("it is unknown whether %s has this content at present: %s", name, kube.Cause(err))
	case !world.ReadObject(kind, live).Sum.SameData(world.ReadObject(kind, copied).Sum):
		return name + " has other content at present; `allotment explain` says why"
	default:
		return ""
	}
}
