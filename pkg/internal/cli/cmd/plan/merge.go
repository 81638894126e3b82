package plan

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"strings"

	jsonpatch "github.com/evanphx/json-patch/v5"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/jsonmergepatch"

	"github.com/allotment-dev/allotment/pkg/internal/cli/connection"
	"github.com/allotment-dev/allotment/pkg/internal/cli/input"
	"github.com/allotment-dev/allotment/pkg/internal/cli/simulate"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
)

// manifestChange is one manifest, and the result of applying it.
type manifestChange struct {
	input.Manifest
	resource
	// writer is set if the manifest is that of a secretWriter whose Secret is or would be a source.
	writer *writerKind

	action decide.Action
	// old is nil for a new object.
	old, result kinds.Object
	fields      []simulate.Field
	// warnings are the server's, and refusal is why it would not try the write.
	warnings []string
	refusal  string
	// unread says that the user may not read the live object.
	unread bool
}

func (c *manifestChange) label() string { return labelOf(c.GetKind(), c) }

func labelOf(kind string, obj metav1.Object) string {
	return kind + " " + strings.TrimPrefix(obj.GetNamespace()+"/"+obj.GetName(), "/")
}

func (c *manifestChange) matches(selector labels.Selector) bool {
	return selector.Matches(labels.Set(c.GetLabels()))
}

// resolve works out the object that applying the manifest would store. It merges the manifest into the live object
// itself, and then asks the server for a dry run, which adds defaults and validation. It goes on without the dry run if
// the user may not write, or if the namespace is new.
func (c *manifestChange) resolve(ctx context.Context, hub *connection.Hub) error {
	api, err := hub.Untyped(c.gvk, c.plural)
	if err != nil {
		return err
	}
	live, err := api.Get(ctx, c.GetNamespace(), c.GetName())
	switch {
	case c.isAbsent(err):
		live = nil
	// A role that was written for planning Tenants and sources may well lack VaultSecrets.
	case apierrors.IsForbidden(err) && c.resource == vaultSecrets:
		c.unread = true
		return nil
	// The same goes for other projects' kinds. The template can still be compared with the live Secret.
	case apierrors.IsForbidden(err) && c.writer != nil:
		c.unread, c.result = true, c.Unstructured
		return nil
	case err != nil:
		return err
	default:
		if c.old, err = c.decode(live, false); err != nil {
			return err
		}
	}
	c.fillEncrypted(live)
	merged, patch, err := c.merge(live)
	if err != nil {
		return err
	}
	if c.result, err = c.decode(merged, true); err != nil {
		return err
	}
	if live != nil && sameObject(live, merged) {
		return nil
	}
	if merged, err = c.dryRun(ctx, api, merged, patch); err != nil {
		return err
	}
	if live == nil {
		simulate.SetServerFields(merged)
		c.action = decide.Create
	} else if !sameObject(live, merged) {
		c.action = decide.Update
	}
	c.fields = simulate.ChangedFields(live, merged, hub.Rules.RoleLabel)
	for i, field := range c.fields {
		if c.writer != nil && c.writer.isConfidential(field.Path) {
			c.fields[i] = field.Hide()
		}
	}
	c.result, err = c.decode(merged, false)
	return err
}

// isAbsent says whether an error means that the object or its namespace does not exist. For a secretWriter, that
// includes a CRD that is not installed.
func (c *manifestChange) isAbsent(err error) bool {
	return apierrors.IsNotFound(err) || (c.writer != nil && errors.Is(err, kube.ErrNotServed))
}

