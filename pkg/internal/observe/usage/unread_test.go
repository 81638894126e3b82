package usage

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
)

func TestThousandsOfRefusalsMakeOneGap(t *testing.T) {
	var namespaces []string
	for i := range 2000 {
		namespaces = append(namespaces, fmt.Sprintf("n%04d", i))
	}
	listed := ListWherePossible(t.Context(), namespaces, func(namespace string) error {
		switch namespace {
		case "n0000":
			return nil
		case "n0001":
			return context.DeadlineExceeded
		default:
			return apierrors.NewForbidden(schema.GroupResource{}, "", fmt.Errorf("not in %q", namespace))
		}
	})
	if !listed.Has("n0000") || listed.Has("n0001") || listed.Has("n0002") || listed.Has("never-tried") {
		t.Error("want only n0000 to count as listed")
	}
	var unread Unread
	unread.AddListed("Roles", listed)
	var got []string
	for _, gap := range unread.Gaps("less is known") {
		got = append(got, gap.Message)
	}
	want := []string{
		"less is known: the Roles in n0001 could not be read: the API server did not answer in time",
		"less is known: you may not read the Roles in n0002, n0003, n0004, and 1995 more; ask for the right to list them",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestRemedyInAMemberGivesTheRightToListPods(t *testing.T) {
	for resource, needsFlag := range map[string]bool{"pods": true, "Roles": false} {
		u := Unread{Cluster: cluster.Member("eu")}
		u.Add(resource, "", apierrors.NewForbidden(schema.GroupResource{}, "", errors.New("no")))
		if message := u.Gaps("some are missing")[0].Message; strings.Contains(message, "--restart-workloads") != needsFlag {
			t.Errorf("for %s, the message is %q", resource, message)
		}
	}
}
