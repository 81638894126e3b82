// Package provision decides what is made for a tenant before it gets any copy: its namespace in each cluster, and the
// Tenant for a Subtenant. It also decides which namespaces in members are deleted with a Tenant.
//
// Start reading at Namespace, and then at Subtenant.
package provision
