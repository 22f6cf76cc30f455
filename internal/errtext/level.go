package errtext

import (
	"strings"

	"github.com/bundlelint/bundlelint/internal/sift"
)

var (
	failureWords = sift.Lazy(`(?i)(?:^|[^\w/.=-])(?:errors?|fail(?:ed|ure|ing|s)?|fatal|cannot|can't|could ?n[o']t|unable|invalid|illegal|` +
		`denied|refused|forbidden|unauthorized|unreachable|unavailable|unknown (?:flag|command|option|field|authority)|unrecognized|` +
		`unexpected|unsupported|not (?:found|permitted|allowed|supported|set|valid|defined)|no such|no space left|no route to|` +
		`does ?n[o']t exist|timed out|i/o timeout|deadline exceeded|already in use|out of memory|read-only file system|too many open|` +
		`segmentation fault|core dumped|unbound variable|expected [^.:]{1,80} (?:found|got)|is required|must be|is missing|expired|corrupt(?:ed)?|mismatch|x509)(?:$|[^\w/=-])`)
	noFailure = sift.Lazy(`(?i)\b(?:no|0|without|ignoring) (?:errors?|failures?|failed)\b|\b(?:errors?|failed|failures?)"?[:=] ?(?:<nil>|nil|null|none|0|false|\[\])`)
	crash     = sift.Lazy(`^(?:panic: |fatal error: |Observed a panic|Exception in thread |thread '.*' panicked|(?:\w+\.)*[A-Z]\w*(?:Error|Exception): |` +
		`Unhandled [Ee]xception[.:] )`)
	// bySystemd are the lines that report on a unit without saying what went wrong in it.
	bySystemd = sift.Lazy(`^(?:\S+\.(?:service|scope|mount|slice|socket|timer): (?:Main process exited|Control process exited|Failed with result|` +
		`Scheduled restart|Service |Start request repeated|Consumed |Succeeded|Deactivated|Triggering|Unit |Found left-over|Killing process)|` +
		`(?:Failed to start|Stopped|Stopping|Starting|Started|Finished) [A-Z].*\.$|(?:Failed to start|Stopped|Starting|Started) \S+\.service\b[^:]*$|` +
		`This usually indicates unclean termination)`)
	chatter = sift.Lazy(`(?i)context canceled|shutting down|graceful(?:ly)? (?:termination|shut)|received (?:signal|sigterm)|` +
		`use of closed network connection|http: Server closed|TLS handshake error from|has been deprecated|is deprecated|` +
		`Neither --kubeconfig nor --master|^Traceback \(most recent|^\[signal SIG|^goroutine \d|^Usage:|^Flags:|^Run '.*--help'|^See '.*--help'|` +
		`^FLAG: --|FailureAnalysisReporter|^container (?:create|init|start|attach|died|remove|cleanup) [0-9a-f]{64}`)
	vague = sift.Lazy(`(?i)^(?:\S+: )?(?:exit (?:status|code):? \d+|leader ?election lost|.{0,40}\bexit(?:ing|ed)(?: with (?:error|code \d+))?|` +
		`timed out waiting for the condition|context deadline exceeded|failed|error|stopped leading|` +
		`.{0,60}(?:initialization failed|\baborting)|application failed to start)[.!]*$|leader ?election lost$`)
)

// Vague reports whether the line says that something failed but not what or why.
func (l Line) Vague() bool { return len(l.Text) < 200 && vague().MatchString(l.Text) }

// judge weighs a message by its stated level, and by its words where that says too little.
func judge(level, raw, text string) Level {
	switch {
	case text == "", level == "" && isScaffolding(raw):
		return Noise
	case crash().MatchString(text):
		return Fatal
	case chatter().MatchString(text):
		return Noise
	}
	switch strings.ToLower(level) {
	case "f", "c", "fatal", "fata", "panic", "pani", "dpanic", "crit", "critical", "emerg", "emer", "60": // pino and bunyan give numbers
		return Fatal
	case "e", "err", "erro", "error", "alert", "50":
		return Error
	}
	switch {
	case !soundsLikeFailure(text):
		return Plain
	case level == "":
		return Suspect
	}
	return Mention
}

func soundsLikeFailure(text string) bool {
	return failureWords().MatchString(noFailure().ReplaceAllString(text, ""))
}

// isScaffolding is true for shell traces, systemd's lines, and the indented lines of usage texts and stack traces.
func isScaffolding(raw string) bool {
	if traced := strings.TrimLeft(raw, "+"); traced != raw && strings.HasPrefix(traced, " ") {
		return true
	}
	if inner := strings.TrimLeft(raw, " \t"); inner != raw {
		return strings.HasPrefix(inner, "-") || strings.HasPrefix(inner, "at ") || strings.HasPrefix(inner, "File ") ||
			strings.HasPrefix(inner, "/") || strings.HasPrefix(inner, "raise ") || !soundsLikeFailure(inner)
	}
	return bySystemd().MatchString(raw)
}
