_gpus:
  - &mi35x [AMD Instinct MI355X, AMD Instinct MI350X]
  - &mi350p AMD Instinct MI350P
  - &mi325x AMD Instinct MI325X
  - &mi300x AMD Instinct MI300X

rows:
  - {gpu: *mi35x, deployment: Bare metal, compute: SPX, memory: NPS1}
  - {gpu: *mi35x, deployment: Bare metal, compute: [DPX, QPX, CPX], memory: NPS2}
  - {gpu: *mi35x, deployment: Passthrough, compute: SPX, memory: NPS1}
  - {gpu: *mi35x, deployment: [KVM SR-IOV, ESXi SR-IOV], compute: SPX, memory: NPS1, vfs: 1}
  - {gpu: *mi35x, deployment: KVM SR-IOV, compute: DPX, memory: NPS2, vfs: 2}
  - {gpu: *mi35x, deployment: KVM SR-IOV, compute: CPX, memory: NPS2, vfs: 8}

  - {gpu: *mi350p, deployment: Bare metal, compute: [SPX, DPX, CPX], memory: NPS1}
  - {gpu: *mi350p, deployment: ESXi passthrough, compute: SPX, memory: NPS1}
  - {gpu: *mi350p, deployment: KVM SR-IOV, compute: SPX, memory: NPS1, vfs: 1}

  - {gpu: *mi325x, deployment: [Bare metal, Passthrough], compute: SPX, memory: NPS1}

  - {gpu: *mi300x, deployment: [Bare metal, Passthrough, ESXi passthrough], compute: SPX, memory: NPS1}
  - {gpu: *mi300x, deployment: Bare metal, compute: DPX, memory: NPS2}
  - {gpu: *mi300x, deployment: Bare metal, compute: CPX, memory: NPS4}
  - {gpu: *mi300x, deployment: KVM SR-IOV, compute: SPX, memory: NPS1, vfs: 1}
  - {gpu: *mi300x, deployment: KVM SR-IOV, compute: CPX, memory: NPS4, vfs: 8}
