package config

// A cache keeps what was used in this run or in the one before.
type cache[K comparable, V any] struct{ current, previous map[K]*V }

func (c *cache[K, V]) get(key K) *V {
	if v := c.current[key]; v != nil {
		return v
	}
	return c.previous[key]
}

func (c *cache[K, V]) put(key K, v *V) {
	if c.current == nil {
		c.current = make(map[K]*V, len(c.previous))
	}
	c.current[key] = v
}

func (c *cache[K, V]) age() {
	if c.current != nil {
		c.previous, c.current = c.current, nil
	}
}
