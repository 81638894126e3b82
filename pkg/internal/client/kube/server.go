package kube

import (
	"net/url"

	"k8s.io/client-go/rest"
)

// Server returns the address of the API server, without a password or a query.
func (c *Client) Server() string {
	address, _, err := rest.DefaultServerUrlFor(c.config)
	if err != nil {
		return ""
	}
	return (&url.URL{Scheme: address.Scheme, Host: address.Host, Path: address.Path}).String()
}
