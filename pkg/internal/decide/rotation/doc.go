// Package rotation makes the decisions of a rotation: which value a pod has (Judge), how a workload stands and when it
// is restarted (Consumer), and whether a wave opens (Advance). It has no client, clock or I/O. The controller, the
// commands and Vault all ask it, so they cannot disagree.
//
// Every decision fails closed. A pod is cleared and a wave opens only on evidence, and evidence against going on is
// kept in a Record, so that it does not vanish with the workload that gave it.
package rotation
