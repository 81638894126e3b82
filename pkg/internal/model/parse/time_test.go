package parse

import (
	"strings"
	"testing"
	"time"

	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

func TestAge(t *testing.T) {
	for value, want := range map[string]time.Duration{
		"90d": 90 * text.Day, "2160h": 90 * text.Day, "2160h0m0s": 90 * text.Day, " 90 Days,\r\n": 90 * text.Day, "\ufeff90D": 90 * text.Day,
		"1d 12h": 36 * time.Hour, "1.5d": 36 * time.Hour, "2w": 14 * text.Day, "3m": 3 * time.Minute, "1s": time.Second,
	} {
		if got, err := Age(value); got != want || err != nil {
			t.Errorf("%q gives %s and the error %v, want %s", value, got, err, want)
		}
	}
	for _, value := range []string{"90", "3M", "3mo", "1y", "0d", "-5d", "1,5d", "9 0d", "d", "90d!", "2027-03-01", "never", "99999999999999999999d", "P90D"} {
		if got, err := Age(value); err == nil || !strings.Contains(err.Error(), "90d or 2160h") {
			t.Errorf("%q gives %s and the error %v, want the spelling to use", value, got, err)
		}
	}
}

func TestMoment(t *testing.T) {
	for want, values := range map[string][]string{
		"2027-03-01T00:00:00Z": {"2027-03-01", " 2027-03-01\n", "2027-03-01 00:00:00 +0000 UTC"},
		"2027-03-01T12:30:00Z": {
			"2027-03-01T12:30:00Z", "2027-03-01t12:30:00.75z", "2027-03-01T13:30:00+01:00", "2027-03-01T13:30:00+0100", "2027-03-01 13:30:00+01:00",
			"2027-03-01 13:30:00 +0100", "2027-03-01 13:30:00 +0100 CET", "2027-03-01 12:30", "2027-03-01T12:30:00", "2027-03-01 12:30:00 UTC",
			"Mar  1 12:30:00 2027 GMT", "Mon Mar  1 12:30:00 UTC 2027",
		},
	} {
		for _, value := range values {
			if got, err := Moment(value); got.Format(time.RFC3339Nano) != want || err != nil {
				t.Errorf("%q gives %s and the error %v, want %s", value, got, err, want)
			}
		}
	}
	for _, value := range []string{
		"03/01/2027", "1.3.2027", "2027-02-30", "27-03-01", "90d", "1803859200", "2027-03-01 12:30:00 CST", "0001-01-01T00:00:00Z", "9999-12-31T23:00:00-05:00",
	} {
		if got, err := Moment(value); err == nil || !strings.Contains(err.Error(), "write 2027-03-01") {
			t.Errorf("%q gives %s and the error %v, want the spelling to use", value, got, err)
		}
	}
}
