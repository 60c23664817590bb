package unified

import "testing"

func TestWholeFiles(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{Created("a\nb\n"), "@@ -0,0 +1,2 @@\n+a\n+b\n"},
		{Deleted("a\nb"), "@@ -1,2 +0,0 @@\n-a\n-b\n\\ No newline at end of file\n"},
		{Created(""), ""},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}
