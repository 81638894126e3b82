package kube

import (
	"encoding/json"
	"testing"

	"k8s.io/kube-openapi/pkg/spec3"
)

func TestFieldIsFoundInItsOwnKindAndThroughLists(t *testing.T) {
	var document spec3.OpenAPI
	if err := json.Unmarshal([]byte(`{"components": {"schemas": {"dev.allotment.v1alpha1.Delivery": {"properties": {"status": {"properties": {
		"role": {}, "failing": {"items": {"properties": {"reason": {}}}}}}}}}}}`), &document); err != nil {
		t.Fatal(err)
	}
	for f, want := range map[field]bool{
		{"Delivery", "status.role"}:              true,
		{"Delivery", "status.failing[3].reason"}: true,
		{"Delivery", "status.failing[3].since"}:  false,
		{"Delivery", "status.changedAt"}:         false,
		{"Tenant", "status.role"}:                false,
	} {
		if got := f.isIn(&document); got != want {
			t.Errorf("%v: got %t, want %t", f, got, want)
		}
	}
}
