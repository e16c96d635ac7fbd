package funcs

// memoBytes bounds the source text whose compiled forms one memo holds, so that memory stays flat
// however long a user types.
const memoBytes = 1 << 20

// A memo remembers things that are slow to compile.
type memo[K comparable, V any] struct {
	known map[K]V
	bytes int
}

func (m *memo[K, V]) get(key K, bytes int, compile func() (V, error)) (V, error) {
	if v, ok := m.known[key]; ok {
		return v, nil
	}
	v, err := compile()
	if err != nil {
		return v, err
	}
	if m.known == nil || m.bytes > memoBytes {
		m.known, m.bytes = map[K]V{}, 0
	}
	const overhead = 2000
	m.known[key] = v
	m.bytes += bytes + overhead
	return v, nil
}
