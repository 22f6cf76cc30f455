.PHONY: e2e e2e-browser

e2e: e2e-browser

# CHROMIUM names another browser of that family. SCREENSHOTS names a directory that gets pictures of the pages.
e2e-browser:
	@command -v "$${CHROMIUM:-chromium}" >/dev/null || { \
		set -e; sudo=; [ "$$(id -u)" = 0 ] || sudo=sudo; \
		$$sudo apt-get update -qq; \
		$$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium fonts-liberation; }
	go test -tags e2e -count=1 ./lint/report/internal/browser
