id: cloud/no-capacity
title: The provider has no such instance to give in a zone
doc: >-
  The provider has run out of an instance type in a zone, or does not offer it there. Quotas, and the errors of a machine that came to run,
  are passed over.
like: provider-error
logs:
  - contains: [
      InsufficientInstanceCapacity, InsufficientHostCapacity, "We currently do not have sufficient ", ZONE_RESOURCE_POOL_EXHAUSTED,
      does not have enough resources available to fulfill, AllocationFailed, OverconstrainedAllocationRequest,
      OverconstrainedZonalAllocationRequest, SkuNotAvailable, is not supported in your requested Availability Zone,
      no Spot capacity available, SpotMaxPriceTooLow, lower than the minimum required Spot request,
      Subnets can currently only be created in]
    unless: [{contains: [IPAllocationFailed, AddressAllocationFailed, CIDRAllocationFailed]}]
breaks: [{capability: provision}]
variants:
  - name: spot
    contains: [Spot capacity, SpotMaxPriceTooLow, Spot request]
    summary: "the provider has no spot instance for ${who}: ${clue}"
    steps:
      - {text: See which machine sets are short., command: oc -n openshift-machine-api get machinesets.machine.openshift.io}
      - text: Raise or drop the maximum price, add sets with other types or zones, or use on-demand instances.
  - name: zone-closed
    regexp: 'only be created in the following availability zones: (?P<zones>[\w, -]*\w)'
    summary: a zone that ${who} asks for takes no new subnets from this account; ${zones} do
    steps: [{text: "List only those under platform.aws.zones of controlPlane and of each compute pool in install-config.yaml."}]
  - name: not-offered
    contains: [SkuNotAvailable, is not supported in your requested Availability Zone]
    summary: "the provider does not offer this account the instance type that ${who} asks for in that zone: ${clue}"
    steps:
      - text: See where the size is offered, and with which restrictions.
        command: az vm list-skus --all --output table --location REGION --size SIZE
        when: {contains: [SkuNotAvailable]}
      - text: See where the type is offered.
        command: aws ec2 describe-instance-type-offerings --location-type availability-zone --filters Name=instance-type,Values=TYPE
        unless: {contains: [SkuNotAvailable]}
      - text: Choose another type or zone, in the MachineSet or in install-config.yaml. More quota does not help.
  - name: exhausted
    summary: "the provider has no capacity left in that zone for the instance type that ${who} asks for: ${clue}"
    steps:
      - text: Choose another type or zone, in the MachineSet or in install-config.yaml, or try again later. More quota does not help.
      - {text: Read the provider's whole answer., command: grep -iE 'capacity|allocation|exhausted' INSTALL_DIR/.openshift_install.log, when: {from: outside}}
