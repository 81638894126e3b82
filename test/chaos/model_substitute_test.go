package chaos

import (
	"crypto/hkdf"
	"crypto/sha256"
	"encoding/binary"
	"slices"
	"strings"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// This file has the model of substitution, which gives each tenant a value of its own.

const (
	// token is the text that a variable replaces. Every value that the run writes contains it.
	token = "WHOM"
	// seededName is the one garden source that has a seed for generated values.
	seededName = "s6"
	seededType = v1alpha1.Prefix + "seeded"
	seedKey    = "seed"
)

// render returns the data that a namespace gets from the share. ok is false if the variable has no value for that
// namespace. The chain of a plain namespace is empty.
func (s share) render(chain tenantChain, namespace string) (data map[string]string, ok bool) {
	var value string
	switch kind, name, _ := strings.Cut(s.variable, ":"); {
	case kind == "":
		return s.data, true
	case kind == "namespace":
		value = namespace
	case len(chain) == 0:
	case kind == "tenant":
		value = chain.last().Name
	case kind == "label":
		value = chain.labels(false)[name]
	case kind == "generated":
		value = generate(s.source.data[seedKey], name, chain.last())
	}
	if value == "" {
		return nil, false
	}
	data = map[string]string{}
	for key, text := range s.data {
		data[key] = strings.ReplaceAll(text, token, value)
	}
	return data, true
}

// generate follows the steps in docs/reference/format.md.
func generate(seed, name string, t *v1alpha1.Tenant) string {
	const alphabet = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
	info := strings.Join([]string{"allotment.dev/generated/v1", name, t.Name, t.Annotations[v1alpha1.AnnotationEpoch]}, "\x00")
	// hkdf.Key fails only for a length that is too great.
	derived, _ := hkdf.Key(sha256.New, []byte(seed), nil, info, 64)
	var text strings.Builder
	for pair := range slices.Chunk(derived, 2) {
		text.WriteByte(alphabet[int(binary.BigEndian.Uint16(pair))%len(alphabet)])
	}
	return text.String()
}

// commonPart returns the part of a value that is the same for all tenants.
func commonPart(value string) string {
	first, _, _ := strings.Cut(value, " ")
	return first
}
