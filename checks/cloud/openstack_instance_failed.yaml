id: openstack/instance-failed
title: OpenStack cannot build a server, or clouds.yaml does not work
doc: >-
  Nova finds no host for a server, an image, flavor or zone is absent or too small, or no client can be made from clouds.yaml.
  Quotas, refused credentials and a server that is still building are passed over.
like: provider-call
logs:
  - contains: [
      error creating Openstack instance, could not find compute availability zone, no image with the Name, No valid host was found,
      Flavor did not meet, failed to create a network client, Unable to find flavor with name, no flavors were found,
      does not exist in clouds.yaml, no clouds.yaml file found, unable to load clouds.yaml]
    unless: [{contains: [conductor, ":6385/"]}, {platform: BareMetal}] # Ironic has the same words
  - contains: [Your query returned no results]
    regexp: 'openstack_(?:compute_flavor|images_image)_v2'
breaks: [{capability: provision}]
variants:
  - name: no-host
    contains: [No valid host was found]
    summary: "Nova finds no hypervisor that can take the server of ${who}: ${clue}"
    steps:
      - text: Compare the hypervisors' free capacity with the flavor, and their number with a hard anti-affinity group's members.
        command: openstack hypervisor list --long; openstack server group list --long
      - text: Free or add capacity, choose a smaller flavor or another zone, or use the server group policy soft-anti-affinity.
  - name: flavor-too-small
    contains: [Flavor did not meet]
    summary: "the flavor in install-config.yaml is too small: ${clue}"
    steps: [{text: Choose a flavor that meets those minimums., command: openstack flavor list}]
  - name: absent
    contains: [could not find compute availability zone, no image with the Name, find flavor with name, no flavors were found, Your query returned no results]
    summary: "OpenStack lacks the image, flavor or zone that ${who} names: ${clue}"
    steps:
      - {text: See what the project has., command: openstack image list; openstack flavor list; openstack availability zone list}
      - text: Correct the name in the MachineSet or in install-config.yaml, or upload the image again.
  - name: no-entry
    contains: [clouds.yaml]
    summary: "${who} finds no clouds.yaml with the cloud that it asks for: ${clue}"
    steps:
      - text: The entry's name must be that of platform.openstack.cloud, and of OS_CLOUD if that is set. OS_CLIENT_CONFIG_FILE says where the file is.
        command: env | grep -E '^OS_(CLOUD|CLIENT_CONFIG_FILE)='
  - name: client
    contains: [failed to create a network client]
    summary: "${who} cannot use the cloud in clouds.yaml: ${clue}"
    steps:
      - {text: Try the same entry by hand., command: openstack --os-cloud CLOUD network list}
      - text: For a certificate error, name the cloud's CA as cacert in clouds.yaml. Otherwise correct its auth_url, region or credentials.
  - name: other
    summary: "OpenStack does not build the server of ${who}: ${clue}"
    steps: [{text: Read the server's fault., command: openstack server list --status ERROR; openstack server show SERVER -c fault}]
