id: cloud/encryption-key
title: Disks cannot be encrypted with the customer's key
doc: >-
  The provider refuses or at once ends an instance because it cannot use the key for its disk. The encryption of etcd is passed over.
like: provider-error
logs:
  - contains: [
      InvalidKMSKey., "Client.InternalError: Client error on launch", for server side encryption with customer managed key,
      cloudkms.cryptoKeyVersions.useToEncrypt, KeyVaultAccessForbidden]
breaks: [{capability: provision}]
variants:
  - name: confidential-vm
    regexp: 'Encryption Type (?P<type>ConfidentialVm\w+)'
    summary: a disk encryption set for confidential VMs (${type}) was given as the ordinary one of a disk, so Azure refuses the VM
    steps:
      - {text: See the set's type., command: az disk-encryption-set list --output table}
      - text: >-
          Name it under osDisk.securityProfile.diskEncryptionSet, with securityEncryptionType DiskWithVMGuestState, and not under
          osDisk.diskEncryptionSet. If it is there already, this installer confuses the two: take a later one.
  - name: aws
    contains: [InvalidKMSKey.]
    summary: "AWS ends the instances of ${who}, because it cannot use the KMS key of their disks: ${clue}"
    steps: &aws
      - text: See which key encrypts new disks, where the cluster names none.
        command: aws ec2 get-ebs-encryption-by-default; aws ec2 get-ebs-default-kms-key-id
      - text: Enable the key, and let the installer's, the machine API's and the storage driver's roles use it and create grants for it.
  - name: aws-launch-error
    contains: [Client error on launch]
    confidence: likely
    summary: AWS ends the instances of ${who} with a client error on launch, which mostly means that they may not use the KMS key of their disks
    steps: *aws
  - name: key-refused
    summary: "the provider may not use the key that encrypts the disks of ${who}: ${clue}"
    steps:
      - text: >-
          Let the service that makes the disks use the key: on GCP the Compute Engine service agent, on Azure the identity of the
          disk encryption set. The cluster's own credentials need no change.
      - {text: Read the provider's whole answer., command: grep -iE 'kms|vault|encryption' INSTALL_DIR/.openshift_install.log, when: {from: outside}}
