package source

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// DeliveryName returns the name of the Delivery for a source of a kind such as "Secret". If <kind>.<name> is too long
// or not a valid name, it is made valid and ends in a hash.
func DeliveryName(kind, source string) string {
	name := strings.ToLower(kind) + "." + source
	if len(validation.IsDNS1123Subdomain(name)) == 0 {
		return name
	}
	readable := strings.Map(func(r rune) rune {
		if (r < 'a' || r > 'z') && (r < '0' || r > '9') {
			return '-'
		}
		return r
	}, strings.ToLower(source))
	readable = strings.Trim(readable[:min(len(readable), 160)], "-")
	hash := sha256.Sum256([]byte(source))
	return strings.ToLower(kind) + "." + strings.TrimPrefix(fmt.Sprintf("%s-%x", readable, hash[:6]), "-")
}

var hashedName = regexp.MustCompile(`[0-9a-f]{12}$`)

// OfDelivery returns the source of this kind that a Delivery is about, or nil.
func (s *Set) OfDelivery(kind kinds.Kind, namespace, name string) *Source {
	_, plain, _ := strings.Cut(name, ".")
	if found := s.ByKey[object.Key{Kind: kind.ID, Namespace: namespace, Name: plain}]; found != nil || !hashedName.MatchString(name) {
		return found
	}
	for key := range s.SourcesIn(namespace) {
		if key.Kind == kind.ID && DeliveryName(kind.GVK.Kind, key.Name) == name {
			return s.ByKey[key]
		}
	}
	return nil
}
