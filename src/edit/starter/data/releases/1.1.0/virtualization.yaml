# An anchor can hold several columns, which << merges into a row.
_setups:
  - &passthrough {hypervisor: KVM, mode: Passthrough}
  - &sriov {hypervisor: KVM, mode: SR-IOV, driver: acme-virt 3.4}

rows:
  # Lists multiply: two GPUs and two guests make four facts.
  - {<<: *passthrough, gpu: {where: {family: Acme Anvil}}, guest: [Ubuntu 24.04, RHEL 9.6]}
  - {<<: *sriov, gpu: Acme Anvil 200, guest: [Ubuntu 24.04, RHEL 9.6]}
