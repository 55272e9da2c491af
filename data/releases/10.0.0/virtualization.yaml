_setups:
  - &kvm-passthrough {hypervisor: KVM, technology: Passthrough}
  - &kvm-sriov
    hypervisor: KVM
    technology: SR-IOV
    driver: {name: GIM 9.2.0.K, url: "https://github.com/amd/MxGPU-Virtualization/releases/tag/9.2.0.K"}
  - &esxi-passthrough {hypervisor: ESXi, technology: Passthrough, host: VMware ESXi 9.1}
  - &esxi-sriov {hypervisor: ESXi, technology: SR-IOV, host: VMware ESXi 9.1}

_gpus:
  - &mi35x [AMD Instinct MI355X, AMD Instinct MI350X]
  - &mi350p AMD Instinct MI350P
  - &mi325x AMD Instinct MI325X
  - &mi300x AMD Instinct MI300X
  - &mi210 AMD Instinct MI210
  - &r9700s AMD Radeon AI PRO R9700S
  - &v710 AMD Radeon PRO V710

rows:
  - {<<: *kvm-passthrough, gpu: *mi35x, host: Ubuntu 26.04, guest: Ubuntu 26.04}
  - {<<: *kvm-passthrough, gpu: *mi35x, host: Ubuntu 24.04, guest: Ubuntu 24.04}
  - {<<: *kvm-passthrough, gpu: *mi35x, host: Ubuntu 22.04, guest: Ubuntu 22.04}
  - {<<: *kvm-sriov, gpu: *mi35x, host: Ubuntu 24.04, guest: [Ubuntu 24.04, RHEL 10.0, RHEL 9.6]}
  - {<<: *esxi-sriov, gpu: *mi35x, guest: Ubuntu 24.04}

  - {<<: *kvm-passthrough, gpu: *mi350p, host: Debian 13, guest: Ubuntu 24.04}
  - {<<: *esxi-passthrough, gpu: *mi350p, guest: Ubuntu 24.04}

  - {<<: *kvm-passthrough, gpu: [*mi325x, *mi300x], host: Ubuntu 26.04, guest: Ubuntu 26.04}
  - {<<: *kvm-passthrough, gpu: [*mi325x, *mi300x], host: Ubuntu 24.04, guest: [Ubuntu 24.04, RHEL 9.4]}
  - {<<: *kvm-passthrough, gpu: [*mi325x, *mi300x], host: Ubuntu 22.04, guest: Ubuntu 22.04}
  - {<<: *kvm-passthrough, gpu: [*mi325x, *mi300x], host: RHEL 9.4, guest: RHEL 9.4}
  - <<: *kvm-passthrough
    gpu: *mi300x
    host: ESXi 8 U3
    guest: [Ubuntu 24.04, Ubuntu 22.04]
    note: AMD's data names KVM as the hypervisor of this ESXi host.
  - {<<: *kvm-sriov, gpu: *mi300x, host: Ubuntu 24.04, guest: Ubuntu 24.04}
  - {<<: *kvm-sriov, gpu: [*mi325x, *mi300x], host: Ubuntu 22.04, guest: Ubuntu 22.04}
  - {<<: *kvm-sriov, gpu: [*mi325x, *mi300x], host: RHEL 10.2, guest: RHEL 10.2}
  - {<<: *kvm-sriov, gpu: *mi300x, host: RHEL 9.4, guest: [Ubuntu 24.04, RHEL 9.4]}

  - {<<: *kvm-passthrough, gpu: *mi210, host: Ubuntu 26.04, guest: Ubuntu 26.04}
  - {<<: *kvm-passthrough, gpu: *mi210, host: Ubuntu 24.04, guest: Ubuntu 24.04}
  - {<<: *kvm-passthrough, gpu: *mi210, host: [Ubuntu 22.04, RHEL 9.4], guest: Ubuntu 22.04}
  - {<<: *kvm-sriov, gpu: *mi210, host: RHEL 9.4, guest: [Ubuntu 22.04, RHEL 9.4]}

  - {<<: *kvm-passthrough, gpu: *r9700s, host: Ubuntu 24.04, guest: Ubuntu 24.04}
  - {<<: *kvm-sriov, gpu: *v710, host: Ubuntu 24.04, guest: [Ubuntu 24.04, RHEL 9.6]}
