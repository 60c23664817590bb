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

// Objects is List for a caller that takes what it can. It leaves out the fields
// that have the wrong type, and gives other the elements that are not objects.
func Objects[T any](raw Raw, other func(element Raw) T) []T {
	objects, err := List[T](raw)
	if err == nil {
		return objects
	}
	objects = nil
	elements, _ := List[Raw](raw) // a list that is not JSON has none
	for _, element := range elements {
		var object T
		if DecodeLeniently(element, &object) == nil {
			objects = append(objects, object)
		} else if other != nil {
			objects = append(objects, other(element))
		}
	}
	return objects
}

// Texts decodes a list of strings, or one string.
func Texts(raw Raw) (texts []string) {
	if IsText(raw) {
		return []string{Text(raw)}
	}
	for element := range Elements(raw) {
		texts = append(texts, Text(element))
	}
	return texts
}
