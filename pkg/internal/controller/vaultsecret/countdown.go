package vaultsecret

import (
	"time"

	"github.com/allotment-dev/allotment/pkg/internal/client/vault"
)

// A countdown says when Vault is to replace one password of a static role. It is zero for any other path.
type countdown struct {
	// password is vault.Reading.StaticRole.
	password string
	due      time.Time
}

// after returns the countdown that follows a read. An overdue countdown stays until the password changes, because the ttl
// then says nothing: it stays 0 while the rotation fails, and on a schedule it starts again before the rotation.
func (c countdown) after(value *vault.Reading, now time.Time) countdown {
	if c.password == value.StaticRole && !now.Before(c.due) {
		return c
	}
	return countdown{value.StaticRole, value.Rotates}
}

func (c countdown) nextRead(now time.Time) time.Time {
	if c.due.IsZero() || now.Before(c.due) {
		return c.due
	}
	return now.Add(max(pollPause(now.Sub(c.due)), time.Second))
}
