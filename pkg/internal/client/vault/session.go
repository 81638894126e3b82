package vault

import (
	"context"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// Credentials are a token, or the means to log in for one.
type Credentials struct {
	// Secret is the token itself if Login is nil. A change to it ends the present login.
	Secret string
	// Mount is the auth method's.
	Mount string
	// RoleID is set for AppRole alone.
	RoleID string
	// Request names a user's request for a refresh. Each gives a secret ID that Vault has refused one more try.
	Request string
	// Login gives the body of a login request.
	Login func(context.Context) (map[string]any, error)
}

// Session is one login, shared by all VaultSecrets that read from one Vault as one identity.
type Session struct {
	client *client
	guard  *lockoutGuard

	// lock guards what follows. It is held across requests, so waiting for it must be able to time out.
	lock    *semaphore.Weighted
	started bool
	secret  string
	token   Token
	// revocable means that the token is our own and that no lease can depend on
	// it: Vault ends a token's leases along with the token.
	revocable bool
}

func (s *Session) locked(ctx context.Context, f func() error) error {
	if err := s.lock.Acquire(ctx, 1); err != nil {
		return s.client.explainSilence(err, "log in")
	}
	defer s.lock.Release(1)
	return f()
}

// Token returns a token with time left, renewing it or logging in as needed.
// A new session takes up resume, a token from before a restart, if one is given.
func (s *Session) Token(ctx context.Context, creds Credentials, resume Token) (token Token, err error) {
	err = s.locked(ctx, func() error {
		// The user's token is looked up afresh unless the record shows it in good health.
		healthy := !resume.Term.Expires.IsZero() && !resume.Term.Final
		mayResume := creds.Login != nil || (resume.Value == creds.Secret && healthy)
		if !s.started && mayResume {
			s.secret, s.token = creds.Secret, resume
		}
		s.started = true
		err := s.refreshToken(ctx, creds)
		token = s.token
		return err
	})
	return token, err
}

func (s *Session) refreshToken(ctx context.Context, creds Credentials) error {
	if s.secret != creds.Secret {
		s.drop(ctx)
		s.secret = creds.Secret
	}
	if creds.Login == nil {
		if err := s.inspect(ctx); err != nil {
			return err
		}
	}
	if s.token.Term.needsRenewal(time.Now()) {
		s.token = s.client.renewToken(ctx, s.token)
	}
	// A token that could not be renewed still reads, unless the renewal has taken the whole timeout.
	if s.token.UpkeepErr != nil && ctx.Err() != nil {
		return s.token.UpkeepErr
	}
	usable := s.token.Value != "" && !s.token.Term.Spent(time.Now())
	if creds.Login == nil || usable {
		return nil
	}
	return s.logIn(ctx, creds)
}

// inspect looks the user's token up if its life is not known, or has run out by our count: somebody else may have renewed it.
func (s *Session) inspect(ctx context.Context) error {
	unknown := s.token.Value == "" || s.token.UpkeepErr != nil && s.token.Term.Expires.IsZero()
	over := s.token.Term.Over(time.Now())
	if !unknown && !over {
		return nil
	}
	token := s.client.inspect(ctx, s.secret)
	switch {
	case over && token.Blind:
		return Failf(v1alpha1.ReasonVaultForbidden, "the token in spec.auth.tokenSecretRef has expired; put a new one in its Secret")
	case over && token.UpkeepErr != nil:
		return token.UpkeepErr
	}
	s.token = token
	return nil
}

func (s *Session) logIn(ctx context.Context, creds Credentials) error {
	fields, err := creds.Login(ctx)
	if err != nil {
		return err
	}
	// A token whose renewals fail is kept until there is another, since they may recover and the login may not.
	if s.token.Term.Final {
		s.drop(ctx)
	}
	token, err := s.client.login(ctx, s.guard, creds, fields)
	if err != nil {
		return err
	}
	s.drop(ctx)
	s.token, s.revocable = token, true
	return nil
}

func (s *Session) drop(ctx context.Context) {
	if s.revocable {
		// Should this fail, the token expires.
		_ = s.client.as(s.token.Value).Auth().Token().RevokeSelfWithContext(ctx, "")
	}
	s.token, s.revocable = Token{}, false
}

// Read reads a path. If the token turns out to be gone, it logs in again, once.
func (s *Session) Read(ctx context.Context, creds Credentials, path string) (Reading, error) {
	for retried := false; ; retried = true {
		token, err := s.Token(ctx, creds, Token{})
		if err != nil {
			return Reading{}, err
		}
		reading, err := s.read(ctx, token, path)
		if retried || !hasReason(err, v1alpha1.ReasonVaultForbidden) || !s.client.isTokenGone(ctx, token) {
			return reading, err
		}
		err = s.locked(ctx, func() error {
			if s.token.Value == token.Value {
				s.drop(ctx)
			}
			return nil
		})
		if err != nil {
			return Reading{}, err
		}
	}
}

func (s *Session) read(ctx context.Context, token Token, path string) (Reading, error) {
	target, err := s.client.locate(ctx, token, path)
	if err == nil && target.mayLease() {
		err = s.locked(ctx, func() error {
			if s.token.Value == token.Value {
				s.revocable = false
			}
			return nil
		})
	}
	if err != nil {
		return Reading{}, err
	}
	return s.client.read(ctx, token, target)
}

// Close gives the token back, unless it is the user's or a lease may depend on it.
func (s *Session) Close(ctx context.Context) {
	_ = s.locked(ctx, func() error {
		s.drop(ctx)
		return nil
	})
	s.client.close()
}
