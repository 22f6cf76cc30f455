package checks

import "testing"

func TestAlertsBelongToChecks(t *testing.T) {
	unclaimed := alertsByCheck()
	for _, check := range All() {
		delete(unclaimed, check.ID)
	}
	for id := range unclaimed {
		t.Errorf("alerts.yaml names %s, which is no check", id)
	}
}
