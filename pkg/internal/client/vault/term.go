package vault

import "time"

// Term is the life of a lease or a token. The zero Term never ends.
type Term struct {
	// Seconds is the time of a full grant, and what each renewal asks for.
	Seconds int       `json:"seconds,omitempty"`
	Expires time.Time `json:"expires,omitzero"`
	// Final means that Vault will not extend it.
	Final bool `json:"final,omitempty"`
	// Stalled means that renewals have failed and cannot be counted on. They are still tried.
	Stalled bool `json:"stalled,omitempty"`
}

// newTerm counts from before the request, so that Vault's clock does not matter and ours errs early.
func newTerm(asked time.Time, seconds int, renewable bool) Term {
	if seconds <= 0 {
		return Term{}
	}
	return Term{Seconds: seconds}.extended(asked, seconds, renewable)
}

// extended is t after a renewal. A grant that is shorter than asked for means that the maximum TTL has been reached.
func (t Term) extended(asked time.Time, granted int, renewable bool) Term {
	t.Expires = asked.UTC().Add(time.Duration(granted) * time.Second)
	t.Final, t.Stalled = !renewable || granted < t.Seconds, false
	return t
}

// unrenewed is t after a renewal has failed. A fault that may pass is retried until a quarter of the time is left.
// So a single bad answer replaces no credential, and a lasting fault still leaves time for a replacement.
func (t Term) unrenewed(v verdict, now time.Time) Term {
	switch {
	case v.finding == gone:
		return t.ended(now)
	case v.finding == final:
		t.Final = true
	case v.outcome == report || t.Expires.Sub(now) <= time.Duration(t.Seconds)*time.Second/4:
		t.Stalled = true
	}
	return t
}

// ended is t once Vault has said that it is over.
func (t Term) ended(now time.Time) Term {
	if !t.Over(now) {
		t.Expires = now.UTC()
	}
	t.Final = true
	return t
}

// Due is when a third of the time is left: the moment to renew or, if Final, to replace.
func (t Term) Due() time.Time {
	if t.Expires.IsZero() {
		return time.Time{}
	}
	return t.Expires.Add(-time.Duration(t.Seconds) * time.Second / 3)
}

func (t Term) isDue(now time.Time) bool { return !t.Expires.IsZero() && !now.Before(t.Due()) }

func (t Term) needsRenewal(now time.Time) bool { return !t.Final && t.isDue(now) }

// Spent reports that it is time for a replacement.
func (t Term) Spent(now time.Time) bool { return (t.Final || t.Stalled) && t.isDue(now) }

// Over reports that the time has run out.
func (t Term) Over(now time.Time) bool { return !t.Expires.IsZero() && !now.Before(t.Expires) }

// Sooner is whichever of t and other ends first.
func (t Term) Sooner(other Term) Term {
	if t.Expires.IsZero() || !other.Expires.IsZero() && other.Expires.Before(t.Expires) {
		return other
	}
	return t
}
