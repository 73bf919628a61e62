package link

import "testing"

func TestAUUIDHasOneSpelling(t *testing.T) {
	const digits, dashed = "2a4c6e8f10b281aa800000000000000f", "2A4C6E8F-10b2-81aa-8000-00000000000f"
	for address, want := range map[string]string{
		dashed: digits, "https://example.org/Cafe-" + digits + "/?v=1": digits, "a" + digits: "", digits + "/edit": "", digits[1:]: "",
	} {
		if got := UUID(address); got != want {
			t.Errorf("%s gives %q, want %q", address, got, want)
		}
	}
	answer := []byte(`{"id":"2a4c6e8f-10b2-81aa-8000-00000000000f"}`)
	if !HoldsID(answer, digits) || HoldsID(answer, digits[:31]+"e") {
		t.Error("an id must be found with its dashes, and only by all of its digits")
	}
}
