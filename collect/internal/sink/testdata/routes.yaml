fallback: {api: {text: par, error: down}, ssh: {text: "whole\n"}, want: {source: ssh, status: ok, reason: down}, content: "whole\n"}
longest partial:
  {api: {text: "longer\n", error: down}, ssh: {text: "x\n", error: down}, want: {source: api, status: truncated, reason: down}, content: "longer\n"}
partial, gone: {api: {text: "x\n", error: down}, ssh: {error: gone}, want: {source: api, status: truncated, reason: down; gone}, content: "x\n"}
fault and skip: {api: {error: down}, ssh: {error: "off"}, want: {source: api, status: failed, reason: down; off}}
skip and fault: {api: {error: "off"}, ssh: {error: down}, want: {source: ssh, status: failed, reason: off; down}}
skips: {api: {error: "off"}, ssh: {error: "off"}, want: {source: api, status: skipped, reason: "off"}}
absent: {api: {error: down}, ssh: {error: gone}, want: {source: ssh, status: absent, reason: gone}}
