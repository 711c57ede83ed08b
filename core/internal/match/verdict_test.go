package match

import "testing"

func TestReasons(t *testing.T) {
	labels := map[string]string{"env": "prod", "note": "", "rank": "7", "example.com/team": "red", "region": "eu"}
	for text, want := range map[string]string{
		"env=prod":         "env is prod",
		"env=Prod":         "env is prod, not Prod (case matters)",
		"env!=prod":        "env is prod, which is ruled out",
		"env in (a,prod)":  "env is prod, which is in the list",
		"env notin (a,b)":  "env is prod, which is not in the list",
		"tier notin (web)": "there is no tier label, and notin accepts that",
		"team=red":         "there is no team label (example.com/team is another key)",
		"regoin":           "there is no regoin label (region is another key)",
		"note":             `note is "", and any value will do`,
		"!env":             "env is prod, and the label must be absent",
		"rank<7":           "rank is 7, which is not less than 7",
		"env>1":            "env is prod, which is not an integer",
	} {
		if got := mustParse(t, text).Explain(labels)[0].Reason; got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestNearestMissPrefersFewFailuresThenSmallSlips(t *testing.T) {
	miss, found := mustParse(t, "app=shop,tier=web").NearestMiss([]map[string]string{
		{"app": "shop", "tier": "web"},
		{"app": "shap", "tier": "wab"},
		{"app": "billing", "tier": "web"},
		{"app": "shops", "tier": "web"},
	})
	if !found || miss.Index != 3 || len(miss.Failed) != 1 || miss.Failed[0].Requirement != "app=shop" {
		t.Errorf("got %+v", miss)
	}
}
