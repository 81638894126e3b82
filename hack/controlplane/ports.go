package controlplane

import (
	"errors"
	"math/rand/v2"
	"net"
	"strconv"
	"sync"
)

var claims struct {
	sync.Mutex
	held []net.PacketConn
}

// FreeAddress returns a loopback host:port that stays free for the caller, also
// while the server on it restarts. The port lies below those that the kernel
// hands out, and holding its UDP twin keeps other callers off, in any process.
func FreeAddress() (string, error) {
	for range 1000 {
		address := net.JoinHostPort("127.0.0.1", strconv.Itoa(20000+rand.IntN(12000)))
		claim, err := net.ListenPacket("udp", address)
		if err != nil {
			continue
		}
		probe, err := net.Listen("tcp", address)
		if err != nil {
			_ = claim.Close()
			continue
		}
		claims.Lock()
		claims.held = append(claims.held, claim)
		claims.Unlock()
		return address, probe.Close()
	}
	return "", errors.New("no free loopback port from 20000 to 31999")
}
