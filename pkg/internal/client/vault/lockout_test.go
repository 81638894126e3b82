package vault

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

func TestRefusedSecretIDIsHeldBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var guard lockoutGuard
		wrong, locked := fromVault(400, "invalid role or secret ID"), fromVault(403, "permission denied")
		for _, step := range []struct {
			name              string
			after             time.Duration
			role, id, request string
			answer            error
			sent              bool
		}{
			{name: "a locked role", id: "a", answer: locked, sent: true},
			{name: "the same ID, once the role is unlocked", id: "a", answer: wrong, sent: true},
			{name: "that ID again", id: "a", answer: wrong},
			{name: "that ID for another role", role: "other", id: "a", sent: true},
			{name: "on request", id: "a", request: "1", answer: wrong, sent: true},
			{name: "on the same request", id: "a", request: "1", answer: wrong},
			{name: "another wrong ID", after: 10 * time.Minute, id: "b", answer: wrong, sent: true},
			{name: "on a request too many", id: "a", request: "2", answer: wrong},
			{name: "a corrected ID", id: "c", sent: true},
			{name: "while Vault still counts the other ID's failure", after: 15 * time.Minute, id: "a", answer: wrong},
			{name: "once Vault counts anew", after: time.Minute, id: "a", answer: wrong, sent: true},
			{name: "the other ID, which has to wait its turn", id: "b", answer: wrong},
			{name: "an ID that has become valid", after: holdBack, id: "b", sent: true},
			{name: "the wrong one, after that", id: "a", answer: wrong, sent: true},
			{name: "the valid one, which is no longer held", id: "b", sent: true},
		} {
			time.Sleep(step.after)
			sent := false
			err := guard.logIn(t.Context(), Endpoint{}, Credentials{RoleID: step.role, Secret: step.id, Request: step.request}, func() error {
				sent = true
				return step.answer
			})
			if sent != step.sent || !errors.Is(err, step.answer) {
				t.Errorf("%s: sent = %t, with %v", step.name, sent, err)
			}
		}
	})
}
