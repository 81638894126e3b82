package vault

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/hashicorp/vault/api"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

const (
	engineKV1 = "kv-v1"
	engineKV2 = "kv-v2"
)

// Reading is what a path held.
type Reading struct {
	Engine string
	// Version is the secret's, in KV version 2.
	Version int64
	// Written is set along with Version. It is the path, a space, and the time at which that version was written.
	Written string
	Data    map[string][]byte
	// Lease is nil unless the read issued a credential.
	Lease *Lease
	// Rotates is when Vault will change the value by itself, if it has said so.
	Rotates time.Time
	// StaticRole is set for the password of a static role. It is the role's path, a space, and the time of its last rotation.
	StaticRole string
}

// A target is a path as the HTTP API spells it.
type target struct{ engine, path string }

func (t target) mayLease() bool { return t.engine != engineKV1 && t.engine != engineKV2 }

func (t target) String() string {
	if t.engine == "" {
		return fmt.Sprintf("%q", t.path)
	}
	return fmt.Sprintf("%q on a %s mount", t.path, t.engine)
}

// locate asks for the mount at every read, since a mount can be upgraded in place.
// Any token with a right under the mount may ask; `vault kv get` does the same.
func (c *client) locate(ctx context.Context, token Token, path string) (target, error) {
	mount, err := c.as(token.Value).Logical().ReadWithContext(ctx, "sys/internal/ui/mounts/"+path)
	if err != nil {
		return target{}, c.explain(mountLookup, err, fmt.Sprintf("find the mount of %q", path))
	}
	// Without the mount, a KV version 2 envelope could be taken for the value.
	if mount == nil || mount.Data["type"] == nil {
		return target{}, Failf(v1alpha1.ReasonVaultNotFound, "%s knows no mount for %q; check spec.address and spec.vaultNamespace", c.Address, path)
	}
	engine, _ := mount.Data["type"].(string)
	options, _ := mount.Data["options"].(map[string]any)
	mountPath, _ := mount.Data["path"].(string)
	switch {
	case engine != "kv" && engine != "generic":
		return target{engine, path}, nil
	case options["version"] == "2":
		return target{engineKV2, dataPath(mountPath, path)}, nil
	default:
		return target{engineKV1, path}, nil
	}
}

// dataPath puts data/ after the mount, unless it is there. Vault may report
// the mount with namespaces before it that the path leaves out.
func dataPath(mount, path string) string {
	for mount != "" && !strings.HasPrefix(path+"/", mount) {
		_, mount, _ = strings.Cut(mount, "/")
	}
	rest := strings.TrimSuffix(strings.TrimPrefix(path+"/", mount), "/")
	rest = strings.TrimPrefix(rest, "data/")
	return mount + "data/" + rest
}

func (c *client) read(ctx context.Context, token Token, t target) (Reading, error) {
	asked := time.Now()
	logical := c.as(token.Value).Logical()
	raw, refusal := logical.ReadRawWithContext(ctx, t.path)
	// Vault's client hides a 404, so as to hand over the body that KV version 2 sends with it.
	reply, err := logical.ParseRawResponseAndCloseBody(raw, refusal)
	if err != nil {
		return Reading{}, c.explain(pathRead, cmp.Or(refusal, err), "read "+t.String())
	}
	if reply == nil {
		reply = &api.Secret{}
	}

	reading, fields := Reading{Engine: t.engine}, reply.Data
	stamp := func(at any) string { return fmt.Sprint(url.PathEscape(c.Namespace+"/"+t.path), " ", at) }
	if t.engine == engineKV2 {
		metadata, _ := fields["metadata"].(map[string]any)
		reading.Version, reading.Written = integer(metadata["version"]), stamp(metadata["created_time"])
		fields, _ = fields["data"].(map[string]any)
	}
	switch {
	case refusal != nil && reading.Version > 0:
		return Reading{}, Failf(v1alpha1.ReasonVaultVersionDeleted,
			"version %d of %q is deleted or destroyed; undelete it or write a new one", reading.Version, t.path)
	case refusal != nil && (reply.RequestID != "" || decide(pathRead, refusal).reason == v1alpha1.ReasonVaultNotFound):
		return Reading{}, Failf(v1alpha1.ReasonVaultNotFound, "Vault has nothing at %s (404)", t)
	case refusal != nil:
		return Reading{}, c.explain(pathRead, refusal, "read "+t.String())
	case reply.LeaseID != "":
		reading.Lease = &Lease{
			Endpoint: c.Endpoint, ID: reply.LeaseID, Token: token,
			Term: newTerm(asked, reply.LeaseDuration, reply.Renewable),
		}
	case t.mayLease() && fields["last_vault_rotation"] != nil:
		// A static role counts down to its next rotation, which is no change of value.
		reading.Rotates = time.Now().Add(time.Duration(max(integer(fields["ttl"]), 0)+1) * time.Second)
		reading.StaticRole = stamp(fields["last_vault_rotation"])
		delete(fields, "ttl")
	}
	c.count(PathRead)
	reading.Data, err = encode(fields)
	return reading, err
}

// encode leaves strings as they are and writes the rest as JSON, with keys in order.
func encode(fields map[string]any) (map[string][]byte, error) {
	data := make(map[string][]byte, len(fields))
	for key, value := range fields {
		if text, ok := value.(string); ok {
			data[key] = []byte(text)
			continue
		}
		var out bytes.Buffer
		encoder := json.NewEncoder(&out)
		encoder.SetEscapeHTML(false)
		if encoder.Encode(value) != nil {
			return nil, Failf(v1alpha1.ReasonVaultError, "the value of %q cannot be written as JSON", key)
		}
		data[key] = bytes.TrimSuffix(out.Bytes(), []byte("\n"))
	}
	return data, nil
}
