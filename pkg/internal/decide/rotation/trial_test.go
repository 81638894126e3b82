package rotation

import "testing"

func TestFailureGivesWayToALaterOneThatSaysMore(t *testing.T) {
	var (
		quota   = WorkloadStatus{State: Failed, Why: "quota", OtherCause: true}
		refused = WorkloadStatus{State: Failed, Why: "refused", OtherCause: true}
		exited  = WorkloadStatus{State: Failed, Why: "exited", Certain: true}
		stalled = WorkloadStatus{State: Failed, Why: "stalled"}
		rolling = WorkloadStatus{State: Rolling}
		waiting = WorkloadStatus{State: Waiting}
	)
	for name, c := range map[string]struct {
		first WorkloadStatus
		then  []WorkloadStatus
		want  WorkloadStatus
	}{
		"the rollout goes on, and stalls anew":         {quota, []WorkloadStatus{rolling, stalled}, stalled},
		"a container exits meanwhile":                  {quota, []WorkloadStatus{exited}, exited},
		"one obstacle follows another":                 {refused, []WorkloadStatus{quota}, quota},
		"the rollout has yet to notice":                {quota, []WorkloadStatus{stalled, rolling}, quota},
		"the restart has yet to be made":               {quota, []WorkloadStatus{waiting, stalled}, quota},
		"the value was at fault before the obstacle":   {stalled, []WorkloadStatus{rolling, quota}, stalled},
		"a second obstacle has to be seen gone itself": {quota, []WorkloadStatus{rolling, quota, stalled}, quota},
	} {
		failure := Failure{Why: c.first.Why, OtherCause: c.first.OtherCause}
		for _, status := range c.then {
			failure.revise(WorkloadEvidence{WorkloadStatus: status, HasTrial: true}, status)
		}
		if failure.Why != c.want.Why || failure.OtherCause != c.want.OtherCause {
			t.Errorf("%s: got %+v, want %+v", name, failure, c.want)
		}
	}
}
