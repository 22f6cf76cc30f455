.PHONY: e2e e2e-browser bench-page

e2e: e2e-browser

# CHROMIUM names another browser of that family. SCREENSHOTS names a directory that gets pictures of the pages.
e2e-browser:
	@command -v "$${CHROMIUM:-chromium}" >/dev/null || { \
		set -e; sudo=; [ "$$(id -u)" = 0 ] || sudo=sudo; \
		$$sudo apt-get update -qq; \
		$$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium fonts-liberation; }
	go test -tags e2e -count=1 ./lint/report/internal/browser

# It needs the Chromium that e2e-browser installs.
bench-page:
	go test -tags e2e ./lint/report/internal/browser -run '^$$' -bench Page -benchtime 3x
