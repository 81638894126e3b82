// Package rotation makes the three decisions of a rotation: which value a pod has (pod_verdict.go), when a workload is
// restarted (restart.go and pacing.go), and whether a wave opens (advance.go). It has no client, clock or I/O. The
// controller, the commands and Vault all ask it, so they cannot disagree. Start reading at Advance.
//
// Every decision fails closed. A pod counts as current, and a wave opens, only on evidence. Evidence against going on
// is kept in a Record, so that it does not vanish when the workload that gave it is deleted.
package rotation
