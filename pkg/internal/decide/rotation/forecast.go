package rotation

import "github.com/allotment-dev/allotment/pkg/internal/model/world"

// WouldNeedRestart says whether a workload that runs with the copy as it was at a stamp would need a restart for the
// copy as it is now. `allotment plan` asks this about a write that has not been made.
func (u UsedCopy) WouldNeedRestart(runsWith world.Stamp) bool {
	return u.Counts() && u.Stamp() > runsWith && u.Copy.For(u.Keys).Change != world.Adopted
}
