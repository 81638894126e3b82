package plan

import (
	"maps"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/allotment-dev/allotment/pkg/internal/cli/input"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
)

func TestMergeRemovesOnlyWhatTheLastApplySet(t *testing.T) {
	secret := func(fields string) *unstructured.Unstructured {
		u := &unstructured.Unstructured{}
		if err := u.UnmarshalJSON([]byte(`{"apiVersion": "v1", "kind": "Secret", ` + fields + "}")); err != nil {
			t.Fatal(err)
		}
		return u
	}
	live := secret(`"metadata": {"labels": {"applied": "1", "theirs": "1"}}`)
	live.SetAnnotations(map[string]string{corev1.LastAppliedConfigAnnotation: `{"metadata": {"labels": {"applied": "1"}}}`})
	manifest := secret(`"metadata": {"labels": {"new": "1"}}, "stringData": {"key": "value"}, "imutable": true`)
	c := manifestChange{Manifest: input.Manifest{Unstructured: manifest}, resource: resource{kind: sourcetest.Secrets}}
	merged, _, err := c.merge(live)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := c.decode(merged, true); err == nil || !strings.Contains(err.Error(), "imutable") {
		t.Errorf("want the misspelt field named, got %v", err)
	}
	obj, err := c.decode(merged, false)
	got := obj.(*corev1.Secret)
	if err != nil || !maps.Equal(got.Labels, map[string]string{"new": "1", "theirs": "1"}) || string(got.Data["key"]) != "value" || got.Type != corev1.SecretTypeOpaque {
		t.Errorf("got %+v and the error %v", got, err)
	}
}
