package chart

import (
	"context"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/test/harness"
)

// An attempt is a write that the guards judge. If refusal is set, they must refuse the write with that message, unless its user may
// override them. Otherwise they must let it through.
type attempt struct {
	name    string
	do      action
	refusal string
}

type action func(context.Context, client.Client) error

// try makes each attempt as each user. The attempts are dry runs, which admission judges like any other request.
func (in installation) try(attempts []attempt) {
	in.T.Helper()
	for _, user := range []string{teamLead, clusterAdmin, overrider} {
		api := client.NewDryRunClient(in.As(user).Client)
		if user == teamLead {
			in.AwaitTrue("the guard to be in force", func() bool { return attempts[0].do(in.Context(), api) != nil })
		}
		for _, a := range attempts {
			in.T.Run(user+"/"+a.name, func(t *testing.T) {
				switch err := a.do(t.Context(), api); {
				case user == teamLead && a.refusal != "":
					assertRefused(t, err, a.refusal)
				case err != nil:
					t.Error(err)
				}
			})
		}
	}
}

func assertRefused(t *testing.T, err error, message string) {
	t.Helper()
	if !apierrors.IsForbidden(err) {
		t.Errorf("want Forbidden with %q, got %v", message, err)
		return
	}
	harness.AssertContains(t, err.Error(), message)
}

func deepCopy(object client.Object) client.Object { return object.DeepCopyObject().(client.Object) }

func create(object client.Object) action {
	return func(ctx context.Context, api client.Client) error { return api.Create(ctx, deepCopy(object)) }
}

func remove(object client.Object) action {
	return func(ctx context.Context, api client.Client) error { return api.Delete(ctx, object) }
}

func patch(object client.Object, json string) action {
	return func(ctx context.Context, api client.Client) error {
		return api.Patch(ctx, deepCopy(object), client.RawPatch(types.MergePatchType, []byte(json)))
	}
}

func label(object client.Object, change string) action {
	return update(object, "", func(o client.Object) { harness.Labelled(o, change) })
}

func annotate(object client.Object, change string) action {
	return update(object, "", func(o client.Object) { harness.Annotated(o, change) })
}

// update reads an object, changes it, and writes it to a subresource or, given "", to itself.
func update(object client.Object, subresource string, change func(client.Object)) action {
	return func(ctx context.Context, api client.Client) error {
		stored := deepCopy(object)
		if err := api.Get(ctx, client.ObjectKeyFromObject(stored), stored); err != nil {
			return err
		}
		change(stored)
		if subresource != "" {
			return api.SubResource(subresource).Update(ctx, stored)
		}
		return api.Update(ctx, stored)
	}
}