// merge merges the manifest into the live object, which may be nil. It removes a field only if the last apply set it,
// as kubectl's annotation or managedFields shows. The patch is nil for a new object.
func (c *manifestChange) merge(live *unstructured.Unstructured) (merged *unstructured.Unstructured, patch []byte, err error) {
	delete(c.Object, "status")
	unstructured.RemoveNestedField(c.Object, "metadata", "annotations", corev1.LastAppliedConfigAnnotation)
	if live == nil {
		c.SetResourceVersion("")
		return c.stored(c.DeepCopy()), nil, nil
	}
	manifest, base := c.DeepCopy(), live
	if t := toolOf(live); t != nil {
		t.addMarks(manifest, live)
		if base, err = t.withoutOwnFields(live); err != nil {
			return nil, nil, errors.New("the live object's managedFields cannot be read")
		}
	}
	kubectl.addMarks(manifest, live)
	last := live.GetAnnotations()[corev1.LastAppliedConfigAnnotation]
	wanted, errWanted := manifest.MarshalJSON()
	current, errCurrent := base.MarshalJSON()
	threeWay, errThreeWay := jsonmergepatch.CreateThreeWayJSONMergePatch([]byte(last), wanted, current)
	result, errMerge := jsonpatch.MergePatch(current, threeWay)
	stored, errStored := live.MarshalJSON()
	patch, errPatch := jsonpatch.CreateMergePatch(stored, result)
	merged = &unstructured.Unstructured{}
	// These errors can quote the object.
	if errors.Join(errWanted, errCurrent, errThreeWay, errMerge, errStored, errPatch, merged.UnmarshalJSON(result)) != nil {
		return nil, nil, errors.New("it cannot be merged with the live object; remove that one's annotation " + corev1.LastAppliedConfigAnnotation)
	}
	return c.stored(merged), patch, nil
}

// stored moves a Secret's stringData into data and defaults its type, as the API server does.
func (c *manifestChange) stored(u *unstructured.Unstructured) *unstructured.Unstructured {
	if c.kind.ID != kinds.Secrets {
		return u
	}
	plain, _, _ := unstructured.NestedNullCoercingStringMap(u.Object, "stringData")
	if len(plain) > 0 && u.Object["data"] == nil {
		u.Object["data"] = map[string]any{}
	}
	for key, value := range plain {
		_ = unstructured.SetNestedField(u.Object, base64.StdEncoding.EncodeToString([]byte(value)), "data", key)
	}
	delete(u.Object, "stringData")
	if kind := u.Object["type"]; kind == nil || kind == "" {
		u.Object["type"] = string(corev1.SecretTypeOpaque)
	}
	return u
}

// decode is strict about what comes from the files. What the server has stored may have fields that we do not know.
func (c *manifestChange) decode(u *unstructured.Unstructured, strict bool) (kinds.Object, error) {
	obj, err := c.empty()
	if _, untyped := obj.(*unstructured.Unstructured); untyped || err != nil {
		return u, err
	}
	if strict {
		return obj, input.Decode(u, obj)
	}
	return obj, runtime.DefaultUnstructuredConverter.FromUnstructured(u.Object, obj)
}

// dryRun returns the object as the server would store it, or merged if the server will not say.
func (c *manifestChange) dryRun(ctx context.Context, api *kube.Resource[*unstructured.Unstructured], merged *unstructured.Unstructured, patch []byte) (*unstructured.Unstructured, error) {
	// The server would judge our placeholders, and not the real values.
	if len(c.Encrypted) > 0 {
		return merged, nil
	}
	var trial kube.Trial[*unstructured.Unstructured]
	var err error
	if patch == nil {
		trial, err = api.TryCreate(ctx, c.Unstructured)
	} else {
		trial, err = api.TryMergePatch(ctx, c.GetNamespace(), c.GetName(), patch)
	}
	for _, warning := range trial.Warnings {
		c.warnings = append(c.warnings, c.redact(warning))
	}
	switch {
	case err == nil:
		return trial.Stored, nil
	case apierrors.IsForbidden(err):
		c.refusal = c.redact(kube.Cause(err))
		return merged, nil
	case c.isAbsent(err):
		return merged, nil
	default:
		return nil, errors.New(c.redact(kube.Cause(err)))
	}
}

// redact takes a Secret's old and new values out of the server's words. An admission webhook may quote either.
func (c *manifestChange) redact(message string) string {
	if old, next := c.writers(); next != nil {
		message = kinds.Content{Binary: next.literals()}.Redact(message)
		return kinds.Content{Binary: cmp.Or(old, next).literals()}.Redact(message)
	}
	if c.kind.ID != kinds.Secrets {
		return message
	}
	return kinds.Redact(kinds.Redact(message, c.result), c.old)
}

func sameObject(a, b *unstructured.Unstructured) bool {
	bare := func(u *unstructured.Unstructured) map[string]any {
		u = u.DeepCopy()
		u.SetManagedFields(nil)
		u.SetResourceVersion("")
		delete(u.Object, "status")
		return u.Object
	}
	return equality.Semantic.DeepEqual(bare(a), bare(b))
}
