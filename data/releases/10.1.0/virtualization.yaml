_setups:
  - &kvm-passthrough {hypervisor: KVM, technology: Passthrough}
  - &kvm-sriov
    hypervisor: KVM
    technology: SR-IOV
    driver: {name: GIM 9.3.0.K, url: "https://github.com/amd/MxGPU-Virtualization/releases/tag/9.3.0.K"}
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

# Virtual functions per GPU, with the compute and memory modes that go with them.
_modes:
  - &one 1 (SPX/NPS1)
  - &mi35x-many [*one, 2 (DPX/NPS2), 8 (CPX/NPS2)]
  - &mi300x-many [*one, 8 (CPX/NPS4)]

rows:
  - {<<: *kvm-passthrough, gpu: *mi35x, host: Ubuntu 26.04, guest: Ubuntu 26.04, modes: *one}
  - {<<: *kvm-passthrough, gpu: *mi35x, host: Ubuntu 24.04, guest: Ubuntu 24.04, modes: *one}
  - {<<: *kvm-passthrough, gpu: *mi35x, host: Ubuntu 22.04, guest: Ubuntu 22.04, modes: *one}
  - {<<: *kvm-sriov, gpu: *mi35x, host: Ubuntu 26.04, guest: Ubuntu 26.04, modes: *one}
  - {<<: *kvm-sriov, gpu: *mi35x, host: Ubuntu 24.04, guest: Ubuntu 24.04, modes: *mi35x-many}
  - {<<: *kvm-sriov, gpu: *mi35x, host: Ubuntu 24.04, guest: [RHEL 10.0, RHEL 9.6], modes: *one}
  - {<<: *esxi-sriov, gpu: *mi35x, guest: Ubuntu 24.04, modes: *one}

  - {<<: *kvm-passthrough, gpu: *mi350p, host: Debian 13, guest: Ubuntu 24.04, modes: *one}
  - {<<: *esxi-passthrough, gpu: *mi350p, guest: Ubuntu 24.04, modes: *one}
  - {<<: *esxi-sriov, gpu: *mi350p, guest: Ubuntu 24.04, modes: *one}

  - {<<: *kvm-passthrough, gpu: [*mi325x, *mi300x], host: Ubuntu 26.04, guest: Ubuntu 26.04, modes: *one}
  - {<<: *kvm-passthrough, gpu: [*mi325x, *mi300x], host: Ubuntu 24.04, guest: [Ubuntu 24.04, RHEL 9.4], modes: *one}
  - {<<: *kvm-passthrough, gpu: [*mi325x, *mi300x], host: Ubuntu 22.04, guest: Ubuntu 22.04, modes: *one}
  - {<<: *kvm-passthrough, gpu: [*mi325x, *mi300x], host: RHEL 9.4, guest: RHEL 9.4, modes: *one}
  - <<: *kvm-passthrough
    gpu: *mi300x
    host: ESXi 8 U3
    guest: [Ubuntu 24.04, Ubuntu 22.04]
    modes: *one
    note: AMD's data names KVM as the hypervisor of this ESXi host.
  - {<<: *kvm-sriov, gpu: [*mi325x, *mi300x], host: Ubuntu 26.04, guest: Ubuntu 26.04, modes: *one}
  - {<<: *kvm-sriov, gpu: *mi300x, host: Ubuntu 24.04, guest: Ubuntu 24.04, modes: *mi300x-many}
  - {<<: *kvm-sriov, gpu: [*mi325x, *mi300x], host: Ubuntu 22.04, guest: Ubuntu 22.04, modes: *one}
  - {<<: *kvm-sriov, gpu: [*mi325x, *mi300x], host: RHEL 10.2, guest: RHEL 10.2, modes: *one}
  - {<<: *kvm-sriov, gpu: *mi325x, host: RHEL 9.4, guest: [Ubuntu 24.04, RHEL 9.4], modes: *one}
  - {<<: *kvm-sriov, gpu: *mi300x, host: RHEL 9.4, guest: [Ubuntu 24.04, RHEL 9.4], modes: *mi300x-many}

  - {<<: *kvm-passthrough, gpu: *mi210, host: Ubuntu 26.04, guest: Ubuntu 26.04}
  - {<<: *kvm-passthrough, gpu: *mi210, host: Ubuntu 24.04, guest: Ubuntu 24.04}
  - {<<: *kvm-passthrough, gpu: *mi210, host: [Ubuntu 22.04, RHEL 9.4], guest: Ubuntu 22.04}
  - {<<: *kvm-sriov, gpu: *mi210, host: Ubuntu 26.04, guest: Ubuntu 26.04}
  - {<<: *kvm-sriov, gpu: *mi210, host: RHEL 9.4, guest: [Ubuntu 22.04, RHEL 9.4]}

  - {<<: *kvm-passthrough, gpu: *r9700s, host: Ubuntu 24.04, guest: Ubuntu 24.04}
  - {<<: *kvm-sriov, gpu: *v710, host: Ubuntu 26.04, guest: [Ubuntu 26.04, Ubuntu 24.04, RHEL 10.2, RHEL 9.6], modes: 1 to 12}
  - {<<: *kvm-sriov, gpu: *v710, host: Ubuntu 24.04, guest: [Ubuntu 24.04, RHEL 10.2, RHEL 9.6], modes: 1 to 12}
