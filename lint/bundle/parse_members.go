package bundle

import (
	"cmp"
	"net/netip"
	"net/url"
	"strconv"

	"github.com/bundlelint/bundlelint/lint/bundle/internal/hostparse"
)

// EtcdMember is an entry of etcd's own list of members.
type EtcdMember struct {
	// ID is in hexadecimal, as etcdctl takes it. Name is empty until the member has started.
	ID, Name string
	// Peer is invalid where the member's URL has a name in place of an address.
	Peer     netip.Addr
	Learner  bool
	Evidence Evidence
}

func parseEtcdMembers(file string, data []byte) (fact, error) {
	var wire struct {
		Members []struct {
			ID        uint64
			Name      string
			PeerURLs  []string
			IsLearner bool
		}
	}
	if found, err := hostparse.DecodeOutput(data, &wire); !found || err != nil {
		return fact{}, err
	}
	var members []EtcdMember
	for _, w := range wire.Members {
		m, peerURL := EtcdMember{ID: strconv.FormatUint(w.ID, 16), Name: w.Name, Learner: w.IsLearner}, cmp.Or(w.PeerURLs...)
		if peer, err := url.Parse(peerURL); err == nil {
			m.Peer, _ = netip.ParseAddr(peer.Hostname()) // early releases name their members in DNS
		}
		m.Evidence = Evidence{Path: file, Line: hostparse.LineOf(data, peerURL), Text: "member " + m.ID + " " + cmp.Or(w.Name, "(not started)") + " at " + peerURL}
		members = append(members, m)
	}
	return fact{ofBundle: func(a *assembly) { a.Etcd.Members = members }}, nil
}
