package source

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
)

func TestQuotaCountsSourcesAndOutsideTheGardenBytes(t *testing.T) {
	for _, c := range []struct {
		namespace  string
		size, want int
		says       string
	}{
		{"garden", 1 << 20, 1000, "1000 sources"},
		{"tenant-acme", 1, 100, "100 sources"},
		{"tenant-acme", 1 << 20, 8, "8 MiB"},
	} {
		var sources []Header
		for i := range c.want + 1 {
			sources = append(sources, Header{Key: object.Key{Namespace: c.namespace, Name: strconv.Itoa(i)}, Created: time.Unix(int64(-i), 0), Size: c.size})
		}
		newest := sources[0]
		past := OverLimit("garden", sources)
		refusal := newest.Refused(past[newest.Key]).Invalid
		if len(past) != 1 || past[newest.Key] == 0 || !strings.Contains(refusal, c.says) {
			t.Errorf("%+v: want only the newest held; got %v, told %q", c, past, refusal)
		}
	}
}

func TestTeamSharesItsLimitsAcrossNamespaces(t *testing.T) {
	for want, c := range map[Limit]struct{ count, size int }{TeamCount: {501, 1}, TeamBytes: {9, 1 << 20}} {
		var sources []Header
		for i := range c.count {
			key := object.Key{Namespace: fmt.Sprint("tenant-team--", i%10), Name: strconv.Itoa(i)}
			sources = append(sources, Header{Key: key, Created: time.Unix(int64(-i), 0), Size: c.size})
		}
		newest := sources[0].Key
		if over := OverLimit("garden", sources); len(over) != 1 || over[newest] != want {
			t.Errorf("%+v: want only the newest over limit %d, got %v", c, want, over)
		}
	}
}

func TestHeaderCountsWhatTakesMemory(t *testing.T) {
	sizeOf := func(s *corev1.Secret) int { return ReadHeader(sourcetest.Rules(t, nil), sourcetest.Secrets, s).Size }
	if got := sizeOf(sourcetest.Secret("/tenants=tier=gold")); got != len("ca.crtroottls.crtleaftls.keyprivate") {
		t.Errorf("a usual source has the size %d, which is not that of its content", got)
	}
	manyKeys := sourcetest.Secret()
	for i := range 1000 {
		manyKeys.Data[strconv.Itoa(i)] = nil
	}
	for name, s := range map[string]*corev1.Secret{
		"a large annotation": sourcetest.Secret("note=" + strings.Repeat("x", 32<<10)),
		"a long selector":    sourcetest.Secret("/tenants=" + strings.Repeat("a,", 2<<10)),
		"many empty keys":    manyKeys,
	} {
		if got := sizeOf(s); got < 24<<10 {
			t.Errorf("%s counts as only %d bytes", name, got)
		}
	}
}
