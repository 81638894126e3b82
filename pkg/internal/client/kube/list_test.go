package kube

import "testing"

func TestPagesGrowOnlyInALongListAndStayBelowTheirLimit(t *testing.T) {
	for _, itemBytes := range []int64{5 << 10, 130 << 10, 400 << 10} {
		limit := int64(firstPageItems)
		for listed := 0; listed < 3*longListItems; {
			listed += int(limit)
			limit = nextLimit(limit, limit*itemBytes, listed)
			if bytes := limit * itemBytes; bytes > maxPageBytes || (listed <= longListItems && bytes > usualPageBytes) {
				t.Fatalf("after %d items of %d bytes, a page has %d bytes", listed, itemBytes, bytes)
			}
		}
		if bytes := limit * itemBytes; bytes < 2*usualPageBytes {
			t.Errorf("a long list of items of %d bytes ends with pages of %d bytes", itemBytes, bytes)
		}
	}
}
