package pseudonym

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"math/bits"
	"net/netip"
	"slices"
)

// permutation maps addresses so that two which share their first n bits still do, and no others. Each bit
// is flipped by a keyed function of those before it, as in Crypto-PAn, except on the way to a network that
// must stay itself. The last byte stays, so that a gateway still looks like one and hosts keep their order.
type permutation struct {
	block cipher.Block
	// opened are the default networks that hold nodes, and within which addresses therefore do not stay.
	opened []netip.Prefix
}

func newPermutation(key string, opened []netip.Prefix) permutation {
	sum := sha256.Sum256([]byte(key))
	block, _ := aes.NewCipher(sum[:]) // the size is right
	return permutation{block, opened}
}

// fixedBits returns how many of the first bits of an address stay.
func (p permutation) fixedBits(address netip.Addr) (fixed int) {
	known := knowledge()
	for class, networks := range [][]netip.Prefix{known.DefaultNetworks, known.FixedNetworks, known.AddressClasses} {
		for _, network := range networks {
			if network.Addr().Is4() != address.Is4() {
				continue
			}
			common := commonBits(address, network.Addr())
			if common >= network.Bits() && class < 2 && !slices.Contains(p.opened, network) {
				return address.BitLen()
			}
			fixed = max(fixed, min(common+1, network.Bits()))
		}
	}
	return fixed
}

func commonBits(a, b netip.Addr) int {
	x, y := a.As16(), b.As16()
	first := len(x) - a.BitLen()/8
	for i := first; i < len(x); i++ {
		if x[i] != y[i] {
			return 8*(i-first) + bits.LeadingZeros8(x[i]^y[i])
		}
	}
	return a.BitLen()
}

func (p permutation) stays(address netip.Addr) bool {
	return p.fixedBits(address) >= address.BitLen()-8
}

// apply returns the pseudonym of a network or address, or with undo the original of a pseudonym.
func (p permutation) apply(prefix netip.Prefix, undo bool) netip.Addr {
	address := prefix.Addr()
	fixed, end := p.fixedBits(address), min(prefix.Bits(), address.BitLen()-8)
	if fixed >= end {
		return address
	}
	octets := address.AsSlice()
	buffers := new([2][aes.BlockSize]byte)
	original, flip := &buffers[0], &buffers[1] // the first holds the original's bits so far, and in its last byte their number
	for i := range end {
		mask := byte(0x80) >> (i % 8)
		bit := octets[i/8] & mask
		if i >= fixed {
			original[len(original)-1] = byte(i)
			p.block.Encrypt(flip[:], original[:])
			octets[i/8] ^= flip[0] & mask
		}
		if undo {
			bit = octets[i/8] & mask
		}
		original[i/8] |= bit
	}
	address, _ = netip.AddrFromSlice(octets)
	return address
}

func single(address netip.Addr) netip.Prefix { return netip.PrefixFrom(address, address.BitLen()) }

// subnetOf returns the addresses that differ from this one only in the byte that stays.
func subnetOf(address netip.Addr) netip.Prefix {
	return netip.PrefixFrom(address, address.BitLen()-8).Masked()
}
