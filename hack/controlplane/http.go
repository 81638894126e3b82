package controlplane

import (
	"context"
	"fmt"
	"io"
	"net/http"
)

// Get returns the body at url. Any status but 200 is an error.
func Get(ctx context.Context, c *http.Client, url string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, http.NoBody)
	if err != nil {
		return nil, err
	}
	return send(c, request)
}

func send(c *http.Client, request *http.Request) ([]byte, error) {
	response, err := c.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s %s: %s: %s", request.Method, request.URL, response.Status, body)
	}
	return body, err
}

// answers returns a check that passes when the URL answers 200.
func answers(c *http.Client, url string) func(context.Context) error {
	return func(ctx context.Context) error {
		_, err := Get(ctx, c, url)
		return err
	}
}
