id: cloud/subnet
title: A subnet is absent, full, or wrong for the zones
doc: >-
  The installer or the machine controller cannot use the subnets that it was given. A subnet that is not found just after the installer
  made it is passed over.
like: provider-error
logs:
  - contains: &full [
      InsufficientFreeAddressesInSubnet, Not enough IP space available, not enough free addresses in subnet, SubnetIsFull, IP_SPACE_EXHAUSTED,
      No more IP addresses available on network]
  - contains: [
      No public subnet provided for zone, No private subnets found, No public subnets found, is outside of the specified machine networks,
      no subnet IDs were found, " is also in zone "]
    regexp: '[Ss]ubnet'
  - contains: ["The subnet ID '", 'The subnet ID "', "The subnet IDs '"]
    regexp: 'The subnet IDs? \W+(?P<subnet>subnet-\w+)\W.*not exist'
    unless: [{medium: installer, repeated: false, contains: [level=debug, DEBUG]}]
breaks: [{capability: provision}]
variants:
  - name: full
    contains: *full
    summary: "a subnet has no free addresses left for ${who}: ${clue}"
    steps:
      - text: Free addresses in it, such as those of unused interfaces and load balancers, or use a larger subnet. A load balancer needs eight.
      - &look
        text: See the subnets, with their zones, ranges, free addresses and tags.
        command: aws ec2 describe-subnets --output table
        unless: {contains: [SubnetIsFull, IP_SPACE_EXHAUSTED, addresses available on network]}
  - name: zones
    contains: [subnet provided for zone, subnets found, " is also in zone "]
    summary: "the subnets in install-config.yaml do not fit the zones: ${clue}"
    steps:
      - *look
      - text: >-
          List one private subnet for each zone and, unless publish is Internal, one public subnet too.
          A subnet is public if its route table leads to an internet gateway.
  - name: outside-machine-network
    contains: [outside of the specified machine networks]
    summary: "a subnet lies outside the machine network: ${clue}"
    steps: [*look, {text: Set networking.machineNetwork in install-config.yaml to a range that holds every subnet.}]
  - name: absent
    summary: "the subnet that ${who} names (${subnet|by a filter}) does not exist in this account and region"
    steps:
      - *look
      - text: Correct the ID or the tag filter, in the MachineSet's providerSpec or in install-config.yaml, or give the subnet its tag again.
