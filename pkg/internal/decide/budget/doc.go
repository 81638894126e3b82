// Package budget decides how a subtree's budget is cut into ResourceQuotas. It takes the tenants and the quotas of one
// cluster, and returns what each tenant gets and why, and the writes that are safe to make now. It has no client, clock
// or I/O. The controller, `tree --quota`, `explain` and `plan` all ask it.
//
// Start reading at Allocate, which works out what each tenant should have, and then at Allocation.Steps, which gets
// there without ever exceeding a budget.
package budget
