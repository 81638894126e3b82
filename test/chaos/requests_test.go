package chaos

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"reflect"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// attempt sends a request, and says whether it succeeded. A refusal is normal, since changes are drawn with no regard
// for the cluster's state.
func (r *run) attempt(send func(context.Context) error) bool {
	ctx, cancel := context.WithTimeout(r.Context(), harness.Patience)
	defer cancel()
	return send(ctx) == nil
}

func (r *run) read(object client.Object) bool {
	return r.attempt(func(ctx context.Context) error { return r.Client.Get(ctx, client.ObjectKeyFromObject(object), object) })
}

// write numbers a write, so that the history can tell it from the controller's. It logs a step if the write succeeds.
func (r *run) write(verb string, object client.Object, detail string, send func(context.Context) error) bool {
	r.writeNumber++
	confirmAbsences(object)
	harness.Annotated(object, writeNumberKey+"="+strconv.Itoa(r.writeNumber))
	done := r.attempt(send)
	if done {
		r.logStep("%s %s: %s (revision %s)", verb, r.describe(object), detail, object.GetResourceVersion())
	}
	return done
}

func (r *run) create(object client.Object, detail string) bool {
	return r.write("create", object, detail, func(ctx context.Context) error { return r.Client.Create(ctx, object) })
}

// edit reads an object, calls change, and updates the object if change has altered it. change returns a description for
// the steps.
func (r *run) edit(object client.Object, change func() string) bool {
	if !r.read(object) || object.GetDeletionTimestamp() != nil {
		return false
	}
	before := object.DeepCopyObject()
	detail := change()
	if reflect.DeepEqual(before, object) {
		return false
	}
	return r.write("edit", object, detail, func(ctx context.Context) error { return r.Client.Update(ctx, object) })
}

// remove deletes an object that has been read. It first tells the history, so that the deletion is not blamed on the
// controller, and takes that back if the deletion is forbidden.
func (r *run) remove(object client.Object, options ...client.DeleteOption) bool {
	uid := object.GetUID()
	r.monitor.withHistory(func(h *history) { h.deletedByRun.Insert(uid) })
	done := r.attempt(func(ctx context.Context) error {
		err := r.Client.Delete(ctx, object, append(options, client.Preconditions{UID: &uid})...)
		if apierrors.IsForbidden(err) && object.GetDeletionTimestamp() == nil {
			r.monitor.withHistory(func(h *history) { h.deletedByRun.Delete(uid); h.orphanedByRun.Delete(uid) })
		}
		return err
	})
	if done {
		r.logStep("delete %s %v", r.describe(object), options)
	}
	return done
}

func (r *run) describe(object client.Object) string {
	kind := cmp.Or(object.GetObjectKind().GroupVersionKind().Kind, reflect.TypeOf(object).Elem().Name())
	name := kind + " " + path.Join(object.GetNamespace(), object.GetName())
	if r.Cluster == r.clusters[member].Cluster {
		return name + " in the member"
	}
	return name
}

func label(object client.Object, changes ...string) string {
	harness.Labelled(object, changes...)
	if len(object.GetLabels()) == 0 {
		object.SetLabels(nil) // An object without labels is read with nil, and edit must find the two equal.
	}
	return fmt.Sprint("label ", changes)
}

func annotate(object client.Object, changes ...string) string {
	harness.Annotated(object, changes...)
	return "annotations " + strings.ReplaceAll(fmt.Sprint(object.GetAnnotations()), v1alpha1.Prefix, "")
}

// confirmAbsences annotates an object to say that each field or annotation that it lacks is left out on purpose.
// Otherwise the controller would hold an object that has lost one, and the model would have to remember what each
// object once had. test/e2e covers accidental losses.
func confirmAbsences(object client.Object) {
	absent := map[string]bool{}
	switch o := object.(type) {
	case *v1alpha1.Tenant:
		s := o.Spec
		absent = map[string]bool{
			"deletionPolicy": s.DeletionPolicy == "", "maxSubtenantTTL": s.MaxSubtenantTTL == nil, "memberSelector": s.MemberSelector == nil,
			"membersOnly": s.MembersOnly == nil, "namespaceMetadata": len(s.NamespaceMetadata.Labels) == 0, "parent": s.Parent == "",
			"quota": len(s.Quota) == 0, "roles": s.Roles == nil, "deniedRoles": s.DeniedRoles == nil,
		}
	case *v1alpha1.Subtenant:
		absent["roles"] = o.Spec.Roles == nil
	case *corev1.Secret, *corev1.ConfigMap, *unstructured.Unstructured:
		annotations := o.GetAnnotations()
		_, confirmedBefore := annotations[v1alpha1.AnnotationUnset]
		isCopy := annotations[v1alpha1.AnnotationID] != ""
		neverShared := !confirmedBefore && o.GetLabels()[v1alpha1.LabelRole] == ""
		if isCopy || neverShared {
			return
		}
		for name := range strings.FieldsSeq("tenants namespaces namespace-selector keys rename substitute required deletion-policy " +
			"image-pull-secret-for protected waves soak tenants.ca keys.ca rename.ca") {
			absent[name] = annotations[v1alpha1.Prefix+name] == ""
		}
	default:
		return
	}
	maps.DeleteFunc(absent, func(_ string, is bool) bool { return !is })
	harness.Annotated(object, v1alpha1.AnnotationUnset+"="+strings.Join(slices.Sorted(maps.Keys(absent)), ","))
}
