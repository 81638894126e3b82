package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"

	"github.com/allotment-dev/allotment/hack/controlplane"
)

// startProfiles begins Allotment's CPU profile of a phase, if -profile asks for it. The function that it returns saves
// that profile and a heap profile.
func (r *run) startProfiles(ctx context.Context, phase string) (save func() error, err error) {
	a, isAllotment := r.contender.(*allotment)
	if r.profile == "" || !isAllotment {
		return func() error { return nil }, nil
	}
	if err := os.MkdirAll(r.profile, 0o750); err != nil {
		return nil, err
	}
	path := filepath.Join(r.profile, r.name+"-"+phase)
	saveHeap := func() error {
		heap, err := controlplane.Get(ctx, http.DefaultClient, "http://"+a.pprof+"/debug/pprof/heap?gc=1")
		if err != nil {
			return err
		}
		return os.WriteFile(path+"-heap.prof", heap, 0o600)
	}
	if phase == restart {
		return saveHeap, nil // A CPU profile would end with the old process.
	}
	conn, err := net.Dial("tcp", a.pprof)
	if err != nil {
		return nil, err
	}
	_, err = io.WriteString(conn, "GET /debug/pprof/profile?seconds=3600 HTTP/1.0\r\n\r\n")
	return func() error { return errors.Join(saveCPUProfile(conn.(*net.TCPConn), path+"-cpu.prof"), saveHeap()) }, err
}

// saveCPUProfile ends the profile early: Go's handler sends what it has when the client stops writing.
func saveCPUProfile(conn *net.TCPConn, path string) error {
	defer conn.Close()
	if err := conn.CloseWrite(); err != nil {
		return err
	}
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	profile, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		return errors.Join(err, fmt.Errorf("the CPU profile failed with %s", response.Status))
	}
	return os.WriteFile(path, profile, 0o600)
}
