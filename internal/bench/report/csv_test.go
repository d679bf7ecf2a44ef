package report

import "testing"

func TestATextCellIsNeverAFormula(t *testing.T) {
	for text, want := range map[string]string{
		"=1+1": "'=1+1", "\t\r+1": "'+1", "-1": "'-1", "@A1": "'@A1", "a;=1": "a;'=1", "a\n=1": "a =1", "gpt-5": "gpt-5", "": "",
	} {
		if got := textCell(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
