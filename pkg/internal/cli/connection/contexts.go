package connection

import (
	"cmp"
	"errors"
	"maps"
	"slices"
)

// ContextName returns the name of the context that the connection uses. It is "" if there is none, as inside a pod.
func (c *Connection) ContextName() string {
	config, _ := c.Kubeconfig.loader().RawConfig() // Dial reports a kubeconfig that cannot be read.
	return cmp.Or(c.Kubeconfig.Overrides.CurrentContext, config.CurrentContext)
}

// EachContext returns a connection for each context of the kubeconfig: the current one, and then the others by name.
func (c *Connection) EachContext() ([]*Connection, error) {
	config, err := c.Kubeconfig.loader().RawConfig()
	if err != nil {
		return nil, unusableKubeconfig(err)
	}
	if len(config.Contexts) == 0 {
		return nil, unusableKubeconfig(errors.New("none with a context was found"))
	}
	var all []*Connection
	for _, name := range slices.Sorted(maps.Keys(config.Contexts)) {
		one := *c
		one.Kubeconfig.Overrides.CurrentContext = name
		if name == config.CurrentContext {
			all = slices.Insert(all, 0, &one)
		} else {
			all = append(all, &one)
		}
	}
	return all, nil
}
