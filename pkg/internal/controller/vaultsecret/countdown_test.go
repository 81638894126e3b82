package vaultsecret

import (
	"testing"
	"time"

	"github.com/allotment-dev/allotment/pkg/internal/client/vault"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

func TestOverdueStaticRoleIsReadLessAndLessOften(t *testing.T) {
	for name, ttl := range map[string]time.Duration{"the ttl stays 0": time.Second, "the ttl starts again before the rotation": time.Hour} {
		start := time.Now()
		c, now, reads := countdown{"role then", start}, start, 0
		for ; now.Sub(start) < time.Hour; reads++ {
			c = c.after(&vault.Reading{StaticRole: "role then", Rotates: now.Add(ttl)}, now)
			pause := c.nextRead(now).Sub(now)
			if pause < time.Second || pause > schedule.MaxBackoff {
				t.Fatalf("%s: a pause of %s", name, pause)
			}
			now = now.Add(pause)
		}
		if reads > 150 {
			t.Errorf("%s: %d reads in an hour", name, reads)
		}
		rotated := &vault.Reading{StaticRole: "role now", Rotates: now.Add(time.Hour)}
		if got := c.after(rotated, now).nextRead(now); !got.Equal(rotated.Rotates) {
			t.Errorf("%s: after the rotation, the next read is in %s", name, got.Sub(now))
		}
		if got := c.after(&vault.Reading{}, now).nextRead(now); !got.IsZero() {
			t.Errorf("%s: another kind of path is read in %s", name, got.Sub(now))
		}
	}
}
