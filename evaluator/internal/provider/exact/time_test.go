package exact_test

import (
	"testing"
	"time"

	"github.com/hclplay/hclplay/evaluator/internal/addr"
)

func TestTimesComeFromTheSimulatedClock(t *testing.T) {
	for _, test := range []struct {
		name, attribute, want string
		set                   args
	}{
		{"time_static", "rfc3339", "2030-01-31T12:00:00Z", nil},
		{"time_offset", "rfc3339", "2030-03-03T12:00:00Z", args{"offset_months": number(1)}},
		{"time_rotating", "rotation_rfc3339", "2030-01-31T12:05:00Z", args{"rotation_minutes": number(5)}},
		{"time_sleep", "id", "2030-01-31T12:00:00Z", args{"create_duration": text("9000h")}},
	} {
		c := newCall(1)
		c.Now = start.In(time.FixedZone("", 3600))
		if got := create(t, c, test.name, test.set).GetAttr(test.attribute).AsString(); got != test.want {
			t.Errorf("%s.%s is %s, want %s", test.name, test.attribute, got, test.want)
		}
	}
}

func TestRotationFollowsTheClock(t *testing.T) {
	c := newCall(1)
	object := create(t, c, "time_rotating", args{"rotation_days": number(1)})
	for elapsed, wantGone := range map[time.Duration]bool{0: false, 24 * time.Hour: false, 24*time.Hour + time.Second: true} {
		c.Now = start.Add(elapsed)
		refreshed, problems := typeOf(addr.Managed, "time_rotating").Refresh(c, object)
		if len(problems) > 0 || refreshed.IsNull() != wantGone {
			t.Errorf("after %s: gone is %t, with %v", elapsed, refreshed.IsNull(), problems)
		}
	}
}
