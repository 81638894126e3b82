// Package vaults runs a real Vault, and a real PostgreSQL behind it, on loopback for one test. It is not part of Allotment's API.
package vaults

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/hashicorp/vault/api"
	"k8s.io/client-go/util/cert"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/test/harness"
)

// Policy is the Vault policy that docs/concepts/vault.md gives, extended to the mounts that the tests use.
const Policy = `
path "secret/data/*"       { capabilities = ["read"] }
path "kv1/*"               { capabilities = ["read"] }
path "narrow/app"          { capabilities = ["read"] }
path "database/creds/*"    { capabilities = ["read"] }
path "database/static-creds/*" { capabilities = ["read"] }
path "sys/leases/revoke" {
  capabilities       = ["update"]
  allowed_parameters = { lease_id = ["database/creds/*"] }
}`

// Fields is the body of a request to Vault.
type Fields = map[string]any

// Server is a Vault that belongs to one test, with KV version 2 at secret/ and version 1 at kv1/.
type Server struct {
	t                     *testing.T
	Root                  *api.Client
	Address, HTTPSAddress string
	CA                    []byte
	Process               *controlplane.Process
	unsealKey             string
}

// Start returns an unsealed Vault that ends with the test.
func Start(t *testing.T) *Server {
	t.Helper()
	binary, dir := filepath.Join(requireDir(t, vaultBin), "vault"), t.TempDir()
	plain, secure := freeAddress(t), freeAddress(t)
	chain, key, err := cert.GenerateSelfSignedCertKey("127.0.0.1", nil, nil)
	harness.Must(t, err)
	config := fmt.Sprintf(`
disable_mlock = true
storage "inmem" {}
listener "tcp" {
  address     = %q
  tls_disable = true
}
listener "tcp" {
  address       = %q
  tls_cert_file = "tls.crt"
  tls_key_file  = "tls.key"
}`, plain, secure)
	for name, content := range map[string][]byte{"tls.crt": chain, "tls.key": key, "vault.hcl": []byte(config)} {
		harness.Must(t, os.WriteFile(filepath.Join(dir, name), content, 0o600))
	}
	cmd := exec.Command(binary, "server", "-config=vault.hcl")
	cmd.Dir, cmd.Env = dir, harness.Env(t)
	process, err := controlplane.StartProcess(cmd, filepath.Join(dir, "vault.log"))
	harness.Must(t, err)
	t.Cleanup(process.Kill)

	s := &Server{t: t, Address: "http://" + plain, HTTPSAddress: "https://" + secure, CA: chain, Process: process}
	s.Root, err = api.NewClient(&api.Config{Address: s.Address})
	harness.Must(t, err)
	s.Root.ClearToken()
	s.Root.ClearNamespace()
	harness.Must(t, process.Await(t.Context(), func(ctx context.Context) error {
		_, err := s.Root.Sys().SealStatusWithContext(ctx)
		return err
	}))
	keys, err := s.Root.Sys().Init(&api.InitRequest{SecretShares: 1, SecretThreshold: 1})
	harness.Must(t, err)
	s.unsealKey = keys.Keys[0]
	s.Root.SetToken(keys.RootToken)
	s.Unseal()

	s.Write("sys/policy/allotment", Fields{"policy": Policy})
	s.Write("sys/mounts/kv1", Fields{"type": "kv"})
	s.Write("sys/mounts/secret", Fields{"type": "kv", "options": Fields{"version": "2"}})
	harness.Must(t, process.Await(t.Context(), func(ctx context.Context) error {
		_, err := s.Root.Logical().ReadWithContext(ctx, "secret/config")
		return err
	}))
	return s
}

// StartProxy puts a Vault Proxy with its cache on in front of the server, and returns its address.
func (s *Server) StartProxy() string {
	s.t.Helper()
	dir, address := s.t.TempDir(), freeAddress(s.t)
	config := fmt.Sprintf(`
vault { address = %q }
api_proxy {}
cache {}
listener "tcp" {
  address     = %q
  tls_disable = true
}`, s.Address, address)
	harness.Must(s.t, os.WriteFile(filepath.Join(dir, "proxy.hcl"), []byte(config), 0o600))
	cmd := exec.Command(filepath.Join(requireDir(s.t, vaultBin), "vault"), "proxy", "-config=proxy.hcl")
	cmd.Dir, cmd.Env = dir, harness.Env(s.t)
	process, err := controlplane.StartProcess(cmd, filepath.Join(dir, "proxy.log"))
	harness.Must(s.t, err)
	s.t.Cleanup(process.Kill)

	proxy, err := api.NewClient(&api.Config{Address: "http://" + address})
	harness.Must(s.t, err)
	harness.Must(s.t, process.Await(s.t.Context(), func(ctx context.Context) error {
		_, err := proxy.Sys().SealStatusWithContext(ctx)
		return err
	}))
	return proxy.Address()
}

// Seal makes Vault refuse every request.
func (s *Server) Seal() {
	s.t.Helper()
	harness.Must(s.t, s.Root.Sys().Seal())
}

// Unseal undoes Seal.
func (s *Server) Unseal() {
	s.t.Helper()
	_, err := s.Root.Sys().Unseal(s.unsealKey)
	harness.Must(s.t, err)
}

// Write writes to a path as root.
func (s *Server) Write(path string, data Fields) *api.Secret {
	s.t.Helper()
	reply, err := s.Root.Logical().Write(path, data)
	harness.Must(s.t, err)
	return reply
}

// Put writes a new version under secret/.
func (s *Server) Put(name string, data Fields) {
	s.t.Helper()
	s.Write("secret/data/"+name, Fields{"data": data})
}

// List returns the keys under a path.
func (s *Server) List(path string) (keys []string) {
	s.t.Helper()
	reply, err := s.Root.Logical().List(path)
	harness.Must(s.t, err)
	if reply != nil {
		for _, key := range reply.Data["keys"].([]any) {
			keys = append(keys, key.(string))
		}
	}
	return keys
}

// Token returns a new token with the policy that Allotment needs.
func (s *Server) Token(ttl string) string {
	s.t.Helper()
	return s.Write("auth/token/create-orphan", Fields{"policies": []string{"allotment"}, "ttl": ttl}).Auth.ClientToken
}

// Logins returns the accessors of the live tokens that came from an auth method.
func (s *Server) Logins() (accessors []string) {
	s.t.Helper()
	for _, accessor := range s.List("auth/token/accessors") {
		// The look-up fails for a token that has gone since the list.
		if token, err := s.Root.Auth().Token().LookupAccessor(accessor); err == nil && token.Data["entity_id"] != "" {
			accessors = append(accessors, accessor)
		}
	}
	return accessors
}
