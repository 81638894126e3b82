package substitute

import (
	"crypto/hkdf"
	"crypto/sha256"
	"encoding/binary"
	"strings"

	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
)

// MinSeed is the fewest bytes that a seed may have.
const MinSeed = 32

// generate derives 32 letters and digits. Users' databases hold these values, so the derivation must never change.
// docs/reference/format.md describes it.
func generate(seed []byte, name, tenant, epoch string) string {
	const (
		alphabet = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
		length   = 32
	)
	// Neither the name nor the tenant can hold a NUL, so no two inputs give the same text.
	info := strings.Join([]string{"allotment.dev/generated/v1", name, tenant, epoch}, "\x00")
	key, err := hkdf.Key(sha256.New, seed, nil, info, 2*length)
	utilruntime.Must(err) // It fails only for a key that is too short or too long.
	value := make([]byte, length)
	for i := range value {
		value[i] = alphabet[int(binary.BigEndian.Uint16(key[2*i:]))%len(alphabet)]
	}
	return string(value)
}
