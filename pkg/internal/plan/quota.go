package plan

import "fmt"

// Quota counts a namespace's sources against its limit. Given the oldest first,
// it holds the newest, so that a flood cannot stop what was being shared.
type Quota struct {
	// Refusal is why a source past the limit is held.
	Refusal      string
	count, bytes int
	sized        bool
}

// NewQuota returns an unused quota for the garden or a tenant's namespace.
func (r *Rules) NewQuota(namespace string) *Quota {
	if namespace == r.Garden {
		return &Quota{count: MaxGardenSources, Refusal: fmt.Sprintf(
			"the garden is over its limit of %d sources; remove the role label from some", MaxGardenSources)}
	}
	return &Quota{count: MaxTenantSources, bytes: MaxTenantSourceSize, sized: true, Refusal: fmt.Sprintf(
		"the namespace is over its limit of %d sources or %d MiB; remove the role label from some", MaxTenantSources, MaxTenantSourceSize>>20)}
}

// Take counts a source with content of this size, if it fits.
func (q *Quota) Take(size int) bool {
	if q.count == 0 || (q.sized && size > q.bytes) {
		return false
	}
	q.count, q.bytes = q.count-1, q.bytes-size
	return true
}
