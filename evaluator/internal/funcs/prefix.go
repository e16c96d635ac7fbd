package funcs

import (
	"fmt"
	"math/big"
	"net/netip"
	"strconv"
	"strings"
)

// The widths of addresses, in bits.
const ipv4, ipv6 = 32, 128

// A prefix is a block of addresses.
type prefix struct {
	first         *big.Int
	length, width int
}

// parseAddress returns the prefix of one address. Unlike netip, the real tools allow leading zeros.
func parseAddress(s string) (prefix, bool) {
	var cleaned []byte
	for i := range len(s) {
		leading := len(cleaned) == 0 || strings.IndexByte(".:", cleaned[len(cleaned)-1]) >= 0
		if s[i] != '0' || !leading || i+1 == len(s) || s[i+1] == '.' || s[i+1] == ':' {
			cleaned = append(cleaned, s[i])
		}
	}
	address, err := netip.ParseAddr(string(cleaned))
	return prefix{new(big.Int).SetBytes(address.AsSlice()), address.BitLen(), address.BitLen()}, err == nil && address.Zone() == ""
}

// parsePrefix clears the bits of the address that lie beyond the length.
func parsePrefix(s string) (prefix, bool) {
	address, digits, _ := strings.Cut(s, "/")
	p, ok := parseAddress(address)
	length, err := strconv.ParseUint(digits, 10, 8)
	if !ok || err != nil || int(length) > p.width {
		return prefix{}, false
	}
	p.length = int(length)
	p.first.Lsh(p.first.Rsh(p.first, p.hostBits()), p.hostBits())
	return p, true
}

func (p prefix) hostBits() uint { return uint(p.width - p.length) }

func (p prefix) size() *big.Int { return new(big.Int).Lsh(big.NewInt(1), p.hostBits()) }

func (p prefix) last() *big.Int {
	end := new(big.Int).Add(p.first, p.size())
	return end.Sub(end, big.NewInt(1))
}

func (p prefix) contains(address *big.Int) bool {
	return address.Cmp(p.first) >= 0 && address.Cmp(p.last()) <= 0
}

// withNumber returns the prefix of a new length that ends in the bits of n. As in the real tools, a
// negative number sets bits by two's complement, and the sign of the outcome is dropped.
func (p prefix) withNumber(n *big.Int, length int) (prefix, bool) {
	p.length = length
	first := new(big.Int).Lsh(n, p.hostBits())
	p.first = first.Abs(first.Or(first, p.first))
	return p, first.BitLen() <= p.width
}

// firstSubnetFrom returns the lowest prefix of a length that starts at or after an address.
func (p prefix) firstSubnetFrom(address *big.Int, length int) prefix {
	p.first, p.length = address, length
	end := p.last()
	p.first = end.Lsh(end.Rsh(end, p.hostBits()), p.hostBits())
	return p
}

func (p prefix) addr() netip.Addr {
	address, _ := netip.AddrFromSlice(p.first.FillBytes(make([]byte, p.width/8)))
	return address
}

// unmapped returns the IPv4 prefix that one such as ::ffff:10.0.0.0/104 stands for, or else p.
func (p prefix) unmapped() prefix {
	if address := p.addr(); address.Is4In6() {
		return prefix{new(big.Int).SetBytes(address.Unmap().AsSlice()), max(0, p.length-(ipv6-ipv4)), ipv4}
	}
	return p
}

func (p prefix) address() string { return p.addr().Unmap().String() }

func (p prefix) String() string { return fmt.Sprintf("%s/%d", p.address(), p.unmapped().length) }
