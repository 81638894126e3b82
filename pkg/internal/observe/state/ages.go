package state

import (
	"github.com/allotment-dev/allotment/pkg/internal/decide/age"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
)

// OldestCopies finds the copies that have had a source's present content longest, in all clusters that are online.
func (s *State) OldestCopies(src *source.Source) (oldest age.OldestCopies) {
	for _, id := range cluster.WithHub(s.Members()) {
		v := s.viewOf(id)
		oldest.AddCluster(v.World, v.contents, src)
		v.close()
	}
	return oldest
}
