package audit

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/go-logr/logr/funcr"
	"k8s.io/client-go/rest"

	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/progress"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
	"github.com/allotment-dev/allotment/pkg/internal/model/tally"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
)

func TestRotationIsLoggedOnceAndARepairIsNone(t *testing.T) {
	var lines []string
	logger := funcr.NewJSON(func(line string) {
		var entry struct{ Record, Version, Reason string }
		if err := json.Unmarshal([]byte(line), &entry); err != nil {
			t.Fatal(err)
		}
		lines = append(lines, strings.TrimSpace(entry.Record+" "+entry.Version+" "+entry.Reason))
	}, funcr.Options{})
	client, err := kube.New(&rest.Config{Host: "https://unused.invalid"})
	if err != nil {
		t.Fatal(err)
	}
	w := world.New(sourcetest.Rules(t, nil))
	observed, tracker := state.NewFrom(client, w), progress.NewTracker()
	l, hub := New(logger, observed, tracker, nil), tracker.Add(cluster.Hub)

	var src *source.Source
	admit := func(version, value string) {
		secret := sourcetest.Secret()
		secret.ResourceVersion, secret.Data["ca.crt"] = version, []byte(value)
		src = source.Read(observed.Rules(), sourcetest.Secrets, secret)
		w.Sources.SetSource(src)
	}
	count := func(copyState tally.CopyState) {
		hub.Set([]progress.Object{{Key: src.Local().In("shop"), Entries: []tally.Entry{{Source: src.Key, State: copyState, Wanted: true}}}})
		hub.Counted(src.Key, src)
		l.sourceProgressed(src.Key)
	}
	for _, step := range []struct {
		name string
		act  func()
		want []string
	}{
		{"a source is delivered", func() { admit("1", "a"); count(tally.Current) }, nil},
		{"a copy is repaired", func() { l.noteContentWrite(src); count(tally.Current) }, nil},
		{"a copy is repaired after a change of labels", func() { admit("2", "a"); l.noteContentWrite(src) }, nil},
		{"new content is written twice", func() { admit("3", "b"); l.noteContentWrite(src); l.noteContentWrite(src); count(tally.Failed) }, []string{"RotationStarted 3"}},
		{"newer content overtakes it", func() { admit("4", "c"); l.noteContentWrite(src) }, []string{"RotationEnded 3 Superseded", "RotationStarted 4"}},
		{"it is paused", func() { count(tally.Held) }, []string{"RotationEnded 4 Held"}},
		{"it goes on", func() { l.noteContentWrite(src); count(tally.Current); count(tally.Current) }, []string{"RotationStarted 4", "RotationEnded 4 Delivered"}},
	} {
		lines = nil
		step.act()
		if !slices.Equal(lines, step.want) {
			t.Errorf("when %s, the lines are %q, want %q", step.name, lines, step.want)
		}
	}
}
