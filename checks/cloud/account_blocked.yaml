id: cloud/account-blocked
title: The cloud account itself may not create resources
doc: >-
  The provider is still verifying the account, has suspended it or its billing, or waits for it to accept an image's terms or to opt in to
  a region. The errors of a machine that came to run are passed over.
like: provider-error
logs:
  - contains: [
      "PendingVerification: ", resources in this region is being validated, "OptInRequired: ", you need to accept terms and subscribe,
      MarketplacePurchaseEligibilityFailed, have not accepted the legal terms, This account is currently blocked, ReadOnlyDisabledSubscription,
      BILLING_DISABLED, requires billing to be enabled, "illing account for the owning project is disabled", "is not eligible for Free Tier"]
breaks: [{capability: provision}]
variants:
  - name: being-verified
    contains: [PendingVerification, is being validated]
    summary: AWS is still verifying the account for this region, and starts no instance for ${who} until then
    steps: [{text: "Wait for its mail, which takes from minutes to four hours. Nothing in your settings is wrong."}]
  - name: terms
    contains: [OptInRequired, accept terms, MarketplacePurchase, legal terms]
    summary: "the account has not accepted the terms of the image, or opted in to the region or service, that ${who} uses: ${clue}"
    steps: [{text: Accept them in the provider's console or marketplace as the account's owner.}]
  - name: suspended
    summary: "the provider has suspended or limits the account or its billing, which stops ${who}: ${clue}"
    steps: [{text: "Settle that in the provider's billing console, or with its support. New keys or rights change nothing."}]
