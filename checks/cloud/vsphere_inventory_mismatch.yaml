id: vsphere/inventory-mismatch
title: An object in vCenter was renamed, moved or never existed
doc: >-
  The installer, the machine controller or the problem detector does not find a template, folder, datastore, network, cluster or resource
  pool, or finds several; or a disk is smaller than its template's. A failed login is passed over.
like: provider-call
logs:
  - contains: [
      "not found, specify valid value", "found, specify one in config", multiple templates found, unable to get network for,
      "can't resize template disk down", failed to access datastore, resolves to multiple, "' not found"]
    regexp: "(?P<type>template|folder|datastore|resource pool) not found, specify|multiple (?P<type>[a-z ]+)s found, specify|multiple templates found|\
      unable to get (?P<type>network) for|resize template disk|failed to access (?P<type>datastore)|path '[^']+' resolves to multiple|\
      \\b(?P<type>datacenter|datastore|folder|resource pool|network|cluster) '[^']+' not found"
    unless: [{regexp: "(?:network|cluster) '", platform: ["", AWS, Azure, GCP, None, BareMetal, OpenStack], from: [host, pod, object]}]
breaks: [{capability: provision}]
variants:
  - name: disk-too-small
    contains: [resize template disk down]
    summary: "the disk that ${who} asks for is smaller than its template's: ${clue}"
    steps:
      - {text: See what the machine sets ask for., command: oc -n openshift-machine-api get machinesets.machine.openshift.io -o yaml}
      - text: Raise diskGiB in the MachineSet to at least the size of the template's disk.
  - name: ambiguous
    contains: [multiple]
    summary: "a name that ${who} uses fits several objects in vCenter: ${clue}"
    steps:
      - &find {text: List the full paths that the cluster's account can see., command: govc find -l /}
      - text: Give the full path instead of the name, in the MachineSet or in install-config.yaml.
  - name: absent
    summary: "vCenter shows ${who} no such ${type|object}: ${clue}"
    steps:
      - *find
      - text: >-
          Correct the path, the same in the MachineSets, the failure domains and the cloud provider's config, or undo the renaming.
          An object that the account may not see looks missing too.
