package copies

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
	"github.com/allotment-dev/allotment/pkg/internal/model/world/worldtest"
)

// The target's tenant is in the second of two waves.
func TestWhatATargetGetsInAShutWave(t *testing.T) {
	const waves, twoKeys = "/waves=tier=free", "/keys=ca.crt,tls.key"
	type gate int
	const (
		shut gate = iota
		open
		noStable
		notStoredYet
		unread
	)
	for name, c := range map[string]struct {
		annotations []string
		gate        gate
		// has is the value under ca.crt in the object that is there, if one is.
		has    string
		action decide.Action
		gets   string
	}{
		"its wave is open":                      {[]string{twoKeys}, open, "root", decide.Update, "ca.crt=next tls.key=private"},
		"its wave is shut":                      {[]string{twoKeys}, shut, "root", decide.None, ""},
		"it has no copy":                        {[]string{twoKeys}, shut, "", decide.Create, "ca.crt=root tls.key=private"},
		"it was given the trial by hand":        {[]string{twoKeys}, shut, "next", decide.Update, "ca.crt=root tls.key=private"},
		"it gains a key":                        {[]string{twoKeys + ",tls.crt"}, shut, "root", decide.None, ""},
		"it loses a key":                        {[]string{"/keys=ca.crt"}, shut, "root", decide.Update, "ca.crt=root"},
		"a key comes from another":              {[]string{"/keys=ca.crt,tls.key=tls.crt"}, shut, "root", decide.None, ""},
		"a key is renamed":                      {[]string{"/keys=ca=ca.crt,tls.key"}, shut, "root", decide.Update, "ca=root tls.key=private"},
		"a key gives way to a new one":          {[]string{"/keys=other=tls.crt,tls.key"}, shut, "root", decide.Update, "tls.key=private"},
		"its share gets a suffix":               {[]string{"/tenants.app=*", "/keys.app=ca.crt,tls.key=tls.crt"}, shut, "root", decide.None, ""},
		"it leaves the audience":                {[]string{twoKeys, "/tenants=tier=free"}, shut, "root", decide.Delete, ""},
		"no stable content":                     {[]string{twoKeys}, noStable, "root", decide.Hold, ""},
		"no stable content, and no copy":        {[]string{twoKeys}, noStable, "", decide.Create, "ca.crt=next tls.key=private"},
		"no stable content, and it loses a key": {[]string{"/keys=ca.crt"}, noStable, "root", decide.Update, "ca.crt=root"},
		"the trial is not stored yet":           {[]string{twoKeys}, notStoredYet, "earlier trial", decide.Hold, ""},
		"the same, and no copy":                 {[]string{twoKeys}, notStoredYet, "", decide.Create, "ca.crt=root tls.key=private"},
		"the records are unread, and no copy":   {[]string{twoKeys}, unread, "", decide.Hold, ""},
	} {
		w := worldtest.Sample(t)
		stable := worldtest.AddSource(t, w, sourcetest.Secret(waves, twoKeys))
		var copied kinds.Object
		if c.has != "" {
			copied = decideCert(w, nil).Build(sourcetest.Secrets, time.Now())
			copied.(*corev1.Secret).Data = map[string][]byte{"ca.crt": []byte(c.has), "tls.key": []byte("private")}
		}
		next := sourcetest.Secret(append(c.annotations, waves)...)
		next.Data = rotated().Data
		live := NewLive(w)
		src := worldtest.AddSource(t, w, next)
		g := &Gate{Stable: stable.Fingerprint(), Content: new(stable.Content()), Trial: src.Fingerprint(), Order: src.Waves.Order(), Open: 1}
		if c.gate != unread {
			live.Gates.MarkRead()
		}
		switch c.gate {
		case open:
			g.Open = 2
		case noStable:
			g.Stable, g.Content = source.Fingerprint{}, nil
		case notStoredYet:
			g.Trial, g.Open = source.Fingerprint{Digest: "earlier"}, 2
		case unread:
			g = nil
		default:
		}
		live.Gates.Set(src.Key, g)
		step := decideCertWith(live.Planner(nil), copied)
		if step.KeepsValues {
			step = step.WithValuesOf(kinds.Content{Type: corev1.SecretTypeOpaque, Binary: copied.(*corev1.Secret).Data})
		}
		var gets []string
		if step.Action.Stores() {
			for _, key := range step.Want.Content.Keys() {
				gets = append(gets, key+"="+string(step.Want.Content.Binary[key]))
			}
		}
		if step.Action != c.action || strings.Join(gets, " ") != c.gets || (c.action == decide.None && UpToDate(w, step)) {
			t.Errorf("%s: got %s of %q, because %d", name, step.Action, gets, step.Why)
		}
	}
}

func TestLongListOfKeysIsNoRevocation(t *testing.T) {
	w, secret := worldtest.Sample(t), sourcetest.Secret("/waves=tier=free")
	for i := range 60 {
		secret.Data[fmt.Sprint("a-key-with-a-long-name-", i)] = nil
	}
	secret.Annotations[v1alpha1.AnnotationKeys] = strings.Join(slices.Collect(maps.Keys(secret.Data)), ",")
	worldtest.AddSource(t, w, secret)
	copied := decideCert(w, nil).Build(sourcetest.Secrets, time.Now())
	secret = secret.DeepCopy()
	secret.Data["ca.crt"] = []byte("next")
	worldtest.AddSource(t, w, secret)
	assertStep(t, "the last wave", decideCertWith(NewLive(w).Planner(nil), copied), decide.Hold, WaveClosed)
}
