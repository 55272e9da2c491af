_setups:
  - &passthrough {hypervisor: KVM, technology: Passthrough}
  - &sriov {hypervisor: KVM, technology: SR-IOV, driver: GIM 8.7.0K}
_mi35x: &mi35x [AMD Instinct MI355X, AMD Instinct MI350X]

rows:
  - {<<: *passthrough, gpu: *mi35x, host: Ubuntu 24.04, guest: Ubuntu 24.04}
  - {<<: *sriov, gpu: *mi35x, host: Ubuntu 24.04, guest: Ubuntu 24.04}
  - {<<: *sriov, gpu: [AMD Instinct MI325X, AMD Instinct MI300X], host: Ubuntu 22.04, guest: Ubuntu 22.04}
  - {<<: *passthrough, gpu: AMD Instinct MI300X, host: Ubuntu 22.04, guest: Ubuntu 22.04}
