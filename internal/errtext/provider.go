package errtext

import "github.com/bundlelint/bundlelint/internal/sift"

var accountRefusal = sift.Lazy(`AuthFailure|UnauthorizedOperation|AccessDenied|AuthorizationFailed|InvalidClientTokenId|WebIdentityErr|AADSTS|Error 40[13]|Error 412|` +
	`DisallowedByPolicy|LimitExceeded|TooManyLoadBalancers|[Qq]uota|QUOTA|CountLimitReached|incorrect user name or password|requires authentication|` +
	`You have requested more|not authorized to perform|Insufficient\w+Capacity|do not have sufficient|POOL_EXHAUSTED|AllocationFailed|SkuNotAvailable`)

// RefusesAccount reports whether an error says that the account's credentials, policy or quota, or the provider's capacity, stopped a call.
// What the call asked for is then not at fault.
func RefusesAccount(text string) bool { return accountRefusal().MatchString(text) }
