id: cloud/load-balancer-failed
title: A Service of the type LoadBalancer gets no address
doc: >-
  Such a Service has had no address for ten minutes, or the ingress operator says so of the routers'. It is a warning outside the
  platform's namespaces. A refusal for quota, policy or credentials is left to the checks for those.
layer: cloud
kinds: [IngressController.operator.openshift.io]
needs: [{kind: Service}, {kind: ClusterOperator}, {name: installer log, logs: {medium: installer}}]
logs:
  - contains: [SyncLoadBalancerFailed, The LoadBalancer service is pending]
    in: [condition, installer, log]
    lasting: 10m
    lastWord: true
breaks:
  - {of: subjects}
  - {of: operator/ingress, when: &router {router: "true"}}
  - {capability: [resolve, reach], of: routes, when: *router}
variants:
  - name: untagged-subnets
    contains: [could not find any suitable subnets]
    summary: ${service} gets no load balancer, because no subnet has the tags by which the cloud controller chooses them
    steps:
      - {text: See the subnets' tags., command: aws ec2 describe-subnets --output table}
      - text: >-
          Tag one subnet in each zone with kubernetes.io/cluster/INFRA_ID=shared, and with kubernetes.io/role/elb=1 if it is public or
          kubernetes.io/role/internal-elb=1 if it is private. The controller then tries again by itself.
  - name: security-groups
    contains: [Multiple tagged security groups, Multiple untagged security groups]
    summary: "${service} gets no load balancer, because the cloud controller cannot tell which security group is the nodes' own: ${clue}"
    steps:
      - &describe {text: Read the Service's events., command: "oc -n ${ns} describe service ${svc}"}
      - text: Leave the tag kubernetes.io/cluster/INFRA_ID on exactly one security group of each node.
  - name: pool-exhausted
    contains: [no available IPs, Failed to allocate IP]
    summary: "${service} gets no address from MetalLB: ${clue}"
    steps:
      - {text: See the address pools., command: oc get ipaddresspools.metallb.io -A}
      - text: Add or widen a pool that may serve this Service, or free the address that it asks for.
  - name: no-provider
    when: {unserved: "true"}
    summary: ${service} has no address, and nothing in this cluster seems to provide load balancers
    steps:
      - *describe
      - text: Install a provider such as MetalLB, or publish it another way, such as by a NodePort or an Ingress.
        unless: *router
      - text: Install MetalLB with a pool, or create the IngressController again with the strategy HostNetwork or NodePortService.
        when: *router
  - name: other
    summary: "${service} gets no load balancer: ${why|the controller gives no reason}"
    lacks: [{capability: provision}, {of: operator/cloud-controller-manager}, {of: operator/kube-controller-manager}, {of: cluster}]
    steps:
      - *describe
      - {text: Read the cloud controller's log., command: oc adm inspect namespace/openshift-cloud-controller-manager}
steps:
  - {text: Confirm that it gets an address., command: "oc -n ${ns} get service ${svc}"}
