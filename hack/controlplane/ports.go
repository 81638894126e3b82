package controlplane

import (
	"errors"
	"math/rand/v2"
	"net"
	"strconv"
	"sync"
)

// claims keeps the UDP sockets of FreeAddress open until this process ends.
var claims struct {
	sync.Mutex
	held []net.PacketConn
}

// FreeAddress returns a loopback host:port that stays free for the caller, also while the server on it restarts. The
// port is below the range that the kernel assigns by itself. FreeAddress keeps the UDP port of the same number open, so
// that no other call, in any process, chooses the port too.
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
