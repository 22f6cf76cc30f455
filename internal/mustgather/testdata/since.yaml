# It is 2024-05-01T10:00:00Z.
unset: {env: {OTHER: "1"}}
zero: {env: {MUST_GATHER_SINCE: 0s}}
duration: {env: {MUST_GATHER_SINCE: 2h0m0s}, since: "2024-05-01T08:00:00Z"}
negative: {env: {MUST_GATHER_SINCE: -1h}, error: MUST_GATHER_SINCE}
no duration: {env: {MUST_GATHER_SINCE: soon}, error: MUST_GATHER_SINCE}
time: {env: {MUST_GATHER_SINCE_TIME: "2024-05-01T11:00:00+02:00"}, since: "2024-05-01T09:00:00Z"}
no time: {env: {MUST_GATHER_SINCE_TIME: yesterday}, error: MUST_GATHER_SINCE_TIME}
