package jsonrec

// List decodes an array that was left raw. Any other value gives no elements.
func List[T any](raw Raw) ([]T, error) {
	if len(raw) == 0 || raw[0] != '[' {
		return nil, nil
	}
	var elements []T
	err := unmarshal(raw, &elements)
	return elements, err
}
