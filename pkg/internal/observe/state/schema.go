package state

import (
	"context"
	"time"

	"github.com/go-logr/logr"

	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

// schemaPoll is how often the controller asks whether CRDs that are too old for it have been upgraded.
const schemaPoll = 10 * time.Second

// followSchema has every status written again once the CRDs have room for the fields that the server has dropped. Some
// of those guard a Tenant. No watch shows such an upgrade for certain: it changes no object, and a watch that ends
// within a second of it is not even interrupted. While the server drops nothing, followSchema sends no request.
func (s *State) followSchema(ctx context.Context) {
	for s.Hub.Client.FieldsDropped().Await(ctx) && schedule.Sleep(ctx, schemaPoll) {
		if gained, err := s.Hub.Client.RecheckDroppedFields(); err != nil {
			logr.FromContextOrDiscard(ctx).Error(err, "Cannot tell whether the CRDs have been upgraded")
		} else if gained {
			s.changes.Publish(Change{Type: EverythingChanged})
		}
	}
}
